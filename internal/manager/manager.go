// Package manager puts the controller's process together: connection, leader election, probes, metrics and webhook.
// It knows nothing of labels.
package manager

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/healthz"
	"sigs.k8s.io/controller-runtime/pkg/metrics/filters"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/controllers"
)

// Options are the flags of the run command.
type Options struct {
	Kubeconfig              string
	LeaderElect             bool
	LeaderElectionNamespace string
	MetricsAddress          string
	ProbeAddress            string
	WebhookPort             int
	WebhookCertDir          string
	WebhookCertSecret       string
}

// Run runs the controller until the context ends or the Lease is lost.
func Run(ctx context.Context, options Options) error {
	config, err := loadConfig(options.Kubeconfig)
	if err != nil {
		return err
	}
	if options.LeaderElectionNamespace == "" {
		options.LeaderElectionNamespace = podNamespace()
	}
	if err := preflight(ctx, config, options); err != nil {
		return err
	}
	mgr, err := newManager(config, options)
	if err != nil {
		return err
	}
	if err := setUp(mgr, options); err != nil {
		return err
	}
	return mgr.Start(ctx)
}

func loadConfig(path string) (*rest.Config, error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = path
	config, err := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, nil).ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		err = fmt.Errorf("no cluster is named in %v", rules.GetLoadingPrecedence())
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the kubeconfig: %w; give a working one with --kubeconfig or KUBECONFIG", err)
	}
	// Events and access reviews must not queue behind client-go's five requests a second.
	config.QPS = -1
	return config, nil
}

func newManager(config *rest.Config, options Options) (ctrl.Manager, error) {
	scheme := runtime.NewScheme()
	if err := errors.Join(v1beta1.AddToScheme(scheme), corev1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	return ctrl.NewManager(config, ctrl.Options{
		Scheme:                        scheme,
		LeaderElection:                options.LeaderElect,
		LeaderElectionID:              v1beta1.LeaseName,
		LeaderElectionNamespace:       options.LeaderElectionNamespace,
		LeaderElectionReleaseOnCancel: true,
		LeaseDuration:                 new(leaseDuration),
		RenewDeadline:                 new(renewDeadline),
		RetryPeriod:                   new(retryPeriod),
		HealthProbeBindAddress:        options.ProbeAddress,
		Metrics: metricsserver.Options{
			BindAddress: options.MetricsAddress, SecureServing: true, FilterProvider: filters.WithAuthenticationAndAuthorization,
		},
		WebhookServer: newWebhookServer(options),
	})
}

func setUp(mgr ctrl.Manager, options Options) error {
	state, err := controllers.NewState(mgr)
	if err != nil {
		return err
	}
	err = errors.Join(
		(&controllers.AgentLabelReconciler{State: state}).SetupWithManager(mgr),
		(&controllers.AgentClassificationReconciler{State: state}).SetupWithManager(mgr),
		mgr.AddHealthzCheck("ping", healthz.Ping),
		mgr.AddReadyzCheck("caches", state.Ready),
	)
	if err != nil || options.WebhookPort == 0 {
		return err
	}
	if options.WebhookCertSecret != "" {
		err = rotateCertificate(mgr, options)
	}
	return errors.Join(err, state.SetupWebhookWithManager(mgr))
}
