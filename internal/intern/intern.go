// Package intern lets equal lists share their memory, as package unique does for values. It imports nothing of the module.
package intern

import (
	"hash/maphash"
	"slices"
)

// Lists remembers a bounded number of recent lists. The zero Lists is ready for use, by one goroutine at a time.
type Lists[T comparable] struct {
	hash   maphash.Hash
	recent [1024][]T
}

// Share gives an earlier list that is equal, or else this one. Nobody may change either from then on.
func (l *Lists[T]) Share(list []T) []T {
	if len(list) == 0 {
		return nil
	}
	l.hash.Reset()
	for _, item := range list {
		maphash.WriteComparable(&l.hash, item)
	}
	kept := &l.recent[l.hash.Sum64()%uint64(len(l.recent))]
	if !slices.Equal(*kept, list) {
		*kept = slices.Clip(list)
	}
	return *kept
}
