apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
# Sorted by name, the catch-all of tiers.yaml would arrive first and label large hosts for a moment.
sortOptions:
  order: fifo
resources:
- accelerator.yaml
- arch.yaml
- control-plane.yaml
- disks.yaml
- fast-nic.yaml
- machine.yaml
- memory-gib.yaml
- model.yaml
- namespaced.yaml
- nvme.yaml
- rack.yaml
- size.yaml
- storage-tb.yaml
- tiers.yaml
- uefi.yaml
- vendor.yaml
- virtualization.yaml
