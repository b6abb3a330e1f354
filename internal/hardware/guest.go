package hardware

import "slices"

// These are as bare gives them. Clouds and Microsoft also make real machines, so their names alone say nothing.
var (
	hypervisorMakers = []string{"qemu", "vmware", "innotek", "bochs", "parallels", "redhat", "ovirt", "kubevirt", "openstack"}
	hypervisorModels = []string{"kvm", "virtualmachine", "virtualbox", "vmware", "hvmdomu", "ahv", "openstack"}
	cloudMakers      = []string{"amazon", "google", "alibaba"}
	serverMakers     = []string{"dell", "hp", "hewlett", "lenovo", "supermicro", "cisco", "fujitsu", "gigabyte", "quanta", "ampere", "nvidia"}
)

// isGuest goes by the firmware's names too, since only x86 has a flag for it.
func (s reportedSystem) isGuest(cpuFlags []string) bool {
	return slices.Contains(cpuFlags, "hypervisor") || s.madeBy(hypervisorMakers) || hasPrefix(bare(s.ProductName), hypervisorModels...) ||
		bare(s.Manufacturer) == "xen" // Makers of real machines start with these letters.
}

func (s reportedSystem) madeBy(makers []string) bool {
	return hasPrefix(bare(s.Manufacturer), makers...)
}
