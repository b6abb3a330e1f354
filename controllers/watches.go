package controllers

import (
	"context"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/classify"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
	"github.com/agent-classifier/agent-classifier/internal/mirror"
)

// +kubebuilder:rbac:groups=agent-install.openshift.io,resources=agents;agentclassifications;clusteragentclassifications,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=namespaces,verbs=list;watch
// +kubebuilder:rbac:groups=apiextensions.k8s.io,resources=customresourcedefinitions,resourceNames=agents.agent-install.openshift.io,verbs=list;watch

func (s *State) addWatches(ctx context.Context) {
	// A kind without its CRD has no objects. The others are still served, so that rules can be deleted.
	optional := func(kind string, source *cache.ListWatch) *cache.ListWatch {
		return mirror.Optional(source, func() {
			log.FromContext(ctx).Info("The " + kind + " CRD is not installed; going on without that kind until it is")
		})
	}
	agents := optional(v1beta1.AgentKind, s.client.Agents())
	rules := optional(v1beta1.AgentClassificationKind, s.client.Rules())
	clusterRules := optional(v1beta1.ClusterAgentClassificationKind, s.client.ClusterRules())

	mirror.Add(s.mirror, v1beta1.AgentKind, agents, mirror.Handler[*v1beta1.Agent]{
		Set:    func(agent *v1beta1.Agent) { s.ledger.SetAgent(classify.HostOf(agent)) },
		Remove: s.ledger.RemoveAgent,
	})
	mirror.Add(s.mirror, "Namespace", s.client.Namespaces(), mirror.Handler[*corev1.Namespace]{
		Set:    func(namespace *corev1.Namespace) { s.ledger.SetNamespace(namespace.Name, namespace.Labels) },
		Remove: func(id types.NamespacedName) { s.ledger.RemoveNamespace(id.Name) },
	})
	mirror.Add(s.mirror, "Agent CRD", s.client.AgentDefinition(), mirror.Handler[*apiextensionsv1.CustomResourceDefinition]{
		Set:    func(crd *apiextensionsv1.CustomResourceDefinition) { s.setSchema(ctx, crd) },
		Remove: func(types.NamespacedName) { s.schema.Store(nil) },
	})
	mirror.Add(s.mirror, v1beta1.ClusterAgentClassificationKind, clusterRules, mirror.Handler[*v1beta1.ClusterAgentClassification]{
		Set:    func(rule *v1beta1.ClusterAgentClassification) { s.setRule(rule) },
		Remove: s.ledger.RemoveRule,
	})
	mirror.Add(s.mirror, v1beta1.AgentClassificationKind, rules, mirror.Handler[*v1beta1.AgentClassification]{
		Set: func(rule *v1beta1.AgentClassification) {
			if rule.DeletionTimestamp != nil {
				s.awaitSuccessors(ctx, client.ObjectKeyFromObject(rule))
			}
			s.setRule(rule)
		},
		Remove: func(id types.NamespacedName) {
			s.awaitSuccessors(ctx, id)
			s.ledger.RemoveRule(id)
		},
	})
}

func (s *State) setRule(rule v1beta1.Classification) {
	rule.SetManagedFields(nil)
	delete(rule.GetAnnotations(), corev1.LastAppliedConfigAnnotation)
	s.ledger.SetRule(rule)
}

func (s *State) setSchema(ctx context.Context, crd *apiextensionsv1.CustomResourceDefinition) {
	schema, err := inventory.SchemaOf(crd)
	if err != nil {
		log.FromContext(ctx).Error(err, "Queries will not be checked for unknown fields")
	}
	s.schema.Store(schema)
	s.ledger.WakeWarned()
}

// awaitSuccessors holds back the deletion of a live namespaced rule until every cluster-wide rule that exists has been
// seen. The two watches keep no common order, and a label must not drop between a rule and the one that replaces it.
func (s *State) awaitSuccessors(ctx context.Context, id types.NamespacedName) {
	if !s.ledger.IsLive(id) {
		return
	}
	_ = wait.PollUntilContextCancel(ctx, 250*time.Millisecond, true, func(ctx context.Context) (bool, error) {
		var list v1beta1.ClusterAgentClassificationList
		if err := s.client.List(ctx, &list); client.IgnoreNotFound(err) != nil {
			log.FromContext(ctx).Error(err, "Changes to AgentClassifications wait until the cluster-wide rules can be listed")
			return false, nil //nolint:nilerr // An error would end the polling.
		}
		unseen := func(rule v1beta1.ClusterAgentClassification) bool { return !s.ledger.HasRule(&rule) }
		return !slices.ContainsFunc(list.Items, unseen), nil
	})
}
