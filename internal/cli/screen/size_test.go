package screen_test

import (
	"bytes"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/agent-classifier/agent-classifier/internal/cli/screen"
)

// enclosed has a value as deep as the result of any command does.
type enclosed struct {
	Results []map[string][]jsontext.Value
}

func (e enclosed) Draw(page *screen.Page) { page.JSON(e.Results[0]["values"][0]) }

var _ = DescribeTable("the size of a value is no less than what is printed",
	func(open, middle, closing string) {
		printed := func(format screen.Format, value string) int {
			var out bytes.Buffer
			Expect(screen.Write(&out, format, enclosed{[]map[string][]jsontext.Value{{"values": {[]byte(value)}}}})).To(Succeed())
			return out.Len()
		}
		value := strings.Repeat(open, 100) + middle + strings.Repeat(closing, 100)
		for _, format := range []screen.Format{screen.Table, screen.JSON, screen.YAML} {
			Expect(screen.Size([]byte(value))).To(BeNumerically(">=", printed(format, value)-printed(format, "0")), string(format))
		}
	},
	Entry("lists", "[1,", "1", "]"),
	Entry("objects", `{"\"]":`, "1", "}"),
	Entry("words that YAML folds", `{"a":`, `"`+strings.Repeat("a ", 1000)+`a"`, "}"),
	Entry("lines", `{"a":`, `"`+strings.Repeat(`a\n`, 1000)+`"`, "}"),
	Entry("escapes", "", `"`+strings.Repeat("\u009b😀", 1000)+`"`, ""),
)
