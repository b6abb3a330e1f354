# Made-up hosts. `report` is the annotation, and `want` maps jq queries on $host to their results. Each report is also read
# in the status's spelling and has to give the same host, unless `annotationOnly` is set.

# Drives
each kind of drive, in order of name:
  report:
    disks:
    - {name: sdb, drive_type: HDD, size_bytes: 4000787030016, model: ST4000NM0035}
    - {name: sda, drive_type: SSD, size_bytes: 479559942144, model: PERC_H755_Front}
    - {name: nvme0n1, drive_type: SSD, size_bytes: 1920383410176, model: 'Dell Ent NVMe   '}
    - {path: /dev/rssda, drive_type: Unknown, size_bytes: 700000000000, model: unknown}
  want:
    .disks:
    - {name: nvme0n1, kind: nvme, gb: 1920, model: Dell Ent NVMe}
    - {name: rssda, kind: null, gb: 700, model: null}
    - {name: sda, kind: ssd, gb: 480, model: PERC H755 Front}
    - {name: sdb, kind: hdd, gb: 4001, model: ST4000NM0035}
    .volumes: []
the media of BMCs, with no bus path:
  report:
    disks:
    - {name: sda, drive_type: HDD, size_bytes: 3.0e+8, vendor: iDRAC, model: OEMDRV}
    - {name: sdb, drive_type: HDD, size_bytes: 1.0e+9, vendor: iLO, model: LUN_00_Media_0}
    - {name: sdc, drive_type: HDD, size_bytes: 1.0e+9, vendor: XCC, model: Remote_Disk}
    - {name: sdd, drive_type: HDD, size_bytes: 1.0e+9, vendor: AMI, model: Virtual_HDisk0}
    - {name: sde, drive_type: HDD, size_bytes: 1.0e+9, vendor: 'ATEN  ', model: Virtual_Disk}
    - {name: sdf, drive_type: HDD, size_bytes: 1.0e+9, vendor: Cisco, model: vKVM-Mapped_vHDD}
    - {name: sdg, drive_type: HDD, size_bytes: 1.0e+9, vendor: Cisco, model: Virtual_HDD}
    - {name: sdh, drive_type: HDD, size_bytes: 1.0e+9, vendor: Virtual, model: FLOPPY_VM_1.1.0}
    - {name: sdi, drive_type: HDD, size_bytes: 1.0e+9, vendor: Linux, model: File-Stor_Gadget}
    - {name: sdj, drive_type: HDD, size_bytes: 1.6e+10, vendor: DELL, model: IDSDM}
  want: {.disks: []}
drives that only sound like a BMC's:
  report:
    disks:
    - {name: sda, drive_type: HDD, size_bytes: 1.0e+11, vendor: VMware, model: Virtual_disk}
    - {name: sdb, drive_type: SSD, size_bytes: 2.4e+11, vendor: ATA, model: DELLBOSS_VD}
    - {name: sdc, drive_type: HDD, size_bytes: 6.0e+11, vendor: Cisco, model: UCSC-RAID12G-2GB}
  want: {'[.disks[].name]': [sda, sdb, sdc]}
USB drives, whatever they claim:
  report:
    disks:
    - {name: sda, drive_type: SSD, size_bytes: 1.0e+12, wwn: '0x5002538a1', by_path: 'pci-0000:00:14.0-usb-0:2:1.0-scsi-0:0:0:0'}
    - {name: sdb, drive_type: HDD, size_bytes: 6.4e+10, by_path: 'platform-xhci-hcd.0-usbv3-0:1:1.0-scsi-0:0:0:0'}
  want: {.disks: []}
