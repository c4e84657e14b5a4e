package drawing

import (
	"fmt"
	"math"
)

type point struct{ x, y float64 }

func (p point) plus(q point, times float64) point { return point{p.x + times*q.x, p.y + times*q.y} }
func (p point) scaled(by float64) point           { return point{p.x * by, p.y * by} }
func (p point) length() float64                   { return math.Hypot(p.x, p.y) }

// normal returns the vector of length 1 to the left of p, as seen on the page.
func (p point) normal() point { return point{p.y, -p.x}.scaled(1 / max(p.length(), 1e-9)) }

func (p point) String() string { return fmt.Sprintf("%.1f %.1f", p.x*unit, p.y*unit) }

// curve is a cubic Bézier curve.
type curve struct{ from, out, in, to point }

func straight(from, to point) curve { return curve{from, from, to, to} }

// bowed returns a curve whose middle stands off the straight line.
func bowed(from, to point, by float64) curve {
	span := to.plus(from, -1)
	lift, lead := span.normal().scaled(by*4/3), min(0.3, 0.25/span.length())
	return curve{from, from.plus(span, lead).plus(lift, 1), to.plus(span, -lead).plus(lift, 1), to}
}

func (c curve) at(t float64) point {
	s := 1 - t
	return c.from.scaled(s*s*s).plus(c.out, 3*s*s*t).plus(c.in, 3*s*t*t).plus(c.to, t*t*t)
}

func (c curve) beside(by float64) curve {
	side := c.to.plus(c.from, -1).normal()
	return curve{c.from.plus(side, by), c.out.plus(side, by), c.in.plus(side, by), c.to.plus(side, by)}
}

func (c curve) String() string {
	if c == straight(c.from, c.to) {
		return fmt.Sprintf("M%sL%s", c.from, c.to)
	}
	return fmt.Sprintf("M%sC%s %s %s", c.from, c.out, c.in, c.to)
}

func (c curve) arrowhead(size float64) string {
	middle, side := c.at(0.5), c.to.plus(c.from, -1).normal().scaled(size*0.7)
	ahead := point{-side.y, side.x}
	back := middle.plus(ahead, -1)
	return fmt.Sprintf("M%sL%s %sz", middle.plus(ahead, 1.4), back.plus(side, 1), back.plus(side, -1))
}

// curves bends the wires between nodes that would run through another node or along another wire.
func (d Drawing) curves() []curve {
	nodes := map[[2]int][]point{}
	for _, part := range d.Parts {
		if part.Kind == NodePart {
			p := point{part.X, part.Y}
			nodes[p.cell()] = append(nodes[p.cell()], p)
		}
	}
	curves := make([]curve, len(d.Wires))
	seen := map[[2]point]float64{}
	for i, wire := range d.Wires {
		from, to := point{wire.X1, wire.Y1}, point{wire.X2, wire.Y2}
		span := to.plus(from, -1)
		side, ends := 1.0, [2]point{from, to}
		if span.x < 0 || span.x == 0 && span.y > 0 { // bend up or left, whichever way the wire runs
			side, ends = -1, [2]point{to, from}
		}
		bend := 0.2 * seen[ends]
		seen[ends]++
		if d.Parts[wire.From].Kind == NodePart && d.Parts[wire.To].Kind == NodePart && crosses(from, to, nodes) {
			bend += 0.55 - 0.36/math.Sqrt(span.length()+1)
		}
		curves[i] = straight(from, to)
		if bend > 0 && from != to {
			curves[i] = bowed(from, to, side*bend)
		}
	}
	return curves
}

func (p point) cell() [2]int { return [2]int{int(math.Round(p.x)), int(math.Round(p.y))} }

// crosses reports whether a wire runs through a node near its start. Looking no farther keeps long wires cheap.
func crosses(from, to point, nodes map[[2]int][]point) bool {
	span := to.plus(from, -1)
	for walked := 2 * nodeRadius; walked < min(span.length()-2*nodeRadius, 8); walked += nodeRadius / 2 {
		p := from.plus(span, walked/span.length())
		for _, node := range nodes[p.cell()] {
			if node.plus(p, -1).length() < nodeRadius/2 {
				return true
			}
		}
	}
	return false
}
