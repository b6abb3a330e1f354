package groups

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/cli/check"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/forecast"
	"github.com/agent-classifier/agent-classifier/internal/hardware"
	"github.com/agent-classifier/agent-classifier/internal/sandbox"
)

// labelled checks a census's rule strictly, and gives the value of each host that it labels.
func labelled(ctx context.Context, c *Census, hosts []*fleet.Host) map[string]string {
	GinkgoHelper()
	rule := printed(c, "rules")
	pool, live := sandbox.NewPool(2), fleet.New(fleet.View{Selector: labels.Everything()})
	defer pool.Close()
	live.Hosts = hosts
	manifests := fleet.FromManifests(save("rule.yaml", []byte(rule)), "lab")
	f, err := forecast.Plan(live, manifests, false)
	Expect(err).NotTo(HaveOccurred())
	Expect(f.Run(ctx, pool, func() {})).To(Succeed())
	Expect(check.Run(ctx, pool, manifests, f, func() {})).To(HaveField("Findings", BeEmpty()), rule)
	values := map[string]string{}
	for _, outcome := range f.Outcomes {
		if value, ok := outcome.Decided()[v1beta1.LabelPrefix+"machine-type"]; ok {
			values[outcome.Name] = value
		}
	}
	return values
}

func namesByHost(groups []Group) map[string]string {
	names := map[string]string{}
	for _, g := range groups {
		for _, host := range g.Hosts {
			names[host] = g.Name
		}
	}
	return names
}

// expectExactRule wants each host of a group to get its name, no other host a label, and no two groups one name.
func expectExactRule(ctx context.Context, hosts []*fleet.Host) {
	GinkgoHelper()
	c := censusOf(ctx, hosts)
	Expect(partition(c.Groups, func(g Group) string { return g.Name })).To(HaveEach(HaveLen(1)))
	Expect(labelled(ctx, c, hosts)).To(Equal(namesByHost(c.Groups)))
}

var _ = Describe("The rule for a census", func() {
	It("labels the groups, and no odd host", func(ctx SpecContext) { expectExactRule(ctx, planted()) })

	It("passes the check with no Agents", func(ctx SpecContext) {
		Expect(labelled(ctx, censusOf(ctx, planted()), nil)).To(BeEmpty())
	})

	It("promises nothing to a host that comes later with less, or is unlike any", func(ctx SpecContext) {
		later := slices.Concat(
			batch("sound", 1, disks("nvme", 4, 2000)), batch("dimm", 1, memory(496)), batch("disk", 1, disks("ssd", 0, 480)),
			batch("small", 1, disks("nvme", 4, 960)), batch("cpu", 1, threads(32)), batch("model", 1, model("R660")),
			batch("truncated", 1, truncated), batch("card", 1, model("R750xa")),
			batch("blank", 1, func(h *hardware.Host) { *h = hardware.Host{} }))
		Expect(labelled(ctx, censusOf(ctx, planted()), later)).To(Equal(map[string]string{"sound-0": "r650-256gib"}))
	})

	It("tells apart any kinds", func(ctx SpecContext) {
		changes := []change{
			memory(255.8), memory(240), threads(32), virtual, cards(1, "L4"), truncated,
			disks("ssd", 1, 500), disks("ssd", 1, 520), disks("hdd", 2, 4001), disks("nvme", 0, 0),
			links(10, 10), links(0, 0), links(25, 25, 0, 0),
			func(h *hardware.Host) { h.Disks = []hardware.Disk{} },
			func(h *hardware.Host) { h.NICs = nil },
			func(h *hardware.Host) { h.Accelerators = []hardware.Accelerator{{PCIID: new("10de:ffff")}, {}} },
			func(h *hardware.Host) { h.Memory.GiB = nil },
			func(h *hardware.Host) { h.System.Model = nil },
			func(h *hardware.Host) { h.System.Vendor = nil },
			func(h *hardware.Host) { h.CPU.Count = nil },
			func(h *hardware.Host) { h.CPU.Arch = new("aarch64") },
			func(h *hardware.Host) { h.CPU.Model = new("Xeon Gold 6330") },
		}
		shapeless := func(h *hardware.Host) { h.Disks = append(h.Disks, hardware.Disk{}) }
		for seed := range uint64(20) {
			dice := rand.New(rand.NewPCG(seed, 0))
			pick := func() change { return changes[dice.IntN(len(changes))] }
			hosts := batch("shapeless", 4, shapeless)
			for i := range 25 {
				hosts = append(hosts, batch(fmt.Sprint("b", i), 1+dice.IntN(5), []change{pick(), pick()}[dice.IntN(2):]...)...)
			}
			expectExactRule(ctx, hosts)
		}
	})

	It("keeps firmware's strings as text", func(ctx SpecContext) {
		var hosts []*fleet.Host
		for i, text := range []string{
			`a" or true or "`, `\(1 + 1)`, "a\nb: c # d", "\x1b[31m\u009b\u2028\ufeff\U000e0001", "服务器", "---", "%s", "QUERYERROR",
			strings.Repeat("long", 50) + "1", strings.Repeat("long", 50) + "2",
		} {
			hosts = slices.Concat(hosts, batch(fmt.Sprint("m", i), 2, model(text)), batch(fmt.Sprint("c", i), 2, cards(1, text)))
		}
		expectExactRule(ctx, hosts)
		Expect(printed(censusOf(ctx, hosts), "rules")).NotTo(MatchRegexp("[\x1b\u009b\u2028]"))
	})

	It("leaves out the groups that do not fit in a query, and says so", func(ctx SpecContext) {
		hosts := slices.Concat(batch("monster", 50, model(strings.Repeat("x", 20_000))), varied(300))
		c := censusOf(ctx, hosts)
		_, left := c.valueQuery()
		kept := slices.DeleteFunc(slices.Clone(c.Groups), func(g Group) bool {
			return slices.ContainsFunc(left, func(out Group) bool { return out.Name == g.Name })
		})
		Expect(len(kept)).To(BeNumerically(">", 40))
		Expect(labelled(ctx, c, hosts)).To(Equal(namesByHost(kept)))
		Expect(printed(c, "rules")).To(ContainSubstring("%d of %d kinds, with %d Agents", len(left), len(c.Groups), countAgents(left)))
	})

	It("is an error with no group", func(ctx SpecContext) {
		Expect(censusOf(ctx).Export(io.Discard, "rules")).To(MatchError(ContainSubstring("no kind of machine")))
	})
})
