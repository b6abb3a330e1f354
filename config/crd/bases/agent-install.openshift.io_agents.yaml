# A stand-in for clusters without assisted-service. A hub has the real one.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: agents.agent-install.openshift.io
  # The API server accepts this field in a create and refuses to add it in an update, so this file cannot replace a
  # real definition. It deletes nothing.
  deletionGracePeriodSeconds: 0
  labels:
    agent-install.openshift.io/stand-in: "true"
  annotations:
    # Deleting this definition would delete every Agent.
    argocd.argoproj.io/sync-options: Prune=false,Delete=false
spec:
  group: agent-install.openshift.io
  scope: Namespaced
  names:
    kind: Agent
    listKind: AgentList
    plural: agents
    singular: agent
  versions:
  - name: v1beta1
    served: true
    storage: true
    subresources:
      status: {}
    additionalPrinterColumns:
    - {name: Hostname, type: string, jsonPath: .status.inventory.hostname}
    - {name: Approved, type: boolean, jsonPath: .spec.approved}
    - {name: CPUs, type: integer, jsonPath: .status.inventory.cpu.count}
    - {name: Architecture, type: string, jsonPath: .status.inventory.cpu.architecture, priority: 1}
    - {name: Product, type: string, jsonPath: .status.inventory.systemVendor.productName, priority: 1}
    - {name: Cluster, type: string, jsonPath: .spec.clusterDeploymentName.name, priority: 1}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        description: >-
          An Agent is one bare-metal host. This definition stands in for the one that assisted-service installs, and
          stores every field of a real Agent.
        type: object
        x-kubernetes-preserve-unknown-fields: true
        properties:
          spec:
            description: What the host's owner asks of it.
            type: object
            x-kubernetes-preserve-unknown-fields: true
            properties:
              approved:
                description: Whether the host may be installed.
                type: boolean
          status:
            description: What is known of the host.
            type: object
            x-kubernetes-preserve-unknown-fields: true
            properties:
              inventory:
                description: >-
                  What the host reported about its hardware. This object is the input of every classification query. A
                  field that is false, zero or empty is left out.
                type: object
                x-kubernetes-preserve-unknown-fields: true
                properties:
                  hostname:
                    description: The name that the host gave itself when it booted.
                    type: string
                  reportTime:
                    description: When the host sent this inventory, in RFC 3339 form.
                    type: string
                  bmcAddress:
                    description: IPv4 address of the management controller; 0.0.0.0 or absent without one.
                    type: string
                  bmcV6Address:
                    description: IPv6 address of the management controller; ::/0 or absent without one.
                    type: string
                  boot:
                    description: How the host started.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      currentBootMode:
                        description: The firmware mode, uefi or bios.
                        type: string
                      deviceType:
                        description: Whether the medium it booted from is persistent or ephemeral.
                        type: string
                      pxeInterface:
                        description: The interface that it booted over, after a network boot.
                        type: string
                  cpu:
                    description: All processors together.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      architecture:
                        description: The instruction set, such as x86_64, aarch64, ppc64le or s390x.
                        type: string
                      clockMegahertz:
                        description: Clock speed in MHz.
                        type: integer
                        format: int64
                      count:
                        description: Logical processors, so hardware threads count.
                        type: integer
                        format: int64
                      flags:
                        description: Features as Linux names them, such as vmx, svm or avx512f.
                        type: array
                        items:
                          type: string
                      modelName:
                        description: The name that the maker gives the processor.
                        type: string
                  memory:
                    description: Main memory.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      physicalBytes:
                        description: Installed memory in bytes; often not a whole number of GiB.
                        type: integer
                        format: int64
                      usableBytes:
                        description: The bytes that are left to the operating system.
                        type: integer
                        format: int64
                  disks:
                    description: Block devices, optical drives among them. Absent if there are none.
                    type: array
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        id:
                          description: The most stable of the paths that name this device.
                          type: string
                        name:
                          description: The kernel's name for it, such as sda or nvme0n1.
                          type: string
                        path:
                          description: Its device file, such as /dev/sda.
                          type: string
                        byID:
                          description: Its link under /dev/disk/by-id.
                          type: string
                        byPath:
                          description: Its link under /dev/disk/by-path.
                          type: string
                        driveType:
                          description: >-
                            The kind of device, such as HDD, SSD (NVMe too), ODD (optical), FC, iSCSI or Multipath.
                          type: string
                        sizeBytes:
                          description: Capacity in bytes.
                          type: integer
                          format: int64
                        vendor:
                          description: Who made it.
                          type: string
                        model:
                          description: The model that it reports.
                          type: string
                        serial:
                          description: Its serial number.
                          type: string
                        wwn:
                          description: Its World Wide Name.
                          type: string
                        hctl:
                          description: Its SCSI address, as host:channel:target:lun.
                          type: string
                        bootable:
                          description: True if it holds a boot record; otherwise absent.
                          type: boolean
                        smart:
                          description: Its SMART report, as JSON text.
                          type: string
                        installationEligibility:
                          description: Whether OpenShift can be installed on it.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            eligible:
                              description: True if it can; otherwise absent.
                              type: boolean
                            notEligibleReasons:
                              description: What rules it out.
                              type: array
                              items:
                                type: string
                        ioPerf:
                          description: The result of the disk speed test, where one was run.
                          type: object
                          x-kubernetes-preserve-unknown-fields: true
                          properties:
                            syncDurationMilliseconds:
                              description: The time, in ms, within which 99 of 100 fsync calls returned.
                              type: integer
                              format: int64
                  gpus:
                    description: Accelerators, and plain display adapters too. Absent if there are none.
                    type: array
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        address:
                          description: Its place on the PCI bus.
                          type: string
                        name:
                          description: The product's name.
                          type: string
                        vendor:
                          description: The maker's name.
                          type: string
                        vendorID:
                          description: The maker's PCI number in hexadecimal, such as 10de for NVIDIA.
                          type: string
                        deviceID:
                          description: The product's PCI number in hexadecimal.
                          type: string
                  interfaces:
                    description: Network interfaces.
                    type: array
                    items:
                      type: object
                      x-kubernetes-preserve-unknown-fields: true
                      properties:
                        name:
                          description: The kernel's name for it, such as eno1.
                          type: string
                        biosDevName:
                          description: The firmware's name for it, such as em1.
                          type: string
                        macAddress:
                          description: Its hardware address.
                          type: string
                        clientID:
                          description: The identifier that it sends to DHCP servers.
                          type: string
                        ipV4Addresses:
                          description: Its IPv4 addresses, each with a prefix length.
                          type: array
                          items:
                            type: string
                        ipV6Addresses:
                          description: Its IPv6 addresses, each with a prefix length.
                          type: array
                          items:
                            type: string
                        flags:
                          description: Its states and abilities, such as up or multicast.
                          type: array
                          items:
                            type: string
                        hasCarrier:
                          description: True if it has a link; otherwise absent.
                          type: boolean
                        mtu:
                          description: The largest packet that it sends, in bytes.
                          type: integer
                          format: int64
                        speedMbps:
                          description: Link speed in Mbit/s; -1 without a link.
                          type: integer
                          format: int64
                        vendor:
                          description: The maker's PCI number, such as 0x8086.
                          type: string
                        product:
                          description: The product's PCI number, such as 0x1521.
                          type: string
                  systemVendor:
                    description: The machine as a whole.
                    type: object
                    x-kubernetes-preserve-unknown-fields: true
                    properties:
                      manufacturer:
                        description: Who made it, such as Dell Inc.
                        type: string
                      productName:
                        description: Its model, such as PowerEdge R640.
                        type: string
                      serialNumber:
                        description: Its serial number.
                        type: string
                      virtual:
                        description: True on a virtual machine; absent on a physical one.
                        type: boolean
