package controllers

import (
	"maps"
	"net/http"
	"slices"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"pgregory.net/rapid"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

const (
	// prompt is enough to reconnect, read the hub again and decide. backedOff also covers the longest wait before a retry.
	prompt    = 10 * time.Second
	backedOff = 45 * time.Second
)

var (
	someNamespace = rapid.SampledFrom([]string{"east", "west"})
	someHost      = rapid.SampledFrom([]string{"h1", "h2"})
	someCPUs      = rapid.SampledFrom([]int{8, 32, 64})
	someResource  = rapid.SampledFrom(watched)
	somePause     = rapid.SampledFrom([]time.Duration{0, 10 * time.Millisecond, 270 * time.Millisecond, 400 * time.Millisecond, 2 * time.Second, 7 * time.Second})

	someRule = rapid.Custom(func(t *rapid.T) simRule {
		return simRule{
			Namespace: rapid.SampledFrom([]string{"", "east", "", "west"}).Draw(t, "namespace"),
			Name:      rapid.SampledFrom([]string{"r1", "r2"}).Draw(t, "name"),
			Key:       rapid.SampledFrom([]string{"size", "size", "rack"}).Draw(t, "key"),
			Site:      rapid.SampledFrom([]string{"", "a"}).Draw(t, "site"),
			Least:     rapid.SampledFrom([]int{0, 16, 48}).Draw(t, "least"),
			Priority:  rapid.IntRange(-1, 1).Draw(t, "priority"),
		}
	})
)

// machine has what can happen to a hub as its actions.
type machine struct {
	*sim

	backup   change
	patience time.Duration
}

// TestStateMachine is no Ginkgo spec, because synctest's fake clock needs a *testing.T.
// For a longer search: go test ./controllers -run StateMachine -rapid.checks=5000 -rapid.seed=2
func TestStateMachine(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rapid.SyncTest(t, func(t *rapid.T) {
			m := &machine{sim: newSim(t), patience: prompt}
			m.holding = rapid.Bool().Draw(t, "holding")
			m.setHost("east", "h1", 32)
			m.setHost("west", "h1", 64)
			for _, rule := range rapid.SliceOfN(someRule, 2, 5).Draw(t, "rules") {
				m.setRule(rule)
			}
			m.backup = m.log[len(m.log)-1]
			m.start()
			defer func() { m.stop() }()
			m.pass(2 * time.Second)
			t.Repeat(m.actions())
			m.expectRight(m.patience)
		})
	})
}

func (m *machine) actions() map[string]func(*rapid.T) {
	return map[string]func(*rapid.T){
		"": m.pause, "use": m.use, "break": m.breakSomething,
		// Most faults matter only while several other things happen, which chance alone would seldom arrange.
		"episode": m.episode, "another episode": m.episode,
		"recover": m.recover, "edit at rest": m.editAtRest, "restore without status": m.loseStatuses,
		"restart": func(*rapid.T) { m.stop(); m.start() },
		"back up": func(*rapid.T) { m.do(func() { m.backup = change{version: m.version, after: m.now} }) },
		"restore": func(t *rapid.T) {
			m.goBack(m.backup, rapid.SampledFrom([]int{0, 1000}).Draw(t, "other writes"))
			m.patience = backedOff
		},
	}
}

func (m *machine) pause(t *rapid.T) { m.pass(somePause.Draw(t, "pause")) }

func (m *machine) recover(*rapid.T) {
	m.expectRight(m.patience)
	m.patience = prompt
}

func (m *machine) episode(t *rapid.T) {
	m.recover(t)
	m.breakSomething(t)
	for range 5 {
		m.use(t)
		m.pause(t)
	}
	m.recover(t)
}

func oneOf(t *rapid.T, label string, acts map[string]func()) {
	acts[rapid.SampledFrom(slices.Sorted(maps.Keys(acts))).Draw(t, label)]()
}

