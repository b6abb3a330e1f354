package sandbox

import (
	"context"
	"errors"
	"time"
)

// Limits on what goes into a worker and what comes out.
const (
	maxInventory = 8 << 20  // bytes; several times what an API server stores
	maxText      = 64 << 10 // bytes in the Text of a Result
	maxCause     = 200      // characters
	maxValues    = 100_000  // in an Output
	maxOutput    = maxInventory
)

// Limits on a worker's memory, in bytes.
const (
	tidyMemory = 32 << 20  // past this, a worker drops all that it keeps between requests
	softMemory = 96 << 20  // the garbage collector aims to stay below this
	maxMemory  = 128 << 20 // the watchdog ends a worker that holds more
	maxStack   = 32 << 20
)

// errOverBudget does not say which limit was reached: for many queries that is
// a race, and a cause has to be the same from run to run.
var errOverBudget = errors.New("the query exceeds its budget of steps, time or memory")

// budget is what one query may spend on one inventory.
type budget struct {
	steps int
	cpu   time.Duration
}

// budgetFor grows with the inventory's size in bytes, so that a runaway costs
// little on an ordinary host and a walk of a huge one still fits.
func budgetFor(size int) budget {
	return budget{
		steps: 500_000 + 25*size,
		cpu:   raceFactor * (150*time.Millisecond + time.Duration(size)*2*time.Microsecond),
	}
}

// turn is how long a request keeps a worker, after which it starts no further query.
func (b budget) turn() time.Duration { return b.cpu / 6 }

// stepCounter is a context that is done after a number of steps. gojq calls
// Done before each one, so the count does not depend on the machine's load.
type stepCounter struct {
	context.Context
	left int
}

func (c *stepCounter) Done() <-chan struct{} {
	if c.left--; c.left >= 0 {
		return nil
	}
	done := make(chan struct{})
	close(done)
	return done
}

func (c *stepCounter) Err() error {
	if c.left >= 0 {
		return nil
	}
	return errOverBudget
}
