# The recipes, for Metal3's BareMetalHosts. The label keys are the same, and the prefix lets one cluster have both sets of rules.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
- ../samples
namePrefix: bmh-
patches:
- target: {kind: ClusterAgentClassification}
  patch: |
    apiVersion: agent-install.openshift.io/v1beta1
    kind: ClusterAgentClassification
    metadata: {name: each}
    spec: {target: BareMetalHost}
# Metal3 reports no GPU, no TPM and no boot mode, and a namespaced rule can only label Agents.
- target: {name: accelerator.*|secure-boot|tpm|uefi|role-storage}
  patch: |
    $patch: delete
    apiVersion: agent-install.openshift.io/v1beta1
    kind: ClusterAgentClassification
    metadata: {name: each}
