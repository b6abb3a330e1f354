---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: agent-classifier
rules:
- apiGroups:
  - ""
  resources:
  - namespaces
  verbs:
  - list
  - watch
- apiGroups:
  - agent-install.openshift.io
  resources:
  - agentclassifications
  - agents
  - clusteragentclassifications
  verbs:
  - list
  - patch
  - watch
- apiGroups:
  - agent-install.openshift.io
  resources:
  - agentclassifications/status
  - clusteragentclassifications/status
  verbs:
  - patch
- apiGroups:
  - apiextensions.k8s.io
  resourceNames:
  - agentclassifications.agent-install.openshift.io
  - agents.agent-install.openshift.io
  - baremetalhosts.metal3.io
  - clusteragentclassifications.agent-install.openshift.io
  - hardwaredata.metal3.io
  resources:
  - customresourcedefinitions
  verbs:
  - list
  - watch
- apiGroups:
  - events.k8s.io
  resources:
  - events
  verbs:
  - create
  - get
  - patch
- apiGroups:
  - metal3.io
  resources:
  - baremetalhosts
  verbs:
  - list
  - patch
  - watch
- apiGroups:
  - metal3.io
  resources:
  - hardwaredata
  verbs:
  - list
  - watch
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: agent-classifier-leader-election
  namespace: agent-classifier
rules:
- apiGroups:
  - coordination.k8s.io
  resources:
  - leases
  verbs:
  - create
- apiGroups:
  - coordination.k8s.io
  resourceNames:
  - agent-classifier
  resources:
  - leases
  verbs:
  - get
  - update
