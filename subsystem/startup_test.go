package subsystem

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("Starting", func() {
	// failure gives what `run` says as it refuses to start.
	failure := func(h testHub, flags ...string) string {
		GinkgoHelper()
		controller := h.run(flags...)
		Eventually(controller.Done()).Should(BeClosed())
		Expect(controller.Stop()).To(MatchError("exit status 1"))
		return controller.Log()
	}
	written := func(content string) string {
		file := filepath.Join(GinkgoT().TempDir(), "kubeconfig")
		Expect(os.WriteFile(file, []byte(content), 0o600)).To(Succeed())
		return file
	}

	It("needs nothing but a kubeconfig, logs JSON, and ends cleanly on SIGTERM", func() {
		s := newScene(sharedHub())
		s.load(agentSpec{Name: "a", CPUs: 32})
		s.apply(bigHosts)
		controller := must(s.Launch(s.ctx, binary, "run"))
		DeferCleanup(controller.Kill)
		s.expectStatus(bigHosts, "Applied matched=1")
		Expect(controller.Stop()).To(Succeed())
		for line := range strings.Lines(controller.Log()) {
			Expect(json.Valid([]byte(line))).To(BeTrue(), line)
		}
	})

	DescribeTable("names the cause and the cure of a bad kubeconfig",
		func(file func() string, cause string) {
			Expect(failure(sharedHub(), "--kubeconfig", file())).To(MatchRegexp(cause + ".*(--kubeconfig|in the kubeconfig)"))
		},
		Entry("that does not exist", func() string { return written("") + ".missing" }, "kubeconfig.missing: no such file"),
		Entry("that is not one", func() string { return written("[") }, "error loading config file"),
	)

	It("says at once that the server is down, and waits for it", func() {
		server := httptest.NewServer(nil)
		server.Close()
		controller := sharedHub().run("--kubeconfig", written(fmt.Sprintf(`{"current-context": "c",
			"contexts": [{"name": "c", "context": {"cluster": "c"}}], "clusters": [{"name": "c", "cluster": {"server": %q}}]}`, server.URL)))
		Eventually(controller.Log).Should(MatchRegexp("connection refused.*in the kubeconfig"))
		Consistently(controller.Done()).ShouldNot(BeClosed())
	})

	It("names the permissions that it lacks, and the role that has them", func(ctx SpecContext) {
		h := sharedHub()
		kubeconfig := must(h.AddUser("reader"))
		Expect(h.Grant(ctx, "reader", "", rbacv1.PolicyRule{
			APIGroups: []string{"agent-install.openshift.io"}, Resources: []string{"agents"}, Verbs: []string{"list", "watch"},
		})).To(Succeed())
		Expect(failure(h, "--kubeconfig", kubeconfig)).To(And(
			MatchRegexp("forbidden to .*patch agents.agent-install.openshift.io.*ClusterRole agent-classifier"),
			Not(ContainSubstring("list agents."))))
		Expect(failure(h, "--leader-elect", "--leader-election-namespace=kube-public")).To(
			MatchRegexp("forbidden to .*leases.* in namespace kube-public.*--leader-election-namespace"))
	})

	It("names the CRDs that are missing, and how to install them", func() {
		h := privateHub(testhub.Options{CRDs: noCRDs})
		Expect(failure(h)).To(MatchRegexp(
			"not installed: agentclassifications.agent-install.openshift.io, agents.agent-install.openshift.io.*manifests --crds"))
	})
})

var _ = It("The webhook listens only on the address that it is given", func(ctx SpecContext) {
	port := strconv.Itoa(replicaPort())
	sharedHub().run("--webhook-host=127.0.0.1", "--webhook-port="+port, "--webhook-cert-dir="+GinkgoT().TempDir())
	dial := func(host string) error {
		connection, err := (&net.Dialer{Timeout: time.Second}).DialContext(ctx, "tcp", net.JoinHostPort(host, port))
		if err != nil {
			return err
		}
		return connection.Close()
	}
	Eventually(dial).WithArguments("127.0.0.1").Should(Succeed())
	Expect(dial("127.0.0.2")).NotTo(Succeed())
})
