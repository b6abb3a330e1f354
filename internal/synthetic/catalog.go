package synthetic

import "strings"

// A model is a kind of machine, with the ways in which it can be fitted out.
type model struct {
	vendor                  SystemVendor
	vendorLabel, modelLabel string // the two names, as label values
	cpu                     processor
	threadCounts            []int64
	memorySizes             []int64 // in GiB
	driveKinds              []drive
	maxDrives               int
	raidCard, expander      bool
	display                 []GPU
	accelerators            []card
}

type processor struct {
	CPU
	maker string
}

type card struct {
	GPU
	maker, label string
}

// A chip is a kind of network port. A virtual one has no speed.
type chip struct {
	maker, vendorID, deviceID string
	gbps                      int64
}

// A site's hosts have their addresses in one /16.
type site struct{ name, network string }

type drive struct {
	model, driveType string
	size             int64
	nvme             bool
}

const x86Flags = `fpu vme de pse tsc msr pae mce cx8 apic sep mtrr pge mca cmov pat pse36 clflush mmx fxsr sse sse2 ht
	syscall nx pdpe1gb rdtscp lm constant_tsc rep_good nopl xtopology nonstop_tsc cpuid aperfmperf pni pclmulqdq monitor
	ssse3 fma cx16 pcid sse4_1 sse4_2 x2apic movbe popcnt aes xsave avx f16c rdrand lahf_lm abm 3dnowprefetch cat_l3
	cdp_l3 ssbd mba ibrs ibpb stibp fsgsbase bmi1 avx2 smep bmi2 erms invpcid cqm rdt_a rdseed adx smap clflushopt clwb
	sha_ni xsaveopt xsavec xgetbv1 xsaves cqm_llc cqm_occup_llc cqm_mbm_total cqm_mbm_local wbnoinvd arat umip pku ospke
	vaes vpclmulqdq rdpid fsrm flush_l1d `

var (
	xeon = processor{CPU{Architecture: "x86_64", ModelName: "Intel(R) Xeon(R) Gold 6338 CPU @ 2.00GHz", Flags: strings.Fields(x86Flags +
		`vmx smx est tm2 dtes64 ds_cpl ept vpid tpr_shadow flexpriority avx512f avx512dq avx512cd avx512bw avx512vl
		avx512_vnni intel_pt md_clear arch_capabilities`)}, "intel"}
	epyc = processor{CPU{Architecture: "x86_64", ModelName: "AMD EPYC 7543 32-Core Processor", Flags: strings.Fields(x86Flags +
		`svm sse4a misalignsse osvw ibs skinit wdt topoext perfctr_core npt lbrv svm_lock nrip_save tsc_scale vmcb_clean
		flushbyasid decodeassists pausefilter vgif sev sev_es`)}, "amd"}
	guest = processor{CPU{Architecture: "x86_64", ModelName: "Intel Xeon Processor (Icelake)", Flags: strings.Fields(x86Flags +
		`hypervisor tsc_known_freq tsc_deadline_timer cpuid_fault ibrs_enhanced tsc_adjust avx512f avx512dq avx512cd
		avx512bw avx512vl avx512_vnni avx512_bitalg avx512_vpopcntdq md_clear arch_capabilities`)}, "intel"}
	altra = processor{CPU{Architecture: "aarch64", ModelName: "Neoverse-N1", Flags: strings.Fields(
		`fp asimd evtstrm aes pmull sha1 sha2 crc32 atomics fphp asimdhp cpuid asimdrdm lrcpc dcpop asimddp ssbs`)}, "arm"}

	hdd4TB  = drive{"ST4000NM017A", "HDD", 4000787030016, false}
	hdd600  = drive{"AL15SEB060NY", "HDD", 600127266816, false}
	ssd480  = drive{"MTFDDAK480TDS", "SSD", 480103981056, false}
	ssd64   = drive{"SuperMicro_SSD", "SSD", 63350767616, false}
	nvme2TB = drive{"SAMSUNG MZQL21T9HCJR-00A07", "SSD", 1920383410176, true}
	nvme8TB = drive{"KCD6XLUL7T68", "SSD", 7681501126656, true}
	image50 = drive{"Virtual_disk", "HDD", 50 * GiB, false}
	image   = drive{"Virtual_disk", "HDD", 120 * GiB, false}

	raidVolume  = drive{"PERC_H740P", "HDD", 6000606183424, false}
	fcVolume    = drive{"SYMMETRIX", "FC", 2048 * GiB, false}
	iscsiVolume = drive{"LUN_C-Mode", "iSCSI", 500 * GiB, false}

	onboard    = chip{"intel", "0x8086", "0x1521", 1}
	virtioNet  = chip{vendorID: "0x1af4", deviceID: "0x0001"}
	addInChips = []chip{onboard, {"intel", "0x8086", "0x1572", 10}, {"broadcom", "0x14e4", "0x16d7", 25}, {"mellanox", "0x15b3", "0x101d", 100}}

	sites = []site{{"ams", "198.18"}, {"fra", "198.19"}}
	lab   = site{"lab", "192.168"}

	matrox = GPU{Vendor: "Matrox Electronics Systems Ltd.", VendorID: "102b", Name: "Integrated Matrox G200eW3 Graphics Controller", DeviceID: "0536"}
	aspeed = GPU{Vendor: "ASPEED Technology, Inc.", VendorID: "1a03", Name: "ASPEED Graphics Family", DeviceID: "2000"}
	es1000 = GPU{Vendor: "Advanced Micro Devices, Inc. [AMD/ATI]", VendorID: "1002", Name: "ES1000", DeviceID: "515e"}
	virtio = GPU{Vendor: "Red Hat, Inc.", VendorID: "1af4", Name: "Virtio 1.0 GPU", DeviceID: "1050"}
	svga   = GPU{Vendor: "VMware", VendorID: "15ad", Name: "SVGA II Adapter", DeviceID: "0405"}
	a100   = card{GPU{Vendor: "NVIDIA Corporation", VendorID: "10de", Name: "GA100 [A100 PCIe 80GB]", DeviceID: "20b5"}, "nvidia", "A100-PCIe-80GB"}
	l4     = card{GPU{Vendor: "NVIDIA Corporation", VendorID: "10de", Name: "AD104GL [L4]", DeviceID: "27b8"}, "nvidia", "L4"}
	mi210  = card{GPU{Vendor: "Advanced Micro Devices, Inc. [AMD/ATI]", VendorID: "1002", Name: "Aldebaran/MI200 [Instinct MI210]", DeviceID: "740f"}, "amd", "MI210"}
)

