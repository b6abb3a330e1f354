package files_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"golang.org/x/text/encoding/unicode"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"

	"github.com/agent-classifier/agent-classifier/api/v1beta1"
	"github.com/agent-classifier/agent-classifier/internal/cli/files"
)

func TestFiles(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Files")
}

const (
	a     = "apiVersion: v1\nkind: A\n"
	b     = "apiVersion: v1\nkind: B\n"
	both  = a + "---\n" + b
	jsonA = `{"apiVersion": "v1", "kind": "A"}`
	jsonB = `{"apiVersion": "v1", "kind": "B"}`
)

func save(dir, name, text string) string {
	GinkgoHelper()
	path := filepath.Join(dir, name)
	Expect(os.MkdirAll(filepath.Dir(path), 0o700)).To(Succeed())
	Expect(os.WriteFile(path, []byte(text), 0o600)).To(Succeed())
	return path
}

func readPath(path string) (objects []map[string]any, err error) {
	errs := files.Read(path, func(_ string, object *unstructured.Unstructured) { objects = append(objects, object.Object) }, nil)
	return objects, errors.Join(errs...)
}

func read(text string) ([]map[string]any, error) {
	return readPath(save(GinkgoT().TempDir(), "f.yaml", text))
}

func endingIn(end, text string) string { return strings.ReplaceAll(text, "\n", end) }

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

// nested has levels of anchors, each of which uses the one before it ten times.
func nested(levels int, format string) string {
	var text strings.Builder
	text.WriteString(a + "l0: &l0 {}\n")
	for i := range levels {
		fmt.Fprintf(&text, "l%d: &l%[1]d "+format+"\n", i+1, strings.Repeat(fmt.Sprintf("*l%d, ", i), 10))
	}
	return text.String()
}

var aAndB = []map[string]any{{"apiVersion": "v1", "kind": "A"}, {"apiVersion": "v1", "kind": "B"}}

var _ = DescribeTable("two objects",
	func(text string) { Expect(read(text)).To(Equal(aAndB)) },
	Entry("as documents, among empty ones", "---\n# none\n---\n"+both+"---\n"),
	Entry("with CRLF", endingIn("\r\n", both)),
	Entry("with CR", endingIn("\r", "# two\n"+both)),
	Entry("with a byte-order mark each", "\ufeff"+a+"---\n\ufeff"+b),
	Entry("in UTF-16", utf16(both)),
	Entry("in flow style", "{apiVersion: v1, kind: A}\n---\n{apiVersion: v1, kind: B}"),
	Entry("as joined JSON", jsonA+jsonB),
	Entry("as JSON in UTF-16", utf16(jsonA+"\r\n"+jsonB)),
	Entry("as JSON with a separator", jsonA+"\n---\n"+jsonB),
	Entry("in a List", `{"items": [`+jsonA+`,`+jsonB+`], "kind": "List"}`),
	Entry("in nested and typed lists", "kind: List\nitems:\n- "+jsonA+"\n- {apiVersion: v1, kind: BList, items: [{}]}"),
	Entry("as JSON with a comment after it", `{"kind": "List", "items": [`+jsonA+`,`+jsonB+"]} # two\n"),
	Entry("in a typed list whose kind comes last", `{"items": [`+jsonA+`, {}], "apiVersion": "v1", "kind": "BList"}`),
	Entry("in long JSON with a separator", `{"kind": "List",`+strings.Repeat("\n", 2<<20)+`"items": [`+jsonA+"]}\n---\n"+b),
	Entry("after an empty List", "kind: List\nitems: []\n---\n"+both),
)

var _ = DescribeTable("a value is what kubectl reads",
	func(value string) {
		text := a + "base: &base {p: 1, q: 2}\nvalue: " + value + "\n"
		var want map[string]any
		Expect(utilyaml.Unmarshal([]byte(text), &want)).To(Succeed())
		Expect(read(text)).To(HaveExactElements(Equal(want)))
	},
	EntryDescription("%s"),
	Entry(nil, `[yes, on, Y, n, NO, Off, True, yEs, "yes", 'on', !!str no, !!bool yes, &b on, *b]`),
	Entry(nil, `[2026-01-02, 2026-01-02T03:04:05Z, 2026-1-2 3:04:05, 12:30:45]`),
	Entry(nil, `[0, -1, 010, 0o10, 08, 0x1f, 0b11, 1_000, 1.0, 1.5, 1e3, 1e30, .5, 9007199254740993, 18446744073709551615]`),
	Entry(nil, `[~, null, "", {}, [], <<, =, !!binary aGk=, !own text, "\e\u00e9"]`),
	Entry(nil, "|\n  yes"),
	Entry(nil, `{1: a, 0x10: b, on: c, 1.5: d, 2026-01-02: e, "<<": f}`),
	Entry(nil, `[*base, {<<: *base, q: 3}, {r: 3, <<: *base}, {<<: [{q: 4}, *base]}, {<<: {<<: *base, p: 5}}]`),
)

