---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata:
  name: agent-classifier
webhooks:
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: agent-classifier-webhook
      namespace: agent-classifier
      path: /validate-agent-install-openshift-io-v1beta1-agentclassification
  failurePolicy: Ignore
  name: agentclassifications.agent-classifier.agent-install.openshift.io
  rules:
  - apiGroups:
    - agent-install.openshift.io
    apiVersions:
    - v1beta1
    operations:
    - CREATE
    - UPDATE
    resources:
    - agentclassifications
  sideEffects: None
  timeoutSeconds: 10
- admissionReviewVersions:
  - v1
  clientConfig:
    service:
      name: agent-classifier-webhook
      namespace: agent-classifier
      path: /validate-agent-install-openshift-io-v1beta1-clusteragentclassification
  failurePolicy: Ignore
  name: clusteragentclassifications.agent-classifier.agent-install.openshift.io
  rules:
  - apiGroups:
    - agent-install.openshift.io
    apiVersions:
    - v1beta1
    operations:
    - CREATE
    - UPDATE
    resources:
    - clusteragentclassifications
  sideEffects: None
  timeoutSeconds: 10
