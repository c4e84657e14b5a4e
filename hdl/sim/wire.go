package sim

import (
	"maps"
	"slices"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/ir/gate"
	"github.com/weft-hdl/weft/hdl/sim/internal/plane"
)

// source is a literal in one lane of a pool.
type source struct {
	pool *pool
	lane int
	lit  gate.Lit
}

// origin follows plain wiring back to a gate, a bit of state or a constant.
func (s source) origin() source {
	for !s.lit.IsConst() {
		group := s.pool.plainLeaf(s.lit)
		if group == nil || group.feed == nil {
			break
		}
		s = group.feed(s.lane, s.lit.Gate()-group.bits[0].Gate())
	}
	return s
}

// findWires links a pool to its parent, both ways.
func (p *pool) findWires() {
	above := p.parent
	for i, port := range p.Root.Module.Ports {
		own := p.Root.Port(i)
		if port.Dir == ir.In {
			drivers := make([][]gate.Lit, len(p.boxes))
			for b, box := range p.boxes {
				drivers[b] = box.Port(i)
			}
			p.addLeaves(&leafGroup{bits: own, feed: func(lane, bit int) source {
				return source{above, lane % above.lanes, drivers[lane/above.lanes][bit]}
			}})
			continue
		}
		for b, box := range p.boxes {
			above.addLeaves(&leafGroup{bits: box.Port(i), feed: func(lane, bit int) source {
				return source{p, b*above.lanes + lane, own[bit]}
			}})
		}
	}
}

// houseExports gives planes, port by port, to what other pools may read.
func (p *pool) houseExports() {
	for _, f := range append([]*gate.Frame{p.Root}, p.Boxes...) {
		for i := range f.Module.Ports {
			for _, bit := range f.Port(i) {
				if p.plainLeaf(bit) == nil && !bit.IsConst() {
					p.house([]gate.Lit{bit})
				}
			}
		}
	}
}

// wire is one plane that other lanes fill.
type wire struct {
	pool *pool
	leaf gate.Lit
}

func (w wire) origin(lane int) source { return source{w.pool, lane, w.leaf}.origin() }

// soleInput returns the input bus that feeds all lanes which are not constant, or nil.
func (w wire) soleInput() (bus *busLayout) {
	for lane := range w.pool.lanes {
		if from := w.origin(lane); !from.lit.IsConst() {
			if from.pool.input == nil || bus != nil && bus != from.pool.input {
				return nil
			}
			bus = from.pool.input
		}
	}
	return bus
}

// wordPlan is where the 64 lanes of one word come from.
type wordPlan struct {
	dst         int
	fill, lanes uint64 // the constant ones, and the lanes that have a source
	sources     [64]plane.Bit
}

func (c *compiler) planWord(w wire, word int, plan *wordPlan) {
	*plan = wordPlan{dst: c.address(w.pool, w.pool.home[w.leaf], word)}
	for i := range min(64, w.pool.lanes-word*64) {
		from := w.origin(word*64 + i)
		if from.lit.IsConst() {
			plan.fill |= uint64(from.lit) << i
			continue
		}
		plan.lanes |= 1 << i
		plan.sources[i] = plane.Bit{Addr: c.address(from.pool, from.pool.home[from.lit], from.lane/64), Index: from.lane % 64}
	}
}

// continues reports whether p is the same move as before, some words further on.
func (p *wordPlan) continues(before *wordPlan, further int) bool {
	same := p.dst == before.dst+further && p.fill == before.fill && p.lanes == before.lanes
	for i := 0; i < 64 && same; i++ {
		was := before.sources[i]
		same = p.lanes>>i&1 == 0 || p.sources[i] == plane.Bit{Addr: was.Addr + further, Index: was.Index}
	}
	return same
}

// moves returns the steps that fill wires. Words of constants are set once, at the start.
func (c *compiler) moves(wires []wire) []plane.Step {
	byLength := map[int][]plane.Move{}
	for _, p := range c.pools {
		own := slices.DeleteFunc(slices.Clone(wires), func(w wire) bool { return w.pool != p })
		slices.SortFunc(own, func(a, b wire) int { return int(p.home[a.leaf] - p.home[b.leaf]) })
		for word := range divideUp(p.lanes, 64) {
			c.moveRuns(own, word, func(move plane.Move, length int) { byLength[length] = append(byLength[length], move) })
		}
	}
	var steps []plane.Step
	for _, length := range slices.Sorted(maps.Keys(byLength)) {
		words := byLength[length]
		slices.SortFunc(words, func(a, b plane.Move) int { return a.Dst - b.Dst })
		steps = append(steps, &plane.Moves{Planes: length, Words: words})
	}
	return steps
}

// moveRuns finds, for one word of lanes, the runs of planes that move alike.
func (c *compiler) moveRuns(wires []wire, word int, found func(move plane.Move, length int)) {
	plan, first, length := new(wordPlan), new(wordPlan), 0
	finish := func() {
		if length > 0 {
			terms := plane.Terms(&first.sources, first.lanes, plane.InVectors(length, c.stride))
			found(plane.Move{Dst: first.dst, Fill: first.fill, Terms: terms}, length)
		}
	}
	for _, w := range wires {
		c.planWord(w, word, plan)
		switch {
		case plan.lanes == 0:
			c.initial = append(c.initial, preset{plan.dst, plan.fill})
		case length > 0 && plan.continues(first, length*c.stride):
			length++
		default:
			finish()
			plan, first, length = first, plan, 1
		}
	}
	finish()
}
