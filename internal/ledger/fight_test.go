package ledger_test

import (
	"strconv"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/ledger"
)

func TestLedger(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Ledger")
}

// undo is another writer's change, a number of seconds after the label was first written.
type undo struct {
	at       int
	to       string
	repaired bool
}

var _ = DescribeTable("a label that another writer keeps undoing",
	func(undos ...undo) {
		book, start, version := ledger.New(), time.Now(), 0
		book.SetRule(&v1beta1.AgentClassification{
			ObjectMeta: metav1.ObjectMeta{Namespace: "pool", Name: "large"},
			Spec:       v1beta1.AgentClassificationSpec{LabelKey: "size", LabelValue: "large", Query: "true"},
		})
		hostWith := func(size string) *classify.Host {
			version++
			return &classify.Host{
				Namespace: "pool", Name: "host", ResourceVersion: strconv.Itoa(version),
				Inventory: []byte(`{"hostname":"h"}`), Labels: labels.Set{v1beta1.LabelPrefix + "size": size},
			}
		}
		for _, u := range append([]undo{{0, "unlabelled", true}}, undos...) {
			host, now := hostWith(u.to), start.Add(time.Duration(u.at)*time.Second)
			book.SetAgent(host)
			task := book.Begin(host.ID())
			task.Ballots[0].Verdict.Kind = classify.Match
			Expect(book.Plan(task, now)).To(BeTrue())
			_, repaired := task.Changes["size"]
			Expect(repaired).To(Equal(u.repaired), "at %d s", u.at)
			if u.repaired {
				host = hostWith("large")
			}
			book.Record(task, host, now)
		}
	},
	Entry("is left alone the fourth time in a minute",
		undo{1, "x", true}, undo{2, "x", true}, undo{3, "x", true}, undo{59, "x", false}),
	Entry("is repaired for ever at three times a minute",
		undo{1, "x", true}, undo{22, "x", true}, undo{43, "x", true}, undo{64, "x", true}, undo{85, "x", true}),
	Entry("stays contested however long it is left unchanged",
		undo{1, "x", true}, undo{2, "x", true}, undo{3, "x", true}, undo{4, "x", false}, undo{600, "x", false}),
	Entry("stays contested while it keeps changing",
		undo{1, "x", true}, undo{2, "x", true}, undo{3, "x", true}, undo{4, "x", false},
		undo{50, "y", false}, undo{100, "large", false}, undo{150, "x", false}),
	Entry("is repaired when it is next changed after a quiet minute",
		undo{1, "x", true}, undo{2, "x", true}, undo{3, "x", true}, undo{4, "x", false}, undo{65, "y", true}, undo{66, "y", true}),
)
