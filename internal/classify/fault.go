package classify

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

const (
	legalCharacters = "letters, digits, '-', '_' or '.', with a letter or digit at both ends"
	maxQuoted       = 70
	maxFault        = 300
)

var errValueSource = errors.New("set exactly one of labelValue (a fixed value) and valueQuery (a computed one)")

func (r *Rule) note(reason, field string, err error) {
	if err != nil {
		r.Faults = append(r.Faults, Finding{Reason: reason, Refuse: true, Field: field, Message: printable.Line(err.Error(), maxFault)})
	}
}

func checkValue(value string) error {
	if !isLabelValue(value) {
		return fmt.Errorf("%s is not a legal label value: use at most 63 %s", quote(value), legalCharacters)
	}
	if IsErrorValue(value) {
		return fmt.Errorf("%s is reserved: values that start with %s mark failed queries", quote(value), v1beta1.ErrorValuePrefix)
	}
	return nil
}

var percentage = regexp.MustCompile(`^(100|[1-9]?[0-9])%$`)

func checkLimit(limit *intstr.IntOrString) error {
	if limit == nil || limit.Type == intstr.Int && limit.IntVal >= 0 || percentage.MatchString(limit.StrVal) {
		return nil
	}
	return errors.New("use a whole number such as 20, without quotes, or a percentage from 0% to 100%")
}

// TooMany is the finding on a rule that is past MaxRules.
var TooMany = Finding{
	Reason: v1beta1.TooManyRulesReason, Refuse: true, Field: "labelKey",
	Message: fmt.Sprintf("the namespace has %d older rules, which is its limit: delete some, or join the queries of one label with `or`", MaxRules),
}

// IsErrorValue reports whether a label's value marks a failed query.
func IsErrorValue(value string) bool { return strings.HasPrefix(value, v1beta1.ErrorValuePrefix) }

func quote(text string) string { return `"` + printable.Line(text, maxQuoted) + `"` }
