package topo

// An adjacency lists each router's neighbours.
type adjacency [][]int32

// neighbours lists the routers at the far ends of the given sides, in port order, each once.
func neighbours(sides ...[][]Port) adjacency {
	next := make(adjacency, len(sides[0]))
	listedFor := make([]int, len(next))
	for r := range next {
		for p := range sides[0][r] {
			for _, side := range sides {
				if far := side[r][p]; far != Absent && listedFor[far.Router] != r+1 {
					listedFor[far.Router] = r + 1
					next[r] = append(next[r], int32(far.Router))
				}
			}
		}
	}
	return next
}

// A sweep is a breadth-first search whose storage is reused from one start to the next.
type sweep struct {
	next     adjacency
	order    []int32 // the routers reached, nearest first
	distance []int32 // -1 where not reached
	parent   []int32
}

func newSweep(next adjacency) *sweep {
	n := len(next)
	return &sweep{next, make([]int32, n), make([]int32, n), make([]int32, n)}
}

// from returns the distances from start. They hold until the next call.
func (s *sweep) from(start int) []int32 {
	distance, order := s.distance, append(s.order[:0], int32(start))
	for r := range distance {
		distance[r] = -1
	}
	distance[start] = 0
	for i := 0; i < len(order) && len(order) < len(distance); i++ {
		r := order[i]
		for _, to := range s.next[r] {
			if distance[to] < 0 {
				distance[to], s.parent[to] = distance[r]+1, r
				order = append(order, to)
			}
		}
	}
	s.order = order
	return distance
}

// Distances measures shortest paths, in links between routers. It searches once for each
// source that it is asked about, and is not safe for concurrent use.
type Distances struct {
	sweep *sweep
	rows  [][]int32
}

// Distances returns an empty table of the graph's distances.
func (g *Graph) Distances() *Distances {
	return &Distances{newSweep(neighbours(g.Out)), make([][]int32, g.Routers())}
}

// Between returns the number of links on a shortest path from one router to another.
func (d *Distances) Between(from, to int) int {
	if d.rows[from] == nil {
		d.rows[from] = append(d.rows[from], d.sweep.from(from)...)
	}
	return int(d.rows[from][to])
}
