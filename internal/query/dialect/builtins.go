package dialect

import (
	"strings"

	"github.com/itchyny/gojq"
)

// added has the builtins that assisted-service lacks, and removed those that we lack, with their portable spellings.
var (
	added = map[string]string{
		"abs/0":       `fabs`,
		"add/1":       `[f] | add`,
		"ltrim/0":     `sub("^\\s+"; "")`,
		"rtrim/0":     `sub("\\s+$"; "")`,
		"trim/0":      `gsub("^\\s+|\\s+$"; "")`,
		"trimstr/1":   `strings | ltrimstr(s) | rtrimstr(s)`,
		"pick/1":      `an object, such as {cpu: {count: .cpu.count}}`,
		"skip/2":      `[f][n:][]`,
		"toboolean/0": `tostring == "true"`,
	}
	removed = map[string]string{"leaf_paths/0": "paths(scalars)", "pow10/0": "exp10"}
)

// changed has the builtins whose results differ, and the calls in which that shows.
var changed = []struct {
	signatures string
	when       func(call) bool
	does       string
}{
	{"builtins/0", always, "has other builtins; do not list them"},
	{"rint/0 nearbyint/0", always, "rounds a half away from zero, and we to even; write round"},
	{"last/1", func(k call) bool { return k.filters && !k.defaulted },
		"gives null for last(f) where f gives nothing, and we no value; write [f] | last"},
	{"ltrimstr/1 rtrimstr/1", call.trimsNull,
		`passes a missing field through ltrimstr and rtrimstr, and we fail; write .field // "" before them`},
	{"split/1", call.splitsEmpty, `splits "" into [""], and we into []; write (split(s)[0] // "")`},
	{"limit/2", func(k call) bool { return k.first().Unary != nil && k.first().Unary.Op == gojq.OpSub },
		"takes a negative limit for none, and we fail; leave limit out"},
	{"error/1", func(k call) bool { return k.first().Type == gojq.TermTypeNull },
		"reads error(null) as empty; write empty, or give a message"},
	{"test/1 match/1 capture/1", func(k call) bool { return k.first().Array != nil },
		"fails on [regex, flags] as one argument; write (regex; flags)"},
	{"walk/1 gsub/2 gsub/3", func(k call) bool { return k.forks[min(1, len(k.args)-1)] },
		"combines this argument's values in another way; give one value, as with first(f)"},
	{"scan/1 scan/2 splits/1 splits/2 split/2", call.matchesEmpty, emptyMatch},
	{"gsub/2 gsub/3", func(k call) bool { return !k.erases() && k.matchesEmpty() }, emptyMatch},
	{"sub/3", func(k call) bool { return k.global() && !k.erases() && k.matchesEmpty() }, emptyMatch},
	{"match/2 capture/2", func(k call) bool { return k.global() && k.matchesEmpty() }, emptyMatch},
	{"mktime/0 strftime/1 strflocaltime/1 todate/0 todateiso8601/0", call.shortTime,
		"fails on a time of fewer than eight numbers; pad it with zeros"},
}

const emptyMatch = "finds fewer empty matches than we do; make the regex match at least one character, as with + for *"

var formats = map[string]string{
	"uri":  `writes a space as + in @uri, and we as %20; compare the text itself, or write gsub(" "; "%20")`,
	"urid": `has no @urid; compare the text itself, or write gsub("%20"; " ")`,
}

func removedBuiltins() (options []gojq.CompilerOption) {
	for id := range removed {
		options = append(options, gojq.WithFunction(strings.TrimSuffix(id, "/0"), 0, 0, func(v any, _ []any) any { return v }))
	}
	return options
}
