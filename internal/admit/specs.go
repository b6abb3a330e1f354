package admit

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/agent-classifier/agent-classifier/internal/classify"
)

// Labels wait for a trial, so tenants' queries get only so much of it: some time, and some more for each host. Past that
// they count as no match.
const tenantsTime, tenantsTimePerHost = 2 * time.Second, 2 * time.Millisecond

// specTrial is of all the pending specs of cluster-wide rules together.
type specTrial struct {
	*Reviewer

	pending []*pending
	// before has every pending spec held, and after has all that admission would let in.
	before, after *classify.RuleSet

	mu          sync.Mutex
	tenantsLeft time.Duration
}

// TrySpecs tries each cluster-wide spec that differs from the good one that goodOf gives for it. It gives those that
// pass, and what is to be in force in the place of the others.
func (r *Reviewer) TrySpecs(ctx context.Context, goodOf func(stored *classify.Rule) *classify.Rule) (passed, held []*classify.Rule, _ error) {
	t := &specTrial{Reviewer: r, tenantsLeft: tenantsTime}
	var holding, trying []*classify.Rule
	for _, rule := range r.Rules.In(classify.Everywhere) {
		stored := rule.Stored()
		if good := goodOf(stored); !rule.Deleting && stored.NeedsTrial(good) {
			p := &pending{partial: r.Partial, stored: stored, good: good, holding: stored.Held(good, classify.Objection{Culprit: stored})}
			t.pending, holding = append(t.pending, p), append(holding, p.holding)
		}
	}
	if len(t.pending) == 0 {
		return nil, nil, nil
	}
	subjects := t.survey()
	for _, p := range t.pending {
		if err := t.inspect(ctx, p, goodOf); err != nil {
			return nil, nil, err
		}
		if p.refusal == nil {
			trying = append(trying, p.stored)
		}
	}
	t.before = r.Rules.With(holding...)
	t.after = t.before.With(trying...)
	if err := r.sample(ctx, subjects, t.visit); err != nil {
		return nil, nil, err
	}
	passed, held = verdictsOn(t.pending)
	return passed, held, nil
}

// survey finds each spec's hosts, joins the specs that share one, and gives the hosts to try.
func (t *specTrial) survey() (subjects []*classify.Host) {
	for _, host := range t.Hosts {
		byKey := t.covering(host)
		for _, specs := range byKey {
			for _, p := range specs {
				p.join(specs[0])
				if host.Inventory != nil {
					p.inScope++
				}
				if !host.Suits(p.stored.Program) {
					p.unreported++
				}
				if t.Rules.Covers(p.stored, host) {
					p.census.Add(host.Shape, 1)
				}
			}
		}
		if len(byKey) > 0 && host.Inventory != nil {
			subjects = append(subjects, host)
		}
	}
	return subjects
}

// covering gives, by key, the specs whose scope a host is in or would leave.
func (t *specTrial) covering(host *classify.Host) map[string][]*pending {
	byKey := map[string][]*pending{}
	for _, p := range t.pending {
		illegal := len(p.stored.Faults) > 0 && p.stored.Target == host.Target
		if t.Rules.CanDecide(host.Namespace) && (illegal || t.Rules.Covers(p.stored, host) || t.Rules.Covers(p.holding, host)) {
			byKey[p.stored.Key] = append(byKey[p.stored.Key], p)
		}
	}
	return byKey
}

// inspect finds what admission would refuse a spec for before it meets a host.
func (t *specTrial) inspect(ctx context.Context, p *pending, goodOf func(*classify.Rule) *classify.Rule) error {
	findings, err := t.Inspect(ctx, p.stored, p.census)
	findings = append(findings, loops(t.Rules, p.stored, goodOf)...)
	if err == nil && len(p.census) == 0 && !slices.ContainsFunc(findings, refuses) {
		alone := *t.Reviewer
		alone.Rules = &classify.RuleSet{}
		findings, err = alone.trialOf(p.stored).rehearse(ctx)
	}
	if i := slices.IndexFunc(findings, refuses); i >= 0 {
		p.refusal = &findings[i]
	}
	return err
}

func refuses(f classify.Finding) bool { return f.Refuse }

func (t *specTrial) visit(ctx context.Context, host *classify.Host) error {
	byKey := t.covering(host)
	t.mu.Lock()
	t.tenantsLeft += tenantsTimePerHost
	// A key is left out where a spec is refused, since all that share the host with it are held anyway.
	maps.DeleteFunc(byKey, func(_ string, specs []*pending) bool {
		return slices.ContainsFunc(specs, func(p *pending) bool { return p.refusal != nil })
	})
	t.mu.Unlock()
	after, err := t.decide(ctx, t.after, host, byKey)
	if err != nil {
		return err
	}
	moving := maps.Clone(byKey)
	maps.DeleteFunc(moving, func(key string, _ []*pending) bool { return after[key].Want == after[key].Have })
	before, err := t.decide(ctx, t.before, host, moving)
	if err != nil {
		return err
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	for key, specs := range byKey {
		for _, p := range specs {
			p.see(host, before[key], after[key])
		}
	}
	return nil
}

// decide settles some keys of a host.
func (t *specTrial) decide(
	ctx context.Context, set *classify.RuleSet, host *classify.Host, keys map[string][]*pending,
) (map[string]*classify.Settlement, error) {
	settlements := make(map[string]*classify.Settlement, len(keys))
	if len(keys) == 0 {
		return settlements, nil
	}
	ballots := slices.DeleteFunc(set.Ballots(host), func(b classify.Ballot) bool { return keys[b.Rule.Key] == nil })
	if err := t.evaluate(ctx, host, ballots); err != nil {
		return nil, err
	}
	byKey := make(map[string][]classify.Ballot, len(keys))
	for _, b := range ballots {
		byKey[b.Rule.Key] = append(byKey[b.Rule.Key], b)
	}
	for key := range keys {
		settlements[key] = new(classify.Settle(host, key, byKey[key]))
	}
	return settlements, nil
}

func (t *specTrial) evaluate(ctx context.Context, host *classify.Host, ballots []classify.Ballot) error {
	t.Memo.Recall(host, ballots)
	clusterWide := ballots
	if i := slices.IndexFunc(ballots, func(b classify.Ballot) bool { return !b.Rule.ClusterWide() }); i >= 0 {
		clusterWide = ballots[:i]
	}
	if err := classify.Evaluate(ctx, t.Engine, host, clusterWide); err != nil {
		return err
	}
	for start := time.Now(); classify.Pending(host, ballots) && t.spendOnTenants(0); start = time.Now() {
		if _, err := classify.EvaluateSome(ctx, t.Engine, host, ballots); err != nil {
			return err
		}
		t.spendOnTenants(time.Since(start))
	}
	t.Memo.Keep(host, ballots)
	return nil
}

// spendOnTenants reports whether any time is left.
func (t *specTrial) spendOnTenants(d time.Duration) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.tenantsLeft -= d
	return t.tenantsLeft > 0
}
