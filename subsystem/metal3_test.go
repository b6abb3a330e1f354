package subsystem

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var (
	bareMetalHost, hardwareData = testhub.Metal3.WithKind("BareMetalHost"), testhub.Metal3.WithKind("HardwareData")

	bigMetal  = ruleSpec{Name: "big-metal", Value: "big", Query: ".cpu.count >= 16"}.forMetal3()
	metalCPUs = ruleSpec{Name: "cpus", Key: "cpus", ValueQuery: "$host.cpu.count"}.forMetal3()
)

var _ = Describe("On a cluster with both kinds of host", Ordered, ContinueOnFailure, func() {
	var hub testHub
	s := &scene{}
	BeforeAll(func() { hub = privateHub(testhub.Options{CRDs: testhub.OurCRDsWithMetal3}) })
	BeforeEach(func() {
		*s = *newScene(hub).ofMetal3()
		hub.resetWrites()
		DeferCleanup(hub.wipe)
		DeferCleanup(func() {
			Expect(s.Client.DeleteAllOf(s.ctx, s.agent(""), client.InNamespace(s.namespace))).To(Succeed())
			Expect(s.Client.DeleteAllOf(s.ctx, s.hardwareData(""), client.InNamespace(s.namespace))).To(Succeed())
		})
	})

	Describe("a rule for BareMetalHosts", func() { metal3RuleSpecs(s) })
	Describe("a BareMetalHost", func() { metal3HostSpecs(s) })
	Describe("the controller", func() { metal3LaneSpecs(s) })
})

func (r ruleSpec) forMetal3() ruleSpec {
	r.Cluster, r.Target = true, "BareMetalHost"
	return r
}

// ofMetal3 gives a copy of the scene that looks at BareMetalHosts.
func (s *scene) ofMetal3() *scene {
	other := *s
	other.kind = bareMetalHost
	return &other
}

// ofAgents gives a copy of the scene that looks at Agents.
func (s *scene) ofAgents() *scene {
	other := *s
	other.kind = testhub.AgentMetadata(client.ObjectKey{}).GroupVersionKind()
	return &other
}

func (a agentSpec) hardware() map[string]any {
	return map[string]any{"cpu": map[string]any{"count": int64(a.CPUs)}}
}

// loadMetal creates BareMetalHosts with no HardwareData. Those that have CPUs are available, and the others have no status.
func (s *scene) loadMetal(hosts ...agentSpec) {
	GinkgoHelper()
	for _, host := range hosts {
		object := &unstructured.Unstructured{Object: map[string]any{"metadata": host.object(s.namespace).Object["metadata"]}}
		object.SetGroupVersionKind(bareMetalHost)
		object.Object["spec"] = map[string]any{
			"online": false, "bmc": map[string]any{"address": synthetic.BMCAddress, "credentialsName": synthetic.BMCSecret},
		}
		if host.CPUs > 0 {
			object.Object["status"] = map[string]any{"hardware": host.hardware(), "provisioning": map[string]any{"state": "available"}}
		}
		s.hub.load(object)
	}
}

func (s *scene) loadMetalFleet(fleet []synthetic.Host) {
	GinkgoHelper()
	var hosts, found []*unstructured.Unstructured
	for _, host := range fleet {
		hosts, found = append(hosts, host.BareMetalHost(s.namespace)), append(found, host.HardwareData(s.namespace))
	}
	s.hub.load(hosts...)
	Expect(s.Inspect(s.ctx, found...)).To(Succeed())
}

// inspect creates a host's HardwareData.
func (s *scene) inspect(host agentSpec) {
	GinkgoHelper()
	data := &unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{"hardware": host.hardware()}}}
	data.SetGroupVersionKind(hardwareData)
	data.SetNamespace(s.namespace)
	data.SetName(host.Name)
	Expect(s.Inspect(s.ctx, data)).To(Succeed())
}

func (s *scene) hardwareData(name string) client.Object {
	return testhub.Metadata(hardwareData, client.ObjectKey{Namespace: s.namespace, Name: name})
}

func (s *scene) setState(host, state string) {
	GinkgoHelper()
	s.patchStatus(s.agent(host), fmt.Sprintf(`{"provisioning": {"state": %q}}`, state))
}

func (s *scene) storedHost(name string) client.Object {
	GinkgoHelper()
	host := s.agent(name)
	Expect(s.Client.Get(s.ctx, client.ObjectKeyFromObject(host), host)).To(Succeed())
	return host
}
