package controllers

import (
	"context"
	"fmt"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/query"
)

// inBubble runs a script on a controller that has read a hub with one host.
func inBubble(t *testing.T, admission time.Duration, script func(*sim, Gomega)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		s := newSim(t)
		s.admission = admission
		s.setHost("east", "h1", 32)
		s.start()
		defer func() { s.stop() }()
		s.pass(time.Second)
		script(s, NewWithT(t))
		s.expectRight(prompt)
	})
}

func TestBursts(t *testing.T) {
	const ms = time.Millisecond
	for name, c := range map[string]struct {
		edits, writes  int
		gap, admission time.Duration
		// firstWrite is counted from the first edit.
		firstWrite time.Duration
	}{
		"one edit":                       {edits: 1, writes: 1, firstWrite: 250 * ms},
		"edits close together":           {edits: 20, writes: 1, gap: 100 * ms, firstWrite: 2150 * ms},
		"edits far apart":                {edits: 2, writes: 2, gap: 600 * ms, firstWrite: 250 * ms},
		"edits that admission holds up":  {edits: 3, writes: 1, gap: 600 * ms, admission: 500 * ms, firstWrite: 1950 * ms},
		"edits that go on past the hold": {edits: 200, writes: 2, gap: 110 * ms, firstWrite: 10010 * ms},
	} {
		t.Run(name, func(t *testing.T) {
			inBubble(t, c.admission, func(s *sim, g Gomega) {
				start := time.Now()
				for i := range c.edits {
					s.setRule(simRule{Name: "r1", Key: "size", Least: 1 + i%2, Priority: i})
					if i == c.edits-1 && i > 0 {
						s.setRule(simRule{Name: "r2", Key: "size", Priority: i + 1})
					}
					time.Sleep(c.gap)
				}
				s.pass(time.Minute)
				g.Expect(s.labelled).To(HaveLen(c.writes))
				g.Expect(s.labelled[0].Sub(start)).To(BeNumerically("~", c.firstWrite+50*ms, 50*ms))
			})
		})
	}
}

func TestEndlessEditsHoldOnlyTheirOwnNamespace(t *testing.T) {
	inBubble(t, 0, func(s *sim, g Gomega) {
		for i := range 50 {
			s.setRule(simRule{Namespace: "west", Name: fmt.Sprint("r", i), Key: "size"})
			if i == 5 {
				s.setRule(simRule{Name: "r1", Key: "size"})
			}
			s.pass(20 * time.Millisecond)
		}
		g.Expect(s.labelled).To(HaveLen(1))
	})
}

func TestASilentWatchIsReportedAndReplaced(t *testing.T) {
	inBubble(t, 0, func(s *sim, g Gomega) {
		s.setRule(simRule{Namespace: "east", Name: "r1", Key: "size"})
		s.expectRight(prompt)
		s.do(func() { s.lagging.Insert(clusterRules) })
		s.setRule(simRule{Name: "r2", Key: "rack"})
		s.setRule(simRule{Namespace: "east", Name: "r1", Key: "size", Least: 16})
		s.pass(prompt)
		g.Expect(s.state.Ready(nil)).To(MatchError(ContainSubstring("behind the API server")))
		g.Expect(storedStatus(s.contents().world().rules[0])).To(HavePrefix("Stalled 2"))
		s.pass(backedOff)
		g.Expect(s.labelled).To(HaveLen(2), "the hub should have been read again")
	})
}

func TestAConflictThatNoEventExplainsEndsTheView(t *testing.T) {
	inBubble(t, 0, func(s *sim, g Gomega) {
		s.do(func() { s.lagging.Insert(agents) })
		s.setHost("east", "h1", 64)
		s.setRule(simRule{Name: "r1", Key: "size"})
		s.pass(backedOff)
		g.Expect(s.labelled).To(HaveLen(1))
	})
}

