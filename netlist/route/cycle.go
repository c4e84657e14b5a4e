package route

import "slices"

// Cycle returns a cycle of the graph in which vertex v waits for each of waits[v], or nil if it has none.
func Cycle(waits [][]int32) []int32 {
	if _, start := dependencies(waits).sort(); start >= 0 {
		return dependencies(waits).shortestCycle(start)
	}
	return nil
}

// dependencies lists what each vertex waits for.
type dependencies [][]int32

// sort lists the vertices, each after all that it waits for. If there is a cycle it stops, and
// returns a vertex on that in place of -1.
func (d dependencies) sort() (order []int32, onCycle int32) {
	const fresh, open, done = 0, 1, 2
	state := make([]uint8, len(d))
	var visit func(v int32) int32
	visit = func(v int32) int32 {
		switch state[v] {
		case open:
			return v
		case fresh:
			state[v] = open
			for _, next := range d[v] {
				if found := visit(next); found >= 0 {
					return found
				}
			}
			state[v], order = done, append(order, v)
		}
		return -1
	}
	for v := range d {
		if found := visit(int32(v)); found >= 0 {
			return nil, found
		}
	}
	return order, -1
}

// shortestCycle searches breadth first from a vertex that is on a cycle.
func (d dependencies) shortestCycle(start int32) []int32 {
	before := map[int32]int32{}
	for queue := []int32{start}; ; queue = queue[1:] {
		for _, next := range d[queue[0]] {
			if next == start {
				cycle := []int32{queue[0]}
				for v := queue[0]; v != start; v = before[v] {
					cycle = append(cycle, before[v])
				}
				slices.Reverse(cycle)
				return cycle
			}
			if _, seen := before[next]; !seen {
				before[next], queue = queue[0], append(queue, next)
			}
		}
	}
}