var _ = DescribeTable("a faulty file",
	func(text, says string) {
		_, err := read(text)
		Expect(err).To(MatchError(ContainSubstring("f.yaml: " + says)))
	},
	Entry("with no separator", both+a, `line 6: the key "apiVersion" is given twice: put a line of ---`),
	Entry("with no separator in a fleet", strings.Repeat(a, 35_000), `line 3: the key "apiVersion" is given twice`),
	Entry("with no separator in flow style", "---\n{kind: A}\n{kind: B}", "line 2: did not find expected <document start>; put a line of ---"),
	Entry("with no dash", "kind: List\nitems:\n- kind: A\n  kind: B", `line 4: the key "kind" is given twice: start each item`),
	Entry("with a key twice", a+"spec:\n  query: a\n  'query': b", `line 5: the key "query" is given twice: keep one`),
	Entry("with a key twice and CR", endingIn("\r", a+"spec:\n  q: a\n  q: b"), `line 5: the key "q" is given twice`),
	Entry("with a key in two spellings", a+"spec: {on: 1, 'true': 2}", `line 3: the key "true" is given twice`),
	Entry("with a key twice in JSON", jsonA+"\r\n{\"spec\": {\"q\": 1,\r\"q\": 2}}", `line 3: the key "q" is given twice`),
	Entry("with a key twice after much JSON", strings.Repeat(jsonA+"\r\n", 5000)+`{"q": 1, "q": 2}`, `line 5001: the key "q"`),
	Entry("with a key twice late in a List", `{"items": [`+strings.Repeat(jsonA+",\r\n", 50_000)+`{"q": 1, "q": 2}]}`, `line 50001: the key "q"`),
	Entry("with a key twice in a List in YAML", "kind: List\nitems:\n- kind: A\n- q: 1\n  q: 2\n", `line 5: the key "q"`),
	Entry("with two Lists and no separator", "items:\n- kind: A\nitems:\n- kind: B\n", `line 3: the key "items" is given twice`),
	Entry("with no kind after a List", "kind: List\nitems:\n- kind: A\n  q: 1\n---\nq: 1", "line 6: it is not a Kubernetes object"),
	Entry("with a long List that is cut short", `{"items": [`+strings.Repeat(jsonA+",\n", 50_000), "line 50001: invalid JSON: unexpected EOF"),
	Entry("with broken YAML after JSON", "{\n\"kind\": \"A\"\n}\n---\nspec: a: b", "line 5: mapping values are not allowed"),
	Entry("with a key that a merge would replace", a+"spec:\n  q: 1\n  <<: {q: 2}", `line 5: the key "q" is given twice: kubectl would`),
	Entry("with a merge of no map", a+"<<: 1", "line 3: << needs a map"),
	Entry("with a template's braces", a+"spec: {{ x }}", "line 3: a key must be text"),
	Entry("with no number for JSON", a+"spec: .inf", "line 3: the value has no form in JSON"),
	Entry("with broken JSON", jsonA+"\n"+jsonB+"\n{,}", "line 3: invalid JSON"),
	Entry("with JSON that is cut short", jsonA+"\n{\"kind\":", "line 2: invalid JSON: unexpected EOF"),
	Entry("with broken YAML in a later document", both+"spec: a: b", "line 6: mapping values are not allowed"),
	Entry("with broken YAML on its first line", "spec: a: b", "line 1: mapping values are not allowed"),
	Entry("with a label that is no string", a+"metadata: {labels: {gpu: yes}}", "line 1: metadata.labels must be a map of strings"),
	Entry("with a name that is no string", a+"metadata: {name: 7}", "line 1: metadata.name must be a string"),
	Entry("with no kind", both+"---\nspec: {}", "line 7: it is not a Kubernetes object"),
	Entry("with no kind in a List", "kind: List\nitems: [{kind: A}, {spec: 1}]", "line 1: item 2 of the list: it is not a Kubernetes"),
	Entry("with items that are no list", "kind: List\nitems:\n  kind: A", "line 1: items must be a list"),
	Entry("with nested aliases", nested(20, "[%s]"), "line 9: the file's aliases (*name) stand for more than 16 MiB"),
	Entry("with nested merges", nested(20, "{<<: [%s]}"), "line 9: the file's aliases"),
	Entry("with one long anchor", a+"x: &x "+strings.Repeat("x", 130_000)+"\nl: ["+strings.Repeat("*x, ", 25_000)+"]",
		"line 4: the file's aliases"),
	Entry("with aliases that add up over documents", strings.Repeat(a+"x: &x "+strings.Repeat("x", 1<<20)+"\nl: [*x, *x, *x, *x, *x, *x]\n---\n", 3),
		"line 14: the file's aliases"),
	Entry("with an alias inside its anchor", a+"x: &x [*x]", "line 3: the alias *x must come after"),
	Entry("with an alias to another document", a+"x: &x 1\n---\nx: *x", "line 5: the alias *x must come after"),
)