// use is something that a user or assisted-service does.
func (m *machine) use(t *rapid.T) {
	host := func() ref { return ref{agents, someNamespace.Draw(t, "namespace"), someHost.Draw(t, "host")} }
	setRule := func() { m.setRule(m.rule(t)) }
	setHost := func() { at := host(); m.setHost(at.namespace, at.name, someCPUs.Draw(t, "cpus")) }
	oneOf(t, "use", map[string]func(){
		"apply a rule": setRule, "apply another": setRule, "apply a third": setRule,
		"report a host": setHost, "report another": setHost,
		"delete a rule":     func() { m.remove(someRule.Draw(t, "rule").ref(), rapid.Bool().Draw(t, "by force")) },
		"delete a host":     func() { m.remove(host(), true) },
		"change no label":   func() { m.edit(host(), func(o *object) *object { return o }) },
		"put a status back": func() { m.putStatusBack(t) },
		"approve":           func() { m.approve(someRule.Draw(t, "rule").ref()) },
		"restart":           func() { m.stop(); m.start() },
		"change a site": func() {
			m.setSite(someNamespace.Draw(t, "namespace"), rapid.SampledFrom([]string{"a", "b"}).Draw(t, "site"))
		},
	})
}

func (m *machine) breakSomething(t *rapid.T) {
	resource := someResource.Draw(t, "resource")
	delay := func() { m.do(func() { m.lagging.Insert(resource) }) }
	oneOf(t, "fault", map[string]func(){
		"delay a watch": delay, "delay another": delay,
		"cut a watch": func() { m.do(func() { m.cuts[resource]++ }) },
		"fail reads": func() {
			m.fail(rapid.SampledFrom([]int{http.StatusNotFound, http.StatusForbidden}).Draw(t, "status"), resource)
		},
		"slow down": func() { m.do(func() { m.latency = 150 * time.Millisecond }) },
		"refuse writes": func() {
			name := rapid.SampledFrom([]string{"h1", "h2", "r1"}).Filter(func(name string) bool {
				// It would hold the spec.
				return name != "r1" || m.holding
			}).Draw(t, "name")
			m.do(func() { m.refused.Insert(name) })
			m.patience = backedOff
		},
	})
}

func (m *machine) putStatusBack(t *rapid.T) {
	m.edit(someRule.Draw(t, "rule").ref(), func(o *object) *object {
		if o != nil {
			must(0, unstructured.SetNestedField(o.Object, int64(99), "status", "matchedCount"))
		}
		return o
	})
}

// rule draws one that may be held, where the run allows for that.
func (m *machine) rule(t *rapid.T) simRule {
	rule := someRule.Draw(t, "rule")
	if m.holding && rule.Namespace == "" {
		rule.Query = rapid.SampledFrom([]string{"", "", "", failing, broken}).Draw(t, "query")
		rule.Guarded = rapid.Bool().Draw(t, "guarded")
	}
	return rule
}

func (m *machine) approve(at ref) {
	m.edit(at, func(o *object) *object {
		if o != nil {
			o.SetAnnotations(map[string]string{v1beta1.ApproveAnnotation: typedRule(o).Status.ApprovalToken})
		}
		return o
	})
}

func (m *machine) loseStatuses(*rapid.T) {
	m.stop()
	for _, rule := range m.contents().world().rules {
		m.apply(simRule{Namespace: rule.Namespace, Name: rule.Name}.ref(), "", "status: {observedGeneration: -1}")
	}
	m.start()
}

// editAtRest requires just the right hold where nothing else is going on, and that an approval lifts it.
func (m *machine) editAtRest(t *rapid.T) {
	m.recover(t)
	edit, atRest := m.rule(t), m.contents()
	if edit.Namespace = ""; slices.ContainsFunc(atRest.world().rules, isPending) {
		return
	}
	m.setRule(edit)
	edited := m.contents()
	m.recover(t)
	rule := typedRule(edited[edit.ref()])
	right := edited.world().rightReason(rule, atRest.matching(ref{resource: agents}))
	if got := reasonOf(typedRule(m.contents()[edit.ref()])); got != right && rule.Annotations[v1beta1.ApproveAnnotation] == "" {
		t.Fatalf("the edit ends as %s, not %s", got, right)
	}
	if right == "WouldFail" || right == "TooManyChanges" {
		m.approve(edit.ref())
		m.recover(t)
		if got := reasonOf(typedRule(m.contents()[edit.ref()])); got != "Applied" {
			t.Fatalf("the approved edit ends as %s", got)
		}
	}
}
