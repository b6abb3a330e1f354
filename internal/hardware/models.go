package hardware

// acceleratorModels has the compute cards that are known by their ID. The model is empty where several products share one.
var acceleratorModels = map[pciID]string{
	// NVIDIA
	0x10de_102d: "K80", 0x10de_13bd: "M10", 0x10de_13f2: "M60", 0x10de_17fd: "M40",
	0x10de_15f7: "P100 PCIe 12GB", 0x10de_15f8: "P100 PCIe 16GB", 0x10de_15f9: "P100 SXM2 16GB", 0x10de_1b38: "P40", 0x10de_1bb3: "P4",
	0x10de_1db1: "V100 SXM2 16GB", 0x10de_1db4: "V100 PCIe 16GB", 0x10de_1db5: "V100 SXM2 32GB", 0x10de_1db6: "V100 PCIe 32GB",
	0x10de_1df6: "V100S PCIe 32GB", 0x10de_1eb8: "T4",
	0x10de_20b0: "A100 SXM4 40GB", 0x10de_20b2: "A100 SXM4 80GB", 0x10de_20b1: "A100 PCIe 40GB", 0x10de_20f1: "A100 PCIe 40GB",
	0x10de_20b5: "A100 PCIe 80GB", 0x10de_20f3: "A800 SXM4 80GB", 0x10de_20f5: "A800 PCIe 80GB",
	0x10de_20b7: "A30", 0x10de_2235: "A40", 0x10de_2236: "A10", 0x10de_2237: "A10G",
	0x10de_2230: "RTX A6000", 0x10de_2231: "RTX A5000", 0x10de_24b0: "RTX A4000", 0x10de_26b1: "RTX 6000 Ada",
	0x10de_26b5: "L40", 0x10de_26b9: "L40S", 0x10de_26ba: "L20", 0x10de_27b8: "L4",
	0x10de_2330: "H100 SXM5 80GB", 0x10de_2331: "H100 PCIe", 0x10de_2321: "H100 NVL", 0x10de_2322: "H800 PCIe", 0x10de_2324: "H800",
	0x10de_2329: "H20", 0x10de_2335: "H200 SXM 141GB", 0x10de_233b: "H200 NVL", 0x10de_2342: "GH200",
	0x10de_2901: "B200", 0x10de_2941: "GB200", 0x10de_3182: "B300", 0x10de_31c2: "GB300", 0x10de_31c3: "GB300",
	0x10de_2bb5: "RTX PRO 6000 Server",

	// AMD Instinct
	0x1002_6860: "", 0x1002_6864: "", 0x1002_686c: "", 0x1002_66a0: "", 0x1002_66a1: "", 0x1002_7388: "",
	0x1002_738c: "MI100", 0x1002_738e: "MI100", 0x1002_740f: "MI210", 0x1002_7408: "MI250X", 0x1002_740c: "MI250X/MI250",
	0x1002_74a0: "MI300A", 0x1002_74a1: "MI300X", 0x1002_74a9: "MI300X", 0x1002_74b5: "MI300X", 0x1002_74bd: "MI300X",
	0x1002_74a2: "MI308X", 0x1002_74a5: "MI325X", 0x1002_74b9: "MI325X",
	0x1002_75a0: "MI350X", 0x1002_75a3: "MI355X", 0x1002_75a8: "MI350P",

	// Intel Data Center GPUs, and Gaudi and its kin
	0x8086_56c0: "Flex 170", 0x8086_56c1: "Flex 140", 0x8086_56c2: "Flex 170V", 0x8086_4907: "SG1", 0x8086_0201: "", 0x8086_0bd0: "",
	0x8086_0bd4: "Max 1550", 0x8086_0bd5: "Max 1550", 0x8086_0bd6: "Max 1550", 0x8086_0b69: "Max 1450",
	0x8086_0bd7: "Max 1350", 0x8086_0bd8: "Max 1350",
	0x8086_0bd9: "Max 1100", 0x8086_0bda: "Max 1100", 0x8086_0bdb: "Max 1100", 0x8086_0b6e: "Max 1100C",
	0x1da3_0001: "Goya", 0x1da3_0030: "Greco", 0x1da3_1000: "Gaudi", 0x1da3_1010: "Gaudi", 0x1da3_1020: "Gaudi2",
	0x1da3_1060: "Gaudi3", 0x1da3_1063: "Gaudi3",

	// Huawei Ascend and Qualcomm Cloud AI
	0x19e5_d100: "", 0x19e5_d500: "", 0x19e5_d801: "", 0x19e5_d802: "", 0x17cb_a100: "Cloud AI 100",

	// IBM, Graphcore and Tenstorrent
	0x1014_06a7: "Spyre", 0x1014_06a8: "Spyre", 0x1d95_0001: "Colossus GC2",
	0x1e52_faca: "Grayskull", 0x1e52_401e: "Wormhole", 0x1e52_b140: "Blackhole",
}
