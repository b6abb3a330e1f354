{{- /*
Given the root and a folder of config/, gives its objects, in the release's namespace, as JSON under "items".
They are read as data, so that the braces of alerts and dashboards stay as they are.
*/}}
{{- define "agent-classifier.objects" }}
  {{- $root := first . }}
  {{- $namespace := printf " namespace: %q\n" $root.Release.Namespace }}
  {{- $root.Files.Get (printf "config/%s.yaml" (last .)) | replace " namespace: agent-classifier\n" $namespace | fromYaml | toJson }}
{{- end }}

{{- /* The CRDs that the values ask for, in the same form. */}}
{{- define "agent-classifier.crds" }}
  {{- include "agent-classifier.objects" (list . (eq .Values.crds "standalone" | ternary "crd/standalone" "crd/hub")) }}
{{- end }}

{{- /* Their names, with spaces between. */}}
{{- define "agent-classifier.crdNames" }}
  {{- $names := list }}
  {{- range (include "agent-classifier.crds" . | fromJson).items }}
    {{- $names = append $names .metadata.name }}
  {{- end }}
  {{- join " " $names }}
{{- end }}
