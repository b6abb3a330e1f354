package subsystem

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

var _ = It("The rights that OLM adds to the role admin give a namespace's administrator no cluster-wide rule", func() {
	s := newScene(sharedHub())
	config := must(clientcmd.BuildConfigFromFlags("", must(s.AddUser(s.namespace))))
	tenant := must(client.New(config, client.Options{Scheme: s.Client.Scheme()}))
	owned := rbacv1.PolicyRule{
		APIGroups: []string{v1beta1.GroupVersion.Group}, Resources: []string{"clusteragentclassifications"}, Verbs: []string{"*"},
	}
	create := func() error { return tenant.Create(s.ctx, bigHosts.clusterWide().object(""), client.DryRunAll) }

	Expect(s.Grant(s.ctx, s.namespace, s.namespace, owned)).To(Succeed())
	Expect(create()).To(MatchError(apierrors.IsForbidden, "IsForbidden"))

	By("unlike the same role bound in the whole cluster")
	Expect(s.Grant(s.ctx, s.namespace, "", owned)).To(Succeed())
	Expect(create()).To(Succeed())
})
