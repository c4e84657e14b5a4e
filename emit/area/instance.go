package area

import (
	"cmp"
	"slices"

	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// instance is one occurrence of a piece in the design.
type instance struct {
	*piece
	parent   *instance
	box      *box // in the parent
	children []*instance

	always bitset // the literals that are always true
	needed bitset // the gates that an output of the design depends on
	left   tally
}

// tally is what pruning left of an instance.
type tally struct{ gates, flipFlops, memoryBits int }

func (t tally) total() int { return t.gates + t.flipFlops + t.memoryBits }

type bitset []uint64

func newBitset(n int) bitset    { return make(bitset, (n+63)/64) }
func (s bitset) has(i int) bool { return s[i>>6]>>(i&63)&1 == 1 }
func (s bitset) add(i int)      { s[i>>6] |= 1 << (i & 63) }

// unfold returns every instance, the top first.
func unfold(top *piece) []*instance {
	all := []*instance{{piece: top}}
	for i := 0; i < len(all); i++ {
		inst := all[i]
		inst.always, inst.needed = newBitset(2*len(inst.Gates)), newBitset(len(inst.Gates))
		for b := range inst.boxes {
			inst.children = append(inst.children, &instance{piece: inst.boxes[b].piece, parent: inst, box: &inst.boxes[b]})
		}
		all = append(all, inst.children...)
	}
	return all
}

// value returns the constant that a literal is known to be, or else the literal.
func (inst *instance) value(l gate.Lit) gate.Lit {
	switch {
	case inst.always.has(int(l)):
		return gate.True
	case inst.always.has(int(l.Not())):
		return gate.False
	}
	return l
}

// wire is a literal of an instance.
type wire struct {
	*instance
	lit gate.Lit
}

// spread is how far the sizes within a group may differ.
const spread = 1.1

// group is instances of one piece, in order of size.
type group []*instance

// alike sorts the instances into groups.
func alike(all []*instance) []group {
	var pieces []*piece
	instances := map[*piece]group{}
	for _, inst := range all {
		if instances[inst.piece] == nil {
			pieces = append(pieces, inst.piece)
		}
		instances[inst.piece] = append(instances[inst.piece], inst)
	}
	var groups []group
	for _, p := range pieces {
		rest := instances[p]
		slices.SortStableFunc(rest, func(a, b *instance) int { return cmp.Compare(a.left.total(), b.left.total()) })
		for len(rest) > 0 {
			end := 1
			for end < len(rest) && float64(rest[end].left.total()) <= spread*float64(rest[0].left.total()) {
				end++
			}
			groups, rest = append(groups, rest[:end]), rest[end:]
		}
	}
	return groups
}

// costs maps the group's middle instance, and scales its modules' costs to the whole group.
func (g group) costs(modules int) []cost {
	sample := g[len(g)/2]
	scale := func(part func(tally) int) float64 {
		if part(sample.left) == 0 {
			return float64(len(g))
		}
		sum := 0
		for _, inst := range g {
			sum += part(inst.left)
		}
		return float64(sum) / float64(part(sample.left))
	}
	logic := scale(tally.total)
	flipFlops := scale(func(t tally) int { return t.flipFlops })
	memoryBits := scale(func(t tally) int { return t.memoryBits })
	costs := sample.simplified().costs(modules)
	for i, c := range costs {
		costs[i] = cost{c.gates * logic, c.flipFlops * flipFlops, c.memoryBits * memoryBits, c.lut4 * logic, c.lut6 * logic}
	}
	return costs
}
