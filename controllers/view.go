package controllers

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/admit"
	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/hosts"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/rules"
	"github.com/agent-classifier/agent-classifier/internal/tally"
	"github.com/agent-classifier/agent-classifier/internal/watches"
)

// view is all that the controller knows of one kind of host and its rules. At any sign that the hub has gone back
// it is dropped whole, and the next one starts as a new process would.
type view struct {
	*lane

	ctx    context.Context
	reread context.CancelCauseFunc

	watches *watches.Set
	rules   *rules.Tracker
	hosts   *hosts.Store
	tally   *tally.Book
	schema  atomic.Pointer[inventory.Schema]
	// hostWatch is that of the lane's kind.
	hostWatch watches.Progress
	// describes says whether its hosts have their $host. It is settled when it is first asked.
	describes func() bool
	// active is set once the hub has been read and this replica leads. Until then nothing is woken.
	active atomic.Bool
	// exhausted is set on a view that has ended too soon, as those before it did.
	exhausted atomic.Bool
	stalls    atomic.Pointer[map[string]string]
	memories  memories
}

func newView(ctx context.Context, l *lane) *view {
	v := &view{lane: l, describes: sync.OnceValue(l.hostIsRead.Load)}
	v.ctx, v.reread = context.WithCancelCause(ctx)
	v.hosts, v.tally = hosts.New(v.wakeHost), tally.New(v.wakeRule)
	v.rules = rules.New(l.client, l.target, l.admission, rules.Hooks{
		Changed: v.rulesChanged, Released: v.hosts.Wake, Forgot: v.tally.Drop, Reread: v.reread, Try: v.trySpecs,
	})
	v.watches = watches.New(l.client, v.reread, v.rules.Doubt)
	v.addWatches()
	return v
}

// run returns why the view has ended.
func (v *view) run() error {
	var running sync.WaitGroup
	running.Go(func() { v.reread(v.watches.Run(v.ctx)) })
	select {
	case <-v.leading:
		running.Go(v.reportStalls)
		if v.watches.Wait(v.ctx) == nil {
			v.hosts.Start()
			v.active.Store(true)
			v.rules.Run(v.ctx, v.watches.Wait)
		}
	case <-v.ctx.Done():
	}
	running.Wait()
	return context.Cause(v.ctx)
}

// +kubebuilder:rbac:groups=agent-install.openshift.io,resources=agentclassifications;clusteragentclassifications,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=namespaces,verbs=list;watch
// +kubebuilder:rbac:groups=apiextensions.k8s.io,resources=customresourcedefinitions,resourceNames=agents.agent-install.openshift.io;agentclassifications.agent-install.openshift.io;clusteragentclassifications.agent-install.openshift.io;baremetalhosts.metal3.io;hardwaredata.metal3.io,verbs=list;watch

func (v *view) addWatches() {
	// The cluster-wide rules are listed first, since they say what to keep of a host.
	if clusterRules := v.watchRules(apiclient.ClusterRules); v.target == classify.Agents {
		v.hostWatch = v.watchAgents(clusterRules.Listed)
	} else {
		v.hostWatch = v.watchBareMetalHosts(clusterRules.Listed)
	}
	type namespace struct {
		name   string
		labels map[string]string
	}
	watches.Add(v.watches, watches.Watch[*corev1.Namespace, namespace]{
		Kind: apiclient.Namespaces, Needed: v.rules.NeedsNamespaces,
		Keep: func(object *corev1.Namespace) namespace { return namespace{object.Name, object.Labels} },
		Set: func(n namespace) {
			// One that was removed by force can come back with its Agents.
			if isNew := v.rules.SetNamespace(n.name, n.labels); isNew {
				v.hosts.Wake(n.name)
			}
		},
		Remove: func(id types.NamespacedName) { v.rules.SetNamespace(id.Name, nil) },
	})
}

func (v *view) watchRules(kind apiclient.Kind[v1beta1.Classification]) watches.Progress {
	return watches.Add(v.watches, watches.Watch[v1beta1.Classification, rules.Seen]{
		Kind: kind, Keep: v.rules.Keep,
		Set: func(seen rules.Seen) {
			if v.lanes[seen.Rule.Target].open(); seen.Rule.Target != v.target {
				return
			}
			v.provideFor(seen.Rule)
			v.rules.Set(seen)
			v.wakeRule(seen.Rule.ID())
		},
		Remove: func(id types.NamespacedName) { v.rules.Remove(id); v.wakeRule(id) },
	})
}

// provideFor ends a view that lacks what a rule reads, so that no spec is tried on it. It reports whether the view goes on.
func (v *view) provideFor(rule *classify.Rule) bool {
	if rule.NeedsHost() {
		if v.hostIsRead.Store(true); !v.describes() {
			v.reread(fmt.Errorf("%s is the first rule that reads $host", rule.Name))
		}
	}
	return v.ctx.Err() == nil
}

func (v *view) setHost(host *classify.Host) {
	// The counts have to wait for a host before anything can be written to it.
	v.tally.AddHost(host)
	if novel := v.hosts.Set(host); novel {
		v.wakeWarned()
	}
}

func (v *view) removeHost(id types.NamespacedName) {
	v.hosts.Remove(id)
	v.tally.RemoveHost(id)
}

func (v *view) rulesChanged(set *classify.RuleSet, scope string) {
	for _, rule := range slices.Concat(v.tally.Track(scope, set.In(scope)), set.Excess(scope)) {
		if v.wakeRule(rule.ID()); rule.Deleting {
			v.hosts.EndFights(rule)
		}
	}
}

// trySpecs keeps its verdicts, so that a rollout runs no query again.
func (v *view) trySpecs(
	ctx context.Context, set *classify.RuleSet, goodOf func(*classify.Rule) *classify.Rule,
) (passed, held []*classify.Rule, _ error) {
	reviewer := admit.Reviewer{
		Engine: v.engineFor(classify.Everywhere, "trial"), Memo: v.hosts, Schema: v.schema.Load(),
		Rules: set, Hosts: v.hosts.In(classify.Everywhere), Anywhere: v.censuses(),
	}
	if reviewer.Schema == nil {
		reviewer.Schema = admit.BuiltinSchema()
	}
	return reviewer.TrySpecs(ctx, goodOf)
}

func (v *view) censuses() (all admit.Censuses) {
	all[v.target] = v.hosts.Census()
	return all
}
