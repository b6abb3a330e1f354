package manager

import (
	"cmp"
	"os"
	"strings"
	"time"
)

// +kubebuilder:rbac:groups=coordination.k8s.io,resources=leases,verbs=create,namespace=agent-classifier,roleName=agent-classifier-leader-election
// +kubebuilder:rbac:groups=coordination.k8s.io,resources=leases,resourceNames=agent-classifier,verbs=get;update,namespace=agent-classifier,roleName=agent-classifier-leader-election
// +kubebuilder:rbac:groups="",resources=events,verbs=create;patch,namespace=agent-classifier,roleName=agent-classifier-leader-election

const (
	leaseDuration = 15 * time.Second
	renewDeadline = 12 * time.Second
	// A standby looks at the Lease every one to 2.2 of these, which bounds the handover after a clean stop.
	retryPeriod = time.Second
)

// podNamespace is "default" outside a pod.
func podNamespace() string {
	namespace, _ := os.ReadFile("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
	return cmp.Or(strings.TrimSpace(string(namespace)), "default")
}
