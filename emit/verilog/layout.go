package verilog

import "strings"

const columns = 100

// phrase is text that may be broken between its parts. On one line it reads
// open, the parts with a space between them, close.
type phrase struct {
	open, close string
	parts       []phrase
	inner       int  // the length of the parts on one line
	stacked     bool // if it must be broken, each part takes a line
	hanging     bool // further lines are indented, not aligned with the first part
}

func word(text string) phrase { return phrase{open: text} }

// series returns the parts with a separator after all but the last.
func series(separator string, parts ...phrase) phrase {
	ph := phrase{parts: parts, inner: len(parts) - 1}
	for i := range parts {
		if i < len(parts)-1 {
			parts[i].close += separator
		}
		ph.inner += parts[i].length()
	}
	return ph
}

func (ph phrase) within(before, after string) phrase {
	ph.open, ph.close = before+ph.open, ph.close+after
	return ph
}

func (ph *phrase) length() int { return len(ph.open) + ph.inner + len(ph.close) }

// gaps says what becomes of a blank line between the last line and the next.
type gaps uint8

const (
	allowed gaps = iota
	wanted
	refused
)

// page is the text of a file so far.
type page struct {
	text  []byte
	start int // of the current line
	depth int // of blocks
	gaps  gaps
}

func (g *page) column() int { return len(g.text) - g.start }

func (g *page) add(pieces ...string) {
	if g.gaps == wanted {
		g.newline()
	}
	g.gaps = allowed
	for _, piece := range pieces {
		g.text = append(g.text, piece...)
	}
}

func (g *page) newline() {
	g.text = append(g.text, '\n')
	g.start = len(g.text)
}

func (g *page) padTo(column int) { g.add(strings.Repeat(" ", max(column-g.column(), 0))) }

// line writes a whole line within the current block.
func (g *page) line(pieces ...string) {
	g.padTo(2 * g.depth)
	g.add(pieces...)
	g.newline()
}

// directive writes a line at the margin.
func (g *page) directive(text string) {
	g.add(text)
	g.newline()
}

// gap asks for a blank line before the next one.
func (g *page) gap() { g.gaps = max(g.gaps, wanted) }

// statement writes a phrase within the current block, on as many lines as it takes.
func (g *page) statement(ph phrase) {
	g.padTo(2 * g.depth)
	g.lay(&ph, 0)
	g.newline()
}

// assignment writes "left right;", where left ends in the operator.
func (g *page) assignment(left string, right phrase) {
	ph := series("", word(left), right.within("", ";"))
	ph.hanging = true
	g.statement(ph)
}

// block writes a statement that ends in "begin", and the body below it.
func (g *page) block(head phrase, body func()) {
	g.statement(head.within("", " begin"))
	g.depth++
	body()
	g.depth--
}

// lay writes a phrase that reserve more characters will follow.
func (g *page) lay(ph *phrase, reserve int) {
	fits := func(length int) bool { return g.column()+length <= columns }
	whole := fits(ph.length() + reserve)
	g.add(ph.open)
	margin := g.column()
	if ph.hanging {
		margin += 4
	}
	broken := false // whether the previous part took several lines
	for i := range ph.parts {
		part, after := &ph.parts[i], 0
		if i == len(ph.parts)-1 {
			after = len(ph.close) + reserve
		}
		switch {
		case i == 0:
		case whole || !ph.stacked && !broken && fits(1+part.length()+after):
			g.add(" ")
		default:
			g.newline()
			g.padTo(margin)
		}
		line := g.start
		g.lay(part, after)
		broken = g.start != line
	}
	g.add(ph.close)
}