optical drives, empty slots and devices made of others:
  report:
    disks:
    - {name: sr1, drive_type: HDD, size_bytes: 1.0e+9}
    - {name: hdc, drive_type: SSD, size_bytes: 1.0e+9, model: QEMU_DVD-ROM}
    - {name: hdd, drive_type: ODD, size_bytes: 1.0e+9}
    - {name: fd0, drive_type: FDD, size_bytes: 4096}
    - {name: sda, drive_type: HDD}
    - {name: md127, drive_type: HDD, size_bytes: 1.0e+12}
    - {name: dm-3, drive_type: Unknown, size_bytes: 1.0e+12}
    - {name: pmem0, drive_type: Unknown, size_bytes: 1.0e+11}
    - {name: zram0, drive_type: SSD, size_bytes: 8.0e+9}
  want: {.disks: [], .volumes: []}
an SD card beside soldered eMMC:
  report:
    disks:
    - {name: mmcblk0, drive_type: SSD, size_bytes: 6.4e+10}
    - {name: mmcblk0boot0, drive_type: SSD, size_bytes: 4194304}
    - {name: mmcblk0boot1, drive_type: SSD, size_bytes: 4194304}
    - {name: mmcblk1, drive_type: SSD, size_bytes: 3.2e+10}
  want: {'[.disks[].name]': [mmcblk0]}
removable media and the discovery image, by their flags:
  annotationOnly: true
  report:
    disks:
    - {name: sda, drive_type: HDD, size_bytes: 8.0e+9, removable: true, by_path: 'pci-0000:00:17.0-ata-1'}
    - {name: vdb, drive_type: HDD, size_bytes: 1.0e+9, is_installation_media: true}
  want: {.disks: []}
removable media and the discovery image, by the agent's reasons:
  report:
    disks:
    - {name: sda, drive_type: HDD, size_bytes: 8.0e+9, installation_eligibility: {not_eligible_reasons: [Disk is removable]}}
    - name: vdb
      drive_type: HDD
      size_bytes: 1.0e+9
      installation_eligibility: {not_eligible_reasons: [Disk appears to be an ISO installation media]}
  want: {.disks: []}
a drive in a hot-plug bay, and one that holds the discovery image:
  report:
    disks:
    - {name: sda, drive_type: SSD, size_bytes: 9.6e+11, removable: true, wwn: '0x5002538a1', by_path: 'pci-0000:00:17.0-ata-1'}
    - {name: sdb, drive_type: SSD, size_bytes: 9.6e+11, is_installation_media: true, wwn: '0x5002538a2'}
  want: {'[.disks[].name]': [sda, sdb]}
an Adaptec RAID card's volumes, which call themselves removable:
  report:
    disks:
    - {name: sda, drive_type: HDD, size_bytes: 4.8e+13, vendor: ASR8805, removable: true, by_path: 'pci-0000:03:00.0-scsi-0:0:0:0'}
    - {name: sdb, drive_type: HDD, size_bytes: 1.2e+11, vendor: ASR8805, removable: true, by_path: 'pci-0000:03:00.0-scsi-0:0:1:0'}
    - {name: sdc, drive_type: HDD, size_bytes: 4.0e+12, vendor: Adaptec, removable: true}
  want: {'[.disks[].gb]': [48000, 120, 4000]}
large removable media:
  annotationOnly: true
  report:
    disks:
    - {name: sda, drive_type: HDD, size_bytes: 2.56e+11, model: Ultra_Fit, removable: true}
    - {name: sdb, drive_type: HDD, size_bytes: 2.0e+12, removable: true, by_path: 'pci-0000:00:14.0-usb-0:1:1.0-scsi-0:0:0:0'}
    - {name: sdc, drive_type: HDD, size_bytes: 2.0e+12, model: RDX, removable: true, by_path: 'pci-0000:00:17.0-ata-2'}
  want: {.disks: []}
