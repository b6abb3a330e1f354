package controllers

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"testing/synctest"
	"time"

	"github.com/go-logr/logr"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	"k8s.io/client-go/rest"
	"k8s.io/klog/v2"
	ctrl "sigs.k8s.io/controller-runtime"
	ctrlconfig "sigs.k8s.io/controller-runtime/pkg/config"
	metricsserver "sigs.k8s.io/controller-runtime/pkg/metrics/server"
	"sigs.k8s.io/yaml"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

func init() {
	ctrl.SetLogger(logr.Discard())
	klog.SetLogger(logr.Discard())
	utilruntime.ErrorHandlers = nil // One would sleep from the bubble's clock to the real one.
}

var watched = []string{agents, plainRules, clusterRules, namespaces}

type fataler interface {
	Fatalf(format string, args ...any)
}

// sim is the whole controller, from its informers to its patches, in a synctest bubble with a simServer.
// Every write is judged as it is stored.
type sim struct {
	*simServer

	t         fataler
	admission time.Duration
	state     *State
	engine    query.Engine
	stop      func()

	// worlds is each state that the rules and Namespaces have been in. The controller has been told of those up to known.
	worlds []world
	known  int
	// holding says that specs can be held. Otherwise the latest spec of each rule has to be the one in force.
	holding bool
	faults  []string
	// labelled has the times of the writes to Agents.
	labelled []time.Time
	writes   int
}

func newSim(t fataler) *sim {
	s := &sim{simServer: newSimServer(), t: t, engine: simEngine{}}
	s.observe = func() func(ref, *object, *object) {
		known := s.known
		return func(at ref, before, after *object) { s.judge(known, at, before, after) }
	}
	for _, resource := range watched[:3] {
		s.apply(ref{definitions, "", resource + "." + v1beta1.Group}, "CustomResourceDefinition", "{}")
	}
	s.setSite("east", "a")
	s.setSite("west", "b")
	return s
}

func (s *sim) start() {
	mgr := must(ctrl.NewManager(&rest.Config{Host: "http://hub.invalid", Transport: s.simServer}, ctrl.Options{
		Metrics: metricsserver.Options{BindAddress: "0"}, Controller: ctrlconfig.Controller{SkipNameValidation: new(true), RecoverPanic: new(false)},
	}))
	s.state = must(newState(mgr, s.engine, func() {}))
	s.state.admission = s.admission
	must(0, (&AgentLabelReconciler{State: s.state}).SetupWithManager(mgr))
	must(0, (&AgentClassificationReconciler{State: s.state}).SetupWithManager(mgr))
	s.do(func() { s.known = len(s.worlds) - 1 })
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	go func() { ended <- mgr.Start(ctx) }()
	s.stop = func() {
		cancel()
		must(0, <-ended)
		time.Sleep(time.Minute) // for libraries' timers
	}
}

// judge requires that labels are right for a state that really existed, and that the controller did not know to be past;
// that they are in the record; that no broken spec comes into force; and that a finalizer outlasts the rule's label.
func (s *sim) judge(known int, at ref, before, after *object) {
	if s.writes++; at.resource == agents {
		s.labelled = append(s.labelled, time.Now())
		if !slices.ContainsFunc(s.worlds[known:], func(w world) bool { return s.allows(w, before, after) }) {
			s.faults = append(s.faults, fmt.Sprintf("%v went from %v to %v, which no set of rules gives", at, before.GetLabels(), after.GetLabels()))
		}
		owned := strings.ReplaceAll(labels.Set(after.GetLabels()).String(), v1beta1.LabelPrefix, "")
		if record := after.GetAnnotations()[v1beta1.RecordAnnotation]; !strings.HasPrefix(record, "v1;"+owned+";") {
			s.faults = append(s.faults, fmt.Sprintf("%v has the labels %s, but the record %s", at, owned, record))
		}
		return
	}
	rule := typedRule(after)
	if good := rule.Status.InForce; !reflect.DeepEqual(good, typedRule(before).Status.InForce) {
		if s.worlds = append(s.worlds, s.now.world()); good != nil && good.Query == broken {
			s.faults = append(s.faults, fmt.Sprintf("%v has a broken spec in force", at))
		}
	}
	if s.now[at] != nil || rule.Spec.NamespaceSelector != nil {
		return
	}
	for _, host := range s.now.matching(ref{agents, at.namespace, ""}) {
		if host.GetLabels()[v1beta1.LabelPrefix+rule.Spec.LabelKey] == *rule.Spec.LabelValue {
			s.faults = append(s.faults, fmt.Sprintf("%v was released while %s had its label", at, host.GetName()))
		}
	}
}

// allows takes a held spec's last good one from any status that has been stored.
func (s *sim) allows(w world, before, after *object) bool {
	if !s.holding {
		return w.allows(before, after)
	}
	return slices.ContainsFunc(s.worlds, func(statuses world) bool { return w.inForce(statuses).allows(before, after) })
}

// pass lets time go by. A watch that is cut tells the controller that it does not know; only a late one can mislead it.
func (s *sim) pass(d time.Duration) {
	synctest.Wait()
	s.do(func() {
		if !s.lagging.HasAny(plainRules, clusterRules, namespaces) {
			s.known = len(s.worlds) - 1
		}
	})
	time.Sleep(d)
	synctest.Wait()
	var faults []string
	if s.do(func() { faults = s.faults }); len(faults) > 0 {
		s.t.Fatalf("%s", faults[0])
	}
}

