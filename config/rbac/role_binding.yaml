apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: agent-classifier
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: agent-classifier}
subjects:
- {kind: ServiceAccount, name: agent-classifier, namespace: agent-classifier}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: agent-classifier-leader-election
  namespace: agent-classifier
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: agent-classifier-leader-election}
subjects:
- {kind: ServiceAccount, name: agent-classifier, namespace: agent-classifier}
