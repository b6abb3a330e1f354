package subsystem

import (
	"net/http"
	"regexp"
)

// The resources of the two kinds of rule.
const (
	namespacedRules = "agentclassifications"
	clusterRules    = "clusteragentclassifications"
)

var resourcePath = regexp.MustCompile(`^/(?:api|apis/[^/]+)/[^/]+(?:/namespaces/([^/]+))?/([^/]+)(?:/([^/]+))?(?:/([^/]+))?$`)

// apiRequest is a request that the controller has sent through the proxy.
type apiRequest struct {
	*http.Request

	namespace, resource, name, subresource string
	cut                                    func()
}

func apiRequestOf(r *http.Request) apiRequest {
	request := apiRequest{Request: r}
	if parts := resourcePath.FindStringSubmatch(r.URL.Path); parts != nil {
		request.namespace, request.resource, request.name, request.subresource = parts[1], parts[2], parts[3], parts[4]
	}
	return request
}

type requestFilter func(apiRequest) bool

// readsOf picks lists and watches.
func readsOf(resource string) requestFilter {
	return func(r apiRequest) bool { return r.Method == http.MethodGet && r.resource == resource && r.name == "" }
}

func watchesOf(resource string) requestFilter {
	return func(r apiRequest) bool { return readsOf(resource)(r) && r.URL.Query().Has("watch") }
}

func listsOf(resource string) requestFilter {
	return func(r apiRequest) bool { return readsOf(resource)(r) && !r.URL.Query().Has("watch") }
}

// patchesOf leaves out those of the status.
func patchesOf(resource string) requestFilter {
	return func(r apiRequest) bool {
		return r.Method == http.MethodPatch && r.resource == resource && r.subresource == ""
	}
}
