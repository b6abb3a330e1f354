package fairqueue_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/fairqueue"
)

func TestFairQueue(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "FairQueue")
}

var _ = Describe("a fair queue", func() {
	var q *fairqueue.Queue[string]
	BeforeEach(func() {
		q = fairqueue.New("", func(item string) string { return strings.Split(item, "/")[0] })
		DeferCleanup(q.ShutDown)
	})
	fill := func(namespace string, count int) {
		for i := range count {
			q.Put(fmt.Sprint(namespace, "/", i), false)
		}
	}
	// take charges the namespaces whose names start with "slow" for 85 ms an item.
	take := func(count int) (items []string) {
		for range count {
			item, _ := q.Get()
			if items = append(items, item); strings.HasPrefix(item, "slow") {
				q.Charge(item, 85*time.Millisecond)
			}
			q.Done(item)
		}
		return items
	}

	It("keeps a namespace's order, but for what is or becomes urgent", func() {
		fill("a", 3)
		q.Put("a/2", true)
		q.Put("a/3", true)
		q.Put("a/2", true)
		Expect(take(4)).To(Equal([]string{"a/2", "a/3", "a/0", "a/1"}))
		Expect(q.Len()).To(BeZero())
	})

	DescribeTable("does a little work before any number of backlogs", func(prefix string, namespaces, before int) {
		for i := range namespaces {
			fill(fmt.Sprint(prefix, i), 100)
		}
		take(before)
		fill("small", 20)
		Expect(take(20)).To(HaveEach(HavePrefix("small/")))
	},
		Entry("that have just come", "slow", 200, 0),
		Entry("that are slow and under way", "slow", 50, 173),
		Entry("that are quick and under way", "quick", 50, 1730),
	)

	It("shares time, not items", func() {
		fill("slow", 100)
		fill("quick", 5000)
		slow := slices.DeleteFunc(take(1710), func(item string) bool { return !strings.HasPrefix(item, "slow") })
		Expect(len(slow)).To(BeNumerically("~", 10, 1))
	})

	It("does not forgive a debt when a namespace's line runs empty", func() {
		fill("quick", 500)
		fill("slow", 1)
		Expect(take(1)).To(ConsistOf("slow/0"))
		fill("slow", 1)
		Expect(take(100)).To(HaveEach(HavePrefix("quick/")))
	})
})
