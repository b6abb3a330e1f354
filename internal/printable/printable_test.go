package printable_test

import (
	"strings"
	"testing"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/printable"
)

func TestPrintable(t *testing.T) {
	RegisterFailHandler(Fail)
	RunSpecs(t, "Printable")
}

var _ = DescribeTable("Line",
	func(text string, limit int, want string) { Expect(printable.Line(text, limit)).To(Equal(want)) },
	Entry("keeps text that fits", "Größe", 5, "Größe"),
	Entry("counts the ellipsis", "Größe!", 5, "Größ…"),
	Entry("joins lines", "a\nb\tc\u2028", 20, `a b c\u2028`),
	Entry("escapes controls", "\x1b[1m\u009b\u202e", 20, `\x1b[1m\u009b\u202e`),
	Entry("replaces broken UTF-8", "a\xff", 20, "a\ufffd"),
	Entry("gives nothing without room", "a", 0, ""),
)

var _ = DescribeTable("Place and Caret",
	func(text string, offset, line, column int, shown string, indent int) {
		gotLine, gotColumn := printable.Place(text, offset)
		Expect([]int{gotLine, gotColumn}).To(Equal([]int{line, column}))
		Expect(printable.Caret(text, offset)).To(Equal(shown + "\n" + strings.Repeat(" ", indent) + "^"))
	},
	Entry("on a later line", "a\r\n\té b\r\nc", 7, 2, 4, " é b", 3),
	Entry("inside a character", "aé", 2, 1, 2, "aé", 1),
	Entry("after an escape", "\x1bb", 1, 1, 2, `\x1bb`, 4),
	Entry("before the start", "ab", -1, 1, 1, "ab", 0),
	Entry("past the end", "ab", 9, 1, 3, "ab", 2),
	Entry("in a long line", strings.Repeat("a", 99)+strings.Repeat("b", 99), 99, 1, 100,
		"…"+strings.Repeat("a", 34)+strings.Repeat("b", 34)+"…", 35),
)
