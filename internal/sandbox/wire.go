package sandbox

import (
	"encoding/json"

	"github.com/agent-classifier/agent-classifier/internal/query"
)

// mode says what to do with the queries of a request.
type mode uint8

const (
	oneValue mode = iota
	allValues
	compileOnly
)

// request goes to a worker, in gob's encoding. Replies come back until one is Last.
type request struct {
	Mode    mode
	Input   query.Input
	Queries []string
}

// reply has the answers since the one before. With none, it is a sign of life.
type reply struct {
	// Begun says that the inventory has been read, and Refusal why it cannot be.
	Begun   bool
	Refusal string
	Answers []answer
	Last    bool
}

type answer struct {
	query.Result

	Offset int               // of a compiler's problem
	Values []json.RawMessage // in the mode allValues
}
