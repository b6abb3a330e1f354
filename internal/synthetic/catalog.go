package synthetic

import "strings"

// A model is a kind of machine, with the ways in which it can be fitted out.
type model struct {
	vendor    SystemVendor
	cpu       CPU
	threads   []int64
	memoryGiB []int64
	drives    []drive
	maxDrives int
	display   []GPU
	cards     []GPU
}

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
	xeon = CPU{Architecture: "x86_64", ModelName: "Intel(R) Xeon(R) Gold 6338 CPU @ 2.00GHz", Flags: strings.Fields(x86Flags +
		`vmx smx est tm2 dtes64 ds_cpl ept vpid tpr_shadow flexpriority avx512f avx512dq avx512cd avx512bw avx512vl
		avx512_vnni intel_pt md_clear arch_capabilities`)}
	epyc = CPU{Architecture: "x86_64", ModelName: "AMD EPYC 7543 32-Core Processor", Flags: strings.Fields(x86Flags +
		`svm sse4a misalignsse osvw ibs skinit wdt topoext perfctr_core npt lbrv svm_lock nrip_save tsc_scale vmcb_clean
		flushbyasid decodeassists pausefilter vgif sev sev_es`)}
	guest = CPU{Architecture: "x86_64", ModelName: "Intel Xeon Processor (Icelake)", Flags: strings.Fields(x86Flags +
		`hypervisor tsc_known_freq tsc_deadline_timer cpuid_fault ibrs_enhanced tsc_adjust avx512f avx512dq avx512cd
		avx512bw avx512vl avx512_vnni avx512_bitalg avx512_vpopcntdq md_clear arch_capabilities`)}
	altra = CPU{Architecture: "aarch64", ModelName: "Neoverse-N1", Flags: strings.Fields(
		`fp asimd evtstrm aes pmull sha1 sha2 crc32 atomics fphp asimdhp cpuid asimdrdm lrcpc dcpop asimddp ssbs`)}

	hdd4TB  = drive{"ST4000NM017A", "HDD", 4000787030016, false}
	hdd600  = drive{"AL15SEB060NY", "HDD", 600127266816, false}
	ssd480  = drive{"MTFDDAK480TDS", "SSD", 480103981056, false}
	ssd64   = drive{"SuperMicro_SSD", "SSD", 63350767616, false}
	nvme2TB = drive{"SAMSUNG MZQL21T9HCJR-00A07", "SSD", 1920383410176, true}
	nvme8TB = drive{"KCD6XLUL7T68", "SSD", 7681501126656, true}
	image50 = drive{"Virtual_disk", "HDD", 50 * GiB, false}
	image   = drive{"Virtual_disk", "HDD", 120 * GiB, false}
	optical = drive{"Virtual_CD", "ODD", 1140850688, false}

	matrox = GPU{Vendor: "Matrox Electronics Systems Ltd.", VendorID: "102b", Name: "Integrated Matrox G200eW3 Graphics Controller", DeviceID: "0536"}
	aspeed = GPU{Vendor: "ASPEED Technology, Inc.", VendorID: "1a03", Name: "ASPEED Graphics Family", DeviceID: "2000"}
	es1000 = GPU{Vendor: "Advanced Micro Devices, Inc. [AMD/ATI]", VendorID: "1002", Name: "ES1000", DeviceID: "515e"}
	virtio = GPU{Vendor: "Red Hat, Inc.", VendorID: "1af4", Name: "Virtio 1.0 GPU", DeviceID: "1050"}
	svga   = GPU{Vendor: "VMware", VendorID: "15ad", Name: "SVGA II Adapter", DeviceID: "0405"}
	a100   = GPU{Vendor: "NVIDIA Corporation", VendorID: "10de", Name: "GA100 [A100 PCIe 80GB]", DeviceID: "20b5", Accelerator: true}
	l4     = GPU{Vendor: "NVIDIA Corporation", VendorID: "10de", Name: "AD104GL [L4]", DeviceID: "27b8", Accelerator: true}
	mi210  = GPU{Vendor: "Advanced Micro Devices, Inc. [AMD/ATI]", VendorID: "1002", Name: "Aldebaran/MI200 [Instinct MI210]", DeviceID: "740f", Accelerator: true}
)

var models = []model{
	{
		vendor: SystemVendor{Manufacturer: "Dell Inc.", ProductName: "PowerEdge R650"},
		cpu:    xeon, threads: []int64{32, 64, 128}, memoryGiB: []int64{64, 128, 256, 512},
		drives: []drive{ssd480, hdd600, nvme2TB}, maxDrives: 8, display: []GPU{matrox}, cards: []GPU{l4},
	},
	{
		vendor: SystemVendor{Manufacturer: "Red Hat", ProductName: "KVM", Virtual: true},
		cpu:    guest, threads: []int64{2, 4, 8, 16}, memoryGiB: []int64{4, 8, 16, 32},
		drives: []drive{image, image50}, maxDrives: 3, display: []GPU{virtio},
	},
	{
		vendor: SystemVendor{Manufacturer: "HPE", ProductName: "ProLiant DL385 Gen10 Plus"},
		cpu:    epyc, threads: []int64{64, 128, 256}, memoryGiB: []int64{256, 512, 1024},
		drives: []drive{nvme2TB, nvme8TB}, maxDrives: 10, display: []GPU{matrox}, cards: []GPU{a100, mi210},
	},
	{
		vendor: SystemVendor{Manufacturer: "GIGABYTE", ProductName: "R272-P30-00"},
		cpu:    altra, threads: []int64{80, 128}, memoryGiB: []int64{128, 256},
		drives: []drive{nvme2TB, ssd480}, maxDrives: 8,
	},
	{
		vendor: SystemVendor{Manufacturer: "Supermicro", ProductName: "SSG-620P-ACR12H"},
		cpu:    xeon, threads: []int64{16, 32}, memoryGiB: []int64{32, 64, 96},
		drives: []drive{hdd4TB, ssd64}, maxDrives: 12, display: []GPU{aspeed},
	},
	{
		vendor: SystemVendor{Manufacturer: "VMware, Inc.", ProductName: "VMware7,1", Virtual: true},
		cpu:    guest, threads: []int64{4, 8, 16}, memoryGiB: []int64{16, 32, 64},
		drives: []drive{image}, maxDrives: 4, display: []GPU{svga},
	},
	{
		vendor: SystemVendor{Manufacturer: "Lenovo", ProductName: "ThinkSystem SR650 -[7X06CTO1WW]-"},
		cpu:    xeon, threads: []int64{24, 48}, memoryGiB: []int64{48, 192, 384},
		drives: []drive{hdd600, ssd480}, maxDrives: 8, display: []GPU{es1000}, cards: []GPU{a100},
	},
}
