package netlist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/hdl/ir"
)

// activity finds the signals that are not zero while a wire of a Drawing is in use.
type activity = func(*ir.Design) []ir.Place

// either is the activity of a wire that is used both ways.
func either(there, back activity) activity {
	return func(d *ir.Design) []ir.Place { return slices.Concat(there(d), back(d)) }
}

// probe finds signals by their names.
type probe map[*ir.Module]*moduleNames

type moduleNames struct {
	instances map[string]int
	nodes     map[string]ir.ID
}

// at returns the activity of a path that names instances and then a signal, with dots between.
func (p probe) at(format string, args ...any) activity {
	return func(design *ir.Design) []ir.Place {
		names := strings.Split(fmt.Sprintf(format, args...), ".")
		var place ir.Place
		m := design.Top()
		for _, name := range names[:len(names)-1] {
			i := p.in(m).instances[name]
			place.Path, m = append(place.Path, i), m.Instances[i].Module
		}
		var named bool
		if place.Node, named = p.in(m).nodes[names[len(names)-1]]; !named {
			return nil
		}
		return []ir.Place{place}
	}
}

func (p probe) in(m *ir.Module) *moduleNames {
	if p[m] == nil {
		p[m] = &moduleNames{map[string]int{}, map[string]ir.ID{}}
		for i, instance := range m.Instances {
			p[m].instances[instance.Name] = i
		}
		for id, node := range slices.Backward(m.Nodes) { // of two with one name, the first counts
			p[m].nodes[node.Name] = ir.ID(id)
		}
	}
	return p[m]
}
