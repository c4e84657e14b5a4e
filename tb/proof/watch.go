package proof

import (
	"fmt"
	"slices"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir"
)

// Watch returns a design with a monitor added to its top module. The monitor is
// a cell without children whose ports are all inputs, each named as the port of
// the design that it watches. Its assumptions bind the design's surroundings.
func Watch(design *ir.Design, monitor hdl.Cell) (*ir.Design, error) {
	alone, err := hdl.Elaborate(design.Top().Name+"_monitor", monitor)
	if err != nil {
		return nil, err
	}
	m, top := alone.Top(), *design.Top()
	if len(m.Instances)+len(m.Mems) > 0 {
		return nil, fmt.Errorf("a monitor can hold only logic and registers, and %T has children or memories", monitor)
	}
	top.Nodes, top.Regs, top.Asserts = slices.Clone(top.Nodes), slices.Clone(top.Regs), slices.Clone(top.Asserts)
	ports := map[string]ir.Port{}
	for _, p := range top.Ports {
		ports[p.Name] = p
	}

	ids := map[ir.ID]ir.ID{ir.None: ir.None}
	for id, n := range m.Nodes {
		if n.Op == ir.Input {
			port := ports[m.Ports[n.Ref].Name]
			if port.Width != n.Width {
				return nil, fmt.Errorf("%s has no port %s of %d bits to watch", top.Name, m.Ports[n.Ref].Name, n.Width)
			}
			ids[ir.ID(id)] = port.Node
			continue
		}
		if n.Op == ir.RegQ {
			n.Ref += len(top.Regs)
		}
		n.Args = hdl.Each(len(n.Args), func(i int) ir.ID { return ids[n.Args[i]] })
		ids[ir.ID(id)] = top.Add(n)
	}
	for _, r := range m.Regs {
		r.Q, r.Next, r.Enable = ids[r.Q], ids[r.Next], ids[r.Enable]
		top.Regs = append(top.Regs, r)
	}
	for _, a := range m.Asserts {
		a.Cond = ids[a.Cond]
		top.Asserts = append(top.Asserts, a)
	}
	return &ir.Design{Modules: append(slices.Clone(design.Modules[:len(design.Modules)-1]), &top)}, nil
}
