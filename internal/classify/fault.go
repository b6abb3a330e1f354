package classify

import (
	"errors"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/printable"
)

// Fault is an illegal part of a rule. A hub's CRD validates nothing, so such rules do get stored.
type Fault struct {
	// Reason is that of the Ready condition.
	Reason string
	// Field is a field of the spec.
	Field string
	// Message is one bounded line that says what to type instead.
	Message string
}

const (
	legalCharacters = "letters, digits, '-', '_' or '.', with a letter or digit at both ends"
	maxQuoted       = 70
	maxFault        = 300
)

var errValueSource = errors.New("set exactly one of labelValue (a fixed value) and valueQuery (a computed one)")

func (r *Rule) note(reason, field string, err error) {
	if err != nil {
		r.Faults = append(r.Faults, Fault{Reason: reason, Field: field, Message: printable.Line(err.Error(), maxFault)})
	}
}

func checkKey(key string) error {
	// The name part of a label's key follows the grammar of a value, but cannot be empty.
	if key == "" || len(content.IsLabelValue(key)) > 0 {
		return fmt.Errorf("%s is not a legal label key: use 1 to 63 %s and no prefix or '/'", quote(key), legalCharacters)
	}
	return nil
}

func checkValue(value string) error {
	if len(content.IsLabelValue(value)) > 0 {
		return fmt.Errorf("%s is not a legal label value: use at most 63 %s", quote(value), legalCharacters)
	}
	if IsErrorValue(value) {
		return fmt.Errorf("%s is reserved: values that start with %s mark failed queries", quote(value), v1beta1.ErrorValuePrefix)
	}
	return nil
}

// IsErrorValue reports whether a label's value marks a failed query.
func IsErrorValue(value string) bool { return strings.HasPrefix(value, v1beta1.ErrorValuePrefix) }

func quote(text string) string { return `"` + printable.Line(text, maxQuoted) + `"` }
