package lint_test

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/hardware"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/query/lint"
)

var _ = Describe("a query for BareMetalHosts", func() {
	hosts := inventory.Census{}
	for _, details := range [][]byte{inventory.Metal3Sample(), []byte(`{"cpu": {"count": 2}}`)} {
		host, err := hardware.FromMetal3(details)
		Expect(err).NotTo(HaveOccurred())
		hosts.Add(inventory.ShapeOf(details, host.JSON()), 1)
	}
	metal3 := lint.Knowledge{Schema: inventory.Metal3Schema(), Anywhere: hosts, InScope: hosts, NeverKnown: hardware.NotInMetal3}

	DescribeTable("is sound", func(text string) { Expect(lint.Query(text, metal3)).To(BeEmpty()) },
		EntryDescription("%s"),
		Entry(nil, `.ramMebibytes >= 65536 and .cpu.arch == "x86_64"`),
		Entry(nil, `any(.storage[]?; .type == "NVME" and .sizeBytes > 1e12)`),
		Entry(nil, `any(.nics[]?; .lldp.switchSystemName == "leaf-1" and any(.vlans[]?; .id == 100))`),
		Entry(nil, `$host.memory.gib >= 64 and any($host.nics[]?; .gbps >= 25)`),
	)

	DescribeTable("is told of a fact that Metal3 lacks, and of nothing else", func(text, fact, at string) {
		Expect(lint.Query(text, metal3)).To(HaveExactElements(And(
			HaveField("Reason", lint.UnknownFact), HaveField("Refuse", false), HaveField("Offset", strings.Index(text, at)),
			HaveField("Message", HavePrefix("Metal3 never reports "+fact+", so it is always null: ")))))
		Expect(lint.Query(text, known)).NotTo(ContainElement(HaveField("Reason", lint.UnknownFact)))
	},
		EntryDescription("%[1]s"),
		Entry(nil, `any($host.accelerators[]?; .vendor == "nvidia")`, "$host.accelerators", ".accelerators"),
		Entry(nil, `$host.accelerators != null and ($host.accelerators | length) > 0`, "$host.accelerators", ".accelerators"),
		Entry(nil, `$host.tpm < "2.0"`, "$host.tpm", ".tpm"),
		Entry(nil, `$host.boot | .uefi == true`, "$host.boot.uefi", ".uefi"),
		Entry(nil, `$host as {boot: {$secureBoot}} | $secureBoot == true`, "$host.boot.secureBoot", "secureBoot"),
	)

	DescribeTable("gets advice for its own kind", func(text, reason, says string) {
		Expect(lint.Query(text, metal3)).To(HaveExactElements(And(HaveField("Reason", reason), HaveField("Message", And(
			ContainSubstring(says), Not(MatchRegexp("Agent|inventory")))))))
	},
		EntryDescription("%[1]s"),
		Entry(nil, `.status.hardware.cpu.count > 4`, lint.UnknownField, "the nearest is .cpu.count"),
		Entry(nil, `.spec.hardware.ramMebibytes > 4`, lint.UnknownField, "the nearest is .ramMebibytes"),
		Entry(nil, `.cpu.architecture == "x86_64"`, lint.UnknownField, "the nearest is .cpu.arch"),
		Entry(nil, `any(.disks[]?; .driveType == "SSD")`, lint.UnknownField, "read $host.disks, or .storage"),
		Entry(nil, `(.gpus // []) != []`, lint.UnknownField, "Metal3 never reports GPUs"),
		Entry(nil, `.tpm == "2.0"`, lint.UnknownField, "no field .tpm (if you do mean it"),
		Entry(nil, `$host.ramMebibytes > 4`, lint.UnknownField, "the nearest is $host.memory; the hardware details have .ramMebibytes"),
		Entry(nil, `any(.storage[]; .type == "nvme")`, lint.UnknownValue, `write "NVME"`),
		Entry(nil, `.cpu.arch == "arm64"`, lint.UnknownValue, `write "aarch64"`),
		Entry(nil, `any(.storage[]; .rotational == false)`, lint.OmittedValue, "read $host.disks[].kind"),
		Entry(nil, `.ramMebibytes < 4096`, lint.MissingField, "missing on some BareMetalHosts"),
		Entry(nil, `.cpu.count`, lint.NotBoolean, "matches no BareMetalHost"),
	)
})
