# An overlay such as a user writes: it changes the namespace, the image and the resources by their real names.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: fleet-tools
resources:
- ../../default
images:
- name: agent-classifier
  newName: registry.example.com/fleet/agent-classifier
  newTag: v7
patches:
- patch: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: agent-classifier
      namespace: agent-classifier
    spec:
      template:
        spec:
          containers:
          - name: agent-classifier
            resources:
              limits:
                memory: 1Gi
