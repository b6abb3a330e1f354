package classify

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// A key is a rule's labelKey: a bare name, whose label is under the product's prefix, or a user's own with a prefix.

// maxPrefix leaves room for the name of the key's pin.
const maxPrefix = content.DNS1123SubdomainMaxLength - len(v1beta1.PinPrefix)

// ReservedDomains are those, with their subdomains, under which other controllers label hosts. The CRD has the same list.
var ReservedDomains = []string{
	"openshift.io", "metal3.io", "kubernetes.io", "k8s.io", "x-k8s.io", "open-cluster-management.io",
	"argoproj.io", "fluxcd.io", "velero.io", "helm.sh",
}

// IsOwnKey reports whether a key has a prefix of the user's own, under which others set labels too.
func IsOwnKey(key string) bool { return strings.Contains(key, "/") }

// LabelName gives the full name of a key's label.
func LabelName(key string) string {
	if IsOwnKey(key) {
		return key
	}
	return v1beta1.LabelPrefix + key
}

// PinName gives the name of the annotation that pins a key.
func PinName(key string) string {
	if prefix, name, own := strings.Cut(key, "/"); own {
		return prefix + "." + v1beta1.PinPrefix + name
	}
	return v1beta1.PinPrefix + key
}

// PinnedKey gives the key that an annotation pins, if it is a pin.
func PinnedKey(annotation string) (key string, isPin bool) {
	before, name, found := strings.Cut(annotation, v1beta1.PinPrefix)
	if prefix, own := strings.CutSuffix(before, "."); own && found {
		return prefix + "/" + name, true
	}
	return name, found && before == ""
}

// checkKey is for a key of a cluster-wide rule.
func checkKey(key string) error {
	prefix, name, own := strings.Cut(key, "/")
	if !own {
		name = key
	}
	// The name part of a label's key follows the grammar of a value, but cannot be empty.
	if name == "" || !isLabelValue(name) {
		return fmt.Errorf("%s is not a legal label key: use 1 to 63 %s", quote(key), legalCharacters)
	}
	if !own {
		return nil
	}
	if prefix+"/" == v1beta1.LabelPrefix {
		return fmt.Errorf("the prefix %s is added to every key that has none: write just %s", v1beta1.LabelPrefix, quote(name))
	}
	if len(prefix) > maxPrefix || len(content.IsDNS1123Subdomain(prefix)) > 0 {
		return fmt.Errorf("%s is not a legal prefix: use a domain name in lower case, of at most %d characters", quote(prefix), maxPrefix)
	}
	for _, domain := range ReservedDomains {
		if strings.HasSuffix("."+prefix, "."+domain) {
			return fmt.Errorf("other controllers own the labels under %s: use a domain of your own, or no prefix", domain)
		}
	}
	return nil
}

func checkNamespacedKey(key string) error {
	if IsOwnKey(key) {
		return fmt.Errorf("%s is not a legal label key: an %s can have no prefix or '/', but a %s can",
			quote(key), v1beta1.AgentClassificationKind, v1beta1.ClusterAgentClassificationKind)
	}
	return checkKey(key)
}

// Names reports whether a selector has a term about a key's label.
func Names(selector labels.Selector, key string) bool {
	requirements, _ := selector.Requirements()
	return slices.ContainsFunc(requirements, func(r labels.Requirement) bool { return r.Key() == LabelName(key) })
}
