# Five Agents, as a controller with the rules of live.yaml has left them.
---
apiVersion: agent-install.openshift.io/v1beta1
kind: Agent
metadata:
  name: big
  namespace: lab
  labels:
    agentclassification.agent-install.openshift.io/size: large
    agentclassification.agent-install.openshift.io/cpus: "64"
spec: {approved: true}
status:
  conditions: [{type: Connected, status: "True"}, {type: Validated, status: "True"}, {type: Bound, status: "False"}]
  inventory: {hostname: n1.example.com, cpu: {count: 64}, memory: {physicalBytes: 137438953472}, gpus: [{vendor: NVIDIA}]}
  debugInfo: {eventsURL: "https://hub.example.com/events?api_key=SECRET"}
---
apiVersion: agent-install.openshift.io/v1beta1
kind: Agent
metadata:
  name: small
  namespace: lab
  labels:
    agentclassification.agent-install.openshift.io/cpus: "32"
    agentclassification.agent-install.openshift.io/team: blue
spec: {approved: true}
status:
  conditions: [{type: Connected, status: "True"}, {type: Validated, status: "True"}, {type: Bound, status: "False"}]
  inventory: {hostname: localhost, cpu: {count: 32}, memory: {physicalBytes: 34359738368}}
---
apiVersion: agent-install.openshift.io/v1beta1
kind: Agent
metadata:
  name: taken
  namespace: lab
  labels:
    agentclassification.agent-install.openshift.io/size: large
    agentclassification.agent-install.openshift.io/cpus: "64"
    agentMachineRef: machine-1
  annotations:
    pin.agentclassification.agent-install.openshift.io/size: tiny
spec: {approved: false, hostname: renamed}
status:
  inventory: {hostname: localhost, cpu: {count: 64}, memory: {physicalBytes: 137438953472}, gpus: []}
---
apiVersion: agent-install.openshift.io/v1beta1
kind: Agent
metadata:
  name: new
  namespace: lab
spec: {approved: true}
status:
  inventory: {cpu: {}, memory: {}}
---
apiVersion: agent-install.openshift.io/v1beta1
kind: Agent
metadata:
  name: far
  namespace: edge
  labels:
    agentclassification.agent-install.openshift.io/cpus: "4"
spec: {approved: true}
status:
  conditions: [{type: Connected, status: "True"}, {type: Validated, status: "True"}, {type: Bound, status: "False"}]
  inventory: {hostname: "\e[2J\u009b31m|`@team", cpu: {count: 4}}
