package sim

import (
	"io"
	"slices"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/sim/vcd"
)

// VCD writes the ports, registers and named signals of every instance as a
// value change dump.
type VCD struct {
	sim     *Sim
	out     *vcd.Writer
	signals []located
}

// NewVCD writes the header of a dump of s.
func NewVCD(w io.Writer, s *Sim) (*VCD, error) {
	v := &VCD{sim: s, out: vcd.NewWriter(w, s.design.Top().Name)}
	v.declare(instance{s.top, 0, s.top.Root})
	v.out.Start()
	return v, v.Flush()
}

func (v *VCD) declare(at instance) {
	m := at.frame.Module
	taken := map[string]bool{}
	add := func(name string, id ir.ID) {
		for taken[name] {
			name += "_"
		}
		taken[name] = true
		v.signals = append(v.signals, located{at, at.frame.Bits(id)})
		v.out.Declare(name, m.Nodes[id].Width)
	}
	for _, p := range m.Ports {
		add(p.Name, p.Node)
	}
	for _, r := range m.Regs {
		add(r.Name+"_q", r.Q)
	}
	for id, n := range m.Nodes {
		if n.Name != "" {
			add(n.Name, ir.ID(id))
		}
	}
	for i, inst := range m.Instances {
		v.out.Scope(inst.Name, func() { v.declare(at.child(i)) })
	}
}

// Sample records the present cycle. Call it with the inputs set, before Step.
func (v *VCD) Sample() {
	s := v.sim
	s.Settle()
	v.out.Cycle(s.cycle, s.inReset, func(i int, digits []byte) []byte {
		at := &v.signals[i]
		for _, l := range slices.Backward(at.bits) {
			digits = append(digits, '0'+s.value(source{at.pool, at.lane, l}))
		}
		return digits
	})
}

// Flush writes what is buffered, and returns the first error of any write.
func (v *VCD) Flush() error { return v.out.Flush() }
