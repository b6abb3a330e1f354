package forecast

import (
	"context"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/agent-classifier/agent-classifier/internal/admit"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// Reviewer gives one for the hub as the manifests leave it. It surveys every inventory.
func (f *Forecast) Reviewer(engine query.Engine) *admit.Reviewer {
	r := &admit.Reviewer{Engine: engine, Memo: &f.memo, Schema: f.Before.Schema, Rules: f.Rules(), OnHub: f.Before.OnHub}
	r.Partial = f.After.View.Namespaces != nil || !f.After.View.Selector.Empty()
	if r.Schema == nil {
		r.Schema = admit.BuiltinSchema()
	}
	_ = fleet.EachHost(context.Background(), f.After.Hosts, func(_ context.Context, _ int, host *fleet.Host) error {
		if host.Shape == (inventory.Shape{}) {
			host.Shape = inventory.ShapeOf(host.Inventory, host.Hardware)
		}
		return nil
	})
	for _, host := range f.After.Hosts {
		r.Anywhere[host.Target].Add(host.Shape, 1)
		r.Hosts = append(r.Hosts, host.Host)
	}
	return r
}

// screen puts in, for each spec that the controller would not let into force, what it would have instead. A hold that a
// status reports stands unless the manifests touch its key, since the controller has seen more than may be in view.
func (f *Forecast) screen(ctx context.Context, engine query.Engine) error {
	open := sets.New[string]()
	var yielding []*classify.Rule
	for _, rule := range f.Rules().All() {
		action := f.Action(rule)
		if action != Live && action != Unchanged || rule.Hold == nil && rule.NeedsTrial(rule.LastGood) {
			open.Insert(rule.Key)
		}
		if instead := admit.Portable(rule); instead != rule {
			yielding = append(yielding, instead)
		}
	}
	f.Effect.After = f.Rules().With(yielding...)
	goodOf := func(stored *classify.Rule) *classify.Rule {
		if open.Has(stored.Key) {
			return stored.LastGood
		}
		return stored
	}
	if !slices.ContainsFunc(f.Rules().In(classify.Everywhere), func(r *classify.Rule) bool { return r.Stored().NeedsTrial(goodOf(r.Stored())) }) {
		return nil
	}
	reviewer := f.Reviewer(engine)
	passed, held, err := reviewer.TrySpecs(ctx, goodOf)
	if reviewer.Partial && len(passed) > 0 {
		f.After.Notef("only -A, with no -l, can tell whether a new cluster-wide spec will be held")
	}
	f.Effect.After = f.Rules().With(slices.Concat(passed, held)...)
	return err
}

// Held gives the rules of the manifests that would be held.
func (f *Forecast) Held() []*classify.Rule {
	return slices.DeleteFunc(f.Rules().All(), func(rule *classify.Rule) bool {
		return rule.Hold == nil || rule.Deleting || f.Action(rule) == Live
	})
}
