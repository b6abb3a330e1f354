# accelerator-model=L4. A host with cards of several models gets no label.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: accelerator-model
spec:
  labelKey: accelerator-model
  maxChanged: 10%
  query: $host.accelerators // [] | unique_by(.model) | length == 1 and (.[0].model // "" | test("[A-Za-z0-9]"))
  valueQuery: $host.accelerators[0].model