the members of LVM and md devices:
  report:
    disks:
    - {name: vda, drive_type: HDD, size_bytes: 5.0e+10, holders: dm-0}
    - {name: vdb, drive_type: HDD, size_bytes: 5.0e+10, holders: dm-0}
    - {name: vdc, drive_type: HDD, size_bytes: 5.0e+10, holders: md0}
    - {name: vdd, drive_type: HDD, size_bytes: 5.0e+10, holders: md0}
    - {name: dm-0, drive_type: LVM, size_bytes: 1.0e+11}
    - {name: md0, drive_type: RAID, size_bytes: 5.0e+10}
  want: {'[.disks[].name]': [vda, vdb, vdc, vdd], .volumes: []}
RAID volumes that share one number:
  report:
    disks:
    - {name: sda, drive_type: HDD, size_bytes: 1.0e+12, wwn: '0x6d09466a', serial: first}
    - {name: sdb, drive_type: HDD, size_bytes: 1.0e+12, wwn: '0x6d09466a', serial: second}
    - {name: sdc, drive_type: HDD, size_bytes: 1.0e+12, wwn: '0x600508b1', serial: PDNLH0B}
    - {name: sdd, drive_type: HDD, size_bytes: 1.0e+12, wwn: '0x600508b2', serial: PDNLH0B}
    - {name: sde, drive_type: HDD, size_bytes: 1.0e+12, wwn: '0x6c81f66d'}
    - {name: sdf, drive_type: HDD, size_bytes: 1.0e+12, wwn: '0x6c81f66d'}
    - {name: sdg, drive_type: HDD, size_bytes: 1.0e+12, serial: PEYHB0A}
    - {name: sdh, drive_type: HDD, size_bytes: 1.0e+12, serial: PEYHB0A}
  want: {.disks | length: 8}
cheap drives with the same numbers:
  report:
    disks:
    - {name: nvme0n1, drive_type: SSD, size_bytes: 5.12e+11, wwn: eui.0100000000000000, serial: AA0001}
    - {name: nvme1n1, drive_type: SSD, size_bytes: 5.12e+11, wwn: eui.0100000000000000, serial: AA0001}
    - {name: sda, drive_type: SSD, size_bytes: 5.12e+11, wwn: '0x5000000000000000', serial: 0123456789ABCDEF, by_path: x-sas-phy0-lun-0}
    - {name: sdb, drive_type: SSD, size_bytes: 5.12e+11, wwn: '0x5000000000000000', serial: 0123456789ABCDEF, by_path: x-sas-phy1-lun-0}
    - {name: sdc, drive_type: SSD, size_bytes: 5.12e+11, wwn: '0x5ab1', serial: CLONE, by_path: 'pci-0000:00:17.0-ata-1'}
    - {name: sdd, drive_type: SSD, size_bytes: 5.12e+11, wwn: '0x5ab1', serial: CLONE, by_path: 'pci-0000:00:17.0-ata-2'}
  want: {.disks | length: 6}
SAS drives on two paths, not assembled:
  report:
    disks:
    - {name: sda, drive_type: HDD, size_bytes: 1.2e+13, wwn: '0x5000c5a1', by_path: 'pci-0000:3b:00.0-sas-exp0x51-phy0-lun-0'}
    - {name: sdb, drive_type: HDD, size_bytes: 1.2e+13, wwn: '0x5000c5a1', by_path: 'pci-0000:5e:00.0-sas-exp0x52-phy0-lun-0'}
    - {name: sdc, drive_type: HDD, size_bytes: 1.2e+13, serial: ZJV2, by_path: 'pci-0000:3b:00.0-sas-exp0x51-phy1-lun-0'}
    - {name: sdd, drive_type: HDD, size_bytes: 1.2e+13, serial: ZJV2, by_path: 'pci-0000:5e:00.0-sas-exp0x52-phy1-lun-0'}
    - {name: sde, drive_type: HDD, size_bytes: 1.2e+13, wwn: '0x5000c5a3', serial: ZJV3, by_path: 'pci-0000:18:00.0-scsi-0:0:4:0'}
    - {name: sdf, drive_type: HDD, size_bytes: 1.2e+13, wwn: '0x5000c5a3', serial: ZJV3, by_path: 'pci-0000:18:00.0-scsi-0:0:30:0'}
  want: {'[.disks[].name]': [sda, sdc, sde], .volumes: []}
