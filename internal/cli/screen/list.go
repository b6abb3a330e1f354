package screen

// some gives as many items as suit the page: the first few, or with Wide all.
func some[T any](p *Page, items []T, few int) []T {
	if p.format == Wide {
		return items
	}
	return items[:min(few, len(items))]
}

func (p *Page) rest(left int) {
	if left == 0 {
		return
	}
	if p.format == Markdown {
		p.Gap()
	}
	p.Line(1, Faint.Textf("… and %d more (-o wide lists all)", left))
}

// Section draws the first few items under a heading, and counts the rest. With no items it draws nothing.
func Section[T any](p *Page, title string, items []T, few int, draw func(T)) {
	if len(items) == 0 {
		return
	}
	p.Heading(title)
	shown := some(p, items, few)
	for _, item := range shown {
		draw(item)
	}
	p.rest(len(items) - len(shown))
}

// TableSection is a Section whose items are the rows of a table.
func TableSection[T any](p *Page, title string, header []string, items []T, few int, row func(T) []Text) {
	if len(items) == 0 {
		return
	}
	p.Heading(title)
	var rows [][]Text
	for _, item := range some(p, items, few) {
		rows = append(rows, row(item))
	}
	p.table(header, rows)
	p.rest(len(items) - len(rows))
}

// Names joins the first few names, and counts the rest.
func (p *Page) Names(names []string, few int) []Text {
	shown := some(p, names, few)
	texts := Faint.List(shown)
	if len(shown) < len(names) {
		texts = append(texts, Faint.Textf("and %d more", len(names)-len(shown)))
	}
	return texts
}

// List makes a text of each item, with commas, so that a line breaks between two and not within one.
func (s Style) List(items []string) (texts []Text) {
	for i, item := range items {
		if i < len(items)-1 {
			item += ","
		}
		texts = append(texts, s.Text(item))
	}
	return texts
}
