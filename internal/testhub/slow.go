package testhub

import "fmt"

// SlowQuery returns a query that matches every host after about 85 ms, which is within the budget. It spends that time in
// one builtin, or the limit on steps would end it first. Each n gives another text, so that no result serves two rules.
func SlowQuery(n int) string {
	return fmt.Sprintf(`"x" * %d | test("(x|y)*z") | not`, 1_400_000+n)
}