paths that only a multipath device's wwn joins:
  report:
    disks:
    - {name: sda, drive_type: SSD, size_bytes: 8.0e+11, wwn: '0x58ce38a1'}
    - {name: sdb, drive_type: SSD, size_bytes: 8.0e+11, wwn: '0x58ce38a1'}
    - {name: dm-0, drive_type: Multipath, size_bytes: 8.0e+11, by_id: /dev/disk/by-id/wwn-0x58CE38A1}
  want: {'[.disks[].name]': [sda], .volumes: []}
NVMe paths that an old agent lists, and two namespaces:
  report:
    disks:
    - {name: nvme0c0n1, drive_type: SSD, size_bytes: 1.6e+12}
    - {name: nvme0c1n1, drive_type: SSD, size_bytes: 1.6e+12}
    - {name: nvme0n1, drive_type: SSD, size_bytes: 1.6e+12, wwn: eui.36a1, serial: S61}
    - {name: nvme0n2, drive_type: SSD, size_bytes: 1.6e+12, wwn: eui.36a2, serial: S61}
  want: {'[.disks[].name]': [nvme0n1, nvme0n2]}
drives with no name, in order of size:
  report: {disks: [{drive_type: HDD, size_bytes: 2.0e+12}, {drive_type: HDD, size_bytes: 1.0e+12}]}
  want: {'[.disks[] | [.name, .gb]]': [[null, 1000], [null, 2000]]}
an appliance's made-up drive:
  report: {disks: [{name: dm-0, drive_type: SSD, size_bytes: 107374182400}]}
  want: {.disks: null, .volumes: null}

# Volumes
FC and iSCSI volumes, with a multipath device that has no wwn:
  report:
    disks:
    - {name: sda, drive_type: FC, size_bytes: 5.0e+11, wwn: '0x624a93a1', serial: A1, holders: dm-0}
    - {name: sdb, drive_type: FC, size_bytes: 5.0e+11, wwn: '0x624a93a1', serial: A1, holders: dm-0}
    - {name: sdc, drive_type: FC, size_bytes: 5.0e+11, wwn: '0x624a93a1'}
    - {name: sdd, drive_type: iSCSI, size_bytes: 5.0e+11, wwn: '0x624a93a2', vendor: Linux, model: VIRTUAL-DISK}
    - {name: sde, drive_type: iSCSI, size_bytes: 5.0e+11, wwn: '0x624a93a2', vendor: Linux, model: VIRTUAL-DISK}
    - {name: dm-0, drive_type: Multipath, size_bytes: 5.0e+11}
  want: {.disks: [], .volumes: [{name: sda, kind: fc, gb: 500}, {name: sdd, kind: iscsi, gb: 500}]}
volumes that only their holders tell apart, or join:
  annotationOnly: true
  report:
    disks:
    - {name: sda, drive_type: FC, size_bytes: 1.0e+12, holders: dm-0}
    - {name: sdb, drive_type: FC, size_bytes: 1.0e+12, holders: 'dm-7,dm-0'}
    - {name: sdc, drive_type: FC, size_bytes: 1.0e+12, serial: ARRAY, holders: dm-1}
    - {name: sdd, drive_type: FC, size_bytes: 1.0e+12, serial: ARRAY, holders: dm-2}
    - {name: dm-0, drive_type: Multipath, size_bytes: 1.0e+12}
    - {name: dm-1, drive_type: Multipath, size_bytes: 1.0e+12}
    - {name: dm-2, drive_type: Multipath, size_bytes: 1.0e+12}
  want: {'[.volumes[].name]': [sda, sdc, sdd]}
