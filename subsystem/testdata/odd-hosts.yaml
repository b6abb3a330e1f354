# Made-up hosts that have a .status.inventory and no annotation, as on an older hub, with every label that the recipes give.
only-a-name:
  inventory: {hostname: localhost, cpu: {}, memory: {}, systemVendor: {}, boot: {}}
no-memory:
  inventory: {cpu: {count: 8}}
  labels: {tier: bronze}
no-cpu-count:
  inventory: {memory: {physicalBytes: 8589934592}}
  labels: {memory-gib: "8"}
no-flags:
  inventory: {cpu: {architecture: x86_64}}
  labels: {arch: x86_64}
usable-memory:
  inventory: {cpu: {count: 64}, memory: {physicalBytes: 269934542848, usableBytes: 269934542848}}
  labels: {memory-gib: "256", size: large, tier: silver}
short-guest:
  inventory:
    cpu: {count: 4}
    memory: {physicalBytes: 16777216000, usableBytes: 16315842560}
    systemVendor: {virtual: true}
    disks: [{id: a, name: vda, driveType: HDD, sizeBytes: 128849018880}]
  labels: {memory-gib: "16", size: small, tier: bronze, machine: virtual, disks: spinning, storage-tb: "0"}
blank-firmware:
  inventory: {systemVendor: {manufacturer: "--", productName: " "}}
  labels: {machine: physical}
placeholders:
  inventory: {systemVendor: {manufacturer: Supermicro, productName: Default string}}
  labels: {vendor: Supermicro, machine: physical}
requested-name:
  hostname: ams-r31-n4
  inventory: {hostname: localhost.localdomain}
  labels: {rack: r31}
rack-in-domain:
  inventory: {hostname: node.dc-r01-a.example.com}
bare-devices:
  inventory: {disks: [{id: a}], gpus: [{}], interfaces: [{flags: [], ipV4Addresses: [], ipV6Addresses: []}]}

empty-slot:
  inventory: {disks: [{id: a, name: sda, driveType: HDD}, {id: b, name: sdb, driveType: SSD, sizeBytes: 3840755982336}]}
  labels: {disks: all-flash, storage-tb: "3"}
unknown-kind:
  inventory: {disks: [{id: a, name: sda, driveType: Unknown, sizeBytes: 2000398934016}]}
  labels: {storage-tb: "2"}
removable-media:
  inventory:
    cpu: {count: 8}
    memory: {physicalBytes: 34359738368}
    disks:
    - {id: a, name: sda, driveType: SSD, sizeBytes: 64023257088, byPath: "/dev/disk/by-path/pci-0000:00:17.0-ata-1"}
    - {id: b, name: sdb, driveType: HDD, model: Virtual_Floppy0, byPath: "/dev/disk/by-path/pci-0000:00:14.0-usb-0:9.1:1.0-scsi-0:0:0:0"}
    - {id: c, name: sdc, driveType: HDD, sizeBytes: 2000398934016, byPath: "/dev/disk/by-path/pci-0000:00:14.0-usb-0:2:1.0-scsi-0:0:0:0"}
  labels: {disks: all-flash, storage-tb: "0", memory-gib: "32", size: small, tier: bronze}
boots-from-san:
  inventory:
    cpu: {count: 8}
    memory: {physicalBytes: 34359738368}
    disks:
    - {id: a, name: sda, driveType: FC, sizeBytes: 1099511627776, wwn: "0x6001"}
    - {id: b, name: sdb, driveType: FC, sizeBytes: 1099511627776, wwn: "0x6002"}
    - {id: c, name: sdc, driveType: FC, sizeBytes: 1099511627776, wwn: "0x6003"}
    - {id: d, name: sdd, driveType: iSCSI, sizeBytes: 1099511627776, wwn: "0x6004"}
    - {id: e, name: sde, driveType: iSCSI, sizeBytes: 1099511627776, wwn: "0x6005"}
    - {id: f, name: sdf, driveType: iSCSI, sizeBytes: 1099511627776, wwn: "0x6006"}
  labels: {san: "true", control-plane: "true", memory-gib: "32", size: small, tier: bronze}