// edit changes an object as a user would. It is given nil for one that does not exist, and can leave it so.
func (s *sim) edit(at ref, change func(*object) *object) {
	s.do(func() {
		if o := change(s.now[at].DeepCopy()); o != nil {
			s.store(at, o)
			s.worlds = append(s.worlds, s.now.world())
		}
	})
}

// apply sets top-level fields, which are given as YAML.
func (s *sim) apply(at ref, kind, format string, args ...any) {
	s.edit(at, func(o *object) *object {
		if o == nil {
			o = &object{Object: map[string]any{"kind": kind, "apiVersion": v1beta1.GroupVersion.String()}}
		}
		var fields map[string]any
		must(0, yaml.Unmarshal(fmt.Appendf(nil, format, args...), &fields))
		maps.Copy(o.Object, fields)
		return o
	})
}

func (s *sim) setSite(namespace, site string) {
	s.edit(ref{namespaces, "", namespace}, func(o *object) *object {
		if o == nil {
			o = &object{}
		}
		o.SetLabels(map[string]string{"site": site})
		return o
	})
}

func (s *sim) setHost(namespace, name string, cpus int) {
	s.apply(ref{agents, namespace, name}, v1beta1.AgentKind, "status: {inventory: {cpu: {count: %d}}}", cpus)
}

// simRule is what can be said of a rule. Its key and its selector stay as they were when it was created.
type simRule struct {
	Namespace, Name, Key, Site string
	Least, Priority            int
	// Query, unless empty, replaces the threshold. Guarded sets maxChanged to 0.
	Query   string
	Guarded bool
}

func (r simRule) ref() ref {
	if r.Namespace == "" {
		return ref{clusterRules, "", r.Name}
	}
	return ref{plainRules, r.Namespace, r.Name}
}

// setRule gives each new rule a value of its own, so that a label tells where it came from.
func (s *sim) setRule(r simRule) {
	s.edit(r.ref(), func(o *object) *object {
		if o == nil {
			o = &object{Object: map[string]any{
				"kind": v1beta1.AgentClassificationKind, "apiVersion": v1beta1.GroupVersion.String(),
				"spec":   map[string]any{"labelKey": r.Key, "labelValue": fmt.Sprint(r.Name, "-", s.uids)},
				"status": map[string]any{"observedGeneration": int64(-1)},
			}}
			if r.Namespace == "" {
				o.SetKind(v1beta1.ClusterAgentClassificationKind)
			}
			if r.Namespace == "" && r.Site != "" {
				must(0, unstructured.SetNestedField(o.Object, r.Site, "spec", "namespaceSelector", "matchLabels", "site"))
			}
		}
		must(0, unstructured.SetNestedField(o.Object, cmp.Or(r.Query, fmt.Sprintf(threshold, r.Least)), "spec", "query"))
		if r.Namespace == "" {
			must(0, unstructured.SetNestedField(o.Object, int64(r.Priority), "spec", "priority"))
		}
		if unstructured.RemoveNestedField(o.Object, "spec", "maxChanged"); r.Guarded {
			must(0, unstructured.SetNestedField(o.Object, int64(0), "spec", "maxChanged"))
		}
		return o
	})
}

func (s *sim) remove(at ref, byForce bool) {
	s.edit(at, func(o *object) *object {
		if o != nil && o.GetDeletionTimestamp() == nil {
			o.SetDeletionTimestamp(new(metav1.Now()))
		}
		if o != nil && byForce {
			o.SetFinalizers(nil)
		}
		return o
	})
}

// fail cuts the watches of some resources, and answers their reads with a status until it is called with 0.
func (s *sim) fail(status int, resources ...string) {
	s.do(func() {
		for _, resource := range resources {
			if s.failing[resource] = status; status != 0 {
				s.cuts[resource]++
			}
		}
	})
}

// goBack restores a backup of etcd. By the time that the controller can connect, others may have written a lot.
func (s *sim) goBack(backup change, others int) {
	s.fail(http.StatusServiceUnavailable, append(watched, definitions)...)
	s.pass(time.Second)
	s.do(func() {
		s.restore(backup)
		s.version += others
		s.worlds, s.known = append(s.worlds, s.now.world()), len(s.worlds)
	})
	s.fail(0, append(watched, definitions)...)
}

// expectRight ends all faults, and requires that labels and status come to be right within some time, and then stay unwritten.
func (s *sim) expectRight(within time.Duration) {
	s.fail(0, watched...)
	s.do(func() { s.lagging, s.refused, s.latency = s.lagging.Clear(), s.refused.Clear(), 0 })
	s.pass(within)
	var now contents
	var writes int
	s.do(func() { now, writes = s.now, s.writes })
	w, hosts := now.world(), now.matching(ref{resource: agents})
	for _, host := range hosts {
		if right := w.inForce(w).rightLabels(host); !maps.Equal(host.GetLabels(), right) {
			s.t.Fatalf("%s/%s ends with %v, not %v", host.GetNamespace(), host.GetName(), host.GetLabels(), right)
		}
	}
	for _, rule := range w.rules {
		if got, right := storedStatus(rule), w.rightStatus(rule, hosts); got != right || isPending(rule) && !s.holding {
			s.t.Fatalf("the rule %s/%s ends with %q, not %q", rule.Namespace, rule.Name, got, right)
		}
	}
	if err := s.state.Ready(nil); err != nil {
		s.t.Fatalf("the controller ends not ready: %v", err)
	}
	s.pass(5 * time.Second)
	if s.do(func() { writes -= s.writes }); writes != 0 {
		s.t.Fatalf("the controller goes on writing")
	}
}
