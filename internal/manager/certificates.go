package manager

import (
	"context"
	"crypto/tls"
	"path/filepath"

	"github.com/open-policy-agent/cert-controller/pkg/rotator"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/manager"
	webhookserver "sigs.k8s.io/controller-runtime/pkg/webhook"
)

// These are named in config/webhook.
const (
	webhookConfiguration = "agent-classifier"
	webhookService       = "agent-classifier-webhook"
)

// newWebhookServer reads the certificate at each handshake. The server's own watcher would end the process
// if the folder were still empty.
func newWebhookServer(options Options) webhookserver.Server {
	load := func(*tls.ClientHelloInfo) (*tls.Certificate, error) {
		pair, err := tls.LoadX509KeyPair(
			filepath.Join(options.WebhookCertDir, corev1.TLSCertKey), filepath.Join(options.WebhookCertDir, corev1.TLSPrivateKeyKey))
		return &pair, err
	}
	if _, err := load(nil); err != nil && options.WebhookPort != 0 {
		ctrl.Log.Info("The webhook will answer once it has a certificate", "cause", err.Error())
	}
	return webhookserver.NewServer(webhookserver.Options{
		Host:    options.WebhookHost,
		Port:    options.WebhookPort,
		TLSOpts: []func(*tls.Config){func(config *tls.Config) { config.GetCertificate = load }},
	})
}

// rotateCertificate keeps a valid certificate in the Secret, and its CA in the webhook's configuration.
// The kubelet carries the Secret to the folder.
func rotateCertificate(mgr ctrl.Manager, options Options) error {
	namespace := options.LeaderElectionNamespace
	return rotator.AddRotator(sideline{mgr}, &rotator.CertRotator{
		SecretKey: types.NamespacedName{Namespace: namespace, Name: options.WebhookCertSecret},
		CertDir:   options.WebhookCertDir,
		CAName:    webhookService + "-ca",
		DNSName:   webhookService + "." + namespace + ".svc",
		Webhooks:  []rotator.WebhookInfo{{Name: webhookConfiguration, Type: rotator.Validating}},
		IsReady:   make(chan struct{}),
	})
}

// sideline is a manager whose runnables can neither end the process nor delay its stop, and so the Lease's release.
// The rotator's would do both when they cannot read the Secret.
type sideline struct{ ctrl.Manager }

func (s sideline) Add(runnable manager.Runnable) error { return s.Manager.Add(detached{runnable}) }

type detached struct{ runnable manager.Runnable }

func (d detached) Start(ctx context.Context) error {
	go func() {
		if err := d.runnable.Start(ctx); err != nil && ctx.Err() == nil {
			ctrl.Log.Error(err, "The webhook's certificate may not be kept valid; labelling goes on")
		}
	}()
	return nil
}

func (detached) NeedLeaderElection() bool { return false }
