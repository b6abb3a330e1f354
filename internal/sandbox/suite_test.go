package sandbox_test

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/query"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

func TestSandbox(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Sandbox")
}

const host = `{"hostname":"node-1","cpu":{"count":8,"frequencyMegahertz":2100.5,"flags":["vmx","avx2","sse"]},
	"memory":{"physicalBytes":34359738368},"serial":9007199254740993,"huge":123456789012345678901234567890,"round":2.0,
	"disks":[{"name":"sda","sizeBytes":480103981056},{"name":"sdb","sizeBytes":960197124096}]}`

var (
	yes = query.Result{Type: query.Boolean, Text: "true"}
	no  = query.Result{Type: query.Boolean, Text: "false"}
)

func newPool(size int) *sandbox.Pool {
	pool := sandbox.NewPool(size)
	DeferCleanup(pool.Close)
	return pool
}

// runAll takes as many turns as the queries need.
func runAll(ctx context.Context, pool *sandbox.Pool, inventory string, queries []string) (all []query.Result, _ error) {
	for len(all) < len(queries) {
		results, err := pool.Run(ctx, query.Input{Inventory: []byte(inventory)}, queries[len(all):])
		if err != nil {
			return nil, err
		}
		all = append(all, results...)
	}
	return all, nil
}

func run(pool *sandbox.Pool, inventory string, queries ...string) []query.Result {
	GinkgoHelper()
	results, err := runAll(context.Background(), pool, inventory, queries)
	Expect(err).NotTo(HaveOccurred())
	Expect(results).To(HaveLen(len(queries)))
	return results
}
