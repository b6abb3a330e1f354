// Package testhub runs a real kube-apiserver and etcd on the loopback interface, for the specs, the demo and the
// benchmark. It finds them, and kubectl, in KUBEBUILDER_ASSETS. It never touches an existing cluster, and it knows the
// product only from outside: its API, its manifests and its binary.
package testhub

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"github.com/go-logr/logr"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apiruntime "k8s.io/apimachinery/pkg/runtime"
	clientgoscheme "k8s.io/client-go/kubernetes/scheme"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// patience bounds each wait for a server or a process. It is long because tests share busy machines.
const patience = 2 * time.Minute

// Options say what a hub has. The zero value gives our CRDs and no webhook.
type Options struct {
	// CRDs is OurCRDs if nil.
	CRDs CRDSource
	// Webhook registers config/webhook/manifests.yaml, for a controller that is started with WebhookFlags.
	Webhook bool
}

// Hub is a running API server.
type Hub struct {
	// Client, Config and the file Kubeconfig are the administrator's.
	Client     client.WithWatch
	Config     *rest.Config
	Kubeconfig string
	// ControllerKubeconfig is the file of ControllerUser, who may do exactly what config/rbac/role.yaml allows.
	ControllerKubeconfig string
	// Dir is a temporary folder that Stop removes.
	Dir string

	env *envtest.Environment
}

// Path returns the absolute path of a file of this repository.
func Path(relative string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(here), "..", "..", relative)
}

// Start starts a hub, which takes a few seconds. The caller must Stop it.
func Start(opts Options) (*Hub, error) {
	if os.Getenv("KUBEBUILDER_ASSETS") == "" {
		return nil, errors.New("KUBEBUILDER_ASSETS is not set: use make, or name a folder that holds kube-apiserver, etcd and kubectl")
	}
	log.SetLogger(logr.Discard()) // only the first call counts; without any, controller-runtime prints a stack trace
	dir, err := os.MkdirTemp("", "testhub-")
	if err != nil {
		return nil, err
	}
	h := &Hub{Dir: dir, env: &envtest.Environment{
		UseExistingCluster:       new(false),
		ControlPlaneStartTimeout: patience,
		ControlPlaneStopTimeout:  patience,
		CRDInstallOptions:        envtest.CRDInstallOptions{MaxTime: patience},
	}}
	if err := h.configure(opts); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	if err := h.start(); err != nil {
		return nil, errors.Join(fmt.Errorf("starting the hub: %w", err), h.Stop())
	}
	return h, nil
}

func (h *Hub) configure(opts Options) (err error) {
	if opts.CRDs == nil {
		opts.CRDs = OurCRDs
	}
	if h.env.CRDs, err = opts.CRDs(); err != nil {
		return err
	}
	if opts.Webhook {
		h.env.WebhookInstallOptions.Paths = []string{Path("config/webhook/manifests.yaml")}
	}
	h.env.ControlPlane.Etcd = &envtest.Etcd{DataDir: filepath.Join(h.Dir, "etcd")} // envtest would remove its own at a restart
	h.env.ControlPlane.Etcd.Configure().Set("quota-backend-bytes", strconv.FormatInt(16<<30, 10))

	server := h.env.ControlPlane.GetAPIServer()
	server.CertDir = h.Dir // envtest would make new certificates at a restart
	flags := server.Configure().
		Set("advertise-address", "127.0.0.1").
		Set("endpoint-reconciler-type", "none"). // it refuses a loopback address
		Set("shutdown-send-retry-after", "true") // or open watches hold a shutdown for a minute
	return h.configureAudit(flags)
}

func (h *Hub) start() (err error) {
	if h.Config, err = h.env.Start(); err != nil {
		return err
	}
	h.Config.QPS = -1
	scheme := apiruntime.NewScheme()
	kinds := apiruntime.NewSchemeBuilder(clientgoscheme.AddToScheme, apiextensionsv1.AddToScheme, v1beta1.AddToScheme)
	if err := kinds.AddToScheme(scheme); err != nil {
		return err
	}
	if h.Client, err = client.NewWithWatch(h.Config, client.Options{Scheme: scheme}); err != nil {
		return err
	}
	h.Kubeconfig = filepath.Join(h.Dir, "kubeconfig")
	if err := os.WriteFile(h.Kubeconfig, h.env.KubeConfig, 0o600); err != nil {
		return err
	}
	if h.ControllerKubeconfig, err = h.AddUser(ControllerUser); err != nil {
		return err
	}
	return h.grantControllerRoles(context.Background())
}

// Stop ends the servers and removes their files.
func (h *Hub) Stop() error {
	return errors.Join(h.env.Stop(), os.RemoveAll(h.Dir))
}

// RestartAPIServer ends kube-apiserver and starts it again, at the same address and on the same etcd.
func (h *Hub) RestartAPIServer() error {
	server := h.env.ControlPlane.GetAPIServer()
	if err := server.Stop(); err != nil {
		return err
	}
	return server.Start()
}

// WebhookFlags returns the flags that make `run` serve the webhook where the hub expects it.
func (h *Hub) WebhookFlags() []string {
	webhook := h.env.WebhookInstallOptions
	return []string{
		"--webhook-host=" + webhook.LocalServingHost, "--webhook-port=" + strconv.Itoa(webhook.LocalServingPort),
		"--webhook-cert-dir=" + webhook.LocalServingCertDir,
	}
}
