package verilog

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weft-hdl/weft/hdl/ir"
)

// unused marks a name as one that is not meant to be read.
const unused = "unused"

// maxUnused is the number of pieces in one such wire; Verilator's time grows with its square.
const maxUnused = 64

// span is bits low up to but not including high.
type span struct{ low, high int }

// reading is what the text so far reads of one wire.
type reading struct {
	whole bool
	spans []span
}

// bits returns a selection from a wire, and notes that it is read.
func (p *printer) bits(id ir.ID, low, width int) string {
	name, r := p.values[id].name, &p.read[id]
	if width == p.Nodes[id].Width {
		r.whole = true
		return name
	}
	r.spans = append(r.spans, span{low, low + width})
	if width == 1 {
		return fmt.Sprintf("%s[%d]", name, low)
	}
	return fmt.Sprintf("%s[%d:%d]", name, low+width-1, low)
}

// gatherUnused reads what else is declared at a level and never read, so that
// a linter can tell it from an oversight.
func (p *printer) gatherUnused(level need) {
	var pieces []phrase
	if level == hardware && p.clocked && !p.clockRead {
		pieces = append(pieces, word(ir.Clock))
	}
	if level == hardware && p.resets && !p.resetRead {
		pieces = append(pieces, word(ir.Reset))
	}
	for id, v := range p.values {
		r := p.read[id]
		if !v.wire || v.output || v.need == dead || r.whole || p.declaredAt(ir.ID(id)) != level {
			continue
		}
		slices.SortFunc(r.spans, func(a, b span) int { return cmp.Compare(a.low, b.low) })
		next := 0
		for _, s := range append(slices.Clip(r.spans), span{low: p.Nodes[id].Width}) { // a copy, as bits adds to r.spans
			if s.low > next {
				pieces = append(pieces, word(p.bits(ir.ID(id), next, s.low-next)))
			}
			next = max(next, s.high)
		}
	}
	p.gap()
	for chunk := range slices.Chunk(pieces, maxUnused) {
		all := concatenation(append([]phrase{word("1'b0")}, chunk...)...)
		p.assignment("wire "+p.taken.claim(unused, "")+" =", all.within("&", ""))
	}
}