SAN paths with no wwn, which an old agent calls drives:
  report:
    disks:
    - {name: sda, drive_type: HDD, size_bytes: 1.0e+12, serial: ARRAY, by_path: /dev/disk/by-path/fc-0x5001-lun-1}
    - {name: sdb, drive_type: HDD, size_bytes: 1.0e+12, serial: ARRAY, by_path: /dev/disk/by-path/fc-0x5002-lun-1}
    - {name: sdc, drive_type: HDD, size_bytes: 1.0e+12, serial: ARRAY, by_path: /dev/disk/by-path/fc-0x5001-lun-2}
    - {name: sdd, drive_type: SSD, size_bytes: 2.0e+12, by_path: 'ip-192.0.2.9:3260-iscsi-iqn.2020-01.com.example:a-fc-b-lun-0'}
  want: {.disks: [], '[.volumes[] | [.name, .kind]]': [[sda, fc], [sdc, fc], [sdd, iscsi]]}
an array that shows no volume, only its control device:
  report: {disks: [{name: sda, drive_type: FC, size_bytes: 20971520, model: Universal_Xport}]}
  want: {.volumes: []}
NVMe over fabrics, DASD, and a multipath device with no paths:
  report:
    disks:
    - {name: nvme1n1, drive_type: SSD, size_bytes: 1.0e+12, model: NetApp ONTAP Controller, wwn: uuid.7a}
    - {name: nvme2n1, drive_type: SSD, size_bytes: 1.0e+12, model: NetApp ONTAP Controller, wwn: uuid.7a}
    - {name: nvme3n1, drive_type: SSD, size_bytes: 1.0e+12, by_path: 'pci-0000:af:00.0-fc-0x2001-nvme-1'}
    - {name: dasda, drive_type: ECKD (ESE), size_bytes: 4.4e+10}
    - {name: dasdb, drive_type: Unknown, size_bytes: 4.4e+10}
    - {name: dm-0, drive_type: Multipath, size_bytes: 3.0e+12}
  want:
    .disks: []
    '[.volumes[] | [.name, .kind]]': [[dasda, null], [dasdb, null], [dm-0, null], [nvme1n1, null], [nvme3n1, fc]]

# Ports
ports with and without a link:
  report:
    interfaces:
    - {name: ens2, vendor: '0x15b3', product: '0x101d', speed_mbps: 100000}
    - {name: ens3, vendor: '0x14e4', product: '0x16d7', speed_mbps: -1}
    - {name: ens4, vendor: '0xabcd', product: '0x0001', speed_mbps: 4294967295, has_carrier: true}
    - name: eno1
      mac_address: 02:AB:00:00:00:01
      vendor: '0x8086'
      product: '0x125C'
      speed_mbps: 2500
      has_carrier: true
      ipv4_addresses: [192.0.2.10/24, 169.254.7.7/16]
      ipv6_addresses: ['fe80::1/64', '2001:DB8:0::1/64']
  want:
    .nics[0]: {name: eno1, mac: '02:ab:00:00:00:01', gbps: 2.5, vendor: intel, pciID: '8086:125c', addresses: [192.0.2.10, '2001:db8::1']}
    '[.nics[1:][] | [.gbps, .vendor, .addresses]]': [[null, mellanox, []], [null, broadcom, []], [null, null, []]]
