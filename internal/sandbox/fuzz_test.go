package sandbox_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"regexp"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/query"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

var (
	atoms = []string{
		".", "..", ".[]?", ".cpu", ".cpu.flags", ".disks", ".disks[0]", ".[:1]", ".hostname", ".huge", ".gpus", "null", "1", "-1.5", "nan",
		`"a\u001b"`, "[1, 2]", "{a: [1]}", "empty", "error", "halt", "add", "sort", "keys", "tojson", "implode", "todate", "$x", "nope", ")",
	}
	forms = []string{
		"(_ | _)", "(_, _)", "[_]", "{a: (_)}", "(_ + _)", "(_ * _)", "(_ < _)", "(_ and _)", "(_ // _)", "(_ = _)", "(_ |= _)", "del(_)",
		"path(_)", "getpath(_)", "map(_)", "first(_)", "test(_)", "(try _ catch _)", "(_ as $x | _)", "reduce (_) as $x (_; _)", `"\(_)"`,
	}
	hole = regexp.MustCompile("_")
)

func generate(random *rand.Rand, depth int) string {
	if depth == 0 || random.IntN(5) == 0 {
		return atoms[random.IntN(len(atoms))]
	}
	return hole.ReplaceAllStringFunc(forms[random.IntN(len(forms))], func(string) string { return generate(random, depth-1) })
}

// checkAnyText asserts what holds of every text, be it a query or not.
func checkAnyText(g Gomega, pool *sandbox.Pool, text string) query.Result {
	results, err := pool.Run(context.Background(), query.Input{Inventory: []byte(host)}, []string{"tojson", text, "tojson"})
	g.Expect(err).NotTo(HaveOccurred(), text)
	g.Expect(results[2]).To(And(Equal(results[0]), HaveField("Type", query.String)), text)

	result := results[1]
	if result.Failure == query.None {
		g.Expect(result.Cause).To(BeEmpty(), text)
		return result
	}
	g.Expect(result.Cause).To(MatchRegexp(`^[^\pC\p{Zl}\p{Zp}]{1,200}$`), text)
	if result.Failure == query.Invalid {
		g.Expect(result.Cause).To(MatchRegexp(`^line \d+, column \d+: `), text)
	}
	return result
}

var _ = It("gives any text a well-formed result, the same each time", func() {
	pool, random := newPool(1), rand.New(rand.NewPCG(1, 1))
	seen := map[query.Failure]int{}
	for range 500 {
		text := generate(random, 3)
		result := checkAnyText(Default, pool, text)
		Expect(run(pool, host, text)).To(HaveExactElements(result), text)
		seen[result.Failure]++
	}
	Expect(seen).To(And(HaveKey(query.None), HaveKey(query.Invalid), HaveKey(query.Failed)))
})

func FuzzRun(f *testing.F) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 20 {
		f.Add(generate(random, 3))
	}
	pool := sandbox.NewPool(1)
	f.Cleanup(pool.Close)
	f.Fuzz(func(t *testing.T, text string) { checkAnyText(NewWithT(t), pool, text) })
}

func BenchmarkRun(b *testing.B) {
	pool, inventory := sandbox.NewPool(1), []byte(hostWithDisks(25))
	b.Cleanup(pool.Close)
	for _, count := range []int{1, 20, 200} {
		queries := make([]string, count)
		for i := range queries {
			queries[i] = fmt.Sprintf(".cpu.count > %d and .disks[0].sizeBytes > 0", i)
		}
		b.Run(fmt.Sprint(count, " queries"), func(b *testing.B) {
			for b.Loop() {
				if _, err := pool.Run(b.Context(), query.Input{Inventory: inventory}, queries); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
