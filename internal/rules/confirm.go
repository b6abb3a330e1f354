package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

const (
	tick = 25 * time.Millisecond
	// maxReads is the number of scopes that are confirmed at once.
	maxReads    = 16
	readTimeout = 2 * time.Minute
	// MaxSilence is how long a watch can lack what the API server has before it is taken for dead.
	MaxSilence = 30 * time.Second
)

// Run lets sets take over, until the context ends. whole returns once the watches are connected.
func (t *Tracker) Run(ctx context.Context, whole func(context.Context) error) {
	var reads sync.WaitGroup
	defer reads.Wait()
	reads.Go(func() { t.retryHeld(ctx) })
	for whole(ctx) == nil {
		proposals, busy := t.propose()
		if len(proposals) > 0 {
			reads.Go(func() {
				// Every proposal was drafted before this read, so it serves them all.
				err := t.readRules(ctx, apiclient.ClusterRules, classify.Everywhere, proposals[0].cluster)
				for _, p := range proposals {
					reads.Go(func() { t.conclude(p, t.examine(ctx, p, err)) })
				}
			})
		}
		var next <-chan time.Time
		stir := t.stir
		if busy {
			next, stir = time.After(tick), nil
		}
		select {
		case <-next:
		case <-stir:
		case <-ctx.Done():
		}
	}
}

// proposal is the next set for one scope, as the watches had it at some count of changes. That for Everywhere has all namespaces.
type proposal struct {
	scope               string
	asOf                int
	needsNamespaces     bool
	cluster, namespaced drafts
}

// propose drafts the scopes that are due. A namespace waits for the cluster-wide rules, whose proposal will have it too.
func (t *Tracker) propose() (proposals []*proposal, busy bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.running = true
	reading, everywhere := 0, t.bursts[classify.Everywhere]
	var due []string
	for scope, b := range t.bursts {
		switch {
		case !b.reading.IsZero():
			reading++
		case t.due(b) && (b == everywhere || !everywhere.pending):
			due = append(due, scope)
		case !b.pending && t.over(b) && b != everywhere:
			delete(t.bursts, scope)
		}
	}
	// The latest first, so that an edit does not wait for a backlog.
	slices.SortFunc(due, func(a, b string) int { return t.bursts[b].last.Compare(t.bursts[a].last) })
	var cluster drafts
	for _, scope := range due[:min(len(due), max(maxReads-reading, 0))] {
		if cluster == nil {
			cluster = drafts{classify.Everywhere: t.draft(classify.Everywhere)}
		}
		p := &proposal{scope: scope, asOf: t.changes, needsNamespaces: t.needsNamespaces(), cluster: cluster, namespaced: drafts{}}
		for name := range t.namespacesIn(scope) {
			p.namespaced[name] = t.draft(name)
		}
		proposals, t.bursts[scope].reading = append(proposals, p), time.Now()
	}
	return proposals, everywhere.pending || len(t.bursts) > 1
}

// examine goes on from the read of the cluster-wide rules. An error is about the proposal as a whole.
func (t *Tracker) examine(ctx context.Context, p *proposal, err error) error {
	if err != nil || p.cluster[classify.Everywhere].behind() != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	t.mu.Lock()
	t.bursts[p.scope].abandon = cancel
	t.mu.Unlock()
	if err = t.confirm(ctx, p); err == nil {
		err = t.screen(ctx, p)
	}
	return cmp.Or(ctx.Err(), err)
}

func (t *Tracker) confirm(ctx context.Context, p *proposal) error {
	if t.target == classify.Agents {
		if err := t.readRules(ctx, apiclient.Rules, p.scope, p.namespaced); err != nil {
			return err
		}
	}
	if !p.needsNamespaces {
		return nil
	}
	actual := map[string]labels.Set{}
	err := read(ctx, t.client, apiclient.Namespaces.Named(p.scope), metav1.NamespaceAll, func(namespace *corev1.Namespace) {
		p.namespaced.of(namespace.Name)
		actual[namespace.Name] = namespace.Labels
	})
	for name, d := range p.namespaced {
		d.staleLabels = !sameNamespace(d.labels, actual[name])
	}
	return err
}

func (t *Tracker) readRules(ctx context.Context, kind apiclient.Kind[v1beta1.Classification], namespace string, into drafts) error {
	return read(ctx, t.client, kind, namespace, func(object v1beta1.Classification) {
		if rule := classify.RuleOf(object); rule.Target != t.target {
			return
		} else if err := into.of(rule.Namespace).check(rule); err != nil {
			t.hooks.Reread(err)
		}
	})
}

func read[T client.Object](ctx context.Context, c *apiclient.Client, kind apiclient.Kind[T], namespace string, visit func(T)) error {
	ctx, cancel := context.WithTimeout(ctx, readTimeout)
	defer cancel()
	_, err := kind.Each(ctx, c, namespace, metav1.ListOptions{}, visit)
	if err != nil && !errors.Is(err, apiclient.ErrNotInstalled) {
		return fmt.Errorf("%ss cannot be listed: %w", kind.Name, err)
	}
	return nil
}

// conclude lets the confirmed scopes of a proposal take over, in one step.
func (t *Tracker) conclude(p *proposal, err error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.bursts[p.scope].reading = time.Time{}
	switch cluster := p.cluster[classify.Everywhere]; {
	case p.scope != classify.Everywhere && t.bursts[classify.Everywhere].changed > p.asOf:
		// It was confirmed beside cluster-wide rules that are no longer the latest.
		return
	case errors.Is(err, context.Canceled):
		return
	case err != nil:
		t.fail(p.scope, err)
		return
	case !t.accept(classify.Everywhere, cluster):
		return
	}
	confirmed := maps.Clone(p.namespaced)
	maps.DeleteFunc(confirmed, func(name string, d *draft) bool { return !t.accept(name, d) })
	if p.scope == classify.Everywhere {
		confirmed[classify.Everywhere] = p.cluster[classify.Everywhere]
	}
	t.takeOver(confirmed)
	for scope := range confirmed {
		if t.settle(scope, p.asOf) {
			t.hooks.Released(scope)
		}
	}
}

// accept holds a scope whose watch is behind.
func (t *Tracker) accept(scope string, d *draft) bool {
	cause := d.behind()
	if cause != nil && t.fail(scope, cause) > MaxSilence {
		t.hooks.Reread(cause)
	}
	return cause == nil
}

func (t *Tracker) takeOver(confirmed drafts) {
	for scope, d := range confirmed {
		for unread, rule := range d.filled {
			if seen := t.seen[scope][rule.Name]; seen.Rule == unread {
				t.seen[scope][rule.Name] = Seen{Object: seen.Object, Rule: rule}
			}
		}
	}
	var changed []*classify.Rule
	t.inForce, changed = confirmed.applyTo(t.inForce)
	scopes := sets.New[string]()
	for _, rule := range changed {
		scopes.Insert(rule.Namespace)
	}
	for scope := range scopes {
		t.hooks.Changed(t.inForce, scope)
	}
	if t.bearOnHeld(changed, confirmed[classify.Everywhere] != nil) {
		t.Retry()
	}
}
