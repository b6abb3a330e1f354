package status_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/types"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/status"
)

func TestStatus(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Status")
}

type (
	stored = v1beta1.AgentClassificationStatus
	groups = [classify.Topics][]classify.Group
)

// report is a rule with its summary.
type report struct {
	classify.Counts
	Applied, Stopped, Deleting                     bool
	Stall, Unmarked                                string
	Failures, NotBoolean, Ties, Contests, Refusals []classify.Group
}

var some = []classify.Group{{Cause: "why", Count: 5, First: []types.NamespacedName{
	{Namespace: "pool", Name: "a"}, {Namespace: "pool", Name: "b"}, {Namespace: "pool", Name: "c"},
}}}

func resultOf(r report, reasons ...string) status.Result {
	facts := status.Facts{
		Rule: &classify.Rule{Namespace: "pool", Generation: 7, Stopped: r.Stopped, Deleting: r.Deleting}, Stall: r.Stall, Unmarked: r.Unmarked,
		Summary: classify.Summary{Counts: r.Counts, Complete: r.Applied, Groups: groups{
			classify.Failures: r.Failures, classify.NotBooleans: r.NotBoolean, classify.Ties: r.Ties,
			classify.Contests: r.Contests, classify.Refusals: r.Refusals,
		}},
	}
	facts.InForce = facts.Rule
	for _, reason := range reasons {
		facts.Findings = append(facts.Findings, classify.Finding{Reason: reason, Field: "query", Message: "found"})
	}
	return status.Of(facts)
}

var _ = DescribeTable("the conditions",
	func(result status.Result, expected string) {
		lines := make([]string, len(result.Conditions))
		for i, c := range result.Conditions {
			lines[i] = fmt.Sprintf("%s=%s %s: %s", c.Type, c.Status, c.Reason, c.Message)
		}
		Expect(lines).To(ContainElement(MatchRegexp("^" + expected)))
	},
	Entry(nil, resultOf(report{}), "Ready=False Progressing: Generation 7 "),
	Entry(nil, resultOf(report{Applied: true}), "Ready=True Applied: Generation 7 "),
	Entry(nil, resultOf(report{Applied: true}, "UnknownField"), "Ready=True Applied"),
	Entry(nil, resultOf(report{Applied: true}, "UnknownField", "InvalidQuery"), "Ready=False InvalidQuery: .*spec.query: found"),
	Entry(nil, resultOf(report{Applied: true, Counts: classify.Counts{Contested: 1}}), "Ready=True Applied: .*another writer"),
	Entry(nil, resultOf(report{Applied: true, Deleting: true, Stall: "why"}), "Ready=False Stalled: .*why"),
	Entry(nil, resultOf(report{Applied: true, Unmarked: "why"}), "Ready=False WriteFailed: .*finalizer.*why"),
	Entry(nil, resultOf(report{Stopped: true}), "Ready=False QueryTooExpensive"),
	Entry(nil, resultOf(report{Applied: true, Refusals: some}), "Ready=False WriteFailed: .*why, on a, b, c and 2 more"),
	Entry(nil, resultOf(report{Deleting: true, Stopped: true}), "Ready=False Deleting"),
	Entry(nil, resultOf(report{Deleting: true, Applied: true, Refusals: some}), "Ready=False WriteFailed: .*being deleted.*why"),
	Entry(nil, resultOf(report{Applied: true, Counts: classify.Counts{Failing: 5}, Failures: some}), "Ready=True Applied: .*why"),
	Entry(nil, resultOf(report{Applied: true, Counts: classify.Counts{Failing: 25}, Failures: slices.Repeat(some, 5)}),
		"QueryErrors=True HasQueryErrors: .*25 Agents.*; and 2 more"),
	Entry(nil, resultOf(report{Applied: true}, "InvalidQuery"), "QueryWarnings=False NoWarnings"),
	Entry(nil, resultOf(report{Applied: true, NotBoolean: some}), "QueryWarnings=True NotBoolean"),
	Entry(nil, resultOf(report{Applied: true, NotBoolean: some}, "UnknownField"), "QueryWarnings=True UnknownField: .*found.*why"),
	Entry(nil, resultOf(report{Applied: true, Ties: some}), "LabelConflict=True TiedWithRule"),
	Entry(nil, resultOf(report{Applied: true, Counts: classify.Counts{Contested: 5}, Ties: some, Contests: some}), "LabelConflict=True Contested"),
)

var _ = It("bounds every message in bytes, and keeps it valid text", func() {
	long := slices.Repeat([]classify.Group{{Cause: strings.Repeat("界", 900), Count: 1}}, 9)
	result := resultOf(report{Applied: true, Counts: classify.Counts{Failing: 9}, Failures: long, NotBoolean: long, Ties: long})
	for _, c := range result.Conditions {
		Expect(len(c.Message)).To(BeNumerically("<=", 1024))
		Expect(utf8.ValidString(c.Message)).To(BeTrue())
	}
})

var _ = DescribeTable("whether a result is stored",
	func(change func(*stored), expected bool) {
		result := resultOf(report{Applied: true, Counts: classify.Counts{Matched: 2, Shadowed: 1}})
		s := stored{MatchedCount: 2, ShadowedCount: 1, ObservedGeneration: 7, Conditions: slices.Clone(result.Conditions)}
		change(&s)
		Expect(result.IsStoredIn(&v1beta1.AgentClassification{Status: s})).To(Equal(expected))
	},
	Entry("as written", func(*stored) {}, true),
	Entry("with another count", func(s *stored) { s.ShadowedCount = 0 }, false),
	Entry("with another message", func(s *stored) { s.Conditions[1].Message = "theirs" }, false),
	Entry("without a condition", func(s *stored) { s.Conditions = s.Conditions[1:] }, false),
	Entry("as a hub leaves it", func(s *stored) { s.ShadowedCount, s.ObservedGeneration, s.Conditions[1].Message = 0, 0, "theirs" }, true),
	Entry("on a hub, for another generation", func(s *stored) { s.ObservedGeneration, s.Conditions[0].Message = 0, "Generation 6 " }, false),
)
