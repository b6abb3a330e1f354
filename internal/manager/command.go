package manager

import (
	"log/slog"

	"github.com/go-logr/logr"
	"github.com/spf13/cobra"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
)

// Command gives the run command, which logs the program's version.
func Command(version string) *cobra.Command {
	var options Options
	cmd := &cobra.Command{
		Use:   "run",
		Short: "Run the controller",
		Long:  "Run the controller, which keeps the labels of hosts and the status of rules right. It logs JSON to standard error.",
		Example: `  # Against the cluster of the current kubeconfig
  agent-classifier run`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			// The servers report failed handshakes through the default logger.
			slog.SetDefault(slog.New(slog.NewJSONHandler(cmd.ErrOrStderr(), nil)))
			logger := logr.FromSlogHandler(slog.Default().Handler())
			ctrl.SetLogger(logger)
			klog.SetLogger(logger)
			logger.Info("Starting", "version", version)
			return run(cmd.Context(), options)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Kubeconfig, "kubeconfig", "", "kubeconfig file; by default $KUBECONFIG, ~/.kube/config or the pod's ServiceAccount")
	flags.BoolVar(&options.LeaderElect, "leader-elect", true, "write only while holding a Lease, so that several replicas can run")
	flags.StringVar(&options.LeaderElectionNamespace, "leader-election-namespace", "", `namespace of the Lease; by default the pod's, else "default"`)
	flags.StringVar(&options.MetricsAddress, "metrics-bind-address", "0", "address for authenticated metrics over HTTPS, such as :8443; 0 is off")
	flags.StringVar(&options.ProbeAddress, "health-probe-bind-address", "0", "address for /healthz and /readyz, such as :8081; 0 is off")
	flags.StringVar(&options.WebhookHost, "webhook-host", "", "address on which the admission webhook listens, such as 127.0.0.1; by default all")
	flags.IntVar(&options.WebhookPort, "webhook-port", 0, "port for the admission webhook, such as 9443; 0 is off")
	flags.StringVar(&options.WebhookCertDir, "webhook-cert-dir", "/tmp/k8s-webhook-server/serving-certs", "folder with the webhook's tls.crt and tls.key")
	flags.StringVar(&options.WebhookCertSecret, "webhook-cert-secret", "",
		"Secret, in the Lease's namespace and mounted at --webhook-cert-dir, in which to make and rotate the certificate")
	return cmd
}
