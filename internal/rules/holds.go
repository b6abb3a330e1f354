package rules

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/admit"
	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// storeRetry is how often a spec is tried again that could not be tried or stored.
const storeRetry = 30 * time.Second

// screen puts into a confirmed proposal, for each spec that may not come into force, what is to be there instead.
func (t *Tracker) screen(ctx context.Context, p *proposal) error {
	for _, d := range p.namespaced {
		for _, name := range d.fresh {
			d.rules[name] = admit.Portable(d.rules[name])
		}
	}
	cluster := p.cluster[classify.Everywhere]
	if p.scope != classify.Everywhere {
		return nil
	}
	t.mu.Lock()
	confirmed := maps.Clone(p.namespaced)
	maps.DeleteFunc(confirmed, func(_ string, d *draft) bool { return d.behind() != nil })
	confirmed[classify.Everywhere] = cluster
	now := t.inForce
	next, _ := confirmed.applyTo(now)
	t.mu.Unlock()

	goodOf := func(stored *classify.Rule) *classify.Rule {
		if live := now.Live(stored.ID()); live != nil && live.UID == stored.UID {
			return live.Good()
		}
		return cluster.lastGood[stored.Name]
	}
	passed, held, err := t.hooks.Try(ctx, next, goodOf)
	if err != nil {
		return fmt.Errorf("a new spec cannot be tried: %w", err)
	}
	unstored, err := t.store(ctx, passed, goodOf)
	for _, rule := range slices.Concat(held, unstored) {
		// The same hold keeps its counts.
		if live := now.Live(rule.ID()); live != nil && live.Hold != nil && *live.Hold == *rule.Hold {
			rule = live
		}
		cluster.rules[rule.Name] = rule
	}
	return err
}

// store writes each spec to its status.inForce, before it gives a label. A refusal holds the specs of that key.
func (t *Tracker) store(ctx context.Context, passed []*classify.Rule, goodOf func(*classify.Rule) *classify.Rule) (held []*classify.Rule, _ error) {
	objections := map[string]*classify.Objection{}
	for _, rule := range passed {
		if objections[rule.Key] != nil {
			continue
		}
		err := t.client.StoreInForce(ctx, rule.Name, rule.UID, rule.InForce())
		if cause := apiclient.Refusal(err, rule.Name); cause != "" || errors.Is(err, apiclient.ErrOldCRD) {
			objections[rule.Key] = &classify.Objection{
				Reason: v1beta1.WriteFailedReason, Culprit: rule, Cause: "cannot be stored in status.inForce: " + cmp.Or(cause, err.Error()),
			}
		} else if err != nil {
			return nil, fmt.Errorf("the spec of %s cannot be stored: %w", rule.Name, err)
		}
	}
	for _, rule := range passed {
		if o := objections[rule.Key]; o != nil {
			held = append(held, rule.Held(goodOf(rule), *o))
		}
	}
	return held, nil
}

// Retry has the specs that are held tried again.
func (t *Tracker) Retry() {
	select {
	case t.retry <- struct{}{}:
	default:
	}
}

// retryHeld tries held specs again beside the labelling, so that a tenant's edit stops no other. Only if one would now pass
// does the hub wait for a new proposal.
func (t *Tracker) retryHeld(ctx context.Context) {
	var failed error
	for ticks := time.Tick(storeRetry); ctx.Err() == nil; {
		wanted := func(rule *classify.Rule) bool {
			return isHeld(rule) && (failed != nil || rule.Hold.Reason == v1beta1.WriteFailedReason)
		}
		select {
		case <-t.retry:
			wanted = isHeld
		case <-ticks:
		case <-ctx.Done():
		}
		t.mu.Lock()
		set := t.inForce
		t.mu.Unlock()
		if !slices.ContainsFunc(set.In(classify.Everywhere), wanted) {
			continue
		}
		var passed []*classify.Rule
		passed, _, failed = t.hooks.Try(ctx, set, func(stored *classify.Rule) *classify.Rule {
			return cmp.Or(set.Live(stored.ID()), stored).Good()
		})
		if len(passed) > 0 {
			t.mu.Lock()
			t.hold(classify.Everywhere)
			t.mu.Unlock()
		}
	}
}

func isHeld(rule *classify.Rule) bool { return rule.Hold != nil && !rule.Deleting }

// bearOnHeld reports whether some changes may let a held spec pass: those of a namespaced rule of its key, unless the spec
// has just been tried beside them, or of a cluster-wide rule that its selector or key clashed with.
func (t *Tracker) bearOnHeld(changed []*classify.Rule, tried bool) bool {
	return slices.ContainsFunc(t.inForce.In(classify.Everywhere), func(held *classify.Rule) bool {
		return isHeld(held) && slices.ContainsFunc(changed, func(rule *classify.Rule) bool {
			if rule.ClusterWide() {
				return held.Hold.Reason == v1beta1.InvalidSelectorReason
			}
			return !tried && rule.Key == held.Key
		})
	})
}
