package controllers

import (
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"sigs.k8s.io/controller-runtime/pkg/metrics"

	"github.com/agent-classifier/agent-classifier/internal/apiclient"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

var (
	evaluationTime = promauto.With(metrics.Registry).NewHistogram(prometheus.HistogramOpts{
		Name: "agent_classifier_evaluation_duration_seconds", Help: "Time of one turn at the queries of an Agent, which is all of them unless they are slow.",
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
	case apierrors.IsConflict(err) || apiclient.IsGone(err):
		writesOvertaken.Inc()
	default:
		writesUnfinished.Inc()
	}
}

func countTurn(fresh []*classify.Ballot, took time.Duration) {
	evaluationTime.Observe(took.Seconds())
	for _, ballot := range fresh {
		if ballot.Verdict.Kind == classify.OverBudget {
			overruns.Inc()
		}
	}
}

var stalled = prometheus.NewDesc("agent_classifier_stalled", "1 while a watch or a read that labels depend on keeps failing.", nil, nil)

var held = prometheus.NewDesc("agent_classifier_rule_held", "1 while the rule's spec is held.", []string{"rule_namespace", "rule"}, nil)

var gaugesOfARule = map[*prometheus.Desc]func(classify.Counts) int{
	ruleGauge("matched", "Agents that the rule matches and that carry its label."):         func(c classify.Counts) int { return c.Matched },
	ruleGauge("failing", "Agents on which the rule's query failed."):                       func(c classify.Counts) int { return c.Failing },
	ruleGauge("shadowed", "Agents that it matches, where another rule or a pin wins."):     func(c classify.Counts) int { return c.Shadowed },
	ruleGauge("claimable", "Matched Agents that a NodePool could take now."):               func(c classify.Counts) int { return c.Claimable },
	ruleGauge("contested", "Agents on which another writer keeps undoing the rule's key."): func(c classify.Counts) int { return c.Contested },
}

// ruleGauge avoids the label "namespace", which Prometheus sets to the pod's.
func ruleGauge(name, help string) *prometheus.Desc {
	return prometheus.NewDesc("agent_classifier_rule_"+name+"_agents", help, []string{"rule_namespace", "rule"}, nil)
}

// gauges reads the view at each scrape, so a deleted rule leaves no series and a standby has none for rules.
type gauges struct{ state *State }

func (gauges) Describe(descriptions chan<- *prometheus.Desc) {
	descriptions <- stalled
	descriptions <- held
	for description := range gaugesOfARule {
		descriptions <- description
	}
}

func (g gauges) Collect(samples chan<- prometheus.Metric) {
	v := g.state.view.Load()
	if v == nil {
		return
	}
	samples <- prometheus.MustNewConstMetric(stalled, prometheus.GaugeValue, oneIf(v.stall() != ""))
	for rule, counts := range v.tally.Counts() {
		samples <- prometheus.MustNewConstMetric(held, prometheus.GaugeValue, oneIf(rule.Hold != nil), rule.Namespace, rule.Name)
		for description, read := range gaugesOfARule {
			samples <- prometheus.MustNewConstMetric(description, prometheus.GaugeValue, float64(read(counts)), rule.Namespace, rule.Name)
		}
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
