package route

// Cycle returns a cycle of the graph in which vertex v waits for each of waits[v], or nil if it has none.
func Cycle(waits [][]int32) []int32 {
	if _, start := dependencies(waits).sort(); start >= 0 {
		return dependencies(waits).shortestCycle(start)
	}
	return nil
}
