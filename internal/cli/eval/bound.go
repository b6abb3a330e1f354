package eval

import (
	"fmt"

	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
	"github.com/agent-classifier/agent-classifier/internal/query"
)

// Limits on results as they are printed, in KiB. They bound memory too, since each result is kept until the last is in.
const (
	maxPerHost = 8 << 10
	// maxPerFleet is shared equally, so that what a host may give does not depend on which came first.
	maxPerFleet = 128 << 10
	// minPerHost leaves room for the whole of a usual inventory, on a fleet of any size.
	minPerHost = 64
)

// bounded gives the output of one of so many hosts, or a failure in its place if it is too long.
func bounded(output query.Output, hosts int) query.Output {
	limit := min(max(maxPerFleet/hosts, minPerHost), maxPerHost)
	size := 0
	for _, value := range output.Values {
		size += screen.Size(value)
	}
	if size <= limit<<10 {
		return output
	}
	cause := fmt.Sprintf("the result is too long to print: with its indentation it can pass %d MiB; ask for a part of it", maxPerHost>>10)
	if limit < maxPerHost {
		cause = fmt.Sprintf("the result is too long to keep: with its indentation it can pass %d KiB, the limit for each of %d hosts; "+
			"ask for a part of it, or name one host", limit, hosts)
	}
	return query.Output{Failure: query.Failed, Cause: cause}
}
