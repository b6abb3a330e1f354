package webhook

import (
	"context"
	"errors"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/admit"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

// The subsystem suite tests admission through an API server. These specs stage the faults that it cannot.
func TestWebhook(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Webhook")
}

var _ = Describe("a fault of the webhook's own", func() {
	var pool *sandbox.Pool
	BeforeEach(func() {
		pool = sandbox.NewPool(1)
		DeferCleanup(pool.Close)
	})
	create := func(snapshot Snapshot, text string) (admission.Warnings, error) {
		return validator[*v1beta1.AgentClassification]{review: snapshot.review}.ValidateCreate(context.Background(), &v1beta1.AgentClassification{
			ObjectMeta: metav1.ObjectMeta{Namespace: "ns", Name: "rule"},
			Spec:       v1beta1.AgentClassificationSpec{LabelKey: "key", Query: text},
		})
	}
	cold := func(context.Context, *classify.Rule) (admit.Reviewer, error) {
		return admit.Reviewer{Engine: pool, Rules: &classify.RuleSet{}}, errors.New("cold")
	}

	DescribeTable("refuses no rule, and is owned up to",
		func(snapshot Snapshot) { Expect(create(snapshot, ".newField == 1")).To(ConsistOf(unchecked)) },
		Entry("a cold cache", Snapshot(cold)),
		Entry("no workers", Snapshot(func(context.Context, *classify.Rule) (admit.Reviewer, error) {
			pool.Close()
			return admit.Reviewer{Engine: pool, Rules: &classify.RuleSet{}}, nil
		})),
		Entry("a panic", Snapshot(func(context.Context, *classify.Rule) (admit.Reviewer, error) { panic("bug") })),
	)

	It("does not let in a rule that is wrong on any hub", func() {
		_, err := create(cold, ".cpu.count >")
		Expect(err).To(MatchError(ContainSubstring("spec.query")))
	})
})

var _ = It("leaves out the warnings that would make the API server cut the others short", func() {
	long := strings.Repeat("x", maxWarningText/2)
	Expect(thatFit([]string{long, long, "x"})).To(HaveLen(2))
})
