package hardware_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/itchyny/gojq"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/agent-classifier/agent-classifier/internal/hardware"
)

func TestHardware(t *testing.T) {
	RegisterFailHandler(Fail)
	if seed := flag.Lookup("rapid.seed"); seed.Value.String() == "0" {
		NewWithT(t).Expect(seed.Value.Set("1")).To(Succeed())
	}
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

func cases() (all map[string]hostCase) {
	Expect(yaml.UnmarshalStrict(must(os.ReadFile("testdata/hosts.yaml")), &all)).To(Succeed())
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
	for name, c := range cases() {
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
		Expect(hardware.FromAnnotation([]byte(text), "named")).Error().To(MatchError(ContainSubstring(says)))
	},
		Entry("empty", "", "is empty"),
		Entry("blank", " \n", "is empty"),
		Entry("null", "null", "describes no hardware"),
		Entry("an empty object", "{}", "describes no hardware"),
		Entry("all empty sections", `{"cpu": {}, "disks": [], "system_vendor": {}, "routes": [{}]}`, "describes no hardware"),
		Entry("cut short", `{"hostname": "n1", "disks": [`, "cannot be read"),
		Entry("a list", "[]", "cannot be read"),
		Entry("mistyped", `{"cpu": {"count": "four"}}`, "/cpu/count"),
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
		Entry(nil, 258.0, 251.0, false, "256"), Entry(nil, 18.0, 17.4, false, "18"), Entry(nil, 512.0, 251.0, false, "512"),
		// With a dead module.
		Entry(nil, 240.0, 235.6, false, "240"), Entry(nil, 235.6, 235.6, false, "240"), Entry(nil, 975.5, 975.5, false, "992"),
		Entry(nil, 15.0, 14.6, true, "15"), Entry(nil, 14.6, 14.6, true, "15"), Entry(nil, 29.3, 29.3, true, "30"),
		Entry(nil, 63.0, 61.8, true, "63"), Entry(nil, 1.5, 1.4, true, "1.5"),
		Entry(nil, 60.5, 60.5, false, "null"), Entry(nil, 0.0, 0.0, false, "null"), Entry(nil, -1.0, -1.0, false, "null"),
	)
})

// server has this many drives, each on two paths under a multipath device, and 160 CPU flags, 4 ports and 2 cards.
func server(drives int) []byte {
	list := func(n int, format string) string {
		items := make([]string, n)
		for i := range items {
			items[i] = strings.ReplaceAll(format, "#", fmt.Sprint(i*7919%10007))
		}
		return strings.Join(items, ",")
	}
	path := func(port string) string {
		return `{"by_id":"/dev/disk/by-id/wwn-0x5000c5a#","by_path":"/dev/disk/by-path/pci-0000:3b:00.0-sas-exp0x5` + port + `-phy#-lun-0",` +
			`"drive_type":"HDD","has_uuid":true,"hctl":"0:0:#:0","holders":"dm-#","id":"/dev/disk/by-id/wwn-0x5000c5a#",` +
			`"installation_eligibility":{"eligible":true,"not_eligible_reasons":null},"model":"ST12000NM004J","name":"sd` + port + `#",` +
			`"path":"/dev/sd` + port + `#","serial":"ZJV#","size_bytes":12000138625024,"vendor":"SEAGATE","wwn":"0x5000c5a#"},`
	}
	return fmt.Appendf(nil, `{"boot":{"current_boot_mode":"uefi","secure_boot_state":"Disabled"},
		"cpu":{"architecture":"x86_64","count":64,"flags":[%s],"model_name":"Intel(R) Xeon(R) Gold 6338 CPU @ 2.00GHz"},
		"disks":[%s],"gpus":[%s],"hostname":"n1","interfaces":[%s],"memory":{"physical_bytes":274877906944,"usable_bytes":269509197824},
		"system_vendor":{"manufacturer":"Dell Inc.","product_name":"PowerEdge R750","serial_number":"7XK1"},"tpm_version":"2.0"}`,
		list(160, `"f#"`),
		list(drives, path("a")+path("b")+`{"drive_type":"Multipath","name":"dm-#","size_bytes":12000138625024,"wwn":"0x5000c5a#"}`),
		list(2, `{"address":"0000:#:00.0","device_id":"27b8","name":"AD104GL [L4]","vendor":"NVIDIA Corporation","vendor_id":"10de"}`),
		list(4, `{"flags":["up","broadcast"],"has_carrier":true,"ipv4_addresses":["192.0.2.1/24"],"ipv6_addresses":[],"mtu":1500,`+
			`"mac_address":"02:00:00:00:00:#","name":"ens#","product":"0x159b","speed_mbps":25000,"type":"physical","vendor":"0x8086"}`))
}

func BenchmarkFromAnnotation(b *testing.B) {
	for _, drives := range []int{3, 500, 5000} {
		b.Run(fmt.Sprint(3*drives, " devices"), func(b *testing.B) {
			report := server(drives)
			b.SetBytes(int64(len(report)))
			b.ReportAllocs()
			for b.Loop() {
				must(hardware.FromAnnotation(report, "")).JSON()
			}
		})
	}
}
