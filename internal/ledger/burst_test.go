package ledger_test

import (
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/ledger"
)

// TestBursts is no Ginkgo spec, because synctest's fake clock needs a *testing.T.
func TestBursts(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		edits          int
		gap, admission time.Duration
		// firstWake is counted from the first edit.
		firstWake time.Duration
	}{
		"one edit":                       {edits: 1, firstWake: 250 * ms},
		"edits close together":           {edits: 20, gap: 100 * ms, firstWake: 2150 * ms},
		"edits far apart":                {edits: 2, gap: 600 * ms, firstWake: 250 * ms},
		"edits that admission holds up":  {edits: 3, gap: 600 * ms, admission: 500 * ms, firstWake: 1950 * ms},
		"edits that go on past the hold": {edits: 200, gap: 110 * ms, firstWake: 10150 * ms},
	} {
		t.Run(name, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				book, start, host := ledger.New(), time.Now(), &classify.Host{Namespace: "pool", Name: "host"}
				book.AllowForAdmission(c.admission)
				book.SetAgent(host)
				wakes := make(chan time.Duration, 1000)
				book.WakeAgents(func(types.NamespacedName, bool) { wakes <- time.Since(start) })
				<-wakes

				for generation := range int64(c.edits) {
					book.SetRule(&v1beta1.AgentClassification{ObjectMeta: metav1.ObjectMeta{Namespace: "pool", Name: "rule", Generation: generation}})
					if generation == 0 {
						NewWithT(t).Expect(book.Begin(host.ID())).To(BeNil())
					}
					time.Sleep(c.gap)
				}
				time.Sleep(time.Minute)
				NewWithT(t).Expect(<-wakes).To(BeNumerically("~", c.firstWake, 150*ms))
				NewWithT(t).Expect(book.Begin(host.ID())).NotTo(BeNil())
			})
		})
	}
}
