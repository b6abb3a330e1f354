package hardware_test

import (
	"encoding/json"
	"fmt"
	"slices"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/agent-classifier/agent-classifier/internal/hardware"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

// machine draws a server, as its agent reports it.
func machine(t *rapid.T) object {
	fitted := int64(rapid.SampledFrom([]int{16, 64, 96, 240, 384, 512, 1024}).Draw(t, "GiB")) << 30
	usable := fitted/1000*981 - 100<<20 + 4096
	report := object{
		"hostname": "n1", "cpu": object{"count": rapid.IntRange(1, 512).Draw(t, "threads"), "architecture": "x86_64", "model_name": "AMD EPYC 9354", "flags": []string{"sse", "aes"}},
		"system_vendor": object{"manufacturer": "Acme", "product_name": "R1", "serial_number": rapid.SampledFrom([]string{"K7Q2", "Not Specified"}).Draw(t, "serial")},
		"memory":        object{"physical_bytes": rapid.SampledFrom([]int64{fitted, usable}).Draw(t, "physical"), "usable_bytes": usable, "fitted": fitted},
	}
	var disks, interfaces []object
	for i := range rapid.IntRange(1, 6).Draw(t, "drives") {
		disks = append(disks, drawDrive(t, i)...)
	}
	for i := range rapid.IntRange(1, 4).Draw(t, "ports") {
		interfaces = append(interfaces, drawPort(t, i)...)
	}
	report["disks"], report["interfaces"] = disks, interfaces
	return report
}

// drawDrive gives the block devices that one drive or volume brings.
func drawDrive(t *rapid.T, i int) []object {
	size := rapid.SampledFrom([]int64{480e9, 960e9, 3840e9}).Draw(t, "size")
	device := func(name, driveType, bus, wwn string) object {
		d := object{"name": fmt.Sprintf(name, i), "drive_type": driveType, "size_bytes": size, "model": "M_1", "serial": fmt.Sprint("SN-A", i), "wwn": wwn}
		if bus != "" {
			d["by_path"] = fmt.Sprintf("/dev/disk/by-path/pci-0000:0%d:00.0-%s", i, bus)
		}
		return d
	}
	wwn := fmt.Sprint("0x5000c5a", i)
	return rapid.SampledFrom([][]object{
		{device("nvme%dn1", "SSD", "nvme-1", wwn)},
		{device("nvme%dn1", "SSD", "", wwn), device("md%d", "RAID", "", "")},
		{device("sda%d", "SSD", "ata-1", wwn), device("dm-%d", "LVM", "", "")},
		{device("sda%d", "HDD", "scsi-0:2:0:0", "0x6d09466"), device("sr%d", "ODD", "usb-0:1", "")},
		{device("sda%d", "HDD", "sas-phy0-lun-0", wwn), device("sdb%d", "HDD", "sas-phy1-lun-0", wwn)},
		{device("sda%d", "FC", "fc-0x21-lun-1", wwn), device("sdb%d", "FC", "fc-0x22-lun-1", wwn), device("dm-%d", "Multipath", "", wwn)},
		{device("sda%d", "iSCSI", "ip-192.0.2.9:3260-iscsi-iqn.a-lun-1", wwn)},
	}).Draw(t, "drive")
}

// drawPort gives a port with addresses, or one in a bond that has them.
func drawPort(t *rapid.T, i int) []object {
	mac := fmt.Sprintf("00:00:5e:00:53:1%d", i)
	port := object{
		"name": fmt.Sprint("eno", i), "type": "physical", "mac_address": mac, "vendor": "0x15b3", "product": "0x101d",
		"speed_mbps": rapid.SampledFrom([]int{0, 1000, 2500, 5000, 10_000, 25_000, 40_000, 100_000, 400_000}).Draw(t, "speed"),
	}
	links := []object{port}
	if name := rapid.SampledFrom([]string{"", "", "bond%d", "uplink%d", "eno%d.100"}).Draw(t, "above"); name != "" {
		links = append(links, object{"name": fmt.Sprintf(name, i), "type": "bond", "mac_address": mac, "speed_mbps": 50_000})
	}
	top := links[len(links)-1]
	top["ipv4_addresses"] = []string{fmt.Sprintf("192.0.2.1%d/24", i)}
	if rapid.Bool().Draw(t, "dual stack") {
		top["ipv6_addresses"] = []string{fmt.Sprintf("2001:db8::1%d/64", i)}
	}
	return links
}

// asDetails turns a report into hardware details, given each writer's own definitions.
const asDetails = `{hostname, ramMebibytes: (ram / 1048576 | floor), cpu: (.cpu | {count, flags, arch: .architecture, model: .model_name}),
	systemVendor: (.system_vendor | {manufacturer, productName: .product_name, serialNumber: .serial_number}),
	storage: [.disks[] | {name: (.by_path // "/dev/" + .name), sizeBytes: .size_bytes, model, serialNumber: .serial, wwn,
		rotational: (.drive_type == "HDD")} + disk],
	nics: [.interfaces[] | {name, mac: .mac_address} + nic]}`

const (
	addresses = `def ips: (.ipv6_addresses, .ipv4_addresses) // [] | .[] | split("/")[0];`
	ironic    = addresses + `def ram: .memory.fitted;
		def disk: select(.drive_type | IN("ODD", "LVM", "Multipath") | not) | {alternateNames: ["/dev/" + .name, (.by_path | values)],
			type: (if .drive_type == "HDD" then "HDD" elif .name | startswith("nvme") then "NVME" else "SSD" end)};
		def nic: {ip: (ips // ""), model: ([.vendor, .product | values] | join(" ")), speedGbps: (.speed_mbps / 1000 | floor)};`
	assisted = addresses + `def ram: .memory.physical_bytes; def disk: {}; def nic: {ip: ips, model: id, speedGbps: (.speed_mbps / 1024 | floor)};`
)

// These leave of $host what assisted-service's details can tell. Sorting is for drives that have lost their names.
const (
	withoutNames   = `(.disks, .volumes) |= (map(del(.name)) | sort)`
	toldByAssisted = `(.disks[].kind | select(. == "ssd")) = null | .nics |= (map(select(.addresses != []) | .pciID = null | .gbps |= (select(. != 1) // null)) | select(. != []) // null) | `
	withoutMakers  = `if .nics then .nics[].vendor = null end | `
)

var _ = Describe("$host on Metal3", func() {
	for name, c := range cases("metal3.yaml") {
		It("describes "+name, func() {
			host := must(hardware.FromMetal3(must(json.Marshal(c.Report)))).JSON()
			Expect(c.Want).NotTo(BeEmpty())
			for query, want := range c.Want {
				Expect(jq(query, host)).To(MatchJSON(want), query)
			}
		})
	}

	DescribeTable("is what the machine's Agent has, where both know it", func(writer, ofAgent, ofMetal3 string) {
		forAll(func(t *rapid.T, g Gomega) {
			report := machine(t)
			details := jq(writer+asDetails, must(json.Marshal(report)))
			g.Expect(jq(ofMetal3, must(hardware.FromMetal3(details)).JSON())).To(MatchJSON(jq(ofAgent, describe(report).JSON())))
		})()
	},
		Entry("as Ironic writes it", ironic, ".", "."),
		Entry("as assisted-service writes it for an Agent", "def id: .vendor;"+assisted, toldByAssisted+withoutNames, withoutNames),
		Entry("as assisted-service writes it for a new cluster", "def id: .product;"+assisted, toldByAssisted+withoutMakers+withoutNames, withoutNames),
	)

	It("has nulls just where NotInMetal3 says, even if the details have every field", func() {
		host := must(hardware.FromMetal3(inventory.Metal3Sample())).JSON()
		nulls := jq(`[paths(. == null) | select(all(type == "string")) | "$host." + join(".")] | sort`, host)
		Expect(nulls).To(MatchJSON(must(json.Marshal(slices.Sorted(slices.Values(hardware.NotInMetal3))))))
	})

	DescribeTable("is not made from details that are", func(text, says string) {
		Expect(hardware.FromMetal3([]byte(text))).Error().To(MatchError(ContainSubstring(says)))
	},
		Entry("empty", "", "cannot be read"),
		Entry("null", "null", "describe no hardware"),
		Entry("all zeros", `{"cpu": {"count": 0}, "firmware": {"bios": {}}, "ramMebibytes": 0, "nics": []}`, "describe no hardware"),
		Entry("mistyped", `{"nics": [{"speedGbps": "25"}]}`, "/nics/0/speedGbps"),
	)
})
