package topo

import "slices"

// Padded returns the same graph with absent ports added, so that its routers come in few sizes:
// the largest, half that, a quarter and so on. Routers of one size can share their hardware's
// description.
func (g *Graph) Padded() *Graph {
	padded, most := *g, 0
	padded.Out, padded.In, padded.Endpoints = slices.Clone(g.Out), slices.Clone(g.In), slices.Clone(g.Endpoints)
	for _, ports := range g.Out {
		most = max(most, len(ports))
	}
	for r, ports := range g.Out {
		size := most
		for size > 1 && size/2 >= len(ports) {
			size /= 2
		}
		if spare := slices.Repeat([]Port{Absent}, size-len(ports)); len(spare) > 0 {
			padded.Out[r], padded.In[r] = slices.Concat(ports, spare), slices.Concat(g.In[r], spare)
			padded.Endpoints[r].Index = size
		}
	}
	return &padded
}
