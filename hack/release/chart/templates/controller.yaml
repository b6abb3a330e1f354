{{- $certificate := .Values.certificate }}
{{- if and $certificate.webhookAnnotations (not $certificate.secret) }}
  {{- fail "certificate.webhookAnnotations needs certificate.secret: without it the controller puts in a CA of its own" }}
{{- end }}

{{- $folder := empty $certificate.secret | ternary "default" "external-certs" }}
{{- range $object := (include "agent-classifier.objects" (list . $folder) | fromJson).items }}
  {{- if eq .kind "Deployment" }}
    {{- $pod := .spec.template.spec }}
    {{- $_ := set (first $pod.containers) "image" $.Values.image }}
    {{- $_ := set (first $pod.containers) "resources" ($.Values.resources | default dict) }}
    {{- range $field, $value := pick $.Values "imagePullSecrets" "nodeSelector" "tolerations" "affinity" }}
      {{- if $value }}{{ $_ := set $pod $field $value }}{{ end }}
    {{- end }}
    {{- with $certificate.secret }}{{ $_ := set (first $pod.volumes).secret "secretName" . }}{{ end }}
  {{- else if eq .kind "ValidatingWebhookConfiguration" }}
    {{- with $certificate.webhookAnnotations }}{{ $_ := merge $object.metadata (dict "annotations" .) }}{{ end }}
  {{- end }}
---
{{ toYaml $object }}
{{- end }}
