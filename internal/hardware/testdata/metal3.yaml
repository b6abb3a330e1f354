# Made-up hosts. `report` is Metal3's hardware details, and `want` maps jq queries on $host to their results.

# Ports
a port that is listed for each address:
  report:
    nics:
    - {name: eno1, mac: '00:00:5E:00:53:01', model: 0x8086 0x159b, ip: 192.0.2.5, speedGbps: 25}
    - {name: eno1, mac: '00:00:5e:00:53:01', model: 0x8086 0x159b, ip: '2001:db8::5', speedGbps: 25}
    - {name: eno2, mac: '00:00:5e:00:53:02', model: 0x8086 0x159b, ip: 'fe80::2%eno2'}
  want:
    .nics:
    - {name: eno1, mac: '00:00:5e:00:53:01', gbps: 25, vendor: intel, pciID: '8086:159b', addresses: [192.0.2.5, '2001:db8::5']}
    - {name: eno2, mac: '00:00:5e:00:53:02', gbps: null, vendor: intel, pciID: '8086:159b', addresses: []}
speeds that were divided by 1,000 or 1,024:
  report:
    nics: [{name: enA, speedGbps: 1}, {name: enB, speedGbps: 2}, {name: enC, speedGbps: 9}, {name: enD, speedGbps: 24},
      {name: enE, speedGbps: 97}, {name: enF, speedGbps: 390}, {name: enG, speedGbps: 7}, {name: enH, speedGbps: 63},
      {name: enI, speedGbps: 4194303}, {name: enJ, speedGbps: -1}]
  want:
    '[.nics[].gbps]': [1, 2.5, 10, 25, 100, 400, 7, null, null, null]
a bond and its VLAN, without their ports:
  report:
    hostname: n1
    nics:
    - {name: uplink, mac: '00:00:5e:00:53:01', ip: 192.0.2.5, speedGbps: 48}
    - {name: eno1.100, mac: '00:00:5e:00:53:01', ip: 198.51.100.5}
  want: {.nics: null, .addresses: [192.0.2.5, 198.51.100.5]}
the link to a BMC, with its addresses apart:
  report:
    nics:
    - {name: eno1, model: 0x14e4 0x165f}
    - {name: eth1, mac: '00:00:5e:00:53:09', ip: 16.1.15.2}
    - {name: eth1, mac: '00:00:5e:00:53:09', ip: 'fe80::9'}
  want: {'[.nics[].name]': [eno1], .addresses: null}
a lone number for a model:
  report:
    nics: [{name: a, model: '0x15b3'}, {name: b, model: '0x101d'}, {name: c, model: '0x15ad'}]
  want:
    '[.nics[] | [.vendor, .pciID]]': [[mellanox, null], [null, null], [null, null]]

# Drives
drives with no type:
  report:
    storage:
    - {name: '/dev/disk/by-path/pci-0000:01:00.0-nvme-1', sizeBytes: 1.0e+12}
    - {name: /dev/disk/by-id/nvme-eui.0025388b01, sizeBytes: 2.0e+12}
    - {name: '/dev/disk/by-path/pci-0000:00:17.0-ata-1', sizeBytes: 3.0e+12, model: Some_SSD, rotational: false}
    - {name: /dev/sdb, sizeBytes: 4.0e+12, rotational: true}
  want:
    '[.disks[] | [.name, .kind, .gb]]': [[null, nvme, 1000], [null, nvme, 2000], [null, null, 3000], [sdb, hdd, 4000]]
devices that are no drives:
  report:
    storage:
    - {name: /dev/sr0, sizeBytes: 1.2e+9}
    - {name: '/dev/disk/by-path/pci-0000:00:17.0-ata-5', sizeBytes: 1073741312}
    - {name: '/dev/disk/by-path/pci-0000:00:17.0-ata-6', sizeBytes: 1.2e+9, vendor: HL-DT-ST, model: GU90N}
    - {name: '/dev/disk/by-path/pci-0000:00:14.0-usb-0:1:1.0-scsi-0:0:0:0', sizeBytes: 3.2e+10, type: HDD}
    - {name: /dev/dm-3, sizeBytes: 5.0e+10}
    - {name: /dev/md127, sizeBytes: 9.6e+11, type: SSD}
  want: {.disks: [], .volumes: []}
RAID volumes that differ only in the extension of their WWN:
  report:
    storage:
    - {name: /dev/sda, type: HDD, sizeBytes: 1.0e+12, serialNumber: CARD7, wwn: '0x6d09466', wwnWithExtension: '0x6d09466a1'}
    - {name: /dev/sdb, type: HDD, sizeBytes: 1.0e+12, serialNumber: CARD7, wwn: '0x6d09466', wwnWithExtension: '0x6d09466b2'}
  want: {'[.disks[].name]': [sda, sdb]}
a multipath device without its paths:
  report:
    storage: [{name: /dev/dm-0, type: SSD, sizeBytes: 107374182400}]
  want: {.disks: [], .volumes: [{name: dm-0, kind: null, gb: 107}]}
an appliance's made-up drive:
  report: {hostname: n1, storage: [{name: /dev/dm-0, sizeBytes: 107374182400}]}
  want: {.disks: null, .volumes: null}

# The rest
explicit zeros and placeholders:
  report:
    hostname: localhost.localdomain
    ramMebibytes: 0
    cpu: {arch: aarch64, count: 0, model: '', flags: []}
    systemVendor: {manufacturer: To Be Filled By O.E.M., productName: Default string, serialNumber: '0123456789'}
    storage: []
    nics: []
  want: {'[.. | scalars | values]': [aarch64], '[.. | arrays]': []}
usable memory that looks like a set of modules:
  report: {ramMebibytes: 385210}
  want: {.memory.gib: 384}
memory with the firmware's flash chip:
  report: {ramMebibytes: 262160}
  want: {.memory.gib: 256}
a virtual machine with no flag for it:
  report: {ramMebibytes: 8000, cpu: {arch: aarch64, flags: [fp]}, systemVendor: {manufacturer: QEMU}}
  want: {.system.virtual: true, .memory.gib: 7.81}
an Arm machine of a maker that has both kinds:
  report: {cpu: {arch: aarch64, flags: [fp]}, systemVendor: {manufacturer: Amazon EC2}}
  want: {.system.virtual: null}
an Arm server:
  report: {cpu: {arch: aarch64, flags: [fp]}, systemVendor: {manufacturer: Supermicro}}
  want: {.system.virtual: false}
