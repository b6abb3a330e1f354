package manager

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/uuid"
	coordinationclient "k8s.io/client-go/kubernetes/typed/coordination/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/leaderelection/resourcelock"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/metal3"
)

// +kubebuilder:rbac:groups=coordination.k8s.io,resources=leases,verbs=create,namespace=agent-classifier,roleName=agent-classifier-leader-election
// +kubebuilder:rbac:groups=coordination.k8s.io,resources=leases,resourceNames=agent-classifier,verbs=get;update,namespace=agent-classifier,roleName=agent-classifier-leader-election

const (
	// A leader outlasts the 60 s for which an API server can be away in an ordinary upgrade.
	leaseDuration = 90 * time.Second
	renewDeadline = 80 * time.Second
	// A standby looks at the Lease every one to 2.2 of these, which bounds the handover after a clean stop.
	retryPeriod = time.Second
	// freshness is how long after a renewal the leader may write, and how long a renewal may take.
	freshness = 5 * time.Second
)

var errStaleLease = errors.New("the Lease has not been renewed of late, so nothing is written")

// lease is the lock of the leader election, and keeps a deposed leader from writing. client-go would let one go on
// until its renewDeadline, even after it has seen another holder.
type lease struct {
	resourcelock.Interface

	deposed func(error)
	// renewed is when the last successful renewal was sent, or nil while this replica has never led.
	renewed atomic.Pointer[time.Time]
}

func newLease(config *rest.Config, namespace string, deposed func(error)) (*lease, error) {
	config = rest.CopyConfig(config)
	config.Timeout = freshness
	client, err := coordinationclient.NewForConfig(config)
	hostname, _ := os.Hostname()
	return &lease{deposed: deposed, Interface: &resourcelock.LeaseLock{
		LeaseMeta: metav1.ObjectMeta{Namespace: namespace, Name: v1beta1.LeaseName}, Client: client,
		LockConfig: resourcelock.ResourceLockConfig{Identity: hostname + "_" + string(uuid.NewUUID())},
	}}, err
}

func (l *lease) Get(ctx context.Context) (*resourcelock.LeaderElectionRecord, []byte, error) {
	record, raw, err := l.Interface.Get(ctx)
	if err == nil && l.renewed.Load() != nil && record.HolderIdentity != l.Identity() {
		l.renewed.Store(&time.Time{})
		// As an error, it also keeps the elector from releasing what is now another's.
		err = fmt.Errorf("the Lease has gone to %q", record.HolderIdentity)
		l.deposed(err)
	}
	return record, raw, err
}

func (l *lease) Create(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	return l.note(time.Now(), l.Interface.Create(ctx, record))
}

func (l *lease) Update(ctx context.Context, record resourcelock.LeaderElectionRecord) error {
	return l.note(time.Now(), l.Interface.Update(ctx, record))
}

func (l *lease) note(sent time.Time, err error) error {
	if err == nil {
		l.renewed.Store(&sent)
	}
	return err
}

// ready is a readiness check that fails on a leader that may not write.
func (l *lease) ready(*http.Request) error {
	if renewed := l.renewed.Load(); renewed != nil && time.Since(*renewed) > freshness {
		return errStaleLease
	}
	return nil
}

// fence stops writes to hosts and rules at the last moment, so that it holds wherever the process was paused.
func (l *lease) fence(next http.RoundTripper) http.RoundTripper { return fenced{l, next} }

type fenced struct {
	lease *lease
	next  http.RoundTripper
}

func (f fenced) RoundTrip(request *http.Request) (*http.Response, error) {
	in := func(group string) bool { return strings.Contains(request.URL.Path, "/apis/"+group+"/") }
	if request.Method != http.MethodGet && (in(v1beta1.Group) || in(metal3.GroupVersion.Group)) {
		if err := f.lease.ready(request); err != nil {
			return nil, err
		}
	}
	return f.next.RoundTrip(request)
}

// podNamespace is "default" outside a pod.
func podNamespace() string {
	namespace, _ := os.ReadFile("/var/run/secrets/kubernetes.io/serviceaccount/namespace")
	return cmp.Or(strings.TrimSpace(string(namespace)), "default")
}
