package hardware_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/agent-classifier/agent-classifier/internal/hardware"
)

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
				must(hardware.FromAnnotation(report, ""))
			}
		})
	}
}

func BenchmarkJSON(b *testing.B) {
	host := must(hardware.FromAnnotation(server(3), ""))
	for b.Loop() {
		host.JSON()
	}
}
