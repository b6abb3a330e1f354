// Package config carries the project's manifests inside the binary. It holds no logic.
package config

import "embed"

// Files holds the manifests, under their paths in this directory.
//
//go:embed crd/bases rbac
var Files embed.FS
