# accelerator=nvidia, amd or intel. With cards of several makers, the first of these.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: accelerator
spec:
  labelKey: accelerator
  maxChanged: 10%
  query: $host.accelerators | length > 0
  valueQuery: |
    if any($host.accelerators[]; .vendor == "nvidia") then "nvidia"
    elif any($host.accelerators[]; .vendor == "amd") then "amd"
    elif any($host.accelerators[]; .vendor == "intel") then "intel"
    else null end
