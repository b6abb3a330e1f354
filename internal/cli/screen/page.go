package screen

import (
	"bufio"
	"io"
	"math"
	"os"
	"strings"

	"golang.org/x/term"
	"k8s.io/cli-runtime/pkg/printers"
)

const indentation = "  "

// Page is output for people. On a terminal it has colour and keeps to the width; elsewhere it wraps and cuts nothing.
type Page struct {
	out     *bufio.Writer
	format  Format
	width   int
	colour  bool
	started bool
	// limit bounds the bytes written, unless it is zero.
	limit, written int
}

// NewPage starts a page, which must be flushed.
func NewPage(out io.Writer, format Format) *Page {
	p := &Page{out: bufio.NewWriter(out), format: format, width: math.MaxInt32, colour: printers.AllowsColorOutput(out)}
	if columns := terminalWidth(out); columns > 0 && format != Wide {
		p.width = columns
	}
	return p
}

// terminalWidth is 0 for anything but a terminal.
func terminalWidth(out io.Writer) int {
	file, ok := out.(*os.File)
	if !ok {
		return 0
	}
	columns, _, _ := term.GetSize(int(file.Fd()))
	return max(columns, 0)
}

// Flush ends the page, and gives the first error in writing it.
func (p *Page) Flush() error { return p.out.Flush() }

// Limit has the page end, and say so, at the line that would take it past so many bytes.
func (p *Page) Limit(bytes int) { p.limit = bytes }

func (p *Page) println(line string) {
	if p.limit > 0 && p.written > p.limit {
		return
	}
	if p.written += len(line) + 1; p.limit > 0 && p.written > p.limit {
		line = "\n… and more, which is too long to show (-o wide lists all)"
	}
	_, _ = p.out.WriteString(strings.TrimRight(line, " ") + "\n")
	p.started = true
}

func (p *Page) paint(text string, style Style) string {
	if !p.colour || style == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// Markdown reports whether the page is for a pull request, where nobody sees standard error.
func (p *Page) Markdown() bool { return p.format == Markdown }

// Wide reports whether the page is to leave nothing out.
func (p *Page) Wide() bool { return p.format == Wide }

// Warnings writes each on a line of its own.
func (p *Page) Warnings(warnings []string) {
	for _, warning := range warnings {
		p.Line(0, Yellow.Text("Warning:"), Plain.Text(warning))
	}
}

// Error wraps an error's first line, and keeps the layout of any others.
func (p *Page) Error(err error) {
	first, rest, _ := strings.Cut(err.Error(), "\n")
	p.Line(0, Red.Text("Error:"), Plain.Text(first))
	if rest != "" {
		p.Verbatim(1, Plain, strings.TrimRight(rest, "\n"))
	}
}

// Gap leaves an empty line, except at the top.
func (p *Page) Gap() {
	if p.started {
		p.println("")
	}
}

// Heading starts a section. The remarks follow the title on its line.
func (p *Page) Heading(title string, remarks ...Text) {
	p.Gap()
	if p.format == Markdown {
		p.println("**" + escape(Plain.Text(title).text) + "** " + codeSpans(remarks))
		p.println("")
		return
	}
	p.Line(0, append([]Text{Bold.Text(title)}, remarks...)...)
}

// Line writes texts with a space between them, indented by depth. In Markdown it is an item of a list.
func (p *Page) Line(depth int, texts ...Text) {
	if len(texts) == 0 {
		return
	}
	margin := strings.Repeat(indentation, depth)
	if p.format == Markdown {
		p.println(strings.TrimPrefix(margin, indentation) + "- " + codeSpans(texts))
		return
	}
	line, used, empty := margin, len(margin), true
	for _, t := range texts {
		for _, piece := range p.pieces(t.text, len(margin+indentation)) {
			switch {
			case empty:
			case used+1+cells(piece) > p.width:
				p.println(line)
				line, used, piece = margin+indentation, len(margin+indentation), strings.TrimLeft(piece, " ")
			default:
				line, used = line+" ", used+1
			}
			line, used, empty = line+p.paint(piece, t.style), used+cells(piece), false
		}
	}
	p.println(line)
}

// Prose writes a sentence of our own, with no user's text in it. In Markdown it is not set as code.
func (p *Page) Prose(sentence string) {
	if p.format == Markdown {
		p.println("- " + escape(Plain.Text(sentence).text))
		return
	}
	p.Line(1, Plain.Text(sentence))
}

// pieces splits a text into words, unless it is short enough to move to the next line whole.
func (p *Page) pieces(text string, margin int) []string {
	switch {
	case text == "":
		return nil
	case 2*cells(text) <= p.width-margin:
		return []string{text}
	default:
		return strings.Split(text, " ")
	}
}

// Verbatim writes lines whose layout matters, such as a caret under a query.
func (p *Page) Verbatim(depth int, style Style, lines string) {
	for line := range strings.SplitSeq(lines, "\n") {
		p.println(strings.Repeat(indentation, depth) + p.paint(style.Text(line).text, style))
	}
}
