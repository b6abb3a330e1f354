package testhub_test

import (
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

func TestTestHub(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Test hub")
}

// Specs that assert "no write" or "no refusal" would pass on a hub that is broken in these ways.
var _ = Describe("A hub with CRDs like assisted-service's", Ordered, func() {
	var hub *testhub.Hub
	host := synthetic.NewHost(1, 0)

	BeforeAll(func(ctx SpecContext) {
		var err error
		hub, err = testhub.Start(testhub.Options{CRDs: testhub.HubCRDs})
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(hub.Stop)
		Expect(hub.Load(ctx, host.Agent("default"))).To(Succeed())
	})

	It("stores any rule, prunes our status fields and lacks the cluster-wide kind", func(ctx SpecContext) {
		rule := synthetic.Rule{Name: "illegal", Key: "no spaces", Value: "QUERYERROR"}
		stored := rule.Object("default")
		Expect(hub.Client.Create(ctx, stored)).To(Succeed())
		stored.Object["status"] = map[string]any{"matchedCount": 1, "shadowedCount": 2, "observedGeneration": 1}
		Expect(hub.Client.Status().Update(ctx, stored)).To(Succeed())
		Expect(stored.Object["status"]).To(Equal(map[string]any{"matchedCount": int64(1)}))
		Expect(hub.Client.Create(ctx, rule.Object(""))).To(MatchError(ContainSubstring("no matches for kind")))
	})

	It("counts the controller's writes, refused ones too, and no one else's", func(ctx SpecContext) {
		config, err := clientcmd.BuildConfigFromFlags("", hub.ControllerKubeconfig)
		Expect(err).NotTo(HaveOccurred())
		controller, err := client.New(config, client.Options{})
		Expect(err).NotTo(HaveOccurred())
		agent := testhub.AgentMetadata(client.ObjectKey{Namespace: "default", Name: host.Name})
		patch := client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"labels":{"a":"b"}}}`))
		Expect(controller.Patch(ctx, agent, patch)).To(Succeed())
		Expect(hub.ResetWrites()).To(Succeed())

		Expect(hub.Client.Patch(ctx, agent, patch)).To(Succeed())
		Expect(controller.Patch(ctx, agent, patch)).To(Succeed())
		Expect(controller.Delete(ctx, agent)).To(MatchError(ContainSubstring("forbidden")))

		Expect(hub.Writes()).To(Equal(testhub.Writes{
			{Verb: "patch", Resource: "agents", Namespace: "default", Name: host.Name},
			{Verb: "delete", Resource: "agents", Namespace: "default", Name: host.Name},
		}))
	})

	It("keeps its address and its data when the API server restarts under a watch", func(ctx SpecContext) {
		agents := &metav1.PartialObjectMetadataList{TypeMeta: testhub.AgentMetadata(client.ObjectKey{}).TypeMeta}
		watch, err := hub.Client.Watch(ctx, agents)
		Expect(err).NotTo(HaveOccurred())
		defer watch.Stop()

		Expect(hub.RestartAPIServer()).To(Succeed())

		Expect(hub.Kubectl(ctx, "", "get", "agent", host.Name, "-o", "jsonpath={.status.inventory.hostname}")).
			To(HaveField("Stdout", host.Hostname))
	})
})
