// Package rules says which rules are in force. It follows what the watches bring, waits for a burst of changes to end,
// and lets the next set take over once a consistent read has confirmed it. A new spec of a cluster-wide rule has to pass
// a trial too, and its place in the status is all that the package writes.
package rules

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Hooks are called with the tracker locked, but for Try, so they must not block or call back.
type Hooks struct {
	// Changed hears of a scope's new rules before any host can be decided on them, and Released that its hosts may be.
	Changed  func(set *classify.RuleSet, scope string)
	Released func(scope string)
	Forgot   func(*classify.Rule)
	// Reread hears of a sign that the watches cannot be trusted any more.
	Reread func(cause error)
	// Try is admit's TrySpecs, on a set and all hosts.
	Try func(ctx context.Context, set *classify.RuleSet, goodOf func(*classify.Rule) *classify.Rule) (passed, held []*classify.Rule, _ error)
}

// Tracker is safe for concurrent use. No set is in force until it is Run, so a standby only keeps it current.
type Tracker struct {
	client *apiclient.Client
	target classify.Target
	hooks  Hooks
	// quiet is how long a scope's rules have to stay the same for a burst to have ended.
	quiet       time.Duration
	stir, retry chan struct{}

	mu         sync.Mutex
	seen       map[string]map[string]Seen
	namespaces map[string]labels.Set
	// queried holds, by namespace, the names of the rules whose queries are kept as they arrive.
	queried map[string]sets.Set[string]
	inForce *classify.RuleSet
	bursts  map[string]*burst
	// changes counts what has been seen, so that a confirmation knows what came after it began.
	changes int
	running bool
}

// Seen is a rule as the watch last brought it.
type Seen struct {
	// Object has the metadata and the status. It is shared: copy it before changing it.
	Object v1beta1.Classification
	Rule   *classify.Rule

	// unread says that the query was left out, because the namespace had too many.
	unread bool
}

// New makes a Tracker for the rules of one target. admission is the longest that the next rule of a burst can spend in the webhook.
func New(client *apiclient.Client, target classify.Target, admission time.Duration, hooks Hooks) *Tracker {
	return &Tracker{
		client: client, target: target, hooks: hooks, quiet: quiet + admission, stir: make(chan struct{}, 1), retry: make(chan struct{}, 1),
		seen: map[string]map[string]Seen{}, namespaces: map[string]labels.Set{}, queried: map[string]sets.Set[string]{},
		inForce: &classify.RuleSet{},
		bursts:  map[string]*burst{classify.Everywhere: {pending: true}},
	}
}

// Keep makes a rule into what is cached of it. Past its limit a namespace takes no more memory for queries: those that
// come into force after all are taken from the read that confirms them.
func (t *Tracker) Keep(object v1beta1.Classification) Seen {
	seen := Seen{Object: object}
	if rule, ok := object.(*v1beta1.AgentClassification); ok && !t.hasRoom(rule.Namespace, rule.Name) {
		rule.Spec.Query, seen.unread = "", true
	}
	seen.Rule = classify.RuleOf(object)
	return seen
}

func (t *Tracker) hasRoom(namespace, name string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.queried[namespace] == nil {
		t.queried[namespace] = sets.New[string]()
	}
	if t.queried[namespace].Len() < classify.MaxRules {
		t.queried[namespace].Insert(name)
	}
	return t.queried[namespace].Has(name)
}

// Set takes over a new version of a rule.
func (t *Tracker) Set(next Seen) {
	t.mu.Lock()
	defer t.mu.Unlock()
	scope, name := next.Rule.Namespace, next.Rule.Name
	old := t.seen[scope][name]
	if old.Rule != nil && old.Rule.UID == next.Rule.UID && old.Rule.Generation == next.Rule.Generation {
		// All that can differ is beside the spec.
		rule := *old.Rule
		rule.Overridable, rule.Deleting, rule.Stopped = next.Rule.Overridable, next.Rule.Deleting, rule.Stopped || next.Rule.Stopped
		rule.Approval, rule.OnHub = next.Rule.Approval, next.Rule.OnHub
		next.Rule, next.unread = &rule, old.unread
		if sameMarks(&rule, old.Rule) && rule.OnHub == old.Rule.OnHub && rule.Deleting == old.Rule.Deleting && rule.Stopped == old.Rule.Stopped {
			next.Rule = old.Rule
		}
	}
	if t.seen[scope] == nil {
		t.seen[scope] = map[string]Seen{}
	}
	if t.seen[scope][name] = next; next.Rule != old.Rule {
		t.unsettle(scope)
	}
}

// sameMarks reports whether two versions of a rule have the same annotations, as far as those bear on labels.
func sameMarks(a, b *classify.Rule) bool {
	return a.Overridable == b.Overridable && a.Approved() == b.Approved()
}

// Remove notes that a rule has vanished. It stays in force as being deleted, until it is forgotten.
func (t *Tracker) Remove(id types.NamespacedName) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if old := t.seen[id.Namespace][id.Name]; old.Rule != nil && !old.Rule.Deleting {
		t.unsettle(id.Namespace)
	}
	if delete(t.seen[id.Namespace], id.Name); len(t.seen[id.Namespace]) == 0 {
		delete(t.seen, id.Namespace)
	}
	if t.queried[id.Namespace].Delete(id.Name).Len() == 0 {
		delete(t.queried, id.Namespace)
	}
}

// SetNamespace notes a Namespace's labels, or with nil that it has gone. It reports whether the Namespace is new.
func (t *Tracker) SetNamespace(name string, set labels.Set) (isNew bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	isNew = t.namespaces[name] == nil
	if !sameNamespace(t.namespaces[name], set) && t.needsNamespaces() {
		t.unsettle(name)
	}
	if t.namespaces[name] = set; set == nil {
		delete(t.namespaces, name)
	}
	return isNew
}

func sameNamespace(a, b labels.Set) bool { return (a == nil) == (b == nil) && maps.Equal(a, b) }

// NeedsNamespaces reports whether a rule that is in force, or about to be, selects by the labels of Namespaces.
func (t *Tracker) NeedsNamespaces() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.needsNamespaces()
}

func (t *Tracker) needsNamespaces() bool {
	return t.inForce.NeedsNamespaces() || slices.ContainsFunc(t.rulesIn(classify.Everywhere), (*classify.Rule).NeedsNamespace)
}

// Stop has a rule count as too expensive, unless it has been edited since.
func (t *Tracker) Stop(rule *classify.Rule) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if seen := t.seen[rule.Namespace][rule.Name]; seen.Rule == rule {
		seen.Rule = rule.Stop()
		t.seen[rule.Namespace][rule.Name] = seen
		t.unsettle(rule.Namespace)
	} else if rule.Hold != nil && t.inForce.Live(rule.ID()) == rule {
		t.inForce = t.inForce.With(rule.Stop())
		t.hooks.Changed(t.inForce, rule.Namespace)
		t.hooks.Released(rule.Namespace)
	}
}

// Forget takes a vanished rule, whose labels have gone, out of the set in force.
func (t *Tracker) Forget(rule *classify.Rule) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.inForce = t.inForce.Forget(rule)
	t.hooks.Forgot(rule)
	if t.bearOnHeld([]*classify.Rule{rule}, true) {
		t.Retry()
	}
}
