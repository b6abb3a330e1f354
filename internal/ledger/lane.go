package ledger

import (
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/sets"
)

// laneWidth is how many Agents of one namespace are evaluated at once: two, so that a huge one holds up no other.
const laneWidth = 2

// lane keeps a namespace with slow queries from occupying every reconciler. Its other Agents wait here instead.
type lane struct {
	busy         int
	urgent, bulk sets.Set[*agent]
}

// EnterLane reports whether an Agent may be evaluated now, after which LeaveLane is due. If not, it is woken in its turn.
func (l *Ledger) EnterLane(id types.NamespacedName) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	ln := l.lanes[id.Namespace]
	if ln == nil {
		ln = &lane{urgent: sets.New[*agent](), bulk: sets.New[*agent]()}
		l.lanes[id.Namespace] = ln
	}
	switch a := l.agent(id); {
	case ln.busy < laneWidth:
		ln.busy++
		return true
	case a == nil:
	case a.urgent:
		ln.urgent.Insert(a)
	default:
		ln.bulk.Insert(a)
	}
	return false
}

// LeaveLane wakes the next Agent that waits in the namespace.
func (l *Ledger) LeaveLane(namespace string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	ln := l.lanes[namespace]
	ln.busy--
	if a, ok := ln.urgent.PopAny(); ok {
		l.wake(a)
	} else if a, ok := ln.bulk.PopAny(); ok {
		l.wake(a)
	} else if ln.busy == 0 {
		delete(l.lanes, namespace)
	}
}
