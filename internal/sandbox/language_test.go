package sandbox_test

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/query"
)

var _ = Describe("The extensions", func() {
	DescribeTable("give", func(ctx SpecContext, text, want string) {
		results, err := newPool(1).Run(ctx, query.Input{Inventory: []byte(`{"a": 1}`), Host: []byte(`{"b": 2}`)}, []string{text})
		Expect(err).NotTo(HaveOccurred())
		Expect(results[0].Text + results[0].Cause).To(ContainSubstring(want))
	},
		Entry(nil, `.a + $host.b`, "3"),
		Entry(nil, `"10.1.2.3" | incidr("10.1.0.0/16")`, "true"),
		Entry(nil, `"10.1.2.3/24" | incidr("10.1.0.0/16")`, "true"),
		Entry(nil, `"10.10.2.3" | incidr("10.1.0.0/16")`, "false"),
		Entry(nil, `"2001:db8::1/64" | incidr("2001:DB8::/32")`, "true"),
		Entry(nil, `"2001:db8::1" | incidr("0.0.0.0/0")`, "false"),
		Entry(nil, `"10.1.2.3" | incidr("10.1.0.0")`, `needs a subnet such as "10.1.0.0/16", but got "10.1.0.0"`),
		Entry(nil, `["10.1.2.3"] | incidr("10.1.0.0/16")`, "needs one IP address"),
	)

	It("are of the host that a request names, whatever came before it", func(ctx SpecContext) {
		pool := newPool(1)
		for _, host := range []string{"1", "1", "2", "", "1"} {
			output, err := pool.Values(ctx, query.Input{Host: []byte(host)}, `$host // empty`)
			Expect(err).NotTo(HaveOccurred())
			Expect(string(append(output.Values, nil)[0])).To(Equal(host))
		}
	})

	DescribeTable("are unknown to a plain query, which is told why", func(ctx SpecContext, before, after string) {
		pool := newPool(1)
		Expect(pool.Compile(ctx, query.Extended, before+after)).To(BeNil())
		Expect(pool.Compile(ctx, query.Plain, before+after)).To(And(
			HaveField("Message", ContainSubstring("make this rule a ClusterAgentClassification")), HaveField("Offset", len(before))))
	},
		Entry(nil, `(1 as $host | $host) < `, `$host.cpu.count`),
		Entry(nil, `.bmcAddress | `, `incidr("10.0.0.0/8")`),
	)

	DescribeTable("are read only where the query does not bind the name", func(text string, reads bool) {
		Expect(query.ReadsHost(text)).To(Equal(reads))
	},
		Entry(nil, `$host.tpm == "2.0"`, true),
		Entry(nil, `any($host.addresses[]; incidr("10.0.0.0/8"))`, true),
		Entry(nil, `"a" | incidr("10.0.0.0/8") or {$host} == 1`, true),
		Entry(nil, `"\($host.hostname)"`, true),
		Entry(nil, `.hostname as $host | $host == "a"`, false),
		Entry(nil, `.hostname == "$host" # $host`, false),
		Entry(nil, `$hostname`, false),
	)
})
