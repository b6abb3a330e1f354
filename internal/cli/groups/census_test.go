package groups

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
	"github.com/agent-classifier/agent-classifier/internal/synthetic"
)

func sizes(c *Census) []int { return each(c.Groups, func(g Group) int { return len(g.Hosts) }) }

func printed(c *Census, format screen.Format) string {
	var out bytes.Buffer
	Expect(screen.Write(&out, format, c)).To(Succeed())
	return out.String()
}

var _ = Describe("A census", func() {
	It("finds the purchases and the faults of a fleet", func(ctx SpecContext) {
		c := censusOf(ctx, planted())
		Expect(sizes(c)).To(Equal([]int{120, 80, 12, 4, 2, 1}))
		Expect(each(c.Groups, func(g Group) string { return g.Name })).To(HaveExactElements(
			"r650-256gib", "r650-512gib", "r750xa", "r740xd", "kvm", "r940"))
		Expect(c.Groups[0].Description).To(Equal(
			"Dell Inc. R650: 64 threads (Xeon Gold 6338), 256 GiB, 4 × 1.92 TB nvme, 1 × 480 GB ssd, 2 ports at up to 25 Gb/s"))
		Expect(each(c.Outliers, func(o Outlier) string { return fmt.Sprint(o.Name, " ", o.Group, " ", o.Differences) })).To(HaveExactElements(
			"disk-0 r650-256gib [3 × 1.92 TB nvme, not 4]",
			"slow-0 r650-256gib [ens1f0 links at 1 Gb/s, not 25]",
			"dimm-0 r650-256gib [memory 240 GiB, not 256]",
			"dimm-1 r650-256gib [memory 240 GiB, not 256]",
			"dimm-2 r650-256gib [memory 240 GiB, not 256]",
			"big-dimm-0 r650-512gib [memory 480 GiB, not 512]",
			"card-0 r750xa [3 × L40S, not 4]"))
	})

	DescribeTable("takes for noise", func(ctx SpecContext, changes ...change) {
		for _, n := range []int{1, 20} {
			Expect(sizes(censusOf(ctx, batch("a", 20, links(25, 25, 0)), batch("b", n, append([]change{links(25, 25, 0)}, changes...)...)))).
				To(Equal([]int{20 + n}))
		}
	},
		Entry("a little memory", memory(255.75)),
		Entry("another maker's drives", disks("nvme", 4, 2000), disks("ssd", 1, 512)),
		Entry("an unplugged port", links(0, 25, 0)),
		Entry("no link at all", links(0, 0, 0)),
		Entry("a slow port that the others have not plugged in", links(25, 25, 1)),
	)

	DescribeTable("calls odd", func(ctx SpecContext, n, peers int, want string, changes ...change) {
		c := censusOf(ctx, batch("a", peers), batch("b", n, changes...))
		Expect(sizes(c)).To(Equal([]int{peers}))
		Expect(c.Outliers).To(HaveLen(n))
		Expect(c.Outliers).To(HaveEach(HaveField("Differences", strings.Split(want, "; "))))
	},
		Entry("a fault beside two sound hosts", 1, 2, "memory 240 GiB, not 256", memory(240)),
		Entry("a common fault", 10, 100, "3 × 1.92 TB nvme, not 4", disks("nvme", 3, 1920)),
		Entry("two faults", 1, 10, "memory 224 GiB, not 256; 0 × 480 GB ssd, not 1", memory(224), disks("ssd", 0, 480)),
		Entry("more memory", 1, 10, "memory 512 GiB, not 256", memory(512)),
		Entry("an extra disk", 2, 50, "1 × 4 TB hdd, not 0", disks("hdd", 1, 4001)),
		Entry("a smaller disk", 1, 10, "0 × 480 GB ssd, not 1; 1 × 240 GB ssd, not 0", disks("ssd", 1, 240)),
		Entry("half the threads", 3, 100, "32 threads, not 64", threads(32)),
		Entry("one slow port of two", 2, 10, "ens1f1 links at 10 Gb/s, not 25", links(25, 10)),
		Entry("a faster link", 1, 10, "best link 100 Gb/s, not 25", links(100, 25)),
		Entry("a missing port", 1, 10, "1 port, not 2", links(25)),
		Entry("a host that may lack disks", 1, 10, "disks not known", truncated),
	)

	DescribeTable("makes a kind of", func(ctx SpecContext, n, peers int, want string, changes ...change) {
		c := censusOf(ctx, batch("a", peers), batch("b", n, changes...))
		Expect(sizes(c)).To(Equal([]int{peers, n}))
		Expect(c.Groups[1].Name).To(Equal(want))
	},
		Entry("a second size of memory", 40, 120, "r650-240gib", memory(240)),
		Entry("a small purchase with less memory", 4, 120, "r650-128gib", memory(128)),
		Entry("a small purchase with fewer disks", 12, 120, "r650-2x1.92tb-nvme", disks("nvme", 2, 1920)),
		Entry("a slower network", 40, 80, "r650-10gbps", links(10, 10)),
		Entry("a pair with accelerators", 2, 120, "r650-2xl4", cards(2, "L4")),
		Entry("a pair that differs in two ways", 2, 120, "r650-240gib", memory(240), links(10, 10)),
		Entry("one host of another model", 1, 120, "r660", model("R660")),
		Entry("one host that shares only the model", 1, 120, "r650-1024gib", memory(1024), threads(128)),
	)

	It("calls only faults odd where a model has no standard build", func(ctx SpecContext) {
		hosts := slices.Concat(batch("a", 3), batch("dimm", 1, memory(240)))
		for i := range 10 {
			hosts = append(hosts, batch(fmt.Sprint("b", i), 1, threads(2+i))...)
		}
		Expect(censusOf(ctx, hosts).Outliers).To(ConsistOf(HaveField("Name", "dimm-0")))
	})

	It("lists apart the hosts that it cannot judge", func(ctx SpecContext) {
		waiting := synthetic.TinyAgent("lab", "waiting", `{"cpu": {"count": 1}}`)
		waiting.SetAnnotations(map[string]string{synthetic.InventoryAnnotation: ""})
		c := censusOf(ctx, batch("a", 2), read(waiting, synthetic.TinyAgent("lab", "new", "")))
		Expect(sizes(c)).To(Equal([]int{2}))
		Expect(c.NoInventory).To(ConsistOf(HaveField("Name", "new")))
		Expect(c.Waiting).To(ConsistOf(HaveField("Name", "waiting")))
	})

	It("has each host once, whatever their order, and fits a terminal", func(ctx SpecContext) {
		hosts := slices.Concat(planted(), varied(300))
		c := censusOf(ctx, hosts)
		names := each(c.Outliers, func(o Outlier) string { return o.Name })
		for _, g := range c.Groups {
			names = append(names, g.Hosts...)
		}
		Expect(slices.Sorted(slices.Values(names))).To(Equal(slices.Sorted(slices.Values(each(hosts, func(h *fleet.Host) string { return h.Name })))))
		Expect(strings.Count(printed(c, screen.Table), "\n")).To(BeNumerically("<", 60))
		Expect(printed(c, screen.Table)).To(MatchRegexp(`Dell Inc. R650 +206 +2 +64 +256–512`))

		rand.New(rand.NewPCG(1, 1)).Shuffle(len(hosts), func(i, j int) { hosts[i], hosts[j] = hosts[j], hosts[i] })
		for _, format := range []screen.Format{screen.JSON, screen.Wide, "rules"} {
			Expect(printed(censusOf(ctx, hosts), format)).To(Equal(printed(c, format)))
		}
	})
})
