package inventory_test

import (
	"fmt"
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"

	"github.com/agent-classifier/agent-classifier/config"
	"github.com/agent-classifier/agent-classifier/internal/inventory"
)

func TestInventory(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Inventory")
}

func shapeOf(raw string) inventory.Shape { return inventory.ShapeOf([]byte(raw), nil) }

func surveyOf(inventories ...string) inventory.Survey {
	census := inventory.Census{}
	for _, raw := range inventories {
		census[shapeOf(raw)]++
	}
	return census.Survey()
}

var _ = DescribeTable("Empty",
	func(raw string, empty bool) {
		Expect(inventory.Empty([]byte(raw))).To(Equal(empty))
		shapeless := shapeOf(raw) == inventory.Shape{}
		Expect(shapeless).To(Equal(empty))
	},
	EntryDescription("%s: %t"),
	Entry(nil, ``, true),
	Entry(nil, `null`, true),
	Entry(nil, `{}`, true),
	Entry(nil, `{"cpu":{},"memory":{}}`, true),
	Entry(nil, `{ "a\"1" : { "b\\": {}, "c": null } }`, true),
	Entry(nil, `{"cpu":{"count":0}}`, false),
	Entry(nil, `{"cpu":{},"hostname":""}`, false),
	Entry(nil, `{"hostname":"null"}`, false),
	Entry(nil, `{"virtual":false}`, false),
	Entry(nil, `{"disks":[]}`, false),
	Entry(nil, `{"cut`, false),
)

var _ = Describe("a shape", func() {
	It("ignores values, order, spelling and the length of arrays", func() {
		Expect(shapeOf(`{"a":1,"b":[{"c":1}]}`)).To(Equal(shapeOf(`{"b":[{"c":2},{"\u0063":3}], "a":"x"}`)))
		Expect(shapeOf(`{"b":[{"c":1}]}`)).NotTo(Equal(shapeOf(`{"b":[{"c":1},{}]}`)))
	})

	It("tells a name with a dot from a nested field", func() {
		survey := surveyOf(`{"a.b":1}`)
		Expect(survey.MayHave(inventory.Root.Field("a.b"))).To(BeTrue())
		Expect(survey.MayHave(inventory.Root.Field("a").Field("b"))).To(BeFalse())
	})

	It("is forgotten when its tally falls to zero", func() {
		Expect(inventory.Census{shapeOf(`{"a":1}`): 0}.Survey().MayHave(".a")).To(BeFalse())
	})
})

var _ = DescribeTable("which fields a fleet lacks",
	func(path string, lacks bool, fleet ...string) {
		Expect(surveyOf(fleet...).Lacks(inventory.Path(path))).To(Equal(lacks))
	},
	Entry("on every Agent", ".a.b", false, `{"a":{"b":1}}`, `{"a":{"b":2},"c":1}`),
	Entry("not on one", ".a.b", true, `{"a":{"b":1}}`, `{"c":1}`),
	Entry("null on one", ".a", true, `{"a":null,"c":1}`),
	Entry("an Agent with no inventory", ".a", false, `{"a":1}`, `{"cpu":{}}`),
	Entry("not on one element", ".d[].s", true, `{"d":[{"s":1},{"n":1}]}`),
	Entry("an Agent without the array", ".d[].s", false, `{"d":[{"s":1}]}`, `{"d":[]}`, `{"c":1}`),
	Entry("no Agents", ".a", false),
)

var _ = DescribeTable("which fields of $host a fleet lacks",
	func(path string, lacks bool, hosts ...string) {
		census := inventory.Census{}
		for _, host := range hosts {
			census[inventory.ShapeOf([]byte(`{"a":1}`), []byte(host))]++
		}
		Expect(census.Survey().Lacks(inventory.Path(path))).To(Equal(lacks))
	},
	Entry("null on one", "$host.a", true, `{"a":1}`, `{"a":null}`),
	Entry("below a null", "$host.a.b", true, `{"a":{"b":1}}`, `{"a":null}`),
	Entry("null on one element", "$host.d[].s", true, `{"d":[{"s":1},{"s":null}]}`),
	Entry("an Agent with no $host", "$host.a", false, `{"a":1}`, ``),
	Entry("the inventory's field of that name", ".a", false, `{"a":null}`),
)

func manyFields(from, to int) string {
	var fields []string
	for i := from; i < to; i++ {
		fields = append(fields, fmt.Sprintf(`"f%d":1`, i))
	}
	return "{" + strings.Join(fields, ",") + "}"
}

var _ = DescribeTable("a fleet past the bounds may have any field",
	func(fleet ...string) { Expect(surveyOf(fleet...).MayHave(".other")).To(BeTrue()) },
	Entry("many fields", manyFields(0, 100_000)),
	Entry("a long name", `{"`+strings.Repeat("a", 1<<20)+`":1}`),
	Entry("deep nesting", `{"a":`+strings.Repeat("[", 1<<20)),
	Entry("broken JSON", `{"a":1,`),
	Entry("many different Agents", manyFields(0, 500), manyFields(500, 1000), manyFields(1000, 1500), manyFields(1500, 2000),
		manyFields(2000, 2500), manyFields(2500, 3000), manyFields(3000, 3500), manyFields(3500, 4000), manyFields(4000, 4500)),
)

var _ = Describe("a schema", func() {
	schemaOf := func(kind, version, status string) (*inventory.Schema, error) {
		var crd apiextensionsv1.CustomResourceDefinition
		manifest := `spec: {names: {kind: %s}, versions: [{name: %s, schema: {openAPIV3Schema: {properties: {status: %s}}}}]}`
		Expect(yaml.Unmarshal(fmt.Appendf(nil, manifest, kind, version, status), &crd)).To(Succeed())
		return inventory.SchemaOf(&crd)
	}
	field := func(s *inventory.Schema, path inventory.Path) inventory.Field {
		f, named := s.Field(path)
		Expect(named).To(BeTrue(), "%s", path)
		return f
	}

	It("has, built in, the sample's fields and one that physical hosts leave out", func() {
		paths := []inventory.Path{".systemVendor.virtual", ".disks[].installationEligibility.notEligibleReasons[]"}
		for path := range surveyOf(string(inventory.Sample())).Paths() {
			paths = append(paths, path)
		}
		Expect(inventory.MustParseSchema(config.AgentCRD).Paths()).To(ConsistOf(paths))
		Expect(field(inventory.MustParseSchema(config.AgentCRD), ".disks[].sizeBytes")).To(Equal(inventory.Field{Type: inventory.Number}))
	})

	It("is open where the CRD names no fields", func() {
		schema, err := schemaOf("Agent", "v1beta1", `{properties: {inventory: {type: object, properties: {tags: {type: object, additionalProperties: true}}}}}`)
		Expect(err).NotTo(HaveOccurred())
		Expect(field(schema, inventory.Root).Open).To(BeFalse())
		Expect(field(schema, ".tags").Open).To(BeTrue())

		schema, err = schemaOf("Agent", "v1beta1", `{type: object}`)
		Expect(err).NotTo(HaveOccurred())
		Expect(field(schema, inventory.Root).Open).To(BeTrue())
	})

	It("is refused for another kind or version", func() {
		Expect(schemaOf("Pod", "v1beta1", "{}")).Error().To(MatchError(ContainSubstring(`"Pod", not Agent`)))
		Expect(schemaOf("Agent", "v2", "{}")).Error().To(MatchError(ContainSubstring("version v1beta1")))
	})
})
