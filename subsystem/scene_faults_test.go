package subsystem

import (
	"context"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// smallHosts is a catch-all, which shows at once when bigHosts is left out of a decision.
var smallHosts = ruleSpec{Name: "small", Value: "small", Cluster: true, Priority: -1}

// hugeHosts is bigHosts after an edit, with which it no longer matches a host of 32 CPUs.
var hugeHosts = bigHosts.withQuery(".cpu.count >= 64")

// createMany creates the rules prefix-0 and up, each with its name as its key unless shape gives it another.
func (s *scene) createMany(count int, prefix string, shape func(i int, rule *ruleSpec)) []ruleSpec {
	GinkgoHelper()
	rules := make([]ruleSpec, count)
	for i := range rules {
		name := fmt.Sprint(prefix, "-", i)
		rules[i] = ruleSpec{Name: name, Key: name, Value: "yes"}
		shape(i, &rules[i])
	}
	s.inParallel(count, func(ctx context.Context, i int) error { return s.Client.Create(ctx, rules[i].object(s.namespace)) })
	return rules
}

func (s *scene) inParallel(count int, do func(ctx context.Context, i int) error) {
	GinkgoHelper()
	Expect(testhub.Parallel(s.ctx, count, do)).To(Succeed())
}

func (s *scene) expectStatuses(rules []ruleSpec, want string) {
	GinkgoHelper()
	for _, rule := range rules {
		s.expectStatus(rule, want)
	}
}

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
