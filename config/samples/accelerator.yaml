# accelerator=nvidia, amd or intel. "gpus" also lists display adapters, some of them by AMD or Intel,
# so those two makers count by product name. With no accelerator the value is null: no label.
apiVersion: agent-install.openshift.io/v1beta1
kind: ClusterAgentClassification
metadata:
  name: accelerator
spec:
  labelKey: accelerator
  maxChanged: 10%
  query: .gpus != null
  valueQuery: |
    def card($vendor; $name): any(.gpus[]; .vendorID == $vendor and (.name // "" | test($name)));
    if card("10de"; "") then "nvidia"
    elif card("1002"; "Instinct") then "amd"
    elif card("8086"; "Data Center GPU") or card("1da3"; "") then "intel"
    else null end
