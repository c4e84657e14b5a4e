package multistage

import "math/big"

// Pair is a source and a destination.
type Pair = [2]int

// Plan says how to connect pairs. Its parts name a pair by its index.
type Plan struct {
	Paths     [][]Hop // for each pair
	Passes    []Pass
	AtLeast   int        // passes that any plan needs
	Conflicts []Conflict // for each pair that cannot pass with some earlier one, the first such place
}

// Pass is one setting of the network.
type Pass struct {
	Pairs []int
	Ctrl  *big.Int
}

// Conflict is a switch on the path of pair Later that pair Earlier needs set otherwise.
type Conflict struct{ Earlier, Later, Stage, Row int }

// Route connects pairs in few passes. Under unit control, pairs of one source
// share their lines as a broadcast.
func (c Controlled) Route(pairs []Pair) Plan {
	if c.Spare() == 0 {
		return c.routeByDestination(pairs)
	}
	plan := c.routeByLooping(pairs)
	if len(plan.Passes) > plan.AtLeast {
		if shared := c.routeByDestination(pairs); len(shared.Passes) < len(plan.Passes) {
			shared.AtLeast = plan.AtLeast
			return shared
		}
	}
	return plan
}

// routeByDestination leaves any spare stages straight, so that each pair has one path.
func (c Controlled) routeByDestination(pairs []Pair) Plan {
	var plan Plan
	var needs demands
	tracer := c.Tracer()
	for i, pair := range pairs {
		path := tracer.path(pair[0], pair[1], 0)
		plan.Paths = append(plan.Paths, path)
		for s, hop := range path {
			if c.Control == Unit {
				needs.add(i, s*c.Lines()+hop.Out, pair[0])
			} else {
				needs.add(i, c.Field(s, hop.Row()), hop.In^hop.Out)
			}
		}
	}
	plan.AtLeast = needs.mostRivals()
	c.finish(&plan, needs.split(), needs.clashes())
	return plan
}

// finish adds the passes and the conflicts to a plan that has its paths.
func (c Controlled) finish(plan *Plan, groups [][]int, clashes []Conflict) {
	for _, group := range groups {
		paths := make([][]Hop, len(group))
		for k, i := range group {
			paths[k] = plan.Paths[i]
		}
		plan.Passes = append(plan.Passes, Pass{group, c.word(paths)})
	}
	for _, clash := range clashes {
		clash.Row = plan.Paths[clash.Later][clash.Stage].Row()
		plan.Conflicts = append(plan.Conflicts, clash)
	}
}
