# site=ams or fra, by the subnet of any of the host's addresses. Change the names and ranges to yours.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: site
spec:
  labelKey: site
  maxChanged: 10%
  query: $host.addresses != null
  valueQuery: |
    if any($host.addresses[]; incidr("198.18.0.0/16")) then "ams"
    elif any($host.addresses[]; incidr("198.19.0.0/16")) then "fra"
    else null end
