package subsystem

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strconv"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// installation is the manifests on a hub. With no kubelet there, it plays that part itself.
type installation struct {
	h          testHub
	namespace  string
	pod        corev1.PodSpec
	kubeconfig string
}

// replica is the binary, run as the Deployment's pod would run it but on free ports.
type replica struct {
	*testhub.Process

	probePort, metricsPort, webhookPort int
	certDir                             string
}

// install applies an overlay until the spec ends. The Namespace stays, since nothing here would finish deleting it.
func install(h testHub, overlay, namespace string) *installation {
	GinkgoHelper()
	out := must(h.Kubectl(context.Background(), "", "apply", "-k", testhub.Path(overlay)))
	Expect(out.Stderr).To(BeEmpty(), "Pod Security and the API server warn of nothing")
	DeferCleanup(func() {
		h.kubectl("delete", "--ignore-not-found", "-n", namespace, "validatingwebhookconfiguration/agent-classifier",
			"lease/agent-classifier", "service/agent-classifier-webhook", "secret/agent-classifier-webhook-cert")
	})
	return installed(h, namespace)
}

// installed finds the manifests that are in a namespace already.
func installed(h testHub, namespace string) *installation {
	GinkgoHelper()
	in := &installation{h: h, namespace: namespace}
	var deployment appsv1.Deployment
	in.get("agent-classifier", &deployment)
	in.pod = deployment.Spec.Template.Spec
	in.awaitAllowed(in.pod.ServiceAccountName, "patch", "agents")
	in.awaitAllowed(in.pod.ServiceAccountName, "create", "leases")

	config := must(clientcmd.LoadFromFile(h.Kubeconfig))
	config.AuthInfos[config.Contexts[config.CurrentContext].AuthInfo] = &clientcmdapi.AuthInfo{Token: in.token(in.pod.ServiceAccountName)}
	in.kubeconfig = filepath.Join(GinkgoT().TempDir(), "kubeconfig")
	Expect(clientcmd.WriteToFile(*config, in.kubeconfig)).To(Succeed())
	return in
}

func (in *installation) get(name string, into client.Object) {
	GinkgoHelper()
	Expect(in.h.Client.Get(context.Background(), client.ObjectKey{Namespace: in.namespace, Name: name}, into)).To(Succeed())
}

func (in *installation) token(account string) string {
	GinkgoHelper()
	return in.h.kubectl("create", "token", "-n", in.namespace, account)
}

func (in *installation) awaitAllowed(account, verb, resource string) {
	GinkgoHelper()
	Eventually(in.h.Kubectl).WithArguments(context.Background(), "", "auth", "can-i", verb, resource, "-n", in.namespace,
		"--as=system:serviceaccount:"+in.namespace+":"+account).Should(HaveField("Stdout", "yes\n"))
}

// start runs the Deployment's arguments under its ServiceAccount, with nothing mounted yet, and waits for readiness.
func (in *installation) start() *replica {
	GinkgoHelper()
	r := &replica{probePort: replicaPort(), metricsPort: replicaPort(), webhookPort: replicaPort(), certDir: GinkgoT().TempDir()}
	container := in.pod.Containers[0]
	Expect(container.Args[0]).To(Equal("run"))
	flags := append([]string{"--leader-elect=true"}, container.Args[1:]...)
	r.Process = in.h.run(append(flags,
		"--kubeconfig="+in.kubeconfig, "--leader-election-namespace="+in.namespace,
		"--health-probe-bind-address="+replicaAddress(r.probePort), "--metrics-bind-address="+replicaAddress(r.metricsPort),
		"--webhook-host=127.0.0.1", "--webhook-port="+strconv.Itoa(r.webhookPort), "--webhook-cert-dir="+r.certDir)...)
	Eventually(r.probe).WithArguments(container.ReadinessProbe.HTTPGet.Path).Should(Equal(http.StatusOK))
	Expect(r.probe(container.LivenessProbe.HTTPGet.Path)).To(Equal(http.StatusOK))
	return r
}

// mount waits for the pod's Secret to be filled, and copies it to the replica's folder.
func (in *installation) mount(r *replica) {
	GinkgoHelper()
	var secret corev1.Secret
	Eventually(func() map[string][]byte {
		in.get(in.pod.Volumes[0].Secret.SecretName, &secret)
		return secret.Data
	}).Should(HaveKey(corev1.TLSCertKey))
	for name, content := range secret.Data {
		Expect(os.WriteFile(filepath.Join(r.certDir, name), content, 0o600)).To(Succeed())
	}
}

// route points the webhook's Service at a replica. The API server still checks the certificate for the Service's name.
func (in *installation) route(r *replica) {
	GinkgoHelper()
	in.h.kubectl("patch", "service", "agent-classifier-webhook", "-n", in.namespace, "-p", `{"spec":{"type":"ExternalName","externalName":"localhost"}}`)
	in.h.kubectl("patch", "validatingwebhookconfiguration", "agent-classifier", "-p", fmt.Sprintf(
		`{"webhooks":[{"name":"agentclassifications.agent-classifier.agent-install.openshift.io","clientConfig":{"service":{"port":%d}}}]}`, r.webhookPort))
}

// dryRun gives the webhook's warnings on a rule that matches every Agent of a namespace, or nothing if it is not reached.
func (in *installation) dryRun(namespace string) string {
	GinkgoHelper()
	rule := testhub.Manifest(newRule(namespace, "trial", "trial", "yes", "true"))
	return must(in.h.Kubectl(context.Background(), rule, "create", "--dry-run=server", "-f", "-")).Stderr
}

func (r *replica) probe(path string) (int, error) {
	request := must(http.NewRequestWithContext(context.Background(), http.MethodGet, "http://"+replicaAddress(r.probePort)+path, nil))
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return 0, err
	}
	return response.StatusCode, response.Body.Close()
}

func replicaAddress(port int) string { return net.JoinHostPort("127.0.0.1", strconv.Itoa(port)) }

func replicaPort() int {
	GinkgoHelper()
	listener := must(net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)}))
	Expect(listener.Close()).To(Succeed())
	return int(listener.Addr().(*net.TCPAddr).AddrPort().Port())
}
