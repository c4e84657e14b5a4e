package netlist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/hdl/ir"
)

// probe finds the signals that show a link's activity, by their names.
type probe map[*ir.Module]map[string]int

// at returns a wire's Activity. The path names instances and then a signal, with dots between.
func (p probe) at(format string, args ...any) func(*ir.Design) []ir.Place {
	return func(design *ir.Design) []ir.Place {
		names := strings.Split(fmt.Sprintf(format, args...), ".")
		var place ir.Place
		m := design.Top()
		for _, name := range names[:len(names)-1] {
			i := p.instances(m)[name]
			place.Path, m = append(place.Path, i), m.Instances[i].Module
		}
		place.Node = ir.ID(slices.IndexFunc(m.Nodes, func(n ir.Node) bool { return n.Name == names[len(names)-1] }))
		return []ir.Place{place}
	}
}

func (p probe) instances(m *ir.Module) map[string]int {
	if p[m] == nil {
		p[m] = map[string]int{}
		for i, instance := range m.Instances {
			p[m][instance.Name] = i
		}
	}
	return p[m]
}

// sketch is a drawing under way.
type sketch struct{ Drawing }

func (s *sketch) part(p Part) int {
	s.Parts = append(s.Parts, p)
	return len(s.Parts) - 1
}

// point is where a wire meets a part.
type point struct {
	part int
	x, y float64
}

func (s *sketch) middle(part int) point { return point{part, s.Parts[part].X, s.Parts[part].Y} }

func (s *sketch) wire(from, to point, activity func(*ir.Design) []ir.Place) {
	s.Wires = append(s.Wires, Wire{
		From: from.part, To: to.part, X1: from.x, Y1: from.y, X2: to.x, Y2: to.y, OneWay: true, Activity: activity,
	})
}
