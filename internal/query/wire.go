package query

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"time"
)

// The parent sends a request. The worker replies with a receipt, which is empty
// unless it cannot read the inventory, and then with an answer for each query.
// Heartbeats may come before any of these.
const (
	heartbeat = iota
	message
)

// pipeSize is what a pipe holds, so that a usual message takes one system call.
const pipeSize = 64 << 10

// mode says what to do with the queries of a request.
type mode uint8

const (
	oneValue mode = iota
	allValues
	compileOnly
)

type request struct {
	mode      mode
	inventory []byte
	queries   []string
}

type answer struct {
	Result
	offset int               // of a compiler's problem
	values []json.RawMessage // in the mode allValues
}

// encoder writes messages. Its first error sticks, and Flush reports it.
type encoder struct{ *bufio.Writer }

func (e encoder) number(n int) {
	_, _ = e.Write(binary.AppendUvarint(e.AvailableBuffer(), uint64(n)))
}

func (e encoder) bytes(b []byte) {
	e.number(len(b))
	_, _ = e.Write(b)
}

func (e encoder) text(s string) {
	e.number(len(s))
	_, _ = e.WriteString(s)
}

func (e encoder) request(r request) {
	e.number(int(r.mode))
	e.bytes(r.inventory)
	e.number(len(r.queries))
	for _, text := range r.queries {
		e.text(text[:min(len(text), MaxLength+1)]) // enough to be refused
	}
}

func (e encoder) receipt(refusal string) {
	e.number(message)
	e.text(refusal)
}

func (e encoder) answer(a answer) {
	e.number(message)
	e.number(int(a.Type))
	e.text(a.Text)
	e.number(int(a.Failure))
	e.text(a.Cause)
	e.number(a.offset)
	e.number(len(a.values))
	for _, v := range a.values {
		e.bytes(v)
	}
}

// decoder reads messages. After its first error it gives only zero values.
type decoder struct {
	*bufio.Reader
	err error
}

func (d *decoder) number() int {
	var n uint64
	if d.err == nil {
		n, d.err = binary.ReadUvarint(d.Reader)
	}
	if d.err != nil {
		return 0
	}
	return int(n)
}

func (d *decoder) bytes() []byte {
	b := make([]byte, d.number())
	if d.err == nil {
		_, d.err = io.ReadFull(d.Reader, b)
	}
	if d.err != nil {
		return nil
	}
	return b
}

func (d *decoder) text() string { return string(d.bytes()) }

func (d *decoder) request() request {
	r := request{mode: mode(d.number()), inventory: d.bytes(), queries: make([]string, d.number())}
	for i := range r.queries {
		r.queries[i] = d.text()
	}
	return r
}

func (d *decoder) skipHeartbeats() {
	for d.err == nil {
		if d.number() != heartbeat {
			return
		}
	}
}

func (d *decoder) receipt() (refusal string) {
	d.skipHeartbeats()
	return d.text()
}

var errTurnOver = errors.New("its turn is over")

// answers gives those that arrive whole. Past the end of the turn, it takes
// none but the first.
func (d *decoder) answers(count int, turnEnds time.Time) []answer {
	answers := make([]answer, 0, count)
	for range count {
		if len(answers) > 0 && time.Now().After(turnEnds) {
			d.err = errTurnOver
		}
		d.skipHeartbeats()
		a := answer{
			Result: Result{Type: Type(d.number()), Text: d.text(), Failure: Failure(d.number()), Cause: d.text()},
			offset: d.number(),
		}
		for range d.number() {
			a.values = append(a.values, d.bytes())
		}
		if d.err != nil {
			break
		}
		answers = append(answers, a)
	}
	return answers
}
