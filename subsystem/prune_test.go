package subsystem

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"github.com/onsi/gomega/gbytes"
	coordinationv1 "k8s.io/api/coordination/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("prune", func() {
	const foreignFinalizer = "example.com/keep"
	var h testHub
	var ns string

	prune := func(stdin string, flags ...string) (testhub.Output, error) {
		return h.Run(context.Background(), stdin, binary, append([]string{"prune"}, flags...)...)
	}
	versions := func() string {
		return h.kubectl("get", "agents,agentclassifications,clusteragentclassifications", "-A", "-o", "jsonpath={.items[*].metadata.resourceVersion}")
	}
	holdLease := func(renewed time.Time) *coordinationv1.Lease {
		GinkgoHelper()
		lease := &coordinationv1.Lease{
			ObjectMeta: metav1.ObjectMeta{Namespace: ns, Name: "agent-classifier"},
			Spec: coordinationv1.LeaseSpec{
				HolderIdentity: new("some-pod"), LeaseDurationSeconds: new(int32(600)), RenewTime: &metav1.MicroTime{Time: renewed},
			},
		}
		Expect(h.Client.Create(context.Background(), lease)).To(Succeed())
		DeferCleanup(h.Client.Delete, context.Background(), lease)
		return lease
	}
	// answerAfter says yes only when something has happened since the plan was shown.
	answerAfter := func(ctx context.Context, meanwhile func()) (string, error) {
		GinkgoHelper()
		command, stderr := h.Command(ctx, binary, "prune", "--labels"), gbytes.NewBuffer()
		command.Stderr = stderr
		stdin := must(command.StdinPipe())
		Expect(command.Start()).To(Succeed())
		Eventually(stderr).Should(gbytes.Say("Go ahead"))
		meanwhile()
		must(io.WriteString(stdin, "yes\n"))
		err := command.Wait()
		return string(stderr.Contents()), err
	}

	BeforeEach(func() {
		h = sharedHub()
		ns = h.namespace()
		h.dropLeases()
		const inventory = `{"cpu":{"count":64}}`
		pinned, byHand := synthetic.TinyAgent(ns, "pinned", inventory), synthetic.TinyAgent(ns, "by-hand", inventory)
		pinned.SetAnnotations(map[string]string{v1beta1.PinPrefix + "size": "small"})
		byHand.SetLabels(map[string]string{testhub.LabelPrefix + "size": "large", testhub.LabelPrefix + "rack": "7"})
		h.load(synthetic.TinyAgent(ns, "plain", inventory), pinned, byHand)
		large, everywhere := newRule(ns, "large", "size", "large", "true"), newRule("", "everywhere", "site", "main", "true")
		large.SetAnnotations(map[string]string{v1beta1.OverridableAnnotation: "true"})
		everywhere.SetFinalizers([]string{foreignFinalizer})
		h.apply(large, everywhere)

		controller := h.run()
		h.awaitReady(ns, "large")
		h.awaitReady("", "everywhere")
		Expect(controller.Stop()).To(Succeed())
	})

	It("releases our finalizer alone, lets a deletion finish, and leaves the labels", func() {
		h.kubectl("delete", "agentclassification", "large", "-n", ns, "--wait=false")
		Expect(must(prune("y\n")).Stdout).To(ContainSubstring("AgentClassification " + ns + "/large (its deletion then finishes)"))
		Expect(h.kubectl("get", "agentclassifications", "-n", ns, "-o", "name")).To(BeEmpty())
		Expect(h.rule("", "everywhere").GetFinalizers()).To(ConsistOf(foreignFinalizer))
		Expect(h.labels(ns, "plain")).To(Equal(map[string]string{"size": "large", "site": "main"}))
	})

	It("removes with --labels those that the controller wrote, pins excepted", func() {
		Expect(must(prune("", "--labels", "--yes")).Stdout).To(And(
			ContainSubstring("/site=main from 3 Agents"), ContainSubstring("/size=large from 1 Agent\n")))
		Expect(h.labels(ns, "plain")).To(BeEmpty())
		Expect(h.labels(ns, "pinned")).To(Equal(map[string]string{"size": "small"}))
		Expect(h.labels(ns, "by-hand")).To(Equal(map[string]string{"size": "large", "rack": "7"}))
		Expect(must(prune("", "--labels")).Stdout).To(Equal("Nothing to prune.\n"))
	})

	It("changes nothing without consent", func() {
		before := versions()
		Expect(must(prune("", "--labels", "--dry-run", "--yes")).Stdout).To(ContainSubstring("Remove labels and records from 3 Agents"))
		for _, answer := range []string{"", "\n", "no\n", "yesterday\n"} {
			_, err := prune(answer, "--labels")
			Expect(err).To(MatchError(ContainSubstring("nothing was changed")))
		}
		_, err := prune("", "--labels", "--yes", "-n", ns)
		Expect(err).To(MatchError(ContainSubstring("covers the whole cluster")))
		Expect(versions()).To(Equal(before))
	})

	It("refuses while a controller leads, and no longer once it has stopped", func() {
		controller := h.run("--leader-elect=true")
		Eventually(controller.Log).Should(MatchRegexp("(?i)successfully acquired lease"))
		_, err := prune("", "--yes")
		Expect(err).To(MatchError(ContainSubstring("holds the Lease default/agent-classifier")))
		Expect(controller.Stop()).To(Succeed())
		must(prune("", "--yes"))
	})

	It("tells a leader whose clock is behind from one that is dead", func(ctx SpecContext) {
		lease := holdLease(time.Now().Add(-time.Hour))
		refusal := make(chan error, 1)
		go func() {
			_, err := prune("", "--yes")
			refusal <- err
		}()
		Eventually(func() chan error {
			lease.Spec.RenewTime.Time = lease.Spec.RenewTime.Add(time.Millisecond)
			Expect(h.Client.Update(ctx, lease)).To(Succeed())
			return refusal
		}).Should(Receive(MatchError(ContainSubstring("still leads"))))
		Expect(must(prune("", "--dry-run")).Stdout).To(ContainSubstring("2 rules"))
	})

	It("refuses if a controller starts while it asks", func(ctx SpecContext) {
		before := versions()
		stderr, err := answerAfter(ctx, func() { holdLease(time.Now()) })
		Expect(err).To(HaveOccurred())
		Expect(stderr).To(ContainSubstring("still leads"))
		Expect(versions()).To(Equal(before))
	})

	It("spares what is pinned or set by hand while it asks", func(ctx SpecContext) {
		must(answerAfter(ctx, func() {
			h.kubectl("annotate", "agent", "plain", "-n", ns, v1beta1.PinPrefix+"size=large")
			h.kubectl("label", "agent", "by-hand", "-n", ns, "--overwrite", testhub.LabelPrefix+"site=other")
			h.kubectl("delete", "agent", "pinned", "-n", ns)
		}))
		Expect(h.labels(ns, "plain")).To(Equal(map[string]string{"size": "large"}))
		Expect(h.labels(ns, "by-hand")).To(HaveKeyWithValue("site", "other"))
	})

	DescribeTable("does not take the 404 of a server that is starting for a job done", func(method, resource string) {
		forward := httputil.NewSingleHostReverseProxy(must(url.Parse(h.Config.Host)))
		forward.Transport = must(rest.TransportFor(h.Config))
		starting := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == method && apiRequestOf(r).resource == resource {
				http.NotFound(w, r)
			} else {
				forward.ServeHTTP(w, r)
			}
		}))
		DeferCleanup(starting.Close)
		_, err := prune("", "--labels", "--yes", "--server", starting.URL)
		Expect(err).To(MatchError(ContainSubstring("could not find the requested resource")))
	},
		Entry(nil, http.MethodGet, "agents"), Entry(nil, http.MethodGet, clusterRules), Entry(nil, http.MethodPatch, "agents"),
	)

	It("names what its user may not do", func(ctx SpecContext) {
		kubeconfig := "--kubeconfig=" + must(h.AddUser("pruner"))
		_, err := prune("", "--yes", kubeconfig)
		Expect(err).To(MatchError(ContainSubstring("cannot tell whether a controller leads")))

		Expect(h.Grant(ctx, "pruner", "", rbacv1.PolicyRule{
			APIGroups: []string{"coordination.k8s.io", v1beta1.Group}, Resources: []string{"*"}, Verbs: []string{"list", "get"},
		})).To(Succeed())
		_, err = prune("", "--labels", "--yes", kubeconfig)
		Expect(err).To(MatchError(And(ContainSubstring("5 of 5 writes failed"), ContainSubstring("cannot patch"))))
	})
})
