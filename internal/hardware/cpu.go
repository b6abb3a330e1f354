package hardware

import (
	"slices"
	"strings"
)

var architectures = map[string]string{
	"x86_64": "x86_64", "amd64": "x86_64", "aarch64": "aarch64", "arm64": "aarch64",
	"ppc64le": "ppc64le", "s390x": "s390x", "riscv64": "riscv64", "loongarch64": "loongarch64",
}

// cpuMakers has the words of a model's name that tell its maker. Arm comes last, as its cores are in the others' chips.
var cpuMakers = []struct {
	maker string
	words []string
}{
	{"intel", []string{"intel", "xeon"}},
	{"amd", []string{"amd ", "epyc", "ryzen", "opteron"}},
	{"ampere", []string{"ampere", "altra"}},
	{"nvidia", []string{"nvidia", "grace"}},
	{"arm", []string{"neoverse", "cortex"}},
}

func processors(threads int, arch, model string, flags []string) CPU {
	cpu := CPU{Count: known(max(threads, 0)), Arch: lookUp(architectures, strings.ToLower(arch)), Model: filledIn(words(model))}
	cpu.Vendor = cpuMaker(strings.ToLower(arch), strings.ToLower(model))
	// Every CPU has some flags, so a report of none is a failure to read them.
	if flags = slices.DeleteFunc(flags, func(flag string) bool { return flag == "" }); len(flags) > 0 {
		slices.Sort(flags)
		cpu.Flags = slices.Compact(flags)
	}
	return cpu
}

func cpuMaker(arch, model string) *string {
	if arch == "ppc64le" || arch == "s390x" {
		return new("ibm")
	}
	for _, m := range cpuMakers {
		if contains(model, m.words...) {
			return new(m.maker)
		}
	}
	return nil
}
