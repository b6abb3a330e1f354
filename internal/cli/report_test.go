package cli

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/cli/groups"
	"github.com/agent-classifier/agent-classifier/internal/synthetic"
)

// trickyTexts mean something to a browser, a spreadsheet or a forge.
var trickyTexts = []string{
	"<b>x", "</script><b>x", "<!--<script>", `"><img src=x>`, "=1+1", "+1", "@x", "-1+1", "\t=1+1", "a\n=1+1", "a;=1+1", "[a](b)", "`|`",
}

// asShown is a text as every format for people has it.
var asShown = strings.NewReplacer("\t", " ", "\n", " ").Replace

// trickyHub has each tricky text as a host's name, model and label, and in a rule's name and error.
func trickyHub() string {
	var dump strings.Builder
	for i, text := range trickyTexts {
		quoted, err := json.Marshal(text)
		Expect(err).NotTo(HaveOccurred())
		fmt.Fprintf(&dump, shorthand.Replace(`---
{apiVersion: agent-install.openshift.io/v1beta1, kind: Agent, status: {inventory: {hostname: %[2]s, systemVendor: {productName: %[2]s}}},
 metadata: {name: a%02[1]d, namespace: n%[1]d, labels: {agentclassification.agent-install.openshift.io/team: %[2]s}}}
---
{RULE, metadata: {name: %[2]s, namespace: n%[1]d}, spec: {labelKey: k, labelValue: v, query: error(.hostname)}}
`), i, quoted)
	}
	return dump.String()
}

// syntheticHub is a dump of so many hosts, with some rules, and a NodePool that wants more than it can have.
func syntheticHub(hosts int) string {
	var dump strings.Builder
	write := func(object json.Marshaler) {
		data, err := object.MarshalJSON()
		Expect(err).NotTo(HaveOccurred())
		dump.Write(data)
	}
	for _, host := range synthetic.Fleet(1, hosts) {
		write(host.Agent("lab"))
	}
	for _, rule := range synthetic.Rules(4) {
		write(rule.Object(""))
	}
	write(json.RawMessage(fmt.Sprintf(`{"apiVersion": "hypershift.openshift.io/v1beta1", "kind": "NodePool", "metadata": {"name": "all"},
		"spec": {"replicas": %d, "platform": {"type": "Agent"}}}`, hosts)))
	return dump.String()
}

func reportOf(ctx context.Context, args, file string) string {
	GinkgoHelper()
	stdout, _, err := execute(ctx, "report "+args, file)
	Expect(err).NotTo(HaveOccurred())
	Expect(stdout).NotTo(Or(ContainSubstring("SECRET"), ContainSubstring(synthetic.APIKey)))
	return stdout
}

// sheetOf gives each row of a CSV by the names of its columns.
func sheetOf(text string) (rows []map[string]string) {
	GinkgoHelper()
	records, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	Expect(err).NotTo(HaveOccurred())
	for _, record := range records[1:] {
		row := map[string]string{}
		for i, name := range records[0] {
			row[name] = record[i]
		}
		Expect(row).To(HaveLen(len(record)), "two columns have one name")
		rows = append(rows, row)
	}
	return rows
}

