package query

import (
	"cmp"
	"slices"
	"unsafe"
)

// maxShown bounds each list of what is wrong with a query.
const maxShown = 5

// Offset finds one occurrence of a token in the text that it was parsed from. gojq's syntax tree has no positions, but
// its tokens are slices of the text, except for strings with escapes.
func Offset(text, token string) (_ int, found bool) {
	at := uintptr(unsafe.Pointer(unsafe.StringData(token))) - uintptr(unsafe.Pointer(unsafe.StringData(text)))
	return int(at), token != "" && at < uintptr(len(text))
}

// FirstFew keeps a few of the remarks on a query, in the order of the text and with no message twice.
func FirstFew[T any](remarks []T, read func(T) Problem) (kept []T) {
	slices.SortStableFunc(remarks, func(a, b T) int { return cmp.Compare(read(a).Offset, read(b).Offset) })
	for _, remark := range remarks {
		if len(kept) < maxShown && !slices.ContainsFunc(kept, func(k T) bool { return read(k).Message == read(remark).Message }) {
			kept = append(kept, remark)
		}
	}
	return kept
}
