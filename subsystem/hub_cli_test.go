package subsystem

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/testhub"
)

// cliLabels holds classification labels by Agent and full key.
type cliLabels map[string]map[string]string

// cli runs a command that must succeed, as the administrator unless the arguments name another kubeconfig.
func (h testHub) cli(stdin string, args ...string) testhub.Output {
	GinkgoHelper()
	output := must(h.Run(context.Background(), stdin, binary, args...))
	Expect(output.Stdout + output.Stderr).NotTo(leak())
	return output
}

// cliFailure gives all that a command prints, which must fail.
func (h testHub) cliFailure(stdin string, args ...string) string {
	GinkgoHelper()
	output, err := h.Run(context.Background(), stdin, binary, args...)
	Expect(err).To(HaveOccurred())
	Expect(output.Stdout + output.Stderr).NotTo(leak())
	return output.Stdout + output.Stderr
}

// cliPreview gives the labels that preview predicts for some rules.
func (h testHub) cliPreview(rules []*unstructured.Unstructured, args ...string) cliLabels {
	GinkgoHelper()
	var preview struct {
		Agents []struct {
			Namespace, Name string
			Labels          map[string]string
		}
	}
	output := h.cli(testhub.Manifest(rules...), append([]string{"preview", "-f", "-", "-o", "json"}, args...)...)
	Expect(json.Unmarshal([]byte(output.Stdout), &preview)).To(Succeed())
	predicted := cliLabels{}
	for _, agent := range preview.Agents {
		predicted[agent.Namespace+"/"+agent.Name] = agent.Labels
	}
	return predicted
}

// cliActual gives the labels that all Agents have.
func (h testHub) cliActual(ctx context.Context) cliLabels {
	GinkgoHelper()
	var agents metav1.PartialObjectMetadataList
	agents.SetGroupVersionKind(v1beta1.GroupVersion.WithKind("AgentList"))
	Expect(h.Client.List(ctx, &agents)).To(Succeed())
	actual := cliLabels{}
	for _, agent := range agents.Items {
		labels := map[string]string{}
		for key, value := range testhub.Classification(&agent) {
			labels[testhub.LabelPrefix+key] = value
		}
		actual[agent.Namespace+"/"+agent.Name] = labels
	}
	return actual
}

// cliDump saves the hub as kubectl does, and gives the file's path.
func (h testHub) cliDump(flags ...string) string {
	GinkgoHelper()
	path := filepath.Join(GinkgoT().TempDir(), "hub.json")
	dump := h.kubectl(append([]string{"get", "agents,agentclassifications,clusteragentclassifications,namespaces", "-A", "-o", "json"}, flags...)...)
	Expect(os.WriteFile(path, []byte(dump), 0o600)).To(Succeed())
	return path
}

func cliObject(text string) *unstructured.Unstructured {
	GinkgoHelper()
	object := &unstructured.Unstructured{}
	Expect(yaml.Unmarshal([]byte(text), object)).To(Succeed())
	return object
}

func cliClusterRule(name, spec string) *unstructured.Unstructured {
	GinkgoHelper()
	return cliObject("{apiVersion: " + v1beta1.GroupVersion.String() + ", kind: ClusterAgentClassification, metadata: {name: " + name + "}, spec: {" + spec + "}}")
}
