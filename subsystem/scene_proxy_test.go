package subsystem

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
)

// proxyRefusal is the cause that the proxy gives when it answers in the hub's place.
const proxyRefusal = "turned away at the door"

// laggingProxy stands between the controller and the hub. It can hold back answers, give its own, and break connections.
type laggingProxy struct {
	// flag makes the controller connect through the proxy.
	flag    string
	forward *httputil.ReverseProxy
	address *net.TCPAddr
	server  *http.Server

	mu     sync.Mutex
	seen   []apiRequest
	faults []*proxyFault
}

// proxyFault is what befalls some requests for a while.
type proxyFault struct {
	applies requestFilter
	code    int
	delay   time.Duration
	// Answers stand still until over is closed, if holds is set.
	holds bool
	over  chan struct{}
}

func newLaggingProxy(s *scene) *laggingProxy {
	GinkgoHelper()
	config := must(clientcmd.BuildConfigFromFlags("", s.ControllerKubeconfig))
	p := &laggingProxy{
		forward: httputil.NewSingleHostReverseProxy(must(url.Parse(config.Host))),
		address: &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)},
	}
	p.forward.Transport = must(rest.TransportFor(config))
	p.forward.ErrorLog = log.New(GinkgoWriter, "proxy: ", 0)
	p.forward.ModifyResponse = func(response *http.Response) error {
		response.Body = &gatedBody{ReadCloser: response.Body, proxy: p, request: apiRequestOf(response.Request)}
		return nil
	}
	p.listen()
	DeferCleanup(func() error { return p.server.Close() })

	kubeconfig := must(clientcmd.LoadFromFile(s.ControllerKubeconfig))
	for _, cluster := range kubeconfig.Clusters {
		cluster.Server = "http://" + p.address.String()
	}
	file := filepath.Join(GinkgoT().TempDir(), "kubeconfig")
	Expect(clientcmd.WriteToFile(*kubeconfig, file)).To(Succeed())
	p.flag = "--kubeconfig=" + file
	return p
}

func (p *laggingProxy) listen() {
	GinkgoHelper()
	listener := must(net.ListenTCP("tcp", p.address))
	p.address, p.server = listener.Addr().(*net.TCPAddr), &http.Server{Handler: p}
	go p.server.Serve(listener) //nolint:errcheck // It says only that it was closed.
}

// hold delays the cluster-wide lists and watches of a resource until release is called.
func (p *laggingProxy) hold(resource string) (release func()) {
	return p.holdOnly(func(r apiRequest) bool { return readsOf(resource)(r) && r.namespace == "" })
}

// holdOnly delays some answers, those under way too, until release is called.
func (p *laggingProxy) holdOnly(filter requestFilter) (release func()) {
	return p.inject(&proxyFault{applies: filter, holds: true})
}

// delay makes some requests take longer, as on a busy hub, until the spec ends.
func (p *laggingProxy) delay(by time.Duration, filter requestFilter) {
	p.inject(&proxyFault{applies: filter, delay: by})
}

// answer gives some requests a status code in the hub's place, until allow is called. It cuts those under way.
func (p *laggingProxy) answer(code int, filter requestFilter) (allow func()) {
	defer p.cut(filter)
	return p.inject(&proxyFault{applies: filter, code: code})
}

// cut breaks the connections of some requests that are under way.
func (p *laggingProxy) cut(filter requestFilter) {
	for _, request := range p.requests(filter) {
		request.cut()
	}
}

// refuseAll breaks every connection and refuses new ones, until accept is called.
// Clients tell a refusal from a connection that is accepted and dropped, so nothing may listen meanwhile.
func (p *laggingProxy) refuseAll() (accept func()) {
	GinkgoHelper()
	Expect(p.server.Close()).To(Succeed())
	// A socket that is only bound keeps the port from being given to anyone else.
	socket := must(syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0))
	syscall.CloseOnExec(socket)
	Expect(syscall.SetsockoptInt(socket, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1)).To(Succeed())
	Eventually(syscall.Bind).WithArguments(socket, &syscall.SockaddrInet4{Addr: [4]byte(p.address.IP.To4()), Port: p.address.Port}).Should(Succeed())
	accept = sync.OnceFunc(func() {
		Expect(syscall.Close(socket)).To(Succeed())
		p.listen()
	})
	DeferCleanup(accept)
	return accept
}

// requests gives some of the requests so far, in the order of their arrival.
func (p *laggingProxy) requests(filter requestFilter) []apiRequest {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.seen), func(r apiRequest) bool { return !filter(r) })
}

// count marks the present. The function that it returns gives the number of some requests since.
func (p *laggingProxy) count(filter requestFilter) func() int {
	before := len(p.requests(filter))
	return func() int { return len(p.requests(filter)) - before }
}

func (p *laggingProxy) inject(fault *proxyFault) (end func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	fault.over = make(chan struct{})
	p.faults = append(p.faults, fault)
	end = sync.OnceFunc(func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.faults = slices.DeleteFunc(p.faults, func(f *proxyFault) bool { return f == fault })
		close(fault.over)
	})
	DeferCleanup(end)
	return end
}

func (p *laggingProxy) faultsOf(request apiRequest) []*proxyFault {
	p.mu.Lock()
	defer p.mu.Unlock()
	return slices.DeleteFunc(slices.Clone(p.faults), func(f *proxyFault) bool { return !f.applies(request) })
}

func (p *laggingProxy) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	ctx, cut := context.WithCancel(r.Context())
	defer cut()
	request := apiRequestOf(r)
	request.cut = cut
	p.mu.Lock()
	p.seen = append(p.seen, request)
	p.mu.Unlock()

	for _, fault := range p.faultsOf(request) {
		time.Sleep(fault.delay)
		if fault.code != 0 {
			status := apierrors.NewGenericServerResponse(fault.code, r.Method, schema.GroupResource{}, "", proxyRefusal, 0, false).ErrStatus
			status.APIVersion, status.Kind = "v1", "Status"
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(fault.code)
			_ = json.NewEncoder(w).Encode(status) // fails only if the controller has hung up
			return
		}
	}
	p.forward.ServeHTTP(w, r.WithContext(ctx))
}

// gatedBody turns into a slow link once it has been held, so that events which were held back still arrive one by one.
type gatedBody struct {
	io.ReadCloser

	proxy   *laggingProxy
	request apiRequest
	pause   time.Duration
}

func (b *gatedBody) Read(buffer []byte) (int, error) {
	n, err := b.ReadCloser.Read(buffer[:min(len(buffer), 512)])
	for _, fault := range b.proxy.faultsOf(b.request) {
		if fault.holds {
			<-fault.over
			b.pause = time.Millisecond
		}
	}
	time.Sleep(b.pause)
	if err == nil {
		err = b.request.Context().Err() // what was held back is lost with a connection that is cut
	}
	return n, err
}
