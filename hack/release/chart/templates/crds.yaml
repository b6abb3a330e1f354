{{- /* The CRDs are templates, since Helm never upgrades what is in crds/. With no cluster, each lookup finds nothing. */}}
{{- $api := "apiextensions.k8s.io/v1" }}
{{- $kind := "CustomResourceDefinition" }}
{{- $keep := "helm.sh/resource-policy" }}
{{- $names := include "agent-classifier.crdNames" . }}
{{- $useHub := "crds=standalone would replace assisted-service's CRDs: use --set crds=hub" }}

{{- /* Argo CD has no lookup, but says which kinds the cluster has. */}}
{{- if and (eq .Values.crds "standalone") (.Capabilities.APIVersions.Has "agent-install.openshift.io/v1beta1/InfraEnv") }}
  {{- fail $useHub }}
{{- end }}

{{- /*
An upgrade deletes what leaves the release, unless the live object says to keep it, and whoever replaced a CRD may have dropped
that annotation. A template cannot read the last release, so the one CRD that is always ours lists those that were in it.
*/}}
{{- $own := "clusteragentclassifications.agent-install.openshift.io" }}
{{- $listed := "agent-install.openshift.io/release-crds" }}
{{- if .Release.IsUpgrade }}
  {{- $unkept := list }}
  {{- range lookup $api $kind "" $own | dig "metadata" "annotations" $listed "" | splitList " " | compact }}
    {{- $live := lookup $api $kind "" . }}
    {{- if and $live (not (has . (splitList " " $names))) (ne (dig "metadata" "annotations" $keep "" $live) "keep") }}
      {{- $unkept = append $unkept . }}
    {{- end }}
  {{- end }}
  {{- with $unkept }}
    {{- fail (printf "Helm would delete CRDs, and all their objects. First run: kubectl annotate crd %s %s=keep" (join " " .) $keep) }}
  {{- end }}
{{- end }}

{{- range (include "agent-classifier.crds" . | fromJson).items }}
  {{- $_ := merge .metadata (dict "annotations" (dict $keep "keep")) }}
  {{- if eq .metadata.name $own }}
    {{- $_ := set .metadata.annotations $listed $names }}
  {{- else if $live := lookup $api $kind "" .metadata.name }}
    {{- /* A CRD that is applied over ours inherits its labels and annotations, so only the schema tells whose it is. */}}
    {{- $schema := (first $live.spec.versions).schema.openAPIV3Schema }}
    {{- $isStandIn := contains "stands in" (get $schema "description") }}
    {{- $hasOurStatus := dig "properties" "status" "properties" "shadowedCount" "" $schema }}
    {{- if not (or $isStandIn $hasOurStatus) }}{{ fail $useHub }}{{ end }}
    {{- /* A client-side create drops the stand-in's guard, and no update may add it. */}}
    {{- if not (hasKey $live.metadata "deletionGracePeriodSeconds") }}{{ $_ := unset .metadata "deletionGracePeriodSeconds" }}{{ end }}
  {{- end }}
---
{{ toYaml . }}
{{- end }}
