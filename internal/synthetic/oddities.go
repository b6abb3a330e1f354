package synthetic

// oddities are the ways in which a machine is unusual, or its report misleading.
type oddities struct {
	diskless      bool
	virtualFloppy bool // the BMC's, which claims to spin
	usbStick      bool
	fc, iscsi     bool // SAN volumes, each over several paths
	dualPath      bool // each SAS drive is seen through two ports
	raid          bool // the drives are volumes of one RAID card, and share a wwn
	bond          bool // of the add-in ports, with the host's address on a VLAN above it
	unnamedCard   bool // the host's PCI database is older than its accelerators
	placeholders  bool // the firmware's strings were never filled in
	usableMemory  bool // the installed size could not be read
	localhost     bool // DHCP gave no name, so it is set in spec.hostname
}

// odditiesOf gives host number i its turn at each oddity that its model can have. No period is a multiple of the number
// of models, so that each oddity meets each model.
func odditiesOf(i int, m model) oddities {
	o := oddities{diskless: i%20 == 9, usableMemory: i%25 == 11, localhost: i%15 == 14}
	if m.vendor.Virtual {
		return o
	}
	o.bond = i%4 == 2
	o.unnamedCard = i%11 == 2 && len(m.accelerators) > 0
	o.placeholders = i%30 == 18
	if o.diskless {
		return o
	}
	o.virtualFloppy = i%3 == 0
	o.usbStick = i%13 == 10
	o.fc = i%17 == 6
	o.iscsi = i%23 == 16
	o.dualPath = i%3 == 1 && m.expander
	o.raid = i%5 == 3 && m.raidCard
	return o
}