var models = []model{
	{
		vendor:      SystemVendor{Manufacturer: "Dell Inc.", ProductName: "PowerEdge R650"},
		vendorLabel: "Dell-Inc", modelLabel: "PowerEdge-R650",
		cpu: xeon, threadCounts: []int64{32, 64, 128}, memorySizes: []int64{64, 128, 256, 512},
		driveKinds: []drive{ssd480, hdd600, nvme2TB}, maxDrives: 8, raidCard: true, display: []GPU{matrox}, accelerators: []card{l4},
	},
	{
		vendor:      SystemVendor{Manufacturer: "Red Hat", ProductName: "KVM", Virtual: true},
		vendorLabel: "Red-Hat", modelLabel: "KVM",
		cpu: guest, threadCounts: []int64{2, 4, 8, 16}, memorySizes: []int64{4, 8, 16, 32},
		driveKinds: []drive{image, image50}, maxDrives: 3, display: []GPU{virtio},
	},
	{
		vendor:      SystemVendor{Manufacturer: "HPE", ProductName: "ProLiant DL385 Gen10 Plus"},
		vendorLabel: "HPE", modelLabel: "ProLiant-DL385-Gen10-Plus",
		cpu: epyc, threadCounts: []int64{64, 128, 256}, memorySizes: []int64{256, 512, 1024},
		driveKinds: []drive{nvme2TB, nvme8TB}, maxDrives: 10, display: []GPU{matrox}, accelerators: []card{a100, mi210},
	},
	{
		vendor:      SystemVendor{Manufacturer: "GIGABYTE", ProductName: "R272-P30-00"},
		vendorLabel: "GIGABYTE", modelLabel: "R272-P30-00",
		cpu: altra, threadCounts: []int64{80, 128}, memorySizes: []int64{128, 256},
		driveKinds: []drive{nvme2TB, ssd480}, maxDrives: 8,
	},
	{
		vendor:      SystemVendor{Manufacturer: "Supermicro", ProductName: "SSG-620P-ACR12H"},
		vendorLabel: "Supermicro", modelLabel: "SSG-620P-ACR12H",
		cpu: xeon, threadCounts: []int64{16, 32}, memorySizes: []int64{32, 64, 96},
		driveKinds: []drive{hdd4TB, ssd64}, maxDrives: 12, expander: true, display: []GPU{aspeed},
	},
	{
		vendor:      SystemVendor{Manufacturer: "VMware, Inc.", ProductName: "VMware7,1", Virtual: true},
		vendorLabel: "VMware-Inc", modelLabel: "VMware7-1",
		cpu: guest, threadCounts: []int64{4, 8, 16}, memorySizes: []int64{16, 32, 64},
		driveKinds: []drive{image}, maxDrives: 4, display: []GPU{svga},
	},
	{
		vendor:      SystemVendor{Manufacturer: "Lenovo", ProductName: "ThinkSystem SR650 -[7X06CTO1WW]-"},
		vendorLabel: "Lenovo", modelLabel: "ThinkSystem-SR650---7X06CTO1WW",
		cpu: xeon, threadCounts: []int64{24, 48}, memorySizes: []int64{48, 192, 384},
		driveKinds: []drive{hdd600, ssd480}, maxDrives: 8, raidCard: true, display: []GPU{es1000}, accelerators: []card{a100},
	},
}
