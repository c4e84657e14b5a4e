package area

import (
	"cmp"
	"slices"
)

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
