package subsystem

import (
	"net/http"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
)

var _ = Describe("A faulty watch", func() {
	none, big := labelSet{}, labelSet{"size": "big"}
	var (
		s     *scene
		proxy *laggingProxy
	)
	BeforeEach(func() {
		s = newScene(sharedHub())
		s.load(agentSpec{Name: "a", CPUs: 32})
		proxy = newLaggingProxy(s)
	})
	// start returns once the rules are applied and the watches are open.
	start := func(rules ...ruleSpec) {
		GinkgoHelper()
		s.apply(rules...)
		s.start(proxy.flag)
		s.catchUp()
		for _, rule := range rules {
			Eventually(s.status).WithArguments(rule).Should(HavePrefix("Applied"))
		}
	}

	DescribeTable("that gets a 404 while the CRD exists changes no label",
		func(resource string, rule ruleSpec) {
			start(rule, smallHosts)
			history, attempts := s.record(), proxy.count(readsOf(resource))
			allow := proxy.answer(http.StatusNotFound, readsOf(resource))
			Eventually(attempts).Should(BeNumerically(">=", 2))
			Consistently(s.labels, sceneLull).Should(HaveEach(big))
			allow()
			s.load(agentSpec{Name: "b", CPUs: 32})
			s.expectStatus(rule, "Applied matched=2")
			Expect(history()).To(Equal(map[string][]labelSet{"a": {big}, "b": {none, big}}))
		},
		Entry("of namespaced rules", namespacedRules, bigHosts),
		Entry("of cluster rules", clusterRules, bigHosts.clusterWide()),
	)

	Context("that lags", func() {
		// lagging makes changes while a watch is behind, and leaves the controller time to act on what it has heard.
		lagging := func(resource string, change func()) {
			release := proxy.holdOnly(watchesOf(resource))
			change()
			time.Sleep(2 * sceneLull)
			release()
		}

		It("drops no label when a namespaced rule replaces a cluster rule", func() {
			start(bigHosts.clusterWide(), smallHosts)
			history := s.record()
			lagging(namespacedRules, func() {
				s.apply(bigHosts)
				s.beginDeleting(bigHosts.clusterWide())
			})
			s.expectStatus(bigHosts.clusterWide(), "gone")
			s.expectStatus(bigHosts, "Applied matched=1")
			Expect(history()).To(Equal(map[string][]labelSet{"a": {big}}))
		})

		It("lets no catch-all go ahead of a namespaced rule that was created before it", func() {
			start()
			history := s.record()
			lagging(namespacedRules, func() { s.apply(bigHosts, smallHosts) })
			s.expectStatus(smallHosts, "Applied shadowed=1")
			Expect(history()).To(Equal(map[string][]labelSet{"a": {none, big}}))
		})

		It("lets no new rule into a Namespace that had been labelled out of its scope", func() {
			rule := ruleSpec{Name: "big", Value: "big", Cluster: true, Namespaces: outsideLabs}
			start()
			history := s.record()
			lagging("namespaces", func() {
				s.labelNamespace(`{"lab": "true"}`)
				s.apply(rule)
			})
			s.expectStatus(rule, "Applied")
			Expect(history()).To(Equal(map[string][]labelSet{"a": {none}}))
		})
	})

	It("that cannot reconnect lets no replaced query label a new Agent", func() {
		start(bigHosts)
		history, attempts := s.record(), proxy.count(readsOf(namespacedRules))
		allow := proxy.answer(http.StatusServiceUnavailable, readsOf(namespacedRules))
		Eventually(attempts).Should(BeNumerically(">", 0))
		s.apply(hugeHosts)
		s.load(agentSpec{Name: "b", CPUs: 32})
		Consistently(s.labels, sceneLull).Should(HaveKeyWithValue("b", none))
		allow()
		s.expectStatus(hugeHosts, "Applied")
		Expect(history()).To(Equal(map[string][]labelSet{"a": {big, none}, "b": {none}}))
	})

	It("of Agents resumes after a cut without reading the fleet again", func() {
		start(bigHosts)
		time.Sleep(sceneLull) // client-go takes a watch that ends within a second for a failure
		fleetReads := proxy.count(func(r apiRequest) bool {
			query := r.URL.Query()
			everything := listsOf("agents")(r) || watchesOf("agents")(r) && query.Get("sendInitialEvents") == "true"
			return everything && query.Get("fieldSelector") == "" && query.Get("limit") != "1"
		})
		release := proxy.holdOnly(watchesOf("agents"))
		s.setInventory(agentSpec{Name: "a", CPUs: 4})
		proxy.cut(watchesOf("agents"))
		release()
		s.expectLabels(labelsByAgent{"a": none})
		Expect(fleetReads()).To(BeZero())
	})

	It("of Agents costs a conflict, but no second run of the queries", func() {
		const evaluations = "agent_classifier_evaluation_duration_seconds_count"
		_, metric := s.startMonitored(proxy.flag)
		s.catchUp()
		release := proxy.holdOnly(watchesOf("agents"))
		s.patch(s.agent("a"), `{"metadata": {"annotations": {"example.com/note": "moved"}}}`)
		s.apply(bigHosts)
		Eventually(metric).WithArguments(`agent_classifier_label_writes_total{result="conflict"}`).Should(BeNumerically(">", 0))
		before := must(metric(evaluations))
		Expect(before).To(BeNumerically(">", 0))
		release()
		s.expectStatus(bigHosts, "Applied matched=1")
		Expect(metric(evaluations)).To(Equal(before))
	})
})
