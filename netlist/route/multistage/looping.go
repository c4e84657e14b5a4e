package multistage

// routeByLooping sets a Beneš network. Pairs conflict only where they share a
// source or a destination.
func (c Controlled) routeByLooping(pairs []Pair) Plan {
	var ends, dests demands
	for i, pair := range pairs {
		ends.add(i, pair[0], pair[1])
		ends.add(i, c.Lines()+pair[1], pair[0])
		dests.add(i, pair[1], pair[0])
	}
	plan := Plan{Paths: make([][]Hop, len(pairs)), AtLeast: dests.mostRivals()}
	groups, tracer := ends.split(), c.Tracer()
	for _, group := range groups {
		matching := map[int]int{}
		for _, i := range group {
			matching[pairs[i][0]] = pairs[i][1]
		}
		exchanges := c.loop(matching)
		for _, i := range group {
			plan.Paths[i] = tracer.path(pairs[i][0], pairs[i][1], exchanges[pairs[i][0]])
		}
	}
	clashes := ends.clashes()
	for i := range clashes {
		clashes[i].Stage *= c.Stages() - 1
	}
	c.finish(&plan, groups, clashes)
	return plan
}

// walker is a pair on its way from both ends to the middle of the network.
type walker struct {
	source int
	lines  [2]int // on the side of the inputs, and of the outputs
	half   int    // 0 for the upper subnetwork, 1 for the lower, -1 while open
}

// loop is the looping algorithm. It returns, for each source, the spare stages
// in which its path exchanges.
func (n Network) loop(destOf map[int]int) []int {
	var walkers []walker
	for source := range n.Lines() {
		if dest, ok := destOf[source]; ok {
			walkers = append(walkers, walker{source: source, lines: [2]int{source, dest}})
		}
	}
	exchanges := make([]int, n.Lines())
	on := [2][]*walker{make([]*walker, n.Lines()), make([]*walker, n.Lines())}
	for s := range n.Spare() {
		for i := range walkers {
			w := &walkers[i]
			on[0][w.lines[0]], on[1][w.lines[1]], w.half = w, w, -1
		}
		for i := range walkers {
			if w := &walkers[i]; w.half < 0 {
				w.half = w.lines[0] & 1
				alternate(w, 0, on)
				alternate(w, 1, on)
			}
		}
		for i := range walkers {
			w := &walkers[i]
			exchanges[w.source] |= (w.lines[0]&1 ^ w.half) << s
			for side, line := range w.lines {
				on[side][line], w.lines[side] = nil, n.Wiring[s+1][line&^1|w.half]
			}
		}
	}
	return exchanges
}

// alternate follows a chain of walkers that share a switch, on one side and
// then the other, and gives each the half that the one before it did not take.
func alternate(w *walker, side int, on [2][]*walker) {
	for {
		next := on[side][w.lines[side]^1]
		if next == nil || next.half >= 0 {
			return
		}
		next.half = 1 - w.half
		w, side = next, 1-side
	}
}
