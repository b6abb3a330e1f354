package hardware_test

import (
	"encoding/json"
	"fmt"
	"os"
	"testing"

	"github.com/itchyny/gojq"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/agent-classifier/agent-classifier/internal/hardware"
)

func TestHardware(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Hardware")
}

// object is a jq value.
type object = map[string]any

type hostCase struct {
	Report         object
	Hostname       string
	AnnotationOnly bool
	Want           map[string]json.RawMessage
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func cases(file string) (all map[string]hostCase) {
	Expect(yaml.UnmarshalStrict(must(os.ReadFile("testdata/"+file)), &all)).To(Succeed())
	return all
}

func jq(query string, input []byte) []byte {
	var value any
	Expect(json.Unmarshal(input, &value)).To(Succeed())
	result, _ := must(gojq.Parse(query)).Run(value).Next()
	if err, failed := result.(error); failed {
		Fail(fmt.Sprintf("%s on %s: %v", query, input, err))
	}
	return must(json.Marshal(result))
}

// asStatus does to a report what assisted-service does when it copies it to the status.
func asStatus(report []byte) []byte {
	return jq(`del(.tpm_version, .truncation, .boot.secure_boot_state, .memory.physical_bytes_method, .interfaces[]?.type,
			(.disks[]? | .holders, .removable, .is_installation_media), (.[] | select(. == [])))
		| walk(if type == "object" then with_entries(.key |=
			(sub("^ipv"; "ipV") | sub("_id$"; "ID") | gsub("_(?<first>.)"; .first | ascii_upcase))) end)`, report)
}

func expectSpellingsToAgree(g Gomega, report []byte, hostname string) {
	want := must(hardware.FromAnnotation(report, hostname))
	want.TPM, want.Boot.SecureBoot = nil, nil
	g.Expect(must(hardware.FromStatus(asStatus(report), hostname)).JSON()).To(MatchJSON(want.JSON()))
}

var _ = Describe("$host", func() {
	for name, c := range cases("hosts.yaml") {
		It("describes "+name, func() {
			report := must(json.Marshal(c.Report))
			host := must(hardware.FromAnnotation(report, c.Hostname)).JSON()
			Expect(c.Want).NotTo(BeEmpty())
			for query, want := range c.Want {
				Expect(jq(query, host)).To(MatchJSON(want), query)
			}
			if !c.AnnotationOnly {
				expectSpellingsToAgree(Default, report, c.Hostname)
			}
		})
	}

	DescribeTable("is not made from an annotation that is", func(text, says string) {
		_, err := hardware.FromAnnotation([]byte(text), "named")
		Expect(err).To(MatchError(ContainSubstring(says)))
		Expect(hardware.FromAnnotation(hardware.TrimAnnotation([]byte(text)), "named")).Error().To(MatchError(err.Error()), "once it is trimmed")
	},
		Entry("empty", "", "is empty"),
		Entry("blank", " \n", "is empty"),
		Entry("null", "null", "describes no hardware"),
		Entry("an empty object", "{}", "describes no hardware"),
		Entry("all empty sections", `{"cpu": {}, "disks": [], "system_vendor": {}, "routes": [{}]}`, "describes no hardware"),
		Entry("cut short", `{"hostname": "n1", "disks": [`, "cannot be read"),
		Entry("a list", "[]", "cannot be read"),
		Entry("mistyped", `{"cpu": {"count": "four"}}`, "wrong type in cpu"),
	)

	It("names the field of a status that cannot be read", func() {
		Expect(hardware.FromStatus([]byte(`{"gpus": [{"vendorID": 1002}]}`), "")).Error().To(MatchError(ContainSubstring("/gpus/0/vendorID")))
	})

	It("is valid JSON whatever bytes firmware and users give", func() {
		host := must(hardware.FromAnnotation([]byte("{\"system_vendor\": {\"manufacturer\": \"Acme\xff\"}}"), "n\xff"))
		Expect(jq("[.hostname, .system.vendor]", host.JSON())).To(MatchJSON(`["n\ufffd", "Acme\ufffd"]`))
	})

	DescribeTable("gives the installed memory", func(physical, usable float64, virtual bool, want string) {
		report := fmt.Appendf(nil, `{"memory": {"physical_bytes": %.0f, "usable_bytes": %.0f}, "system_vendor": {"virtual": %t}}`,
			physical*(1<<30), usable*(1<<30), virtual)
		Expect(jq(".memory.gib", must(hardware.FromAnnotation(report, "")).JSON())).To(MatchJSON(want))
	},
		EntryDescription("of %v GiB with %v usable, virtual %v, as %s"),
		Entry(nil, 62.4, 62.4, false, "64"), Entry(nil, 0.0, 376.0, false, "384"), Entry(nil, 1007.0, 1007.0, false, "1024"),
		Entry(nil, 7.5, 7.5, false, "8"), Entry(nil, 93.0, 93.0, false, "96"), Entry(nil, 64.0, 64.0, false, "64"),
		Entry(nil, 62.4, 0.0, false, "64"), Entry(nil, 16.0, 125.5, false, "128"), Entry(nil, 255.3, 255.3, false, "256"),
		Entry(nil, 63.75, 62.4, false, "64"), Entry(nil, 511.0, 502.0, false, "512"), Entry(nil, 256.01, 251.0, false, "256"),
		Entry(nil, 258.0, 251.0, false, "256"), Entry(nil, 18.0, 17.4, false, "18"),
		// With a dead module.
		Entry(nil, 240.0, 235.6, false, "240"), Entry(nil, 235.6, 235.6, false, "240"),
		Entry("as installed, whatever is mirrored", 512.0, 251.0, false, "512"),
		Entry("by the firmware, beside a large reserve", 256.0, 243.5, false, "256"),
		Entry("by the firmware, beside integrated graphics", 16.0, 13.5, false, "16"),
		Entry("by a virtual machine's firmware, beside a balloon", 64.0, 31.0, true, "64"),
		Entry("as unknown, not 124, for 128 with a large reserve", 0.0, 123.4, false, "null"),
		Entry("as unknown, not 248, for 256 with a large reserve", 0.0, 247.5, false, "null"),
		Entry("as unknown, not 248, for 256 with a larger reserve", 0.0, 241.0, false, "null"),
		Entry("as unknown, not 15, for 16 with a large reserve", 0.0, 14.8, false, "null"),
		Entry("as unknown where one dead module in 32 and a reserve look alike", 0.0, 975.5, false, "null"),
		Entry(nil, 15.0, 14.6, true, "15"), Entry(nil, 14.6, 14.6, true, "15"), Entry(nil, 29.3, 29.3, true, "30"),
		Entry(nil, 63.0, 61.8, true, "63"), Entry(nil, 1.5, 1.4, true, "1.5"),
		Entry(nil, 1.4, 1.4, true, "null"), Entry(nil, 60.5, 60.5, false, "null"), Entry(nil, 0.0, 0.0, false, "null"), Entry(nil, -1.0, -1.0, false, "null"),
	)
})
