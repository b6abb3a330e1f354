package hardware

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/go-json-experiment/json"
)

// TrimAnnotation keeps of an inventory annotation only what is read: the rest has the kernel's command line, which can hold
// tokens. FromAnnotation gives the same for both, errors included.
func TrimAnnotation(text []byte) []byte {
	if len(bytes.TrimSpace(text)) == 0 {
		return nil
	}
	var r report
	if err := r.read(text); err != nil {
		if field := wrongField(err); field != "" {
			// No field at the top is a boolean.
			return fmt.Appendf(nil, `{%q:false}`, field)
		}
		return []byte("unreadable")
	}
	trimmed, _ := json.Marshal(&r, json.OmitZeroStructFields(true)) // The type has nothing that could fail.
	return trimmed
}

// whyUnreadable stands in for the decoder's message, which can quote a value.
func whyUnreadable(err error) string {
	if field := wrongField(err); field != "" {
		return "it has a value of the wrong type in " + field
	}
	return "it is not a whole JSON object"
}

// wrongField is the field at the top of a report that holds a value of the wrong type, if that is the error.
func wrongField(err error) string {
	if wrong, ok := errors.AsType[*json.SemanticError](err); ok {
		for field := range wrong.JSONPointer.Tokens() {
			return field
		}
	}
	return ""
}
