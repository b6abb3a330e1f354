package testhub

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// LabelPrefix is spelt out here, not imported, so that specs notice if the product changes it.
const LabelPrefix = "agentclassification.agent-install.openshift.io/"

// OwnPrefix is the one that specs use for keys of a user's own.
const OwnPrefix = "example.org/"

// Classification returns an Agent's labels under either prefix, by labelKey.
func Classification(agent metav1.Object) map[string]string {
	labels := map[string]string{}
	for name, value := range agent.GetLabels() {
		if key, ours := strings.CutPrefix(name, LabelPrefix); ours || strings.HasPrefix(name, OwnPrefix) {
			labels[key] = value
		}
	}
	return labels
}
