package subsystem

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// startProbed starts a controller that serves its probes.
func (s *scene) startProbed(flags ...string) *replica {
	GinkgoHelper()
	r := &replica{probePort: replicaPort()}
	s.start(append(flags, "--health-probe-bind-address="+replicaAddress(r.probePort))...)
	r.Process = s.controller
	return r
}

// startMonitored starts a controller that serves its metrics too. metric gives the value of one series.
func (s *scene) startMonitored(flags ...string) (r *replica, metric func(series string) (float64, error)) {
	GinkgoHelper()
	s.kubectl("", "create", "serviceaccount", "scraper")
	for role, subject := range map[string]string{
		"system:auth-delegator": "--user=" + testhub.ControllerUser,
		"system:monitoring":     "--serviceaccount=" + s.namespace + ":scraper",
	} {
		s.kubectl("", "create", "clusterrolebinding", s.namespace+role, "--clusterrole="+role, subject)
		DeferCleanup(func() { s.kubectl("", "delete", "clusterrolebinding", s.namespace+role) })
	}
	token, port := strings.TrimSpace(s.kubectl("", "create", "token", "scraper")), replicaPort()
	r = s.startProbed(append(flags, "--metrics-bind-address="+replicaAddress(port))...)
	r.metricsPort = port
	return r, func(series string) (float64, error) {
		text, err := r.scrape(token)
		if err != nil {
			return 0, err
		}
		sample := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(series) + ` (\S+)$`).FindStringSubmatch(text)
		if sample == nil {
			return 0, fmt.Errorf("there is no series %s", series)
		}
		return strconv.ParseFloat(sample[1], 64)
	}
}
