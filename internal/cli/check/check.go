// Package check gives the rules in some files the review that admission would give them. It has no client.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/forecast"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
	"github.com/agent-classifier/agent-classifier/internal/printable"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// The reasons of the findings that are about a file, not about a rule's meaning.
const (
	invalidFileReason = "InvalidFile"
	noRuleReason      = "NoRule"
	repeatedReason    = "RepeatedName"
)

// Severity says whether admission would refuse the rule.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Review is all that was found.
type Review struct {
	Rules    int       `json:"rules"`
	Errors   int       `json:"errors"`
	Warnings int       `json:"warnings"`
	Findings []Finding `json:"findings"`
}

// Finding is one refusal or warning.
type Finding struct {
	Severity  Severity `json:"severity"`
	File      string   `json:"file"`
	Kind      string   `json:"kind,omitempty"`
	Namespace string   `json:"namespace,omitempty"`
	Name      string   `json:"name,omitempty"`
	Reason    string   `json:"reason"`
	Field     string   `json:"field,omitempty"`
	// Line and Column are within the field's query, not the file.
	Line    int    `json:"line,omitzero"`
	Column  int    `json:"column,omitzero"`
	Message string `json:"message"`

	caret string
}

// Run reviews the manifests' rules against the hub of a forecast that has been run, which may be an empty one.
// It calls step for each rule.
func Run(ctx context.Context, engine query.Engine, manifests *fleet.Manifests, f *forecast.Forecast, step func()) (*Review, error) {
	review := &Review{Rules: manifests.Count}
	for _, p := range manifests.Problems {
		review.add(Finding{Severity: Error, File: p.Source, Kind: p.Kind, Name: p.Name, Reason: invalidFileReason, Message: p.Err.Error()})
	}
	for _, p := range manifests.Repeats {
		review.add(Finding{Severity: Warning, File: p.Source, Kind: p.Kind, Name: p.Name, Reason: repeatedReason, Message: p.Err.Error()})
	}
	for _, path := range manifests.Ruleless {
		review.add(Finding{Severity: Error, File: path, Reason: noRuleReason, Message: fmt.Sprintf(
			"holds no rule: expected an %s or a %s", v1beta1.AgentClassificationKind, v1beta1.ClusterAgentClassificationKind)})
	}
	reviewer := f.Reviewer(engine)
	for _, rule := range manifests.Written {
		report, err := reviewer.Review(ctx, rule, f.Before.Rules[rule.ID()])
		if err != nil {
			return nil, fmt.Errorf("checking %s: %w", rule.Title(), err)
		}
		for _, finding := range append(report.Refusals, report.Warnings...) {
			review.add(findingOf(manifests.Sources[rule], rule, finding))
		}
		step()
	}
	return review, nil
}

func findingOf(file string, rule *classify.Rule, found classify.Finding) Finding {
	finding := Finding{
		Severity: Warning, File: file, Kind: rule.Kind(), Namespace: rule.Namespace, Name: rule.Name,
		Reason: found.Reason, Field: "spec." + found.Field, Message: found.Message,
	}
	if found.Refuse {
		finding.Severity = Error
	}
	if found.Text != "" {
		finding.Line, finding.Column = printable.Place(found.Text, found.Offset)
		finding.caret = printable.Caret(found.Text, found.Offset)
	}
	return finding
}

func (r *Review) add(finding Finding) {
	r.Findings = append(r.Findings, finding)
	if finding.Severity == Error {
		r.Errors++
	} else {
		r.Warnings++
	}
}

// Err is nil if the files pass. With strict, a warning fails them.
func (r *Review) Err(strict bool) error {
	switch {
	case r.Errors > 0:
		return errors.New("the files do not pass")
	case r.Warnings > 0 && strict:
		return errors.New("the files do not pass, as --strict allows no warning")
	default:
		return nil
	}
}

// Draw implements screen.Result.
func (r *Review) Draw(page *screen.Page) {
	page.Heading("Checked "+printable.Count(r.Rules, "rule")+":",
		screen.Plain.Text(printable.Count(r.Errors, "error")+", "+printable.Count(r.Warnings, "warning")))
	styles := map[Severity]screen.Style{Error: screen.Red, Warning: screen.Yellow}
	for _, f := range r.Findings {
		page.Heading(f.File+":", f.subject(), styles[f.Severity].Textf("%s[%s]", f.Severity, f.Reason))
		page.Line(1, screen.Plain.Text(f.place()+f.Message))
		if f.caret != "" {
			page.Verbatim(2, screen.Cyan, f.caret)
		}
	}
}

func (f Finding) subject() screen.Text {
	if f.Kind == "" {
		return screen.Text{}
	}
	return screen.Plain.Text(cmp.Or(f.Name, f.Kind) + ":")
}

func (f Finding) place() string {
	switch {
	case f.Line > 0:
		return fmt.Sprintf("%s, line %d, column %d: ", f.Field, f.Line, f.Column)
	case f.Field != "":
		return f.Field + ": "
	default:
		return ""
	}
}
