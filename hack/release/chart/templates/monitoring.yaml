{{- if .Values.monitoring.enabled }}
  {{- range $object := (include "agent-classifier.objects" (list . "monitoring") | fromJson).items }}
    {{- with $.Values.monitoring.labels }}{{ $_ := mergeOverwrite $object.metadata (dict "labels" .) }}{{ end }}
---
{{ toYaml $object }}
  {{- end }}
{{- end }}
