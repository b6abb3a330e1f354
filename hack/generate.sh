#!/usr/bin/env bash
# Usage: hack/generate.sh CONTROLLER_GEN [--check]
# Brings the generated files up to date. With --check it changes nothing, and fails if one is stale.
set -euo pipefail

aside=$(mktemp -d)
trap 'rm -rf "$aside"' EXIT

"$1" object crd paths=./api/... output:object:dir="$aside/api/v1beta1" output:crd:dir="$aside/config/crd/bases"
"$1" object paths=./internal/metal3 output:object:dir="$aside/internal/metal3"
"$1" rbac:roleName=agent-classifier webhook paths=./controllers/... paths=./internal/... \
	output:rbac:dir="$aside/config/rbac" output:webhook:dir="$aside/config/webhook"

# The Go type of an Agent is too lean to describe it: the stand-in CRD is written by hand.
rm -f "$aside"/config/crd/bases/*_agents.yaml

if [[ ${2-} != --check ]]; then
	cp -R "$aside"/* .
	exit
fi

stale=0
while read -r file; do
	diff -u "$file" "$aside/$file" || stale=1
done < <(cd "$aside" && find . -type f)
if ((stale)); then
	echo 'Generated files are stale: run "make generate".' >&2
	exit 1
fi
