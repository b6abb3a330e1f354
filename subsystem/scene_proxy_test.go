package subsystem

import (
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// laggingProxy stands between the controller and the hub, and can hold back some of the hub's answers.
type laggingProxy struct {
	// flag makes the controller connect through the proxy.
	flag  string
	gates map[string]*sync.RWMutex
}

func newLaggingProxy(s *scene) *laggingProxy {
	GinkgoHelper()
	p := &laggingProxy{gates: map[string]*sync.RWMutex{
		"agents": {}, "agentclassifications": {}, "clusteragentclassifications": {}, "namespaces": {}, "label writes": {},
	}}
	config, err := clientcmd.BuildConfigFromFlags("", s.ControllerKubeconfig)
	Expect(err).NotTo(HaveOccurred())
	target, err := url.Parse(config.Host)
	Expect(err).NotTo(HaveOccurred())
	proxy := httputil.NewSingleHostReverseProxy(target)
	proxy.Transport, err = rest.TransportFor(config)
	Expect(err).NotTo(HaveOccurred())
	proxy.ModifyResponse = p.gate
	proxy.ErrorLog = log.New(GinkgoWriter, "proxy: ", 0)
	server := httptest.NewServer(proxy)
	DeferCleanup(server.Close)

	kubeconfig, err := clientcmd.LoadFromFile(s.ControllerKubeconfig)
	Expect(err).NotTo(HaveOccurred())
	for _, cluster := range kubeconfig.Clusters {
		cluster.Server = server.URL
	}
	file := filepath.Join(GinkgoT().TempDir(), "kubeconfig")
	Expect(clientcmd.WriteToFile(*kubeconfig, file)).To(Succeed())
	p.flag = "--kubeconfig=" + file
	return p
}

// hold delays the lists and watches of a resource, or the answers to "label writes", until release is called.
func (p *laggingProxy) hold(resource string) (release func()) {
	p.gates[resource].Lock()
	release = sync.OnceFunc(p.gates[resource].Unlock)
	DeferCleanup(release)
	return release
}

func (p *laggingProxy) gate(response *http.Response) error {
	switch folder, name := path.Split(response.Request.URL.Path); {
	case strings.HasSuffix(folder, "/agents/"):
		response.Body = gatedBody{response.Body, p.gates["label writes"]}
	case p.gates[name] != nil && !strings.Contains(folder, "/namespaces/"):
		response.Body = gatedBody{response.Body, p.gates[name]}
	}
	return nil
}

// gatedBody is a slow link, so that events which were held back still arrive one by one.
type gatedBody struct {
	io.ReadCloser

	gate *sync.RWMutex
}

func (b gatedBody) Read(buffer []byte) (int, error) {
	n, err := b.ReadCloser.Read(buffer[:min(len(buffer), 512)])
	b.gate.RLock()
	defer b.gate.RUnlock()
	time.Sleep(time.Millisecond)
	return n, err
}
