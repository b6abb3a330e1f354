package screen

import (
	"regexp"
	"strings"
)

var (
	markup = regexp.MustCompile("[\\\\`*_\\[\\]<>|&~#@!$]")
	// A pipe ends a cell even inside a code span, and parsers disagree on one that follows a backslash.
	pipes = strings.NewReplacer(`\|`, `\ \|`, `|`, `\|`)
)

func escape(text string) string { return markup.ReplaceAllString(text, `\$0`) }

// codeSpans puts texts in a code span, the one place where no forge sees a link, a mention or markup.
func codeSpans(texts []Text) string {
	var words []string
	for _, t := range texts {
		if t.text != "" {
			words = append(words, t.text)
		}
	}
	text, fence := strings.Join(words, " "), "`"
	if text == "" {
		return ""
	}
	for strings.Contains(text, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// markdownTable takes the first row for the header.
func (p *Page) markdownTable(rows [][]Text) {
	write := func(row []Text, format func(Text) string) {
		columns := make([]string, len(row))
		for i, cell := range row {
			columns[i] = format(cell)
		}
		p.println("| " + strings.Join(columns, " | ") + " |")
	}
	write(rows[0], func(t Text) string { return escape(t.text) })
	write(rows[0], func(t Text) string {
		if t.number {
			return "--:"
		}
		return "---"
	})
	for _, row := range rows[1:] {
		write(row, func(t Text) string {
			if t.number {
				return t.text
			}
			return pipes.Replace(codeSpans([]Text{t}))
		})
	}
}
