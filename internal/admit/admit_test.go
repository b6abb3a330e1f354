package admit_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/yaml"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/config"
	"github.com/agent-classifier/agent-classifier/internal/admit"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

func TestAdmit(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Admit")
}

var pool *sandbox.Pool

var _ = BeforeSuite(func() {
	pool = sandbox.NewPool(admit.Workers)
	DeferCleanup(pool.Close)
})

func agent(namespace, name, raw, size string) *classify.Host {
	host := &classify.Host{Namespace: namespace, Name: name, Labels: labels.Set{"name": name}}
	if raw != "" {
		host.Inventory = []byte(raw)
	}
	if size != "" {
		host.Labels[v1beta1.LabelPrefix+"size"], host.Written = size, []string{"size"}
	}
	host.Shape = inventory.ShapeOf(host.Inventory, nil)
	return host
}

var fleet = []*classify.Host{
	agent("east", "a", `{"cpu":{"count":4,"clockMegahertz":1},"gpus":[{"name":"x"},{"name":"y"}]}`, "large"),
	agent("east", "b", `{"cpu":{"count":16,"clockMegahertz":1}}`, "large"),
	agent("east", "c", `{"cpu":{"count":64,"clockMegahertz":1}}`, ""),
	agent("east", "new", "", "large"),
	agent("west", "d", `{"cpu":{"count":128},"tpm":{"version":"2.0"}}`, ""),
}

func reviewerOf(hosts ...*classify.Host) *admit.Reviewer {
	sites := map[string]labels.Set{"east": {"site": "east"}, "west": {"site": "west"}}
	reviewer := &admit.Reviewer{Engine: pool, Memo: &admit.LocalMemo{}, Hosts: hosts, Rules: new(classify.RuleSet).WithNamespaces(sites)}
	for _, host := range hosts {
		reviewer.Anywhere[host.Target].Add(host.Shape, 1)
	}
	return reviewer
}

// rule is a rule in a test case. It gives size=large in the namespace east unless it says otherwise.
type rule struct {
	v1beta1.ClusterAgentClassificationSpec
	Name, In string
}

func (r *rule) read() *classify.Rule {
	if r == nil {
		return nil
	}
	spec, meta := r.ClusterAgentClassificationSpec, metav1.ObjectMeta{Name: r.Name}
	if spec.LabelKey == "" {
		spec.LabelKey = "size"
	}
	if spec.LabelValue == nil && spec.ValueQuery == "" {
		spec.LabelValue = new("large")
	}
	switch r.In {
	case "cluster":
		return classify.RuleOf(&v1beta1.ClusterAgentClassification{ObjectMeta: meta, Spec: spec})
	case "":
		meta.Namespace = "east"
	default:
		meta.Namespace = r.In
	}
	return classify.RuleOf(&v1beta1.AgentClassification{ObjectMeta: meta, Spec: v1beta1.AgentClassificationSpec{
		LabelKey: spec.LabelKey, LabelValue: *spec.LabelValue, Query: spec.Query,
	}})
}

func saying(parts []string) OmegaMatcher {
	matchers := []any{}
	for _, part := range parts {
		matchers = append(matchers, HaveField("String()", ContainSubstring(part)))
	}
	return HaveExactElements(matchers...)
}

var _ = Describe("a review", func() {
	var cases []struct {
		Name              string
		Rule, Old, Beside *rule
		Refuses, Warns    []string
		Effect            string
	}
	data, err := os.ReadFile("testdata/reviews.yaml")
	Expect(err).NotTo(HaveOccurred())
	Expect(yaml.UnmarshalStrict(data, &cases)).To(Succeed())

	for _, c := range cases {
		It(c.Name, func(ctx context.Context) {
			reviewer := reviewerOf(fleet...)
			reviewer.Schema = inventory.MustParseSchema(config.AgentCRD)
			for _, stored := range []*rule{c.Old, c.Beside} {
				if stored != nil {
					reviewer.Rules = reviewer.Rules.With(stored.read())
				}
			}
			report, err := reviewer.Review(ctx, c.Rule.read(), c.Old.read())
			Expect(err).NotTo(HaveOccurred())
			Expect(report.Refusals).To(saying(c.Refuses))
			Expect(report.Warnings).To(saying(c.Warns))
			Expect(report.Effect == nil).To(Equal(len(c.Refuses) > 0))
			if c.Effect != "" {
				Expect(report.Effect.String()).To(Equal(c.Effect))
			}
		})
	}

	withQuery := func(text string) *classify.Rule {
		return (&rule{ClusterAgentClassificationSpec: v1beta1.ClusterAgentClassificationSpec{Query: text}}).read()
	}

	It("settles for a sample when its patience runs out, and says so", func(ctx context.Context) {
		reviewer := reviewerOf()
		reviewer.Patience = time.Nanosecond
		for i := range 100 {
			reviewer.Hosts = append(reviewer.Hosts, agent("east", fmt.Sprint(i), `{"cpu":{"count":4}}`, ""))
		}
		report, err := reviewer.Review(ctx, withQuery("true"), nil)
		Expect(err).NotTo(HaveOccurred())
		Expect(report.Effect.Tried).To(And(BeNumerically(">", 0), BeNumerically("<=", admit.Workers)))
		Expect(report.Effect.String()).To(HaveSuffix("(a random sample: there was no time to try all 100)"))
	})

	It("lets a stopped rule keep its key without running it, and no other with the same query", func(ctx context.Context) {
		rival := withQuery("false")
		rival.Name, rival.Priority = "rival", 1
		twin := *rival
		twin.Namespace = "west"
		reviewer := reviewerOf(fleet...)
		reviewer.Rules = reviewer.Rules.With(rival, twin.Stop())
		Expect(reviewer.Review(ctx, withQuery("true"), nil)).To(HaveField("Effect.Shadowed", 0))
		reviewer.Rules = reviewer.Rules.With(rival.Stop())
		Expect(reviewer.Review(ctx, withQuery("true"), nil)).To(HaveField("Effect.Shadowed", 1), "the Agent without the label stays so")
	})

	It("refuses a query past the length limit without quoting it", func(ctx context.Context) {
		report, err := reviewerOf().Review(ctx, withQuery(strings.Repeat(".a", 1<<19)), nil)
		Expect(err).NotTo(HaveOccurred())
		Expect(report.Refusals).To(HaveExactElements(HaveField("String()", MatchRegexp(`^.{1,100}longer than 16384 bytes$`))))
	})

	It("blames no rule for a fault of the workers", func(ctx context.Context) {
		closed := sandbox.NewPool(1)
		closed.Close()
		reviewer := reviewerOf(fleet...)
		reviewer.Engine = closed
		report, err := reviewer.Review(ctx, withQuery("true"), nil)
		Expect(err).To(HaveOccurred())
		Expect(report).To(BeZero())
	})
})