func TestAWatchThatKeepsBreakingAtOnceIsReported(t *testing.T) {
	inBubble(t, 0, func(s *sim, g Gomega) {
		for range 200 {
			s.do(func() { s.cuts[agents]++ })
			s.pass(100 * time.Millisecond)
		}
		g.Expect(s.state.Ready(nil)).To(MatchError(ContainSubstring("again and again")))
		s.pass(backedOff)
	})
}

// countingEngine counts the queries that it is asked to run.
type countingEngine struct {
	simEngine

	runs atomic.Int64
}

func (e *countingEngine) Run(ctx context.Context, input query.Input, queries []string) ([]query.Result, error) {
	e.runs.Add(int64(len(queries)))
	return e.simEngine.Run(ctx, input, queries)
}

func TestARolloutReusesTheVerdictsOfItsTrial(t *testing.T) {
	inBubble(t, 0, func(s *sim, g Gomega) {
		engine := &countingEngine{}
		s.stop()
		s.engine = engine
		s.setHost("west", "h2", 64)
		s.start()
		for _, least := range []int{16, 48} {
			s.setRule(simRule{Name: "r1", Key: "size", Least: least})
			s.expectRight(prompt)
		}
		g.Expect(s.labelled).To(HaveLen(3))
		g.Expect(engine.runs.Load()).To(BeEquivalentTo(4), "two specs on two hosts")
	})
}

func TestAWatchThatIsBackIsNotTrustedUntilItHasCaughtUp(t *testing.T) {
	inBubble(t, 0, func(s *sim, g Gomega) {
		s.setRule(simRule{Name: "r1", Key: "size", Least: 48})
		s.expectRight(prompt)
		s.fail(http.StatusServiceUnavailable, clusterRules)
		s.pass(time.Second)
		s.setRule(simRule{Name: "r1", Key: "size", Least: 99})
		s.do(func() { s.lagging.Insert(clusterRules) })
		s.fail(0, clusterRules)
		s.setHost("east", "h2", 64)
		s.pass(prompt)
		g.Expect(s.labelled).To(BeEmpty())
	})
}

func TestARestoreThatLostNothingOfOursIsStillNoticed(t *testing.T) {
	inBubble(t, 0, func(s *sim, _ Gomega) {
		backup := change{version: s.version, after: s.contents()}
		s.stop()
		s.do(func() { s.version += 1000 })
		s.start()
		s.pass(time.Second)
		s.goBack(backup, 0)
		s.setRule(simRule{Name: "r1", Key: "size"})
	})
}

func TestARuleThatHasGoneBackEndsTheViewAtOnce(t *testing.T) {
	inBubble(t, 0, func(s *sim, _ Gomega) {
		s.setRule(simRule{Namespace: "east", Name: "r1", Key: "size", Least: 48})
		s.expectRight(prompt)
		backup := change{version: s.version, after: s.contents()}
		s.setRule(simRule{Namespace: "east", Name: "r1", Key: "size", Least: 99})
		synctest.Wait()
		// No watch is cut, so only the read that confirms the edit can tell.
		s.do(func() { s.restore(backup) })
		s.setHost("east", "h1", 64)
	})
}

func TestALateReadDoesNotBringBackOlderRules(t *testing.T) {
	const ms = time.Millisecond
	inBubble(t, 500*ms, func(s *sim, _ Gomega) {
		// Only once the edits count as endless does the next leave a read to go on.
		for i := range 21 {
			time.Sleep(500 * ms)
			s.setRule(simRule{Namespace: "east", Name: "r1", Key: "size", Least: 1 + i})
		}
		// The namespace is read after 1.2 s, and the answer comes after 1.6 s.
		s.do(func() { s.latency = 400 * ms })
		time.Sleep(550 * ms)
		s.setRule(simRule{Name: "r2", Key: "rack"})
		time.Sleep(450 * ms)
		s.do(func() { s.latency = 0 })
		time.Sleep(270 * ms)
		// The cluster-wide rule brings this into force before then.
		s.setRule(simRule{Namespace: "east", Name: "r1", Key: "size", Least: 48})
		s.pass(time.Second)
		s.setHost("east", "h2", 32)
	})
}
