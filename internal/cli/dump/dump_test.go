package dump_test

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"k8s.io/apimachinery/pkg/labels"
	"pgregory.net/rapid"

	"github.com/agent-classifier/agent-classifier/internal/cli/dump"
	"github.com/agent-classifier/agent-classifier/internal/cli/fleet"
	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
)

func TestDump(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Dump")
}

const group = `"apiVersion": "agent-install.openshift.io/v1beta1"`

func agent(inventory string) string {
	return `{` + group + `, "kind": "Agent", "metadata": {"name": "a"}, "status": {"inventory": ` + inventory + `}}`
}

func read(g Gomega, text string) *fleet.Picture {
	path := filepath.Join(GinkgoT().TempDir(), "hub")
	g.Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
	picture, err := fleet.FromDump([]string{path}, "default", fleet.View{Selector: labels.Everything()}, fleet.Agents|fleet.Rules|fleet.Pools)
	g.Expect(err).NotTo(HaveOccurred(), text)
	return picture
}

func write(g Gomega, format screen.Format, picture *fleet.Picture) string {
	var out bytes.Buffer
	g.Expect(dump.Write(&out, format, picture)).To(Succeed())
	return out.String()
}

var _ = DescribeTableSubtree("a dump in", func(format screen.Format) {
	It("keeps any text of an inventory, and shows no control character", func() {
		pieces := []string{
			"<<", "=", "~", "yes", "null", "0o1", "1e3", "1_0", "2026-01-02", "- ", ": ", " #", "---", "items:", "%TAG", "*", "&", "|", "'", `"`, `\`,
			" ", "\t", "\n", "\r", "\x1b", "\x00", "\u0085", "\u2028", "\u202e", "\ufeff", "é", "😀", "a long stretch of words to fold a line at",
		}
		text := rapid.Custom(func(t *rapid.T) (text string) {
			for _, piece := range rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 5).Draw(t, "pieces") {
				text += piece
			}
			return text
		})
		rapid.Check(GinkgoTB(), func(t *rapid.T) {
			g := NewWithT(t)
			inventory, _ := json.Marshal(map[string][]string{"texts": rapid.SliceOfN(text, 20, 20).Draw(t, "texts")})
			dumped := write(g, format, read(g, agent(string(inventory))))
			g.Expect(dumped).NotTo(MatchRegexp("[\x00\x1b\r\u0085]"))
			g.Expect(read(g, dumped).Hosts[0].Inventory).To(MatchJSON(inventory))
		})
	})

	It("keeps numbers, and empty values", func() {
		const inventory = `{"a":[9007199254740993,-1,0,2.5,1e+30,false,null,"",[],{}]}`
		Expect(read(Default, write(Default, format, read(Default, agent(inventory)))).Hosts[0].Inventory).To(BeEquivalentTo(inventory))
	})

	It("does not depend on the order of fields", func() {
		Expect(write(Default, format, read(Default, agent(`{"b": 1, "a": "\u0041"}`)))).To(
			Equal(write(Default, format, read(Default, agent(`{"a": "A", "b": 1}`)))))
	})

	It("keeps all that is read of a rule", func() {
		before := read(Default, agent("{}")+`{`+group+`, "kind": "ClusterAgentClassification", "metadata": {"name": "r", "uid": "u", "generation": 2,
			"creationTimestamp": "2026-01-02T03:04:05Z", "deletionTimestamp": "2026-01-03T03:04:05Z", "annotations": {
			"agentclassification.agent-install.openshift.io/stopped": "u/1", "agentclassification.agent-install.openshift.io/overridable": "true"}},
			"spec": {"labelKey": "k", "labelValue": "", "query": "false", "agentSelector": {}, "maxChanged": 0},
			"status": {"observedGeneration": 2, "inForce": {"generation": 1, "query": "true"},
			"conditions": [{"type": "Ready", "status": "False", "reason": "TooManyChanges", "message": "why"}]}}`)
		after := read(Default, write(Default, format, before))
		Expect(after.SortedRules()).To(And(HaveLen(1), Equal(before.SortedRules())))
		Expect(after.Reported).To(Equal(before.Reported))
	})

	It("keeps which labels of a Namespace a manifest would remove", func() {
		namespace := func(metadata string) string {
			return `{"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": "n"` + metadata + `}}`
		}
		dumped := write(Default, format, read(Default, agent("{}")+namespace(`, "labels": {"applied": "1", "by-hand": "2"}, "annotations": {
			"kubectl.kubernetes.io/last-applied-configuration": "{\"metadata\": {\"labels\": {\"applied\": \"1\"}}}"}`)))
		Expect(dumped).NotTo(ContainSubstring("last-applied"))
		after := read(Default, dumped).WithSurroundings(read(Default, agent("{}")+namespace("")))
		Expect(after.Namespaces["n"]).To(And(HaveKey("by-hand"), Not(HaveKey("applied"))))
	})

	It("knows no more than the dump that it was made from", func() {
		after := read(Default, write(Default, format, read(Default, agent("{}"))))
		Expect(after.RulesMissing).To(BeTrue())
		Expect(after.PoolsUnread()).NotTo(BeEmpty())
		Expect(after.Hosts[0].WritersUnknown).To(BeTrue())
	})
}, Entry("JSON", screen.JSON), Entry("YAML", screen.YAML))
