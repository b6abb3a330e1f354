package hardware

import (
	"slices"
	"strings"
)

// known is null for the zero value.
func known[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return new(value)
}

// lookUp is null for a key that the table lacks, which keeps a closed set closed.
func lookUp[K comparable, V any](table map[K]V, key K) *V {
	if value, ok := table[key]; ok {
		return new(value)
	}
	return nil
}

func isTrue(flag *bool) bool { return flag != nil && *flag }

// each never gives nil, since an empty list is a fact.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func hasPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

func contains(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// words undoes padding, and udev's underscores for spaces.
func words(text string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(text, "_", " ")), " ")
}
