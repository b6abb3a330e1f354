apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: agent-classifier-ca-injection
rules:
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingwebhookconfigurations]
  verbs: [list, watch]
- apiGroups: [admissionregistration.k8s.io]
  resources: [validatingwebhookconfigurations]
  resourceNames: [agent-classifier]
  verbs: [update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: agent-classifier-ca-injection
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: agent-classifier-ca-injection}
subjects:
- {kind: ServiceAccount, name: agent-classifier, namespace: agent-classifier}
