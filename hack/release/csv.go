package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	olm "github.com/operator-framework/api/pkg/operators/v1alpha1"
	admissionv1 "k8s.io/api/admissionregistration/v1"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"sigs.k8s.io/kustomize/api/resource"
)

const webhookService = product + "-webhook"

// install is the objects that a ClusterServiceVersion describes in its own terms.
type install struct {
	csv        olm.ClusterServiceVersion
	deployment appsv1.Deployment
	webhooks   admissionv1.ValidatingWebhookConfiguration
	service    corev1.Service
	roles      []rbacv1.Role
}

// fold moves into the ClusterServiceVersion what OLM makes itself, and gives the objects that are shipped beside it.
func fold(objects []*resource.Resource, image, version string) (*olm.ClusterServiceVersion, []*resource.Resource, error) {
	var in install
	var others []*resource.Resource
	var err error
	for _, object := range objects {
		switch kind := object.GetKind(); {
		case kind == "Namespace" || kind == "ServiceAccount" || strings.HasSuffix(kind, "RoleBinding"):
		case kind == olm.ClusterServiceVersionKind:
			err = decode(object, &in.csv)
		case kind == "Deployment":
			err = decode(object, &in.deployment)
		case kind == "ValidatingWebhookConfiguration":
			err = decode(object, &in.webhooks)
		case kind == "Service" && object.GetName() == webhookService:
			err = decode(object, &in.service)
		case isBound(object, objects):
			in.roles = append(in.roles, rbacv1.Role{})
			err = decode(object, &in.roles[len(in.roles)-1])
		default:
			others, err = append(others, object), object.SetNamespace("")
		}
		if err != nil {
			return nil, nil, fmt.Errorf("reading %s: %w", object.CurId(), err)
		}
	}
	in.addDeployment(image)
	in.addPermissions()
	in.addWebhooks()
	return &in.csv, others, in.setVersion(version)
}

func decode(object *resource.Resource, into any) error {
	content, err := object.MarshalJSON()
	return errors.Join(err, json.Unmarshal(content, into))
}

// isBound tells a role of the controller's from one for users: only the former has a binding of its own name.
func isBound(role *resource.Resource, objects []*resource.Resource) bool {
	return slices.ContainsFunc(objects, func(binding *resource.Resource) bool {
		return binding.GetKind() == role.GetKind()+"Binding" && binding.GetName() == role.GetName()
	})
}

func (in *install) setVersion(version string) (err error) {
	in.csv.Name = product + ".v" + version
	in.csv.Spec.Version.Version, err = parseVersion(version)
	return err
}

// addDeployment drops the certificate's volume. OLM mounts its own at the same path.
func (in *install) addDeployment(image string) {
	pod := &in.deployment.Spec.Template.Spec
	pod.Volumes, pod.Containers[0].VolumeMounts, pod.Containers[0].Image = nil, nil, image
	in.csv.Annotations["containerImage"] = image
	in.csv.Spec.RelatedImages = []olm.RelatedImage{{Name: product, Image: image}}
	in.csv.Spec.InstallStrategy = olm.NamedInstallStrategy{
		StrategyName: olm.InstallStrategyNameDeployment,
		StrategySpec: olm.StrategyDetailsDeployment{
			DeploymentSpecs: []olm.StrategyDeploymentSpec{{Name: in.deployment.Name, Label: in.deployment.Labels, Spec: in.deployment.Spec}},
		},
	}
}

func (in *install) addPermissions() {
	strategy := &in.csv.Spec.InstallStrategy.StrategySpec
	for _, role := range in.roles {
		permission := olm.StrategyDeploymentPermissions{ServiceAccountName: in.deployment.Spec.Template.Spec.ServiceAccountName, Rules: role.Rules}
		if role.Kind == "Role" {
			strategy.Permissions = append(strategy.Permissions, permission)
		} else {
			strategy.ClusterPermissions = append(strategy.ClusterPermissions, permission)
		}
	}
}

func (in *install) addWebhooks() {
	port := in.service.Spec.Ports[0]
	for _, webhook := range in.webhooks.Webhooks {
		// OLM makes the name a label's value, which has at most 63 characters.
		name := strings.Replace(webhook.Name, product+".", "", 1)
		in.csv.Spec.WebhookDefinitions = append(in.csv.Spec.WebhookDefinitions, olm.WebhookDescription{
			Type: olm.ValidatingAdmissionWebhook, GenerateName: name, DeploymentName: in.deployment.Name,
			ContainerPort: port.Port, TargetPort: &port.TargetPort, WebhookPath: webhook.ClientConfig.Service.Path,
			Rules: webhook.Rules, FailurePolicy: webhook.FailurePolicy, SideEffects: webhook.SideEffects,
			TimeoutSeconds: webhook.TimeoutSeconds, AdmissionReviewVersions: webhook.AdmissionReviewVersions,
		})
	}
}
