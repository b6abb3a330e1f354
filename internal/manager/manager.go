// Package manager puts the controller's process together: connection, leader election, probes, metrics and webhook.
// It knows nothing of labels.
package manager

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"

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
	WebhookHost             string
	WebhookPort             int
	WebhookCertDir          string
	WebhookCertSecret       string
}

// run runs the controller until the context ends or the Lease is lost.
func run(ctx context.Context, options Options) error {
	config, err := loadConfig(options.Kubeconfig)
	if err != nil {
		return err
	}
	if options.LeaderElectionNamespace == "" {
		options.LeaderElectionNamespace = podNamespace()
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	var fatal atomic.Pointer[error]
	end := func(cause error) {
		if ctx.Err() == nil {
			fatal.Store(&cause)
		}
		cancel()
	}
	mgr, err := newManager(config, options, end)
	if err != nil {
		return err
	}
	if err := setUp(mgr, options); err != nil {
		return err
	}
	// The check runs beside the manager, whose probes have to answer while it waits for the API server.
	go func() {
		if err := preflight(ctx, config, options); err != nil {
			end(err)
		}
	}()
	err = mgr.Start(ctx)
	if cause := fatal.Load(); cause != nil {
		return *cause
	}
	return err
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

func newManager(config *rest.Config, options Options, end func(error)) (ctrl.Manager, error) {
	scheme := runtime.NewScheme()
	if err := errors.Join(v1beta1.AddToScheme(scheme), corev1.AddToScheme(scheme)); err != nil {
		return nil, err
	}
	lease, err := newLease(config, options.LeaderElectionNamespace, end)
	if err != nil {
		return nil, err
	}
	if config = rest.CopyConfig(config); options.LeaderElect {
		config.Wrap(lease.fence)
	}
	mgr, err := ctrl.NewManager(config, ctrl.Options{
		Scheme:                              scheme,
		LeaderElection:                      options.LeaderElect,
		LeaderElectionID:                    v1beta1.LeaseName,
		LeaderElectionResourceLockInterface: lease,
		LeaderElectionReleaseOnCancel:       true,
		LeaseDuration:                       new(leaseDuration),
		RenewDeadline:                       new(renewDeadline),
		RetryPeriod:                         new(retryPeriod),
		HealthProbeBindAddress:              options.ProbeAddress,
		Metrics: metricsserver.Options{
			BindAddress: options.MetricsAddress, SecureServing: true, FilterProvider: filters.WithAuthenticationAndAuthorization,
		},
		WebhookServer: newWebhookServer(options),
	})
	if err != nil {
		return nil, err
	}
	return mgr, mgr.AddReadyzCheck("lease", lease.ready)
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
