package main

import (
	"context"
	"fmt"
	"time"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
)

// startIdle starts the controller on a hub that has no rules.
func (b *bench) startIdle(ctx context.Context) error {
	if err := b.startController(ctx); err != nil {
		return err
	}
	if err := b.settle(ctx); err != nil {
		return err
	}
	row("CPU to start, on a fleet with no rules", b.controller.cpu(), "")
	return nil
}

func (b *bench) measureApply(ctx context.Context) error {
	if err := b.startIdle(ctx); err != nil {
		return err
	}
	return b.measureRollout(ctx, b.target.rules(b.ruleCount), (*observer).allRight)
}

func (b *bench) measureEdit(ctx context.Context) error {
	return b.measureRollout(ctx, b.otherRules(), (*observer).allRight)
}

// measureRewording edits one query, and no label changes. Its time is until the rule is Ready.
func (b *bench) measureRewording(ctx context.Context) error {
	if err := b.await(ctx, (*observer).allReady); err != nil {
		return err
	}
	rules := append([]synthetic.Rule{b.rules[0].Reworded()}, b.rules[1:]...)
	return b.measureRollout(ctx, rules, (*observer).allReady)
}

func (b *bench) measureDelete(ctx context.Context) error {
	return b.measureRollout(ctx, nil, (*observer).allRight)
}

// otherRules returns the rules with all their thresholds edited, or, if they are so now, as they were at first.
func (b *bench) otherRules() []synthetic.Rule {
	rules := synthetic.Rules(b.ruleCount)
	if b.rules[0].Query != rules[0].Edited().Query {
		for i := range rules {
			rules[i] = rules[i].Edited()
		}
	}
	return rules
}

// prepareRollout returns the one kubectl call that leaves the hub with these rules.
func (b *bench) prepareRollout(ctx context.Context, rules []synthetic.Rule) (kubectl func() error) {
	var changed []synthetic.Rule
	for i, r := range rules {
		if b.rules == nil || r.Query != b.rules[i].Query {
			changed = append(changed, r)
		}
	}
	args := []string{"apply", "-f", "-"}
	if rules == nil {
		changed, args = b.rules, []string{"delete", "--wait=false", "-f", "-"}
	}
	manifest := b.manifest(changed)
	b.expectRules(rules)
	return b.kubectl(ctx, manifest, args...)
}

func (b *bench) kubectl(ctx context.Context, stdin string, args ...string) func() error {
	return func() error {
		ctx, cancel := context.WithTimeout(ctx, b.patience())
		defer cancel()
		_, err := b.hub.Kubectl(ctx, stdin, args...)
		return err
	}
}

// measureRollout times a change of the rules, from the start of kubectl.
func (b *bench) measureRollout(ctx context.Context, rules []synthetic.Rule, done func(*observer) bool) error {
	kubectl := b.prepareRollout(ctx, rules)
	var took rollout
	spent, err := b.costOf(ctx, func() (err error) {
		took, err = timeRollout(kubectl, func() error { return b.await(ctx, done) })
		return err
	})
	if err != nil {
		return err
	}
	b.printRollout(took, spent)
	return nil
}

// A rollout is how long kubectl ran, and how long the rest took.
type rollout struct{ sent, rest time.Duration }

func timeRollout(kubectl, await func() error) (took rollout, err error) {
	if took.sent, err = timed(kubectl); err != nil {
		return took, err
	}
	took.rest, err = timed(await)
	return took, err
}

func (b *bench) printRollout(took rollout, spent cost) {
	total := took.sent + took.rest
	row("Until labels and status are right", total, ratio(total, b.floor, "floor"))
	row("  of which kubectl ran", took.sent, "")
	row("Writes to "+b.target.Kind+"s", spent.agentWrites(), fmt.Sprintf("%.2f per host", float64(spent.agentWrites())/float64(len(b.fleet))))
	row("Other writes", spent.otherWrites(), "")
	row("CPU until idle", spent.cpu, ratio(spent.cpu, b.floor, "floor"))
	b.controller.printPeak()
}
