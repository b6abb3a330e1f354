package subsystem

import (
	"net/http"
	"strings"
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func aboutMetal3(r apiRequest) bool { return strings.Contains(r.URL.String(), "metal3.io") }

func metal3LaneSpecs(s *scene) {
	big, bigAgents := labelsByAgent{"a": {"size": "big"}}, bigHosts.clusterWide()
	BeforeEach(func() {
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.loadMetal(agentSpec{Name: "a", CPUs: 64})
	})

	It("asks nothing about Metal3 until a rule targets it, and then keeps apart two hosts of one name and key", func() {
		proxy := newLaggingProxy(s)
		s.apply(bigAgents)
		s.start(proxy.flag)
		s.expectStatus(bigAgents, "Applied matched=1")
		Expect(proxy.requests(aboutMetal3)).To(BeEmpty())

		agentHistory, metal := s.ofAgents().record(), ruleSpec{Name: "metal", Value: "metal", Priority: 9}.forMetal3()
		s.apply(metal)
		s.expectStatus(metal, "Applied matched=1")
		Expect(proxy.requests(aboutMetal3)).NotTo(BeEmpty())
		s.expectStatus(bigAgents, "Applied matched=1")
		Expect(agentHistory()["a"]).To(Equal([]labelSet{big["a"]}))
		s.delete(bigAgents)
		Expect(s.labels()).To(Equal(labelsByAgent{"a": {"size": "metal"}}))
	})

	It("follows a rule that is made anew with the other target, even by force", func() {
		s.apply(bigAgents)
		s.start()
		s.expectStatus(bigAgents, "Applied matched=1")
		_, err := s.Kubectl(s.ctx, s.manifest(bigAgents.forMetal3()), "apply", "-f", "-")
		Expect(err).To(MatchError(ContainSubstring("target is immutable")))
		s.delete(bigAgents)
		s.apply(bigAgents.forMetal3())
		s.expectStatus(bigAgents, "Applied matched=1")
		Expect([]labelsByAgent{s.ofAgents().labels(), s.labels()}).To(Equal([]labelsByAgent{{"a": {}}, big}))

		s.deleteByForce(bigAgents)
		s.apply(bigAgents)
		s.expectStatus(bigAgents, "Applied matched=1")
		Expect(s.ofAgents().labels()).To(Equal(big))
		s.expectLabels(labelsByAgent{"a": {}})
		Expect(s.stored(bigAgents).GetFinalizers()).To(ConsistOf(ruleFinalizer))
	})

	It("stalls only the rules for BareMetalHosts while it may not read a kind of Metal3's, and is ready without them", func() {
		proxy := newLaggingProxy(s)
		allowHosts := proxy.answer(http.StatusForbidden, readsOf("baremetalhosts"))
		allowData := proxy.answer(http.StatusForbidden, readsOf("hardwaredata"))
		s.apply(bigMetal, bigAgents)
		r, metric := s.startMonitored(proxy.flag)
		s.expectStatus(bigMetal, "Stalled")
		Expect(s.message(bigMetal, "Ready")).To(ContainSubstring("HardwareData cannot be watched"))
		Expect(metric("agent_classifier_stalled")).To(BeEquivalentTo(1))
		s.load(agentSpec{Name: "b", CPUs: 32})
		s.expectStatus(bigAgents, "Applied matched=2")
		Expect(r.probe("/readyz")).To(Equal(http.StatusOK), "or the Agents' rules would lose their webhook")

		allowData()
		Eventually(func() string { return s.message(bigMetal, "Ready") }).Should(ContainSubstring("BareMetalHosts cannot be watched"))
		s.delete(bigMetal)
		Eventually(metric).WithArguments("agent_classifier_stalled").Should(BeZero())
		Expect(s.labels()).To(Equal(labelsByAgent{"a": {}}))

		allowHosts()
		s.apply(bigMetal)
		s.expectStatus(bigMetal, "Applied matched=1")
	})

	It("writes no BareMetalHost when it wakes from a pause in which it was deposed", func() {
		lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "agent-classifier"}}
		proxy := newLaggingProxy(s)
		s.apply(bigMetal)
		s.start("--leader-elect=true", proxy.flag)
		s.expectStatus(bigMetal, "Applied matched=1")
		// While it gets no answer about the Lease, only the time since its last renewal can stop it.
		release := proxy.holdOnly(func(r apiRequest) bool { return r.resource == "leases" })
		Expect(syscall.Kill(s.controller.PID(), syscall.SIGSTOP)).To(Succeed())
		DeferCleanup(func() error { return s.Client.Delete(s.ctx, lease) })
		DeferCleanup(s.controller.Kill)
		s.patch(lease, `{"spec": {"holderIdentity": "successor"}}`)
		s.loadMetal(agentSpec{Name: "b", CPUs: 32})
		time.Sleep(5500 * time.Millisecond)

		s.hub.resetWrites()
		Expect(syscall.Kill(s.controller.PID(), syscall.SIGCONT)).To(Succeed())
		Eventually(s.controller.Log).Should(MatchRegexp("writing labels.*has not been renewed"))
		release()
		Eventually(s.controller.Done()).Should(BeClosed())
		Expect(s.writes().To("baremetalhosts")).To(BeEmpty())
	})
}
