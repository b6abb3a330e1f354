// Package breakdown says why a query held or did not: it splits the query into
// its and/or parts and the branches taken, and finds what each gave and which values it saw. It only
// parses; every evaluation goes through a sandbox.Pool.
package breakdown

// Outcome is what a part gave.
type Outcome string

// The outcomes of a part. As in jq, every value but false and null holds.
const (
	Held    Outcome = "held"
	NotHeld Outcome = "notHeld"
	Failed  Outcome = "failed"
)

// Operator joins the parts of a part.
type Operator string

// The operators at which a query is split.
const (
	And Operator = "and"
	Or  Operator = "or"
	Not Operator = "not"
	// The parts of these two are only those that jq came to, in order.
	If          Operator = "if"
	Alternative Operator = "//"
)

// Part is a query or a piece of one.
type Part struct {
	// Keyword is what comes before a part of an If or an Alternative, such as elif.
	Keyword string `json:"keyword,omitempty"`
	// Text is the part in jq's standard spacing, without comments. Pass it
	// through printable.Line on its way to a terminal.
	Text    string  `json:"text"`
	Outcome Outcome `json:"outcome"`
	// Means is the definition of a leaf that is a variable or a call. Saw is then about that.
	Means string `json:"means,omitempty"`
	// Cause says why the part failed.
	Cause string `json:"cause,omitempty"`
	// Saw has the sides of a comparison that are not constants, or the value
	// that another kind of leaf was about.
	Saw []Value `json:"saw,omitempty"`
	// Operator and Parts are empty for a leaf.
	Operator Operator `json:"operator,omitempty"`
	Parts    []Part   `json:"parts,omitempty"`
}

func (p *Part) isBare() bool { return p.Parts == nil && len(p.Saw) == 0 }

// Value is what an expression gave.
type Value struct {
	Of string `json:"of"`
	// JSON is printable, and ends in an ellipsis if it was cut short. Several
	// values are joined by commas.
	JSON string `json:"json"`
	// Size is a number of bytes in binary units, such as "32 GiB".
	Size string `json:"size,omitempty"`
}

// String gives the value for people, such as "34359738368, 32 GiB".
func (v Value) String() string {
	if v.Size == "" {
		return v.JSON
	}
	return v.JSON + ", " + v.Size
}
