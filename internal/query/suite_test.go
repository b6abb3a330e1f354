package query_test

import (
	"context"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/query"
)

func TestQuery(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Query")
}

const host = `{"hostname":"node-1","cpu":{"count":8,"frequencyMegahertz":2100.5,"flags":["vmx","avx2","sse"]},
	"memory":{"physicalBytes":34359738368},"serial":9007199254740993,"huge":123456789012345678901234567890,"round":2.0,
	"disks":[{"name":"sda","sizeBytes":480103981056},{"name":"sdb","sizeBytes":960197124096}]}`

var (
	yes = query.Result{Type: query.Boolean, Text: "true"}
	no  = query.Result{Type: query.Boolean, Text: "false"}
)

func newPool(size int) *query.Pool {
	pool := query.NewPool(size)
	DeferCleanup(pool.Close)
	return pool
}

func run(pool *query.Pool, inventory string, queries ...string) []query.Result {
	GinkgoHelper()
	results, err := pool.Run(context.Background(), []byte(inventory), queries)
	Expect(err).NotTo(HaveOccurred())
	Expect(results).To(HaveLen(len(queries)))
	return results
}
