# Lets the controller ask who is reading its metrics, and whether they may.
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: agent-classifier-metrics-auth
rules:
- apiGroups: [authentication.k8s.io]
  resources: [tokenreviews]
  verbs: [create]
- apiGroups: [authorization.k8s.io]
  resources: [subjectaccessreviews]
  verbs: [create]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: agent-classifier-metrics-auth
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: agent-classifier-metrics-auth}
subjects:
- {kind: ServiceAccount, name: agent-classifier, namespace: agent-classifier}
