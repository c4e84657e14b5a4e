package topo

// Properties are the usual figures of merit of a topology. In a fat tree the endpoints' own
// links count towards Links, Degree, the distances and Bisection.
type Properties struct {
	Endpoints int `json:"endpoints"`
	Routers   int `json:"routers"`
	// Links counts a two-way link once.
	Links int `json:"links"`
	// Degree is the most neighbours of any router.
	Degree int `json:"degree"`
	// Diameter and MeanDistance are over the shortest paths between different endpoints.
	Diameter     int     `json:"diameter"`
	MeanDistance float64 `json:"mean_distance"`
	// Bisection is the fewest links found whose removal halves the endpoints. Unless
	// BisectionExact is set it is an upper bound, and the width is no less than BisectionAtLeast.
	Bisection        int  `json:"bisection"`
	BisectionExact   bool `json:"bisection_exact"`
	BisectionAtLeast int  `json:"bisection_at_least"`
	// Symmetric says that the network looks the same from every endpoint.
	Symmetric bool `json:"symmetric"`
	// LongestWire is the greatest [Graph.Length] of a link.
	LongestWire float64 `json:"longest_wire"`
}

// Properties measures the graph.
func (g *Graph) Properties() Properties {
	links, around := g.Links(), neighbours(g.Out, g.In)
	p := Properties{Endpoints: len(g.Endpoints), Routers: g.Routers(), Links: len(links)}
	for _, l := range links {
		p.LongestWire = max(p.LongestWire, g.Length(l))
	}
	for _, next := range around {
		p.Degree = max(p.Degree, len(next))
	}

	endLinks := 0
	if g.Levels == nil {
		p.Symmetric = transitive(neighbours(g.Out))
		p.BisectionAtLeast, p.Bisection = g.bisection(around)
	} else {
		// A fat tree carries any permutation at once, so no cut is narrower than that of half
		// the endpoints' own links.
		p.Symmetric, p.BisectionAtLeast, p.Bisection = true, p.Endpoints/2, p.Endpoints/2
		p.Links += p.Endpoints
		p.Degree = max(p.Degree, len(around[0])+len(g.Out[0])/2)
		endLinks = 2
	}
	p.BisectionExact = p.BisectionAtLeast == p.Bisection

	sources := g.Endpoints
	if p.Symmetric {
		sources = sources[:1]
	}
	s, total := newSweep(neighbours(g.Out)), 0
	for from, source := range sources {
		distance := s.from(source.Router)
		for to, sink := range g.Endpoints {
			if to != from {
				d := int(distance[sink.Router]) + endLinks
				p.Diameter, total = max(p.Diameter, d), total+d
			}
		}
	}
	p.MeanDistance = float64(total) / float64(len(sources)*max(p.Endpoints-1, 1))
	return p
}