var _ = Describe("A report to hand on", func() {
	It("has a row of CSV for each host, with its state, facts and labels", func(ctx SpecContext) {
		fleet, rules := synthetic.Fleet(1, 60), synthetic.Rules(4)
		rows := sheetOf(reportOf(ctx, "--agents FILE -o csv", syntheticHub(len(fleet))))
		Expect(rows).To(HaveLen(len(fleet)))
		for _, host := range fleet {
			row := rows[slices.IndexFunc(rows, func(row map[string]string) bool { return row["name"] == host.Name })]
			Expect(row).To(And(HaveKeyWithValue("hostname", HaveSuffix(".example.com")), HaveKeyWithValue("cpu.count", fmt.Sprint(host.CPU.Count)),
				HaveKeyWithValue("size", synthetic.Labels(rules, host)["size"]), HaveKeyWithValue("group", Not(BeEmpty()))))
			Expect(strings.HasPrefix(row["state"], "claimed")).To(Equal(host.Claimed))
			Expect(strings.HasPrefix(row["state"], "claimable")).To(Equal(host.Claimable()))
			Expect(strings.Contains(row["state"], "not approved")).To(Equal(!host.Approved))
			Expect(strings.Contains(row["state"], "disconnected")).To(Equal(!host.Connected))
			Expect(strings.Contains(row["state"], "not validated")).To(Equal(!host.Validated))
		}
	})

	It("has the odd hosts that groups finds", func(ctx SpecContext) {
		hub := syntheticHub(250)
		stdout, _, err := execute(ctx, "groups --agents FILE -o json", hub)
		Expect(err).NotTo(HaveOccurred())
		var census groups.Census
		Expect(json.Unmarshal([]byte(stdout), &census)).To(Succeed())
		Expect(census.Outliers).NotTo(BeEmpty())

		rows, table := sheetOf(reportOf(ctx, "--agents FILE -o csv", hub)), reportOf(ctx, "--agents FILE -o wide", hub)
		Expect(table).To(ContainSubstring("%d odd", len(census.Outliers)))
		for _, odd := range census.Outliers {
			differences := strings.Join(odd.Differences, "; ")
			Expect(table).To(ContainSubstring(differences))
			Expect(rows).To(ContainElement(And(
				HaveKeyWithValue("name", odd.Name), HaveKeyWithValue("group", odd.Group), HaveKeyWithValue("differences", differences))))
		}
	})

	It("adds up disks, takes the fastest link, and leaves what is not known empty", func(ctx SpecContext) {
		rows := sheetOf(reportOf(ctx, "--agents FILE -o csv", `
{apiVersion: agent-install.openshift.io/v1beta1, kind: Agent, metadata: {name: a}, status: {inventory: {hostname: a,
  disks: [{name: sda, driveType: SSD, sizeBytes: 480000000000}, {name: sdb, driveType: HDD, sizeBytes: 4000000000000}],
  interfaces: [{name: eno1, macAddress: "02:00:00:00:00:01", vendor: "0x8086", hasCarrier: true, speedMbps: 1000},
               {name: eno2, macAddress: "02:00:00:00:00:02", vendor: "0x8086", hasCarrier: true, speedMbps: 2500}]}}}`))
		Expect(rows).To(ConsistOf(And(HaveKeyWithValue("disks.count", "2"), HaveKeyWithValue("disks.totalGB", "4480"), HaveKeyWithValue("nics.count", "2"),
			HaveKeyWithValue("nics.maxGbps", "2.5"), HaveKeyWithValue("memory.gib", ""), HaveKeyWithValue("accelerators.count", ""))))
	})

	It("gives a key its full name where a column has the short one", func(ctx SpecContext) {
		rule := shorthand.Replace("{CLUSTERRULE, metadata: {name: r}, spec: {labelKey: state, labelValue: v, query: 'true'}}")
		Expect(sheetOf(reportOf(ctx, "HUB -f FILE -o csv", rule))[0]).To(And(
			HaveKeyWithValue("state", "claimable"), HaveKeyWithValue("agentclassification.agent-install.openshift.io/state", "v")))
	})

	It("gives a spreadsheet no formula", func(ctx SpecContext) {
		text := reportOf(ctx, "--agents FILE -o csv", trickyHub())
		Expect(strings.Count(text, "\n")).To(Equal(1 + len(trickyTexts)))
		var names []string
		for _, row := range sheetOf(text) {
			names = append(names, row["hostname"])
			for _, cell := range row {
				Expect(cell).NotTo(MatchRegexp(`(^|;)\s*[-=+@]`))
			}
		}
		Expect(names).To(ContainElements("<b>x", "'=1+1", "'+1", "'@x", "'-1+1", "' =1+1", "a =1+1", "a;'=1+1", "[a](b)"))
	})

	It("keeps users' text inside code spans in Markdown", func(ctx SpecContext) {
		for i, text := range trickyTexts {
			// The summary names only a few, so each takes a turn at being the only one.
			markdown := reportOf(ctx, "--agents FILE -o markdown -n n"+fmt.Sprint(i), trickyHub())
			Expect(markdown).To(ContainSubstring(asShown(text)))
			outside := regexp.MustCompile("`` .*? ``|`[^`\n]*`").ReplaceAllString(markdown, "")
			Expect(outside).NotTo(MatchRegexp("[<>@=+`\\[\t]"), markdown)
		}
	})
})

var _ = It("report names a rule whose spec is held", func(ctx SpecContext) {
	_, stderr, err := onDump(ctx, "report -f FILE", objects{largeRule(64, ""), freeAgent("a", 64, isLarge)}, objects{largeRule(128, "maxChanged: 0")})
	Expect(stderr, err).To(ContainSubstring("the latest spec of large is held (TooManyChanges)"))
})
