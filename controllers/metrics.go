package controllers

import (
	"context"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/judge"
	"github.com/agent-classifier/agent-classifier/internal/ledger"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

var (
	evaluationTime = promauto.With(metrics.Registry).NewHistogram(prometheus.HistogramOpts{
		Name: "agent_classifier_evaluation_duration_seconds", Help: "Time to run the queries that one Agent needed.",
		Buckets: prometheus.ExponentialBuckets(0.0001, 4, 9),
	})
	overruns = promauto.With(metrics.Registry).NewCounter(prometheus.CounterOpts{
		Name: "agent_classifier_budget_overruns_total", Help: "Times that a query exceeded its budget on an Agent.",
	})
	labelWrites = promauto.With(metrics.Registry).NewCounterVec(prometheus.CounterOpts{
		Name: "agent_classifier_label_writes_total", Help: "Patches of an Agent's labels, by result.",
	}, []string{"result"})

	writesDone       = labelWrites.WithLabelValues("success")
	writesOvertaken  = labelWrites.WithLabelValues("conflict")
	writesUnfinished = labelWrites.WithLabelValues("error")
)

func countWrite(err error) {
	switch {
	case err == nil:
		writesDone.Inc()
	case apierrors.IsConflict(err) || isGone(err):
		writesOvertaken.Inc()
	default:
		writesUnfinished.Inc()
	}
}

func fillAndMeasure(ctx context.Context, pool *sandbox.Pool, task *ledger.Task) error {
	var fresh []*classify.Ballot
	for i, ballot := range task.Ballots {
		if ballot.NeedsVerdict(task.Host) {
			fresh = append(fresh, &task.Ballots[i])
		}
	}
	if len(fresh) == 0 {
		return nil
	}
	start := time.Now()
	err := judge.Fill(ctx, pool, task.Host, task.Ballots)
	evaluationTime.Observe(time.Since(start).Seconds())
	for _, ballot := range fresh {
		if ballot.Verdict.Kind == classify.OverBudget {
			overruns.Inc()
		}
	}
	return err
}

var gaugesOfARule = map[*prometheus.Desc]func(ledger.Counts) int{
	ruleGauge("matched", "Agents that the rule matches and that carry its label."):         func(c ledger.Counts) int { return c.Matched },
	ruleGauge("failing", "Agents on which the rule's query failed."):                       func(c ledger.Counts) int { return c.Failing },
	ruleGauge("shadowed", "Agents that it matches, where another rule or a pin wins."):     func(c ledger.Counts) int { return c.Shadowed },
	ruleGauge("claimable", "Matched Agents that a NodePool could take now."):               func(c ledger.Counts) int { return c.Claimable },
	ruleGauge("contested", "Agents on which another writer keeps undoing the rule's key."): func(c ledger.Counts) int { return c.Contested },
}

// ruleGauge avoids the label "namespace", which Prometheus sets to the pod's.
func ruleGauge(name, help string) *prometheus.Desc {
	return prometheus.NewDesc("agent_classifier_rule_"+name+"_agents", help, []string{"rule_namespace", "rule"}, nil)
}

// ruleGauges reads the tallies at each scrape, so a deleted rule leaves no series and a standby has none.
type ruleGauges struct{ ledger *ledger.Ledger }

func (ruleGauges) Describe(descriptions chan<- *prometheus.Desc) {
	for description := range gaugesOfARule {
		descriptions <- description
	}
}

func (g ruleGauges) Collect(samples chan<- prometheus.Metric) {
	for rule, counts := range g.ledger.Counts() {
		for description, read := range gaugesOfARule {
			samples <- prometheus.MustNewConstMetric(description, prometheus.GaugeValue, float64(read(counts)), rule.Namespace, rule.Name)
		}
	}
}
