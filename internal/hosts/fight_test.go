package hosts_test

import (
	"strconv"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/hosts"
)

// undo is another writer's change, a number of seconds after the label was first written.
type undo struct {
	at       int
	to       string
	repaired bool
}

// TestFights is no Ginkgo spec, because synctest's fake clock needs a *testing.T.
func TestFights(t *testing.T) {
	for name, undos := range map[string][]undo{
		"is left alone the fourth time in a minute": {{1, "x", true}, {2, "x", true}, {3, "x", true}, {59, "x", false}},
		"is repaired for ever at three times a minute": {
			{1, "x", true}, {22, "x", true}, {43, "x", true}, {64, "x", true}, {85, "x", true},
		},
		"stays contested however long it is left unchanged": {
			{1, "x", true}, {2, "x", true}, {3, "x", true}, {4, "x", false}, {600, "x", false},
		},
		"stays contested while it keeps changing": {
			{1, "x", true}, {2, "x", true}, {3, "x", true}, {4, "x", false}, {50, "y", false}, {100, "large", false}, {150, "x", false},
		},
		"is repaired when it is next changed after a quiet minute": {
			{1, "x", true}, {2, "x", true}, {3, "x", true}, {4, "x", false}, {65, "y", true}, {66, "y", true},
		},
	} {
		t.Run("a label that another writer keeps undoing "+name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) { fight(NewWithT(t), undos) })
		})
	}
}

func fight(g Gomega, undos []undo) {
	store, start := hosts.New(func(types.NamespacedName, bool) {}), time.Now()
	large := classify.Ballot{Rule: &classify.Rule{Key: "size", Value: "large"}, Verdict: classify.Verdict{Kind: classify.Match}}
	for i, u := range append([]undo{{0, "unlabelled", true}}, undos...) {
		time.Sleep(time.Until(start.Add(time.Duration(u.at) * time.Second)))
		host := &classify.Host{
			Namespace: "pool", Name: "host", ResourceVersion: strconv.Itoa(2*i + 1),
			Inventory: []byte(`{"hostname":"h"}`), Labels: labels.Set{v1beta1.LabelPrefix + "size": u.to},
		}
		store.Set(host)
		decision := classify.Decide(store.Begin(host.ID()), []classify.Ballot{large})
		plan := store.Plan(host, decision)
		g.Expect(plan.Needed()).To(Equal(u.repaired), "at %d s", u.at)
		if u.repaired {
			host = host.After(plan.Write, strconv.Itoa(2*i+2))
		}
		store.Finish(host, decision, plan.Write)
	}
}
