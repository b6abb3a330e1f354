package status_test

import (
	"fmt"
	"os"
	"regexp"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	lua "github.com/yuin/gopher-lua"
	"sigs.k8s.io/yaml"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/status"
)

var _ = Describe("The manual's health check for Argo CD", func() {
	const waiting = "Progressing: Waiting for agent-classifier"
	applied := resultOf(report{Applied: true})

	DescribeTable("repeats what is said of the rule's own generation",
		func(result status.Result, want string) {
			Expect(healthOf(7, &result)).To(Equal(want + ": " + result.Conditions[0].Message))
		},
		Entry("applied", applied, "Healthy"),
		Entry("applied with a warning", resultOf(report{Applied: true}, v1beta1.NotBooleanReason), "Healthy"),
		Entry("being applied", resultOf(report{}), "Progressing"),
		Entry("being deleted", resultOf(report{Deleting: true}), "Progressing"),
		Entry("invalid", resultOf(report{Applied: true}, v1beta1.InvalidQueryReason), "Degraded"),
		Entry("stopped", resultOf(report{Stopped: true}), "Degraded"),
		Entry("stalled", resultOf(report{Stall: "why"}), "Degraded"),
		Entry("refused", resultOf(report{Applied: true, Refusals: some}), "Degraded"),
		Entry("held for its changes", heldFor(v1beta1.TooManyChangesReason), "Degraded"),
		Entry("held for its errors", heldFor(v1beta1.WouldFailReason), "Degraded"),
	)

	DescribeTable("waits while the status is of another generation",
		func(generation int) {
			Expect(healthOf(generation, &applied)).To(Equal(waiting))
			Expect(healthOf(generation, new(heldFor(v1beta1.WouldFailReason)))).To(Equal(waiting))
		},
		Entry("after an edit", 8), Entry("whose number starts alike", 70), Entry("after a restore", 1),
	)

	It("waits for a first status, and for ours beside assisted-service's", func() {
		Expect(healthOf(7, nil)).To(Equal(waiting))
		Expect(healthOf(7, &status.Result{})).To(Equal(waiting))
		Expect(healthOf(7, &status.Result{Conditions: applied.Conditions[1:]})).To(Equal(waiting))
	})
})

// heldFor is generation 7 held, with generation 6 applied in its place.
func heldFor(reason string) status.Result {
	rule := &classify.Rule{Generation: 7}
	inForce := &classify.Rule{Generation: 6, Hold: &classify.Hold{Spec: rule, Reason: reason, Why: "and generation 6 is in force."}}
	return status.Of(status.Facts{Rule: rule, InForce: inForce, Summary: classify.Summary{Complete: true}})
}

// healthOf runs the script as Argo CD does, with no string library.
func healthOf(generation int, result *status.Result) string {
	GinkgoHelper()
	state := lua.NewState(lua.Options{SkipOpenLibs: true})
	defer state.Close()
	for _, open := range []lua.LGFunction{lua.OpenPackage, lua.OpenBase, lua.OpenTable} {
		Expect(state.CallByParam(lua.P{Fn: state.NewFunction(open), Protect: true})).To(Succeed())
	}
	Expect(state.DoString(luaRule(generation, result))).To(Succeed())
	Expect(state.DoString(healthScript())).To(Succeed())
	health := state.CheckTable(-1)
	return fmt.Sprintf("%s: %s", health.RawGetString("status"), health.RawGetString("message"))
}

func luaRule(generation int, result *status.Result) string {
	rule := fmt.Sprintf("obj = {metadata = {generation = %d}}\n", generation)
	if result == nil {
		return rule
	}
	rule += "obj.status = {}\n"
	for _, c := range result.Conditions {
		rule += "obj.status.conditions = obj.status.conditions or {}\n" + fmt.Sprintf(
			"table.insert(obj.status.conditions, {type = %q, status = %q, reason = %q, message = %q})\n", c.Type, c.Status, c.Reason, c.Message)
	}
	return rule
}

// healthScript is the one script that the manual gives for both kinds of rule.
func healthScript() string {
	GinkgoHelper()
	page, err := os.ReadFile("../../docs/install.md")
	Expect(err).NotTo(HaveOccurred())
	var spec struct {
		ResourceHealthChecks []struct{ Group, Kind, Check string }
	}
	Expect(yaml.Unmarshal(regexp.MustCompile("(?m)^resourceHealthChecks:[^`]*").Find(page), &spec)).To(Succeed())
	checks := spec.ResourceHealthChecks
	Expect(checks).To(ConsistOf(HaveField("Kind", "AgentClassification"), HaveField("Kind", "ClusterAgentClassification")))
	Expect(checks).To(HaveEach(And(HaveField("Group", "agent-install.openshift.io"), HaveField("Check", checks[0].Check))))
	return checks[0].Check
}
