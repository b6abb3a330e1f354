package eval

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/go-json-experiment/json/jsontext"
)

// sortNumbers puts the results in numeric order if each is a number or the lack of one. The lacks come first, as null does in jq.
func (e *Evaluation) sortNumbers() {
	var lacks, numbers []Result
	for _, r := range e.Results {
		switch {
		case r.Error != "" || len(r.Values) == 0 || r.isOne('n'):
			lacks = append(lacks, r)
		case r.isOne('0'):
			numbers = append(numbers, r)
		default:
			return
		}
	}
	slices.SortStableFunc(numbers, func(a, b Result) int { return cmp.Compare(a.number(), b.number()) })
	e.Results, e.numbers = slices.Concat(lacks, numbers), numbers
}

func (r Result) isOne(kind jsontext.Kind) bool {
	return len(r.Values) == 1 && r.Values[0].Kind() == kind
}

func (r Result) number() float64 {
	// A number that is out of range comes back as an infinity, which sorts where it should.
	n, _ := strconv.ParseFloat(string(r.Values[0]), 64)
	return n
}
