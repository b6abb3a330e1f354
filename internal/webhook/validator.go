package webhook

import (
	"context"
	"fmt"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/log"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/admit"
	"github.com/agent-classifier/agent-classifier/internal/classify"
)

const (
	// deadline leaves time to answer before the API server, at timeoutSeconds, stops waiting.
	deadline = 8 * time.Second
	// The API server cuts each warning short once all of them together pass this many characters.
	maxWarningText = 4096

	unchecked = "agent-classifier could not finish checking this rule; its status will show any mistake"
)

// validator admits the rules of one kind.
type validator[T v1beta1.Classification] struct {
	review   func(ctx context.Context, rule, old *classify.Rule) (admit.Report, error)
	sameSpec func(a, b T) bool
}

func (v validator[T]) ValidateCreate(ctx context.Context, rule T) (admission.Warnings, error) {
	return v.answer(ctx, classify.RuleOf(rule), nil)
}

// ValidateUpdate lets through all that leaves the spec alone, so that a broken rule can lose its finalizer.
func (v validator[T]) ValidateUpdate(ctx context.Context, old, rule T) (admission.Warnings, error) {
	if v.sameSpec(old, rule) {
		return nil, nil
	}
	return v.answer(ctx, classify.RuleOf(rule), classify.RuleOf(old))
}

func (validator[T]) ValidateDelete(context.Context, T) (admission.Warnings, error) { return nil, nil }

func (v validator[T]) answer(ctx context.Context, rule, old *classify.Rule) (admission.Warnings, error) {
	report, err := v.reviewSafely(ctx, rule, old)
	var warnings []string
	if err != nil {
		// The cause goes to the log alone: it could name an Agent that the author may not see.
		log.FromContext(ctx).Error(err, "Could not finish checking a rule")
		warnings = append(warnings, unchecked)
	} else if report.Effect != nil && isDryRun(ctx) {
		warnings = append(warnings, fmt.Sprintf("dry run of %s: %s", rule.Name, report.Effect))
	}
	for _, warning := range report.Warnings {
		// kubectl does not say which of a file's objects a warning is about.
		warnings = append(warnings, rule.Name+": "+warning.String())
	}
	return thatFit(warnings), refusal(rule, report.Refusals)
}

// reviewSafely turns a panic into an error, since controller-runtime would turn it into a refusal.
func (v validator[T]) reviewSafely(ctx context.Context, rule, old *classify.Rule) (_ admit.Report, err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("panic: %v", r)
		}
	}()
	ctx, cancel := context.WithTimeout(ctx, deadline)
	defer cancel()
	return v.review(ctx, rule, old)
}

func isDryRun(ctx context.Context) bool {
	request, err := admission.RequestFromContext(ctx)
	return err == nil && request.DryRun != nil && *request.DryRun
}

func thatFit(warnings []string) []string {
	length := 0
	for i, warning := range warnings {
		if length += len(warning); length > maxWarningText {
			return warnings[:i]
		}
	}
	return warnings
}

func refusal(rule *classify.Rule, findings []classify.Finding) error {
	if len(findings) == 0 {
		return nil
	}
	var causes field.ErrorList
	for _, f := range findings {
		causes = append(causes, field.Invalid(field.NewPath("spec", f.Field), field.OmitValueType{}, f.Detail()))
	}
	return apierrors.NewInvalid(schema.GroupKind{Group: v1beta1.Group, Kind: rule.Kind()}, rule.Name, causes)
}