bonds, teams, VLANs and bridges with no type, whose members share a MAC:
  report:
    interfaces:
    - {name: ens1f0, mac_address: '02:00:00:00:00:01', vendor: '0x8086', product: '0x159b', speed_mbps: 25000}
    - {name: ens1f1, mac_address: '02:00:00:00:00:01', vendor: '0x8086', product: '0x159b', speed_mbps: 25000}
    - {name: ethbond, mac_address: '02:00:00:00:00:01', speed_mbps: 50000, ipv4_addresses: [10.1.0.5/16]}
    - {name: storage, mac_address: '02:00:00:00:00:02', speed_mbps: 50000, ipv4_addresses: [10.10.0.5/16]}
    - {name: team0, mac_address: '02:00:00:00:00:03', speed_mbps: 50000, ipv4_addresses: [10.1.0.5/16]}
    - {name: ens1f0.20, mac_address: '02:00:00:00:00:04', speed_mbps: 25000, ipv4_addresses: [10.2.0.5/16]}
    - {name: cni-podman0, ipv4_addresses: [10.88.0.1/16]}
    - {name: lo, ipv4_addresses: [127.0.0.1/8]}
  want: {'[.nics[] | [.name, .gbps]]': [[ens1f0, 25], [ens1f1, 25]], .addresses: [10.1.0.5, 10.2.0.5, 10.10.0.5]}
interfaces that only their type tells:
  annotationOnly: true
  report:
    interfaces:
    - {name: ens1, type: physical, vendor: '0x8086'}
    - {name: lan, type: physical}
    - {name: eth9, type: bond, ipv4_addresses: [10.1.0.5/16]}
  want: {'[.nics[] | [.name, .pciID]]': [[ens1, null], [lan, null]], .addresses: [10.1.0.5]}
ports that are not on PCI:
  report: {interfaces: [{name: enc600}, {name: env2}, {name: bond0}, {name: br-ex}, {name: wlan0}]}
  want: {'[.nics[].name]': [enc600, env2]}
the links of BMCs, a USB adapter in use, and a port named after its network:
  report:
    interfaces:
    - {name: idrac, type: physical, ipv6_addresses: ['fde1:53ba:e9a0:de11::2/64']}
    - {name: enp0s20f0u1u6, type: physical, speed_mbps: 425}
    - {name: enp1s0f4u4, type: physical, ipv4_addresses: [16.1.15.2/30]}
    - {name: usb0, type: physical}
    - {name: enxbe3af2b6059f, type: physical}
    - {name: eth4, type: physical, ipv4_addresses: [169.254.95.120/24]}
    - {name: enp9s0, type: physical, vendor: '0x19e5', product: '0x1710'}
    - {name: enp0s20u2, type: physical, ipv4_addresses: [192.0.2.8/24]}
    - {name: bmc0, type: physical, vendor: '0x8086', product: '0x1521'}
  want: {'[.nics[].name]': [bmc0, enp0s20u2], .addresses: [192.0.2.8]}
an iDRAC's link with its IPv6 address:
  report:
    interfaces:
    - {name: enp0s20f0u14u3, type: physical, ipv4_addresses: [169.254.1.2/24], ipv6_addresses: ['fde1:53ba:e9a0:de11:906e::d048/64']}
    - {name: enp0s20f0u2, type: physical, ipv6_addresses: ['fd00:1::5/64']}
  want: {'[.nics[].name]': [enp0s20f0u2], .addresses: ['fd00:1::5']}
virtual functions beside their port:
  report:
    interfaces:
    - {name: ens1f0, vendor: '0x8086', product: '0x1593'}
    - {name: eth7, vendor: '0x8086', product: '0x1889', ipv4_addresses: [192.0.2.7/24]}
    - {name: ens2f0v11, vendor: '0x1425', product: '0x6801'}
  want: {'[.nics[].name]': [ens1f0], .addresses: [192.0.2.7]}
a virtual function that is a virtual machine's port:
  report: {system_vendor: {virtual: true}, interfaces: [{name: ens4, vendor: '0x15b3', product: '0x101e'}]}
  want: {'[.nics[].name]': [ens4]}

