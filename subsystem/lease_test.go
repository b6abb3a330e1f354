package subsystem

import (
	"net/http"
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	coordinationv1 "k8s.io/api/coordination/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("The leader", func() {
	const elect = "--leader-elect=true"
	var (
		s      *scene
		proxy  *laggingProxy
		leader *testhub.Process
	)
	lease := func() *coordinationv1.Lease {
		return &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Namespace: metav1.NamespaceDefault, Name: "agent-classifier"}}
	}
	holder := func() string {
		GinkgoHelper()
		stored := lease()
		Expect(s.Client.Get(s.ctx, client.ObjectKeyFromObject(stored), stored)).To(Succeed())
		return ptr.Deref(stored.Spec.HolderIdentity, "")
	}
	BeforeEach(func() {
		s = newScene(sharedHub())
		// A Lease that a killed process leaves would keep the next spec waiting.
		dropLease := func() { Expect(client.IgnoreNotFound(s.Client.Delete(s.ctx, lease()))).To(Succeed()) }
		dropLease()
		DeferCleanup(dropLease)
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.apply(bigHosts)
		proxy = newLaggingProxy(s)
		leader = s.hub.run(elect, proxy.flag)
		s.expectStatus(bigHosts, "Applied matched=1")
	})

	It("outlasts a minute without the API server, as does a replica that starts meanwhile", func() {
		accept, end := proxy.refuseAll(), time.Now().Add(62*time.Second)
		late := s.startProbed(elect, proxy.flag)
		expectRunning := func(duration time.Duration) {
			GinkgoHelper()
			Consistently(func(g Gomega) {
				g.Expect(leader.Done()).NotTo(BeClosed(), "the leader has ended")
				g.Expect(late.Done()).NotTo(BeClosed(), "the late replica has ended")
			}, duration).Should(Succeed())
		}
		expectRunning(time.Until(end) / 2)
		Expect(late.probe("/healthz")).To(Equal(http.StatusOK))
		expectRunning(time.Until(end))

		accept()
		s.load(agentSpec{Name: "b", CPUs: 32})
		s.expectStatus(bigHosts, "Applied matched=2")
		Eventually(late.probe).WithArguments("/readyz").Should(Equal(http.StatusOK))
		expectRunning(sceneLull)
	})

	It("writes nothing, and exits, when it wakes from a pause in which it was deposed", func() {
		deposed := holder()
		Expect(syscall.Kill(leader.PID(), syscall.SIGSTOP)).To(Succeed())
		DeferCleanup(leader.Kill) // a paused process would not act on SIGTERM
		pause := time.After(7 * time.Second)
		s.patch(lease(), `{"spec": {"leaseDurationSeconds": 1}}`)
		s.start(elect)
		Eventually(holder).ShouldNot(Equal(deposed))
		<-pause

		// With its successor gone but still holding the Lease, there is work to do and any write is the old leader's.
		s.controller.Kill()
		successor := holder()
		s.load(agentSpec{Name: "b", CPUs: 32})
		s.hub.resetWrites()
		Expect(syscall.Kill(leader.PID(), syscall.SIGCONT)).To(Succeed())
		Eventually(leader.Done()).Should(BeClosed())
		Expect(s.writes()).NotTo(ContainElement(HaveField("Resource", Not(Equal("events")))))
		Expect(holder()).To(Equal(successor))
	})
})
