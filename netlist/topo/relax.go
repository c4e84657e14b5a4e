package topo

import (
	"math"
	"math/rand/v2"
	"slices"
)

// Relaxed returns a layout for a graph that has no natural one, in which the distance between two
// routers is close to the number of links between them. It reduces that layout's stress by
// stochastic gradient descent, from a fixed seed, and then moves each router to a free spot.
func (g *Graph) Relaxed() []Point {
	const rounds, spacing = 30, 1.5
	n, random := g.Routers(), rand.New(rand.NewPCG(1, 1))
	layout, s := circle(n), newSweep(neighbours(g.Out, g.In))
	for round := range rounds {
		step := math.Pow(float64(n*n)*10, 1-float64(round)/(rounds-1)) / 10 // falls from n² to a tenth
		for _, a := range random.Perm(n)[:min(n, 256)] {
			for b, links := range s.from(a) {
				dx, dy := layout[b].X-layout[a].X, layout[b].Y-layout[a].Y
				if apart := math.Sqrt(dx*dx + dy*dy); apart > 0 {
					pull := min(step/float64(links*links), 1) * (1 - spacing*float64(links)/apart) / 2
					layout[a] = Point{layout[a].X + pull*dx, layout[a].Y + pull*dy}
					layout[b] = Point{layout[b].X - pull*dx, layout[b].Y - pull*dy}
				}
			}
		}
	}
	return spaced(layout)
}

// spaced moves each point outwards along a spiral until it is a unit from those before it, and then
// all of them to where no coordinate is negative.
func spaced(layout []Point) []Point {
	least := Point{math.Inf(1), math.Inf(1)}
	for i, home := range layout {
		crowds := func(p Point) bool {
			dx, dy := p.X-layout[i].X, p.Y-layout[i].Y
			return dx*dx+dy*dy < 1
		}
		for turn := 1.0; slices.ContainsFunc(layout[:i], crowds); turn++ {
			sin, cos := math.Sincos(turn * math.Pi * (3 - math.Sqrt(5)))
			layout[i] = Point{home.X + cos*math.Sqrt(turn)/4, home.Y + sin*math.Sqrt(turn)/4}
		}
		least = Point{min(least.X, layout[i].X), min(least.Y, layout[i].Y)}
	}
	for i, p := range layout {
		layout[i] = Point{p.X - least.X, p.Y - least.Y}
	}
	return layout
}