# Accelerators
display chips:
  report:
    gpus:
    - {vendor_id: 1a03, device_id: '2000'}
    - {vendor_id: '19e5', device_id: '1711'}
    - {vendor_id: 15ad, device_id: '0405'}
    - {vendor_id: '1234', device_id: '1111', name: unknown}
    - {vendor_id: '1002', device_id: 515e}
    - {vendor_id: '1002', device_id: 164e, name: Raphael}
    - {vendor_id: '1002', device_id: 744c, name: 'Navi 31 [Radeon RX 7900 XT]'}
    - {vendor_id: '8086', device_id: 3e9a, name: unknown, address: '0000:00:02.0'}
  want: {.accelerators: []}
cards by their ID, whatever their name:
  report:
    gpus:
    - {vendor_id: '0x10DE', device_id: '0x20B5', name: GA100}
    - {vendor_id: 10de, device_id: 20b5, name: unknown}
    - {vendor_id: 10de, device_id: 22a3}
    - {vendor_id: '1002', device_id: 74a5}
    - {vendor_id: 1da3, device_id: '1020'}
    - {vendor_id: '8086', device_id: 56c1}
    - {vendor_id: '1e52', device_id: 401e}
  want:
    .accelerators:
    - {vendor: amd, model: MI325X, pciID: '1002:74a5'}
    - {vendor: nvidia, model: A100 PCIe 80GB, pciID: '10de:20b5'}
    - {vendor: nvidia, model: A100 PCIe 80GB, pciID: '10de:20b5'}
    - {vendor: intel, model: Gaudi2, pciID: '1da3:1020'}
    - {vendor: null, model: Wormhole, pciID: '1e52:401e'}
    - {vendor: intel, model: Flex 140, pciID: '8086:56c1'}
cards that the table lacks:
  report:
    gpus:
    - {vendor_id: '1002', device_id: 7fff, name: 'Chip [Instinct MI900]'}
    - {vendor_id: 10de, device_id: 1bb4, name: 'GP104GL [Tesla P6]'}
    - {vendor_id: 10de, device_id: 7ffe, name: unknown}
    - {vendor_id: 10de, device_id: 7fff, name: Device 7fff}
    - {address: '0000:03:00.0'}
  want: {'[.accelerators[] | [.vendor, .model]]': [[amd, MI900], [nvidia, P6], [nvidia, null], [nvidia, null]]}
Huawei's and Qualcomm's cards:
  report: {gpus: [{vendor_id: '19e5', device_id: d802, name: unknown}, {vendor_id: 17cb, device_id: a100}]}
  want: {.accelerators: [{vendor: null, model: Cloud AI 100, pciID: '17cb:a100'}, {vendor: null, model: null, pciID: '19e5:d802'}]}
a card of an unknown maker:
  report: {gpus: [{vendor_id: 1f00, device_id: '0100', name: Tensor Unit}, {vendor_id: 10de, device_id: 27b8}]}
  want: {.accelerators: null}
an unknown card of a maker of both display chips and accelerators:
  report: {gpus: [{vendor_id: '19e5', device_id: dfff}]}
  want: {.accelerators: null}
a small Quadro for the screen, beside compute cards:
  report: {gpus: [{vendor_id: 10de, device_id: 1fb0}, {vendor_id: 10de, device_id: 20b2}, {vendor_id: 10de, device_id: 20b2}]}
  want: {'[.accelerators[].model]': [A100 SXM4 80GB, A100 SXM4 80GB]}
only a GeForce GT:
  report: {gpus: [{vendor_id: 10de, device_id: 128b, name: 'GK208B [GeForce GT 710]'}]}
  want: {.accelerators: []}
a card with only an address:
  report: {gpus: [{address: '0000:00:0f.0'}]}
  want: {.accelerators: null}
a nameless AMD card that may be an Instinct:
  report: {gpus: [{vendor_id: '1002', device_id: 75ff, name: unknown}]}
  want: {.accelerators: null}
a nameless Intel card in a slot:
  report: {gpus: [{vendor_id: '8086', device_id: e2ff, address: '0000:4b:00.0'}]}
  want: {.accelerators: null}

