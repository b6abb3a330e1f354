package controllers

import (
	"maps"
	"slices"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/types"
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

// These are only for the rules that they can apply to.
var (
	waiting   = ruleGauge("waiting", "Agents in scope whose $host is not known just now.")
	disputed  = ruleGauge("foreign", "Agents on which someone else has given the rule's key another value.")
	carrying  = ruleGauge("value", "Agents that carry one of the rule's commonest computed values.", "value")
	claimable = ruleGauge("value_claimable", "Agents with that value that a NodePool could take now.", "value")
)

var gaugesOfARule = map[*prometheus.Desc]func(classify.Counts) int{
	ruleGauge("matched", "Agents that the rule matches and that carry its label."):         func(c classify.Counts) int { return c.Matched },
	ruleGauge("failing", "Agents on which the rule's query failed."):                       func(c classify.Counts) int { return c.Failing },
	ruleGauge("shadowed", "Agents that it matches, where another rule or a pin wins."):     func(c classify.Counts) int { return c.Shadowed },
	ruleGauge("claimable", "Matched Agents that a NodePool could take now."):               func(c classify.Counts) int { return c.Claimable },
	ruleGauge("contested", "Agents on which another writer keeps undoing the rule's key."): func(c classify.Counts) int { return c.Contested },
}

// ruleGauge avoids the label "namespace", which Prometheus sets to the pod's.
func ruleGauge(name, help string, more ...string) *prometheus.Desc {
	return prometheus.NewDesc("agent_classifier_rule_"+name+"_agents", help, append([]string{"rule_namespace", "rule"}, more...), nil)
}

// gauges reads the view at each scrape, so a deleted rule leaves no series and a standby has none for rules.
type gauges struct{ state *State }

func (gauges) Describe(descriptions chan<- *prometheus.Desc) {
	for _, description := range slices.AppendSeq([]*prometheus.Desc{stalled, held, waiting, disputed, carrying, claimable}, maps.Keys(gaugesOfARule)) {
		descriptions <- description
	}
}

func (g gauges) Collect(samples chan<- prometheus.Metric) {
	views := g.state.views()
	anyStalled := slices.ContainsFunc(views, func(v *view) bool { return v.stall() != "" })
	samples <- prometheus.MustNewConstMetric(stalled, prometheus.GaugeValue, oneIf(anyStalled))
	// By name, since for a moment two lanes can have a rule that has been made anew with the other target.
	collectors := map[types.NamespacedName]func(){}
	for _, v := range views {
		v.tally.Each(func(rule *classify.Rule, t *classify.Tally) {
			counts, values := t.Counts, t.Values()
			collectors[rule.ID()] = func() { collectRule(samples, rule, counts, values) }
		})
	}
	for _, collect := range collectors {
		collect()
	}
}

func collectRule(samples chan<- prometheus.Metric, rule *classify.Rule, counts classify.Counts, values classify.Values) {
	sample := func(description *prometheus.Desc, value float64, more ...string) {
		samples <- prometheus.MustNewConstMetric(description, prometheus.GaugeValue, value, append([]string{rule.Namespace, rule.Name}, more...)...)
	}
	sample(held, oneIf(rule.Hold != nil))
	for description, read := range gaugesOfARule {
		sample(description, float64(read(counts)))
	}
	if rule.ReadsHost {
		sample(waiting, float64(counts.Waiting))
	}
	if classify.IsOwnKey(rule.Key) {
		sample(disputed, float64(counts.Disputed))
	}
	for _, value := range values.Commonest {
		sample(carrying, float64(value.Count), value.Value)
		sample(claimable, float64(value.Claimable), value.Value)
	}
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
