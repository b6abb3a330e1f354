// Package config carries the project's manifests inside the binary. It holds no logic.
package config

import "embed"

// Files holds the manifests, under their paths in this directory.
//
//go:embed certificates crd default manager rbac webhook
var Files embed.FS

// AgentCRD is the stand-in for assisted-service's.
//
//go:embed crd/bases/agent-install.openshift.io_agents.yaml
var AgentCRD []byte