# The rest
a report with only a name:
  report: {hostname: n1, system_vendor: {}}
  want: {'[.. | scalars | values]': [n1], '[.disks, .volumes, .nics, .addresses, .accelerators, .cpu.flags] | unique': [null]}
empty lists:
  annotationOnly: true
  report: {hostname: n1, disks: [], interfaces: [], gpus: []}
  want: {'[.disks, .volumes, .nics, .addresses, .accelerators] | unique': [[]]}
a server's own description:
  report:
    hostname: localhost-7.example.com
    cpu: {count: 128, architecture: x86_64, model_name: 'AMD EPYC 7543 32-Core Processor   ', flags: [svm, avx2, '', svm]}
    system_vendor: {manufacturer: ' Supermicro', product_name: AS -2124GQ, serial_number: S411}
    boot: {current_boot_mode: uefi, secure_boot_state: Enabled}
    tpm_version: '2.0'
  want:
    .hostname: localhost-7.example.com
    .cpu: {count: 128, arch: x86_64, vendor: amd, model: AMD EPYC 7543 32-Core Processor, flags: [avx2, svm]}
    .system: {vendor: Supermicro, model: AS -2124GQ, serial: S411, virtual: false}
    '[.boot, .tpm]': [{uefi: true, secureBoot: true}, '2.0']
placeholders:
  report:
    hostname: localhost.localdomain
    cpu: {model_name: '-'}
    system_vendor: {manufacturer: Default string, product_name: To be filled by O.E.M., serial_number: '1111111111'}
  want: {.hostname: null, .cpu.model: null, .system: {vendor: null, model: null, serial: null, virtual: false}}
a requested name:
  hostname: fra-r01-n02
  report: {hostname: dhcp-17}
  want: {.hostname: fra-r01-n02}
values outside the closed sets:
  report:
    cpu: {architecture: sparc64, model_name: QEMU Virtual CPU version 2.5+}
    boot: {current_boot_mode: other, secure_boot_state: Unknown}
    tpm_version: '3'
  want: {'[.cpu.arch, .cpu.vendor, .boot[], .tpm] | unique': [null]}
an Arm guest that only its CPU flags give away:
  report:
    cpu: {architecture: arm64, model_name: Neoverse-N1, flags: [hypervisor]}
    boot: {current_boot_mode: bios, secure_boot_state: NotSupported}
  want: {'[.cpu.arch, .cpu.vendor, .system.virtual, .boot[]]': [aarch64, arm, true, false, false]}
an Arm guest that only its maker gives away:
  report: {cpu: {architecture: aarch64, flags: [fp]}, system_vendor: {manufacturer: OpenStack Foundation, product_name: OpenStack Nova}}
  want: {.system.virtual: true}
an Arm host in a cloud, which may be either:
  report: {cpu: {architecture: aarch64, flags: [fp]}, system_vendor: {manufacturer: Amazon EC2, product_name: m7g.large}}
  want: {.system.virtual: null}
a server whose maker starts like a hypervisor:
  report: {system_vendor: {manufacturer: Xenon Systems}}
  want: {.system.virtual: false}
a mainframe, whose model is a number:
  report: {cpu: {architecture: s390x, model_name: '8561'}}
  want: {.cpu.vendor: ibm}
memory that was read from the kernel:
  annotationOnly: true
  report: {memory: {physical_bytes: 134217728000, physical_bytes_method: meminfo}}
  want: {.memory.gib: 128}
a partial truncation:
  annotationOnly: true
  report: {truncation: {type: partial}, disks: [{name: sda, size_bytes: 1.0e+12}], interfaces: [{name: eno1}], gpus: []}
  want: {.disks: null, .volumes: null, '[.nics[].name]': [eno1], .accelerators: []}
a full truncation:
  annotationOnly: true
  report: {truncation: {type: full}, disks: [], interfaces: [], gpus: []}
  want: {'[.disks, .volumes, .nics, .addresses, .accelerators] | unique': [null]}
