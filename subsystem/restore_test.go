package subsystem

import (
	"context"
	"strconv"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// writeUnrelated moves the hub's resourceVersion on by writes that the controller does not watch, and returns it.
func (s *scene) writeUnrelated(count int) int {
	GinkgoHelper()
	s.inParallel(count, func(ctx context.Context, _ int) error {
		return s.Client.Create(ctx, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: s.namespace, GenerateName: "unrelated-"}})
	})
	var list corev1.ConfigMapList
	Expect(s.Client.List(s.ctx, &list, client.Limit(1))).To(Succeed())
	return must(strconv.Atoi(list.ResourceVersion))
}

var _ = DescribeTable("After a restore of etcd, the restored query is in force and the lost one writes nothing",
	func(writesSince int, versionIs string) {
		big := labelSet{"size": "big"}
		s := newScene(privateHub(testhub.Options{}))
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.apply(bigHosts)
		s.start()
		s.expectStatus(bigHosts, "Applied matched=1")
		s.controller.Kill()
		Expect(s.BackUpEtcd(s.ctx)).To(Succeed())

		s.writeUnrelated(200)
		proxy := newLaggingProxy(s)
		s.start(proxy.flag)
		s.apply(hugeHosts)
		s.expectStatus(hugeHosts, "Applied")
		// Also ages the watches: client-go lists again after one that ends within a second.
		Consistently(s.labels, sceneLull).Should(HaveEach(BeEmpty()))
		accept := proxy.refuseAll()
		lost := s.writeUnrelated(0)

		Expect(s.RestoreEtcd(s.ctx)).To(Succeed())
		// A kind's cache starts at its first read. Had it started late, it would turn an old watch away and so give a sign.
		for _, list := range []client.ObjectList{&v1beta1.AgentList{}, &v1beta1.AgentClassificationList{}, &v1beta1.ClusterAgentClassificationList{}} {
			Eventually(s.Client.List).WithArguments(s.ctx, list).Should(Succeed())
		}
		Expect(s.writeUnrelated(writesSince)).To(BeNumerically(versionIs, lost))
		history, watches := s.record(), proxy.count(watchesOf("agents"))
		accept()
		Eventually(watches).Should(BeNumerically(">", 0))

		s.load(agentSpec{Name: "b", CPUs: 32})
		s.expectLabels(labelsByAgent{"a": big, "b": big})
		s.expectStatus(bigHosts, "Applied matched=2")
		Expect(history()).To(Equal(map[string][]labelSet{"a": {big}, "b": {{}, big}}))
		Expect(s.controller.Log()).To(ContainSubstring("Reading the hub again"))
	},
	Entry("while resourceVersions are lower than before", 0, "<"),
	Entry("once resourceVersions have passed the old ones", 400, ">"),
)
