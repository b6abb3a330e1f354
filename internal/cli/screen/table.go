package screen

import (
	"slices"
	"strings"
)

const (
	gutter = "  "
	// minColumn is as narrow as a column of text gets to make a table fit.
	minColumn = 10
)

// table writes rows under a header. Columns of numbers align right. Where the table is wider than the terminal,
// its widest columns give way.
func (p *Page) table(header []string, rows [][]Text) {
	titles := make([]Text, len(header))
	for i, title := range header {
		titles[i] = Text{text: title, style: Faint, number: rows[0][i].number}
	}
	rows = append([][]Text{titles}, rows...)
	if p.format == Markdown {
		p.markdownTable(rows)
		return
	}
	widths := p.columnWidths(rows)
	for _, row := range rows {
		columns := make([]string, len(row))
		for i, cell := range row {
			text := clip(cell.text, widths[i])
			padding := strings.Repeat(" ", widths[i]-cells(text))
			if cell.number {
				columns[i] = padding + p.paint(text, cell.style)
			} else {
				columns[i] = p.paint(text, cell.style) + padding
			}
		}
		p.println(gutter + strings.Join(columns, gutter))
	}
}

func (p *Page) columnWidths(rows [][]Text) []int {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], cells(cell.text))
		}
	}
	excess := len(widths)*len(gutter) - p.width
	for _, w := range widths {
		excess += w
	}
	for ; excess > 0 && slices.Max(widths) > minColumn; excess-- {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	return widths
}
