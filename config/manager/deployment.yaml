apiVersion: apps/v1
kind: Deployment
metadata:
  name: agent-classifier
  namespace: agent-classifier
  labels:
    app.kubernetes.io/name: agent-classifier
spec:
  replicas: 2
  selector:
    matchLabels:
      app.kubernetes.io/name: agent-classifier
  template:
    metadata:
      labels:
        app.kubernetes.io/name: agent-classifier
    spec:
      serviceAccountName: agent-classifier
      # No user is named: the image has a numeric one, and OpenShift assigns its own.
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
      - topologyKey: kubernetes.io/hostname
        maxSkew: 1
        whenUnsatisfiable: ScheduleAnyway
        labelSelector:
          matchLabels:
            app.kubernetes.io/name: agent-classifier
      containers:
      - name: agent-classifier
        image: agent-classifier:dev
        args:
        - run
        - --health-probe-bind-address=:8081
        - --metrics-bind-address=:8443
        - --webhook-port=9443
        - --webhook-cert-dir=/tmp/k8s-webhook-server/serving-certs
        - --webhook-cert-secret=agent-classifier-webhook-cert
        ports:
        - {name: probes, containerPort: 8081}
        - {name: metrics, containerPort: 8443}
        - {name: webhook, containerPort: 9443}
        livenessProbe:
          httpGet: {path: /healthz, port: probes}
          periodSeconds: 20
          timeoutSeconds: 5
        readinessProbe:
          httpGet: {path: /readyz, port: probes}
          periodSeconds: 5
          timeoutSeconds: 5
        resources:
          # Enough for 3,500 Agents and 20 rules. docs/performance.md has the figures for larger hubs.
          requests:
            cpu: 50m
            memory: 128Mi
          # Room for both query workers at their cap. A CPU limit would only slow a rollout of rules.
          limits:
            memory: 640Mi
        securityContext:
          allowPrivilegeEscalation: false
          readOnlyRootFilesystem: true
          capabilities:
            drop: [ALL]
        terminationMessagePolicy: FallbackToLogsOnError
        volumeMounts:
        - name: webhook-cert
          mountPath: /tmp/k8s-webhook-server/serving-certs
          readOnly: true
      volumes:
      - name: webhook-cert
        secret:
          secretName: agent-classifier-webhook-cert
          # Labelling does not wait for a certificate.
          optional: true
