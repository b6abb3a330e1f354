package subsystem

import (
	"context"
	"crypto/tls"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"sigs.k8s.io/yaml"

	"github.com/agent-classifier/agent-classifier/internal/synthetic"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

var _ = Describe("The metrics", Ordered, func() {
	var (
		h         testHub
		in        *installation
		r         *replica
		ns, token string
	)
	scrape := func() (string, error) { return r.scrape(token) }
	sample := func(gauge, rule string, value int) string {
		return fmt.Sprintf("agent_classifier_rule_%s_agents{rule=%q,rule_namespace=%q} %d\n", gauge, rule, ns, value)
	}

	BeforeAll(func() {
		h = sharedHub()
		ns = h.namespace()
		claimable := synthetic.NewHost(1, 0)
		claimable.Approved, claimable.Connected, claimable.Validated, claimable.Claimed = true, true, true, false
		h.load(claimable.Agent(ns), synthetic.TinyAgent(ns, "unconnected", `{"cpu":{"count":8}}`))
		h.apply(
			newRule(ns, "all", "class", "any", "true"), newRule(ns, "hidden", "class", "other", "true"),
			newRule(ns, "none", "gpu", "yes", "false"), newRule(ns, "broken", "broken", "yes", `error("no")`),
		)
		must(h.Kubectl(context.Background(), (&scene{}).manifest(
			ruleSpec{Name: "named", Key: testhub.OwnPrefix + "named", Cluster: true, ValueQuery: "$host.hostname != null"}), "apply", "-f", "-"))
		in = install(h, "config/default", "agent-classifier")
		r = in.start()
		h.awaitReady(ns, "all", "hidden", "none", "broken")

		h.kubectl("apply", "-f", testhub.Path("config/monitoring/scraper.yaml"))
		in.awaitAllowed("agent-classifier-scraper", "get", "/metrics")
		token = in.token("agent-classifier-scraper")
	})

	It("are refused to a stranger, and to an account without the reader's role", func() {
		Expect(r.scrape("")).Error().To(MatchError(ContainSubstring("401")))
		Expect(r.scrape(in.token("agent-classifier"))).Error().To(MatchError(ContainSubstring("403")))
	})

	It("count each rule's Agents, zeros too", func() {
		for _, line := range []string{
			sample("matched", "all", 2), sample("claimable", "all", 1), sample("shadowed", "hidden", 2), sample("failing", "broken", 2),
			sample("matched", "none", 0), sample("claimable", "none", 0), sample("contested", "none", 0),
			`agent_classifier_label_writes_total{result="success"} 2`, `agent_classifier_label_writes_total{result="error"} 0`,
			"agent_classifier_budget_overruns_total 0",
			`agent_classifier_rule_value_agents{rule="named",rule_namespace="",value="false"} 1`,
			`agent_classifier_rule_value_claimable_agents{rule="named",rule_namespace="",value="false"} 0`,
			`agent_classifier_rule_value_claimable_agents{rule="named",rule_namespace="",value="true"} 1`,
			`agent_classifier_rule_waiting_agents{rule="named",rule_namespace=""} 0`,
			`agent_classifier_rule_foreign_agents{rule="named",rule_namespace=""} 0`,
		} {
			Eventually(scrape).Should(ContainSubstring(line))
		}
	})

	It("have every metric and label that the alerts and the dashboard name", func() {
		live := must(scrape())
		expressions := monitoringExpressions(h.kubectl("kustomize", testhub.Path("config/monitoring")))
		Expect(len(expressions)).To(BeNumerically(">=", 15))
		for _, expression := range expressions {
			metrics, labels := monitoringNames(expression)
			Expect(metrics).NotTo(BeEmpty(), expression)
			for _, metric := range metrics {
				Expect(live).To(MatchRegexp(`(?m)^%s[{ ]`, metric), expression)
				for _, label := range labels {
					Expect(live).To(MatchRegexp(`(?m)^%s\{(.*,)?%s`, metric, label), expression)
				}
			}
		}
	})

	It("have no more series for more Agents, and none for a deleted rule", func() {
		series := func() int { return strings.Count(must(scrape()), "\nagent_classifier_") }
		before := series()
		fleet := synthetic.Fleet(2, 20)
		h.loadFleet(ns, fleet)
		Eventually(scrape).Should(ContainSubstring(sample("matched", "all", 22)))
		Expect(series()).To(Equal(before))
		Expect(scrape()).NotTo(ContainSubstring(fleet[0].Name))

		h.kubectl("delete", "agentclassification", "none", "-n", ns)
		Eventually(scrape).ShouldNot(ContainSubstring(`rule="none"`))
	})

	It("count contested labels and overruns", func() {
		for range 4 {
			Eventually(h.labels).WithArguments(ns, "unconnected").Should(HaveKey("class"))
			h.kubectl("label", "agent", "unconnected", "-n", ns, testhub.LabelPrefix+"class-")
		}
		Eventually(scrape).Should(ContainSubstring(sample("contested", "all", 1)))

		h.apply(newRule(ns, "runaway", "runaway", "yes", ".hostname != null or until(false; .)"))
		Eventually(scrape).Should(MatchRegexp(`(?m)^agent_classifier_budget_overruns_total [1-9]`))
	})
})

func (r *replica) scrape(token string) (string, error) {
	request := must(http.NewRequestWithContext(context.Background(), http.MethodGet, "https://"+replicaAddress(r.metricsPort)+"/metrics", nil))
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	transport := http.Transport{DisableKeepAlives: true, TLSClientConfig: &tls.Config{InsecureSkipVerify: true}} // As the ServiceMonitor does.
	response, err := transport.RoundTrip(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return "", fmt.Errorf("scraping: %s", response.Status)
	}
	body, err := io.ReadAll(response.Body)
	return string(body), err
}

// monitoringExpressions finds the PromQL in the rendered overlay's PrometheusRule and dashboard.
func monitoringExpressions(rendered string) (expressions []string) {
	GinkgoHelper()
	type query struct{ Expr string }
	for document := range strings.SplitSeq(rendered, "\n---\n") {
		var object struct {
			Spec struct{ Groups []struct{ Rules []query } }
			Data map[string]string
		}
		var dashboard struct{ Panels []struct{ Targets []query } }
		Expect(yaml.Unmarshal([]byte(document), &object)).To(Succeed())
		Expect(yaml.Unmarshal([]byte(object.Data["agent-classifier.json"]), &dashboard)).To(Succeed())
		var queries []query
		for _, group := range object.Spec.Groups {
			queries = append(queries, group.Rules...)
		}
		for _, panel := range dashboard.Panels {
			queries = append(queries, panel.Targets...)
		}
		for _, q := range queries {
			expressions = append(expressions, q.Expr)
		}
	}
	return expressions
}

// monitoringNames gives an expression's metrics, and its labels as `name=` or `name="value"`.
func monitoringNames(expression string) (metrics, labels []string) {
	labelLists := regexp.MustCompile(`by \((.*?)\)|\{(.*?)\}`)
	for _, list := range labelLists.FindAllStringSubmatch(expression, -1) {
		for label := range strings.SplitSeq(list[1]+list[2], ", ") {
			if !strings.Contains(label, "=") {
				label += "="
			}
			labels = append(labels, label)
		}
	}
	for _, word := range regexp.MustCompile(`\w+_\w+\(?`).FindAllString(labelLists.ReplaceAllString(expression, ""), -1) {
		if !strings.HasSuffix(word, "(") {
			metrics = append(metrics, word)
		}
	}
	return metrics, labels
}
