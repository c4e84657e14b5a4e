package sim

import (
	"slices"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/ir/gate"
	"github.com/weft-hdl/weft/hdl/sim/internal/plane"
)

// lookup is a wide multiplexer whose options are one signal in different lanes
// of some pool, as at each output of a crossbar. In gates it would take work for
// every pair of lanes, so each lane fetches the word that it has chosen instead.
type lookup struct {
	pool, from *pool
	index      []gate.Lit
	lanes      []int32 // the chosen one, by own lane and index
	source     []gate.Lit
	inverse    []gate.Lit // the gates whose inverse is the result
	level      int32      // circular if the gates are to stay
}

const (
	fewestOptions = 16
	fewestBits    = 256 // in all options together
	mostIndexBits = 10
)

// findLookups notes the gates that a lookup could replace.
func (p *pool) findLookups() {
	var found []*lookup
	p.lookups = map[int]*lookup{}
	for _, f := range p.Frames {
		covered := map[ir.ID]bool{}
		for id := ir.ID(len(f.Module.Nodes) - 1); id >= 0; id-- {
			if f.Module.Nodes[id].Op != ir.Mux || covered[id] {
				continue
			}
			t := &muxTree{pool: p, frame: f}
			l := t.lookup(id)
			if l == nil {
				continue
			}
			for _, mux := range t.muxes {
				covered[mux] = true
			}
			// The fields of a bundle are chosen alike.
			i := slices.IndexFunc(found, func(other *lookup) bool {
				return other.from == l.from && slices.Equal(other.index, l.index) && slices.Equal(other.lanes, l.lanes)
			})
			if i < 0 {
				i, found = len(found), append(found, &lookup{pool: p, from: l.from, index: l.index, lanes: l.lanes, level: unvisited})
			}
			found[i].adopt(l.source, f.Bits(id))
		}
	}
	for _, l := range found {
		if len(l.source)<<len(l.index) < fewestBits {
			l.level = circular
		}
	}
}

func (l *lookup) adopt(source, result []gate.Lit) {
	for i, bit := range result {
		if g := bit.Gate(); bit.Inverted() && l.pool.Gates[g].Kind == gate.And && l.pool.lookups[g] == nil {
			l.source, l.inverse, l.pool.lookups[g] = append(l.source, source[i]), append(l.inverse, bit.Not()), l
		}
	}
}

// muxTree is multiplexers that feed each other.
type muxTree struct {
	pool    *pool
	frame   *gate.Frame
	muxes   []ir.ID
	index   []gate.Lit
	options []option
}

// option is chosen when the index has that value in the bits of the mask.
type option struct {
	bits        []gate.Lit
	mask, value int
}

// lookup returns what could stand for the tree under a node, or nil.
func (t *muxTree) lookup(root ir.ID) *lookup {
	if !t.walk(root, option{}) || len(t.options) < fewestOptions {
		return nil
	}
	l := &lookup{from: t.origin(0, t.options[0].bits[0]).pool, index: t.index, lanes: make([]int32, t.pool.lanes<<len(t.index))}
	for _, bit := range t.options[0].bits {
		l.source = append(l.source, t.origin(0, bit).lit)
	}
	for lane := range t.pool.lanes {
		row := l.lanes[lane<<len(t.index):][:1<<len(t.index)]
		for _, o := range t.options {
			chosen := t.origin(lane, o.bits[0]).lane
			for i, bit := range o.bits {
				if t.origin(lane, bit) != (source{l.from, chosen, l.source[i]}) {
					return nil
				}
			}
			for index := o.value; index < len(row); index = ((index|o.mask)+1)&^o.mask | o.value {
				row[index] = int32(chosen)
			}
		}
	}
	return l
}

func (t *muxTree) origin(lane int, bit gate.Lit) source { return source{t.pool, lane, bit}.origin() }

// walk collects the options under a node, and gives up early on those of different signals.
func (t *muxTree) walk(id ir.ID, o option) bool {
	n := &t.frame.Module.Nodes[id]
	if n.Op != ir.Mux {
		o.bits = t.frame.Bits(id)
		t.options = append(t.options, o)
		first, this := t.origin(0, t.options[0].bits[0]), t.origin(0, o.bits[0])
		return !this.lit.IsConst() && this.pool == first.pool && this.lit == first.lit
	}
	sel := t.frame.Bits(n.Args[0])[0]
	if !slices.Contains(t.index, sel) {
		t.index = append(t.index, sel)
	}
	bit := 1 << slices.Index(t.index, sel)
	t.muxes = append(t.muxes, id)
	return len(t.index) <= mostIndexBits && o.mask&bit == 0 &&
		t.walk(n.Args[2], option{mask: o.mask | bit, value: o.value}) &&
		t.walk(n.Args[1], option{mask: o.mask | bit, value: o.value | bit})
}

// requireLookup schedules a lookup and turns its gates into leaves. If it is on a
// circle the gates stay, since the wires that lead to them can be cut.
func (c *compiler) requireLookup(l *lookup) {
	l.level = underWay
	if l.level = later(c.exportAll(l.pool, l.index), c.exportAll(l.from, l.source)); l.level == circular {
		return
	}
	ph, p := c.phase(l.level), l.pool
	ph.lookups = append(ph.lookups, l)
	for _, bit := range l.inverse {
		p.Gates[bit.Gate()], p.level[bit.Gate()], p.home[bit] = gate.Gate{}, l.level+1, p.newPlanes(1)
	}
	p.addLeaves(&leafGroup{bits: l.inverse})
	c.scratch = max(c.scratch, plane.LookupWords(p.lanes, l.from.lanes))
}

func (c *compiler) lookupStep(l *lookup) plane.Step {
	rows := l.lanes
	if size := 1 << len(l.index); slices.Equal(rows[size:], rows[:len(rows)-size]) {
		rows = rows[:size]
	}
	number := func(p *pool, bits []gate.Lit) plane.Number { return c.number(p, p.homes(bits)) }
	return &plane.Lookup{
		Index: number(l.pool, l.index), Src: number(l.from, l.source), Dst: number(l.pool, l.inverse),
		Rows: rows, Scratch: c.words - c.scratch,
	}
}