var _ = DescribeTable("a List in YAML has the items that kubectl reads",
	func(items string) {
		for _, end := range []string{"\n", "\r\n"} {
			text := endingIn(end, "apiVersion: v1\n"+items+"kind: List\n")
			var want struct{ Items []map[string]any }
			Expect(utilyaml.Unmarshal([]byte(text), &want)).To(Succeed())
			Expect(read(text)).To(Equal(want.Items))
		}
	},
	EntryDescription("%q"),
	Entry(nil, "items:\n- kind: A\n  l:\n  - kind: C\n# none\n\n- kind: B\n"),
	Entry(nil, "items:\n\n  # two\n  - kind: A\n    l:\n      - x\n  - kind: B\n"),
	Entry(nil, "items:\n- kind: A\n-\n  kind: B\n"),
	Entry(nil, "items:\n- kind: A\n  v: |+\n    - x\n    # y\n\n- kind: B\n  v: |\n    z\n"),
	Entry(nil, "items:\n- kind: A\n  v: 'x\n- kind: B'\n"),
	Entry(nil, "items:\n- kind: A\n  v: \"x\ny\"\n- kind: B\n"),
	Entry(nil, "items:\n- kind: A\r- kind: B\n"),
	Entry(nil, "items:\n- &a {kind: A, v: x}\n- {<<: *a, kind: B}\n"),
	Entry(nil, "note: 'x\nitems:\n- kind: A\ny'\nitems:\n- kind: B\n"),
)

var _ = It("cuts no list from inside a text", func() {
	Expect(read(a + "v: 'x\nitems:\n- kind: B\ny'\n")).To(ConsistOf(HaveKeyWithValue("v", "x items: - kind: B y")))
})

var _ = DescribeTable("Agents are kept in their turn, as an API server would store them",
	func(start, between, end string) {
		const agent = `{"apiVersion": "agent-install.openshift.io/v1beta1", "kind": "Agent", "status": {"inventory": {"n": %d.0}}}`
		var items, want, got []string
		for i := range 100 {
			items, want = append(items, fmt.Sprintf(agent, i), jsonA), append(want, fmt.Sprintf(`{"n":%d}`, i), "A")
		}
		Expect(files.Read(save(GinkgoT().TempDir(), "f", start+strings.Join(items, between)+end),
			func(_ string, object *unstructured.Unstructured) { got = append(got, object.GetKind()) },
			func(agent *v1beta1.Agent) func() {
				return func() { got = append(got, string(agent.Status.Inventory.Raw)) }
			},
		)).To(BeEmpty())
		Expect(got).To(Equal(want))
	},
	Entry("in a List", `{"items": [`, ",", `], "kind": "List"}`),
	Entry("in a List in YAML", "kind: List\nitems:\n- ", "\n- ", ""),
	Entry("as joined JSON", "", "\n", ""),
	Entry("as documents", "", "\n---\n", ""),
)

var _ = It("knows an Agent by its group and inventory, whatever its kind", func() {
	objects, err := read("{apiVersion: agent-install.openshift.io/v1beta1, kind: Ａｇｅｎｔ, status: {inventory: {}}}")
	Expect(err).NotTo(HaveOccurred())
	Expect(files.IsAgent(&unstructured.Unstructured{Object: objects[0]})).To(BeTrue())
})

var _ = It("takes null for no labels", func() {
	Expect(read(a + "metadata: {name: null, labels: null, annotations: {a: null}}")).To(HaveLen(1))
})

var _ = Describe("a path", func() {
	It("is read on after a faulty document", func() {
		objects, err := read(a + "---\n" + a + a + "---\n" + b)
		Expect(err).To(HaveOccurred())
		Expect(objects).To(Equal(aAndB))
	})

	It("can be a folder or a link to one, whose faulty files are named", func() {
		dir := GinkgoT().TempDir()
		save(dir, "real/a.yml", a)
		save(dir, "real/a.log", a)
		save(dir, "real/bad.yaml", "text")
		save(dir, "real/sub/b.json", jsonB)
		Expect(os.Symlink("real", filepath.Join(dir, "link"))).To(Succeed())
		for _, name := range []string{"real", "link"} {
			objects, err := readPath(filepath.Join(dir, name))
			Expect(err).To(MatchError(HavePrefix(filepath.Join(dir, name, "bad.yaml") + ": line 1: ")))
			Expect(objects).To(Equal(aAndB))
		}
	})

	It("cannot be a folder without such files", func() {
		Expect(readPath(GinkgoT().TempDir())).Error().To(MatchError(ContainSubstring("has no file that ends in .json")))
	})

	It("can be standard input", func() {
		file, err := os.Open(save(GinkgoT().TempDir(), "in", both))
		Expect(err).NotTo(HaveOccurred())
		DeferCleanup(file.Close)
		DeferCleanup(func(stdin *os.File) { os.Stdin = stdin }, os.Stdin)
		os.Stdin = file
		Expect(readPath(files.Stdin)).To(Equal(aAndB))
	})
})
