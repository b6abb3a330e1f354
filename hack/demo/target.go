package main

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/playground"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// target is what differs between the kinds of host.
type target struct {
	kind, resource      string
	recipes, rulePrefix string
	shortPool           string
	crds                testhub.CRDSource
	fleet               func() (hosts, cluster []*unstructured.Unstructured)
}

var targets = []target{
	{v1beta1.AgentKind, "agents", "config/samples", "", "gpu", playground.CRDs, playground.Fleet},
	{v1beta1.BareMetalHostKind, "bmh", "config/samples-metal3", "bmh-", "storage", playground.Metal3CRDs, playground.Metal3Fleet},
}

func (t *target) set(kind string) error {
	for _, known := range targets {
		if known.kind == kind {
			*t = known
			return nil
		}
	}
	return fmt.Errorf("choose %s or %s", v1beta1.AgentKind, v1beta1.BareMetalHostKind)
}
