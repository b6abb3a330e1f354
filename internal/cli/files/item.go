package files

import (
	"bytes"
	"cmp"
	"runtime"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"golang.org/x/sync/errgroup"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// KeepAgent takes what it needs of an Agent, on any goroutine. What it returns is called in the Agent's turn among the objects.
type KeepAgent func(agent *v1beta1.Agent) (visit func())

// item is a value that should be an object: as valid JSON with no key twice or, for a sound Agent, as what was kept of it.
type item struct {
	json  jsontext.Value
	visit func()
}

var (
	checked = json.JoinOptions(jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	// asStored writes 32.0 as 32, as an API server does.
	asStored = json.JoinOptions(checked, jsontext.CanonicalizeRawFloats(true))
)

// itemOf spares an Agent the maps that any other object is decoded into. A faulty one goes their way, which finds the cause.
func itemOf(text []byte, keep KeepAgent) item {
	var agent v1beta1.Agent
	if keep == nil || json.Unmarshal(text, &agent, checked) != nil ||
		agent.GroupVersionKind() != v1beta1.GroupVersion.WithKind(v1beta1.AgentKind) {
		return item{json: bytes.Clone(text)}
	}
	if inventory := jsontext.Value(agent.Status.Inventory.Raw); inventory.Format(asStored) == nil {
		// The indentation took most of the room.
		agent.Status.Inventory.Raw = bytes.Clone(inventory)
	}
	return item{visit: keep(&agent)}
}

// batch decodes the items of a list on all cores.
type batch struct {
	group errgroup.Group
	tasks chan func() error
	items []*item
}

// newBatch starts goroutines that last until wait, since one for each item would grow its stack anew.
func newBatch() *batch {
	cores := runtime.GOMAXPROCS(0)
	// With some items waiting, no core is idle while the next is cut from the text.
	b := &batch{tasks: make(chan func() error, 8*cores), items: []*item{}}
	for range cores {
		b.group.Go(func() (err error) {
			for task := range b.tasks {
				err = cmp.Or(err, task())
			}
			return err
		})
	}
	return b
}

var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// add lends decode a copy of the text.
func (b *batch) add(text []byte, decode func([]byte) (item, error)) {
	into, buffer := new(item), buffers.Get().(*bytes.Buffer)
	b.items = append(b.items, into)
	buffer.Reset()
	buffer.Write(text)
	b.tasks <- func() (err error) {
		defer buffers.Put(buffer)
		*into, err = decode(buffer.Bytes())
		return err
	}
}

// wait ends the batch. It gives the items in their order, and never nil.
func (b *batch) wait() ([]*item, error) {
	close(b.tasks)
	return b.items, b.group.Wait()
}
