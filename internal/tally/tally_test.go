package tally_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/tally"
)

func TestTally(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Tally")
}

var _ = It("counts afresh for a rule that has left the set and come back", func() {
	book, rule, host := tally.New(func(types.NamespacedName) {}), &classify.Rule{Name: "big"}, &classify.Host{Namespace: "pool", Name: "a"}
	book.AddHost(host)
	for range 2 {
		book.Track(classify.Everywhere, []*classify.Rule{rule})
		Expect(book.Summary(rule).Complete).To(BeFalse())
		book.Enter(host, []tally.Entry{{Rule: rule, Outcome: classify.Outcome{Matched: true}}})
		Expect(book.Summary(rule)).To(And(HaveField("Complete", true), HaveField("Matched", 1)))
		book.Drop(rule)
	}
})
