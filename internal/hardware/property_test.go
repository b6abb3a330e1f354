package hardware_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"

	"github.com/agent-classifier/agent-classifier/internal/hardware"
)

var deviceLists = []string{"disks", "interfaces", "gpus"}

func forAll(property func(*rapid.T, Gomega)) func() {
	return func() { rapid.Check(GinkgoTB(), func(t *rapid.T) { property(t, NewWithT(t)) }) }
}

// mixtures are reports made of the sections and devices of any of the cases that keep allows.
func mixtures(keep func(hostCase) bool) *rapid.Generator[object] {
	all := cases("hosts.yaml")
	sections, devices := map[string][]any{}, map[string][]any{}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		for key, value := range all[name].Report {
			if list, isList := value.([]any); isList && keep(all[name]) {
				devices[key] = append(devices[key], list...)
			} else if keep(all[name]) && key != "truncation" {
				sections[key] = append(sections[key], value)
			}
		}
	}
	return rapid.Custom(func(t *rapid.T) object {
		report := object{}
		for _, key := range slices.Sorted(maps.Keys(sections)) {
			report[key] = rapid.SampledFrom(sections[key]).Draw(t, key)
		}
		for _, key := range deviceLists {
			name := func(device any) string { return fmt.Sprint(device.(object)["name"]) }
			report[key] = rapid.SliceOfNDistinct(rapid.SampledFrom(devices[key]), 1, 12, name).Draw(t, key)
		}
		return report
	})
}

func describe(report object) *hardware.Host {
	return must(hardware.FromAnnotation(must(json.Marshal(report)), ""))
}

func expectClosedValues(g Gomega, value reflect.Value, allowed string) {
	switch value = reflect.Indirect(value); value.Kind() {
	case reflect.Struct:
		for field, member := range value.Fields() {
			expectClosedValues(g, member, field.Tag.Get("values"))
		}
	case reflect.Slice:
		for _, item := range value.Seq2() {
			expectClosedValues(g, item, allowed)
		}
	default:
		if allowed != "" && value.IsValid() {
			g.Expect(strings.Split(allowed, ",")).To(ContainElement(value.String()))
		}
	}
}

var _ = Describe("any host", func() {
	reports := mixtures(func(hostCase) bool { return true })
	toldByBoth := mixtures(func(c hostCase) bool { return !c.AnnotationOnly })

	It("does not depend on the order of its devices", forAll(func(t *rapid.T, g Gomega) {
		report := reports.Draw(t, "report")
		want := describe(report).JSON()
		for _, key := range deviceLists {
			report[key] = rapid.Permutation(report[key].([]any)).Draw(t, key)
		}
		g.Expect(string(describe(report).JSON())).To(Equal(string(want)))
	}))

	It("is the same in both spellings", forAll(func(t *rapid.T, g Gomega) {
		report := jq("del(.disks[].holders)", must(json.Marshal(toldByBoth.Draw(t, "report"))))
		expectSpellingsToAgree(g, report, "")
	}))

	It("has only the values that its tags list", forAll(func(t *rapid.T, g Gomega) {
		expectClosedValues(g, reflect.ValueOf(describe(reports.Draw(t, "report"))), "")
	}))

	It("is valid JSON or an error, and the same once trimmed, whatever value a field of its report has", forAll(func(t *rapid.T, g Gomega) {
		odd := []string{`null`, `""`, `"-"`, `"["`, `"0x"`, `"é"`, `0`, `-1`, `1`, `9223372036854775807`, `[]`, `[null]`, `{}`}
		report := must(json.Marshal(reports.Draw(t, "report")))
		for range 10 {
			edit := fmt.Sprintf("[paths] as $all | setpath($all[%d %% ($all | length)]; %s)",
				rapid.IntRange(0, 999).Draw(t, "place"), rapid.SampledFrom(odd).Draw(t, "value"))
			edited := jq(edit, report)
			host, err := hardware.FromAnnotation(edited, "")
			if err == nil {
				g.Expect(json.Valid(host.JSON())).To(BeTrue())
			}
			trimmed, trimmedErr := hardware.FromAnnotation(hardware.TrimAnnotation(edited), "")
			g.Expect(trimmed).To(Equal(host))
			g.Expect(fmt.Sprint(trimmedErr)).To(Equal(fmt.Sprint(err)))
		}
	}))

	It("has the modules that its usable memory comes from", forAll(func(t *rapid.T, g Gomega) {
		modules := rapid.IntRange(1, 32).Draw(t, "modules")
		fitted := float64(modules * rapid.SampledFrom([]int{8, 16, 32, 64, 128}).Draw(t, "GiB each"))
		usable := int64((fitted*rapid.Float64Range(0.975, 0.985).Draw(t, "share") - rapid.Float64Range(0, 0.5).Draw(t, "reserved")) * (1 << 30))
		// Among many modules, one that is missing from a pair looks like a large reserve.
		if got := describe(object{"memory": object{"usable_bytes": usable}}).Memory.GiB; got != nil || modules <= 16 || modules%2 == 0 {
			g.Expect(got).To(HaveValue(Equal(fitted)))
		}
	}))

	It("has each drive once, among thousands", func() {
		Expect(must(hardware.FromAnnotation(server(2000), "")).Disks).To(HaveLen(2000))
	})
})
