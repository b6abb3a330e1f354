package mirror

import (
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// store is a cache.ReflectorStore that keeps only names, to tell what a new list lacks.
type store[T client.Object] struct {
	handler Handler[T]
	known   sets.Set[types.NamespacedName]
}

func (s *store[T]) Add(item any) error {
	if object, ok := item.(T); ok {
		s.known.Insert(client.ObjectKeyFromObject(object))
		s.handler.Set(object)
	}
	return nil
}

func (s *store[T]) Update(item any) error { return s.Add(item) }

func (s *store[T]) Delete(item any) error {
	if object, ok := item.(T); ok {
		id := client.ObjectKeyFromObject(object)
		s.known.Delete(id)
		s.handler.Remove(id)
	}
	return nil
}

func (s *store[T]) Replace(items []any, _ string) error {
	before := s.known
	s.known = make(sets.Set[types.NamespacedName], len(items))
	for _, item := range items {
		if err := s.Add(item); err != nil {
			return err
		}
	}
	for id := range before.Difference(s.known) {
		s.handler.Remove(id)
	}
	return nil
}

func (*store[T]) Resync() error { return nil }
