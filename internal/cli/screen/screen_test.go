package screen

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"unicode"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"
	"pgregory.net/rapid"
)

func TestScreen(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Screen")
}

// drawn gives a page as a terminal of that width would get it.
func drawn(format Format, width int, draw func(*Page)) string {
	var out bytes.Buffer
	page := NewPage(&out, format)
	page.width = width
	draw(page)
	Expect(page.Flush()).To(Succeed())
	return out.String()
}

func names(items ...string) func(*Page) {
	return func(p *Page) {
		TableSection(p, "Hosts", []string{"NAME", "N"}, items, 2, func(name string) []Text {
			return []Text{Plain.Text(name), Plain.Number(len(name))}
		})
	}
}

// everywhere shows one text in every way that there is.
type everywhere struct{ Text string }

func (e everywhere) Draw(p *Page) {
	p.Heading(e.Text, Plain.Text(e.Text))
	p.Line(1, p.Names([]string{e.Text}, 1)...)
	p.Verbatim(0, Plain, e.Text)
	p.Warnings([]string{e.Text})
	names(e.Text)(p)
}

var _ = DescribeTable("A page", func(format Format, width int, draw func(*Page), want string) {
	Expect(drawn(format, width, draw)).To(Equal(want))
},
	Entry("aligns numbers right, and counts what it leaves out", Table, 80, names("a", "0123456789", "c"),
		"Hosts\n  NAME         N\n  a            1\n  0123456789  10\n  … and 1 more (-o wide lists all)\n"),
	Entry("leaves nothing out when wide", Wide, 80, names("a", "b", "c"), "Hosts\n  NAME  N\n  a     1\n  b     1\n  c     1\n"),
	Entry("shortens the widest column to fit", Table, 18, names("a-rather-long-host-name"),
		"Hosts\n  NAME           N\n  a-rather-lo…  23\n"),
	Entry("gives a wide character two columns", Table, 80, names("主机名"), "Hosts\n  NAME    N\n  主机名  9\n"),
	Entry("draws no empty section", Table, 80, names(), ""),
	Entry("wraps with a hanging indent", Table, 16, func(p *Page) { p.Line(1, Plain.Text("one two three four five")) },
		"  one two three\n    four five\n"),
	Entry("paints only where there is colour", Table, 80, func(p *Page) {
		p.Line(0, Red.Text("a"))
		p.colour = true
		p.Line(0, Red.Text("b"))
	}, "a\n\x1b[31mb\x1b[0m\n"),
	Entry("keeps markup in a cell as text", Markdown, 80, names("a|`<b>"),
		"**Hosts**\n\n| NAME | N |\n| --- | --: |\n| `` a\\|`<b> `` | 6 |\n"),
	Entry("keeps markup in a heading as text", Markdown, 80, func(p *Page) { p.Heading("[a](b)*") }, "**\\[a\\](b)\\***\n\n"),
)

var _ = DescribeTable("A bar", func(part, whole int, want string) {
	Expect(Plain.Bar(part, whole, 4).text).To(Equal(want))
},
	Entry("is empty for none", 0, 10, ""),
	Entry("shows the smallest part", 1, 35000, "▏"),
	Entry("is full for all", 10, 10, "████"),
)

var _ = Describe("Any text", func() {
	It("reaches no format with a control character, and comes back from JSON as it was", func() {
		rapid.Check(GinkgoT(), func(t *rapid.T) {
			text := rapid.StringOf(rapid.OneOf(rapid.Rune(), rapid.SampledFrom([]rune("\x1b\u009b\u202e\r\x7f")))).Draw(t, "text")
			for _, format := range []Format{Table, Wide, Markdown, JSON, YAML} {
				var out bytes.Buffer
				g := NewWithT(t)
				g.Expect(Write(&out, format, everywhere{text})).To(Succeed())
				g.Expect(strings.ContainsFunc(out.String(), func(r rune) bool { return r != '\n' && unicode.IsControl(r) })).To(BeFalse(), out.String())
				if format == JSON {
					var back everywhere
					g.Expect(json.Unmarshal(out.Bytes(), &back)).To(Succeed())
					g.Expect(back.Text).To(Equal(text))
				}
			}
		})
	})
})
