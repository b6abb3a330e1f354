package status_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/admit"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/ledger"
	"github.com/agent-classifier/agent-classifier/internal/status"
)

func TestStatus(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Status")
}

type (
	report = ledger.Report
	stored = v1beta1.AgentClassificationStatus
)

var (
	some     = []ledger.Group{{Cause: "why", Count: 5, Names: []string{"a", "b", "c"}}}
	deleting = &classify.Rule{Deleting: true}
)

func resultOf(r report, reasons ...string) status.Result {
	r.Object = &v1beta1.AgentClassification{ObjectMeta: metav1.ObjectMeta{Generation: 7}}
	if r.Rule == nil {
		r.Rule = &classify.Rule{}
	}
	findings := make([]admit.Finding, len(reasons))
	for i, reason := range reasons {
		findings[i] = admit.Finding{Reason: reason, Field: "query", Message: "found"}
	}
	return status.Of(r, findings)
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
	Entry(nil, resultOf(report{Applied: true, Counts: ledger.Counts{Contested: 1}}), "Ready=True Applied: .*another writer"),
	Entry(nil, resultOf(report{Stopped: true}), "Ready=False QueryTooExpensive"),
	Entry(nil, resultOf(report{Applied: true, Refusals: some}), "Ready=False WriteFailed: .*why, on a, b, c and 2 more"),
	Entry(nil, resultOf(report{Rule: deleting, Stopped: true}), "Ready=False Deleting"),
	Entry(nil, resultOf(report{Rule: deleting, Applied: true, Refusals: some}), "Ready=False WriteFailed: .*being deleted.*why"),
	Entry(nil, resultOf(report{Applied: true, Counts: ledger.Counts{Failing: 5}, Failures: some}), "Ready=True Applied: .*why"),
	Entry(nil, resultOf(report{Applied: true, Counts: ledger.Counts{Failing: 25}, Failures: slices.Repeat(some, 5)}),
		"QueryErrors=True HasQueryErrors: .*25 Agents.*; and 2 more"),
	Entry(nil, resultOf(report{Applied: true}, "InvalidQuery"), "QueryWarnings=False NoWarnings"),
	Entry(nil, resultOf(report{Applied: true, NotBoolean: some}), "QueryWarnings=True NotBoolean"),
	Entry(nil, resultOf(report{Applied: true, NotBoolean: some}, "UnknownField"), "QueryWarnings=True UnknownField: .*found.*why"),
	Entry(nil, resultOf(report{Applied: true, Ties: some}), "LabelConflict=True TiedWithRule"),
	Entry(nil, resultOf(report{Applied: true, Ties: some, Contests: some}), "LabelConflict=True Contested"),
)

var _ = It("bounds every message in bytes, and keeps it valid text", func() {
	long := slices.Repeat([]ledger.Group{{Cause: strings.Repeat("界", 900), Count: 1, Names: []string{"a"}}}, 9)
	result := resultOf(report{Applied: true, Counts: ledger.Counts{Failing: 9}, Failures: long, NotBoolean: long, Ties: long})
	for _, c := range result.Conditions {
		Expect(len(c.Message)).To(BeNumerically("<=", 1024))
		Expect(utf8.ValidString(c.Message)).To(BeTrue())
	}
})

var _ = DescribeTable("whether a result is stored",
	func(change func(*stored), expected bool) {
		result := resultOf(report{Applied: true, Counts: ledger.Counts{Matched: 2, Shadowed: 1}})
		s := stored{MatchedCount: 2, ShadowedCount: 1, ObservedGeneration: 7, Conditions: slices.Clone(result.Conditions)}
		change(&s)
		Expect(result.IsStoredIn(&s)).To(Equal(expected))
	},
	Entry("as written", func(*stored) {}, true),
	Entry("with another count", func(s *stored) { s.ShadowedCount = 0 }, false),
	Entry("with another message", func(s *stored) { s.Conditions[1].Message = "theirs" }, false),
	Entry("without a condition", func(s *stored) { s.Conditions = s.Conditions[1:] }, false),
	Entry("as a hub leaves it", func(s *stored) { s.ShadowedCount, s.ObservedGeneration, s.Conditions[1].Message = 0, 0, "theirs" }, true),
	Entry("on a hub, for another generation", func(s *stored) { s.ObservedGeneration, s.Conditions[0].Message = 0, "Generation 6 " }, false),
)
