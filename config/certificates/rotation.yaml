apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: agent-classifier-cert-rotation
  namespace: agent-classifier
rules:
# cert-controller cannot narrow its watch to one name.
- apiGroups: [""]
  resources: [secrets]
  verbs: [list, watch]
- apiGroups: [""]
  resources: [secrets]
  resourceNames: [agent-classifier-webhook-cert]
  verbs: [update]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  name: agent-classifier-cert-rotation
  namespace: agent-classifier
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: agent-classifier-cert-rotation}
subjects:
- {kind: ServiceAccount, name: agent-classifier, namespace: agent-classifier}
