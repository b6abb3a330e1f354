package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
)

// objects are YAML documents, in which $P/ stands for the product's prefix.
type objects []string

func (o objects) String() string {
	return strings.ReplaceAll(shorthand.Replace(strings.Join(o, "\n---\n")), "$P/", v1beta1.LabelPrefix)
}

// onDump runs a command on a dump, with FILE for what is applied. Runs of spaces in its output count as one.
func onDump(ctx context.Context, line string, dump, applied objects) (stdout, stderr string, err error) {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), "dump.yaml")
	Expect(os.WriteFile(path, []byte(dump.String()), 0o600)).To(Succeed())
	stdout, stderr, err = execute(ctx, line+" --agents "+path, applied.String())
	return spaces.ReplaceAllString(stdout, " "), stderr, err
}

// freeAgent is one in the namespace lab that a pool could claim. Its metadata is given without the braces.
func freeAgent(name string, cpus int, metadata string) string {
	return fmt.Sprintf(`{apiVersion: agent-install.openshift.io/v1beta1, kind: Agent, metadata: {namespace: lab, name: %s, %s},
  spec: {approved: true}, status: {inventory: {hostname: %[1]s, cpu: {count: %[3]d}},
  conditions: [{type: Connected, status: "True"}, {type: Validated, status: "True"}, {type: Bound, status: "False"}]}}`, name, metadata, cpus)
}

const prodCluster = `{apiVersion: hypershift.openshift.io/v1beta1, kind: HostedCluster, metadata: {namespace: clusters, name: prod},
  spec: {platform: {type: Agent, agent: {agentNamespace: lab}}}}`

// prodPool is a NodePool of the prodCluster. Its size is given as fields of its spec.
func prodPool(name, size, selector string) string {
	return fmt.Sprintf(`{apiVersion: hypershift.openshift.io/v1beta1, kind: NodePool, metadata: {namespace: clusters, name: %s},
  spec: {clusterName: prod, platform: {type: Agent, agent: {agentLabelSelector: %s}}, %s}}`, name, selector, size)
}

// largeRule takes further fields of its spec.
func largeRule(cpus int, more string) string {
	return fmt.Sprintf(`{CLUSTERRULE, metadata: {name: large}, spec: {labelKey: size, labelValue: large, query: .cpu.count >= %d, %s}}`, cpus, more)
}

const (
	isLarge    = "labels: {$P/size: large}"
	wantsLarge = "{matchLabels: {$P/size: large}}"
)
