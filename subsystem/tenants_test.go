package subsystem

import (
	"context"
	"fmt"
	"runtime"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/prometheus/procfs"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("A tenant", func() {
	none, big := labelSet{}, labelSet{"size": "big"}
	matchingNothing := func(_ int, rule *ruleSpec) { rule.Query = "false" }

	It("that deletes many rules holds up no edit elsewhere, and has its Agents written only a few times", func() {
		s := newScene(sharedHub())
		tenant, proxy := s.elsewhere(), newLaggingProxy(s)
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.apply(bigHosts)
		s.createMany(5, "cluster", func(_ int, rule *ruleSpec) { rule.Cluster, rule.Query = true, "false" })
		tenant.load(numberedAgents(3, 4)...)
		doomed := tenant.createMany(150, "doomed", func(int, *ruleSpec) {})
		s.start(proxy.flag)
		s.expectStatus(bigHosts, "Applied matched=1")
		tenant.expectStatuses(doomed, "Applied matched=3")

		ruleLists := func(r apiRequest) bool { return listsOf(namespacedRules)(r) || listsOf(clusterRules)(r) }
		proxy.delay(100*time.Millisecond, ruleLists)
		history, lists := s.record(), proxy.count(ruleLists)
		s.hub.resetWrites()
		Expect(s.Client.DeleteAllOf(s.ctx, &v1beta1.AgentClassification{}, client.InNamespace(tenant.namespace))).To(Succeed())
		s.apply(hugeHosts)
		time.Sleep(2 * sceneLull) // an Agent that arrives with the edit may fairly count as having come first
		s.load(agentSpec{Name: "b", CPUs: 32})
		s.expectStatus(hugeHosts, "Applied")
		Expect(lists()).To(BeNumerically("<", len(doomed)/2), "the edit should not wait for a read for each deleted rule")

		tenant.expectStatuses(doomed, "gone")
		Expect(s.labels()).To(HaveEach(none))
		Expect(history()["b"]).To(Equal([]labelSet{none}))
		Expect(len(s.writes().Named("host-0"))).To(BeNumerically("<=", 5))
	})

	It("with slow rules, and three more like it, holds up neither a new Agent nor an edit elsewhere", func() {
		s := newScene(sharedHub())
		s.apply(bigHosts)
		s.start()
		tenants := []*scene{s.elsewhere(), s.elsewhere(), s.elsewhere(), s.elsewhere()}
		for n, tenant := range tenants {
			slow := tenant.createMany(60, "slow", func(i int, rule *ruleSpec) { rule.Query = testhub.SlowQuery(100*n + i) })
			tenant.expectStatuses(slow, "Applied")
		}
		s.hub.resetWrites()
		for _, tenant := range tenants {
			tenant.load(numberedAgents(2, 4)...)
		}
		time.Sleep(sceneLull / 4) // for the slow work to begin

		s.load(agentSpec{Name: "a", CPUs: 32})
		Eventually(s.labels).Should(HaveKeyWithValue("a", big))
		s.apply(hugeHosts)
		Eventually(s.labels).Should(HaveKeyWithValue("a", none))
		Expect(s.writes().To("agents")).To(HaveEach(HaveField("Name", "a")), "the slow namespaces should still be at their first hosts")
	})

	It("has only its oldest 1,000 rules in force, which costs nobody else a label", func() {
		s := newScene(privateHub(testhub.Options{Webhook: true}))
		other := s.elsewhere()
		s.load(agentSpec{Name: "a", CPUs: 32})
		other.load(agentSpec{Name: "b", CPUs: 32})
		fillers := s.createMany(999, "filler", matchingNothing)
		last := ruleSpec{Name: "last", Key: "last", Value: "yes"}
		s.apply(last)
		time.Sleep(time.Second) // creationTimestamp counts in seconds, and by name the excess would come first
		first, second := ruleSpec{Name: "excess-1", Key: "first", Value: "yes"}, ruleSpec{Name: "excess-2", Key: "second", Value: "yes"}
		s.apply(first, second, bigHosts.clusterWide())
		other.apply(last)

		s.hub.serveAdmission()
		s.expectLabels(labelsByAgent{"a": {"size": "big", "last": "yes"}, "b": {"size": "big", "last": "yes"}})
		s.expectStatuses(fillers, "Applied")
		s.expectStatuses([]ruleSpec{first, second}, "TooManyRules")
		Expect(s.Client.Create(s.ctx, bigHosts.object(s.namespace))).To(MatchError(ContainSubstring("1000")))
		s.apply(last.withQuery(".cpu.count > 0"))

		s.delete(fillers[0])
		s.expectStatus(first, "Applied matched=1")
		s.expectStatus(second, "TooManyRules")
		Expect(s.labels()).To(HaveKeyWithValue("a", labelSet{"size": "big", "last": "yes", "first": "yes"}))
	})

	It("does not swell the controller with the annotations of its rules", func() {
		if racing() || runtime.GOOS != "linux" {
			Skip("memory is read from /proc, and the race detector multiplies it")
		}
		const count, size = 200, 250_000
		s := newScene(privateHub(testhub.Options{}))
		rules := s.createMany(count, "rule", matchingNothing)
		s.start()
		s.expectStatuses(rules, "Applied")
		memory := func() uint64 { return must(must(procfs.NewProc(s.controller.PID())).NewStatus()).RssAnon }
		without := memory()

		patch := client.RawPatch(types.MergePatchType, fmt.Appendf(nil, `{"metadata": {"annotations": {"note": %q}}}`, strings.Repeat("x", size)))
		s.inParallel(count, func(ctx context.Context, i int) error {
			return s.Client.Patch(ctx, rules[i].object(s.namespace), patch)
		})
		s.catchUp()
		Eventually(memory).Should(BeNumerically("<", without+count*size*3/4), "it had %d bytes without them", without)
	})
})
