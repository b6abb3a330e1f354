package intern_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/intern"
)

func TestIntern(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Intern")
}

var _ = Describe("Lists", func() {
	It("gives equal lists one array, which an append leaves alone", func() {
		var lists intern.Lists[string]
		first := lists.Share(append(make([]string, 0, 8), "a", "b"))
		Expect(&lists.Share([]string{"a", "b"})[0]).To(BeIdenticalTo(&first[0]))
		Expect(first).To(HaveCap(2))
	})

	It("never gives another list, though it has met more than it remembers", func() {
		var lists intern.Lists[int]
		for i := range 5000 {
			Expect(lists.Share([]int{i % 2000, 7})).To(Equal([]int{i % 2000, 7}))
		}
	})
})