san-as-hdd: # an older agent, which knows no FC
  inventory:
    disks:
    - {id: a, name: sda, driveType: HDD, sizeBytes: 2000398934016}
    - {id: b, name: sdb, driveType: HDD, sizeBytes: 2000398934016}
    - {id: c, name: sdc, driveType: HDD, sizeBytes: 2000398934016}
    - {id: d, name: sdd, driveType: HDD, sizeBytes: 2000398934016}
    - {id: e, name: sde, driveType: HDD, sizeBytes: 2000398934016}
    - {id: f, name: sdf, driveType: HDD, sizeBytes: 4398046511104, byPath: "/dev/disk/by-path/pci-0000:86:00.1-fc-0x2100-lun-3"}
  labels: {san: "true", disks: spinning, storage-tb: "10"}
dual-path:
  inventory:
    disks:
    - {id: a, name: sda, driveType: SSD, sizeBytes: 3840755982336, wwn: "0x5001", serial: A}
    - {id: b, name: sdb, driveType: SSD, sizeBytes: 3840755982336, wwn: "0x5002", serial: B}
    - {id: c, name: sdc, driveType: SSD, sizeBytes: 3840755982336, wwn: "0x5003", serial: C}
    - {id: d, name: sdd, driveType: SSD, sizeBytes: 3840755982336, wwn: "0x5001", serial: A}
    - {id: e, name: sde, driveType: SSD, sizeBytes: 3840755982336, wwn: "0x5002", serial: B}
    - {id: f, name: sdf, driveType: SSD, sizeBytes: 3840755982336, wwn: "0x5003", serial: C}
  labels: {disks: all-flash, storage-tb: "11"}
raid-volumes:
  inventory:
    disks:
    - {id: a, name: sda, driveType: HDD, sizeBytes: 1200243695616, wwn: "0x6b08", serial: A}
    - {id: b, name: sdb, driveType: HDD, sizeBytes: 1200243695616, wwn: "0x6b08", serial: B}
    - {id: c, name: sdc, driveType: HDD, sizeBytes: 1200243695616, wwn: "0x6b08", serial: C}
    - {id: d, name: sdd, driveType: HDD, sizeBytes: 1200243695616, wwn: "0x6b08", serial: D}
    - {id: e, name: sde, driveType: HDD, sizeBytes: 1200243695616, wwn: "0x6b08", serial: E}
    - {id: f, name: sdf, driveType: HDD, sizeBytes: 1200243695616, wwn: "0x6b08", serial: F}
  labels: {role: storage, disks: spinning, storage-tb: "7"}

bond:
  inventory:
    interfaces:
    - {name: eno1, vendor: "0x14e4", product: "0x16d8", speedMbps: 10000, flags: [], ipV4Addresses: [], ipV6Addresses: []}
    - {name: ens2f0, vendor: "0x8086", product: "0x1572", speedMbps: 10000, flags: [], ipV4Addresses: [], ipV6Addresses: []}
    - {name: eno2, vendor: "0x14e4", product: "0x16d8", speedMbps: 10000, flags: [], ipV4Addresses: [], ipV6Addresses: []}
    - {name: bond1, speedMbps: 30000, flags: [], ipV4Addresses: [], ipV6Addresses: ["2001:db8::7/64"]}
    - {name: bond1.40, speedMbps: 30000, flags: [], ipV4Addresses: [198.19.4.7/24], ipV6Addresses: []}
  labels: {nic-gbps: "10", nic-vendor: intel, site: fra}
no-link:
  inventory:
    interfaces: [{name: eno1, vendor: "0x8086", product: "0x159b", speedMbps: -1, flags: [], ipV4Addresses: [], ipV6Addresses: []}]

intel-display:
  inventory: {gpus: [{vendorID: "8086", deviceID: "5912", name: HD Graphics 630}]}
unnamed-card:
  inventory: {gpus: [{vendorID: "8086", deviceID: 56c0, name: unknown}]}
  labels: {accelerator: intel, accelerator-count: "1", accelerator-model: Flex-170}
mixed-cards:
  inventory:
    gpus:
    - {address: "0000:17:00.0", vendorID: "1002", deviceID: 740f, name: "Aldebaran/MI200 [Instinct MI210]"}
    - {address: "0000:65:00.0", vendorID: 10de, deviceID: 27b8, name: "AD104GL [L4]"}
  labels: {accelerator: nvidia, accelerator-count: "2"}
