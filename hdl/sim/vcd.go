package sim

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"slices"

	"github.com/weft-hdl/weft/hdl/ir"
)

// VCD writes the ports, registers and named signals of every instance as a
// value change dump. A cycle is 10 ns.
type VCD struct {
	sim     *Sim
	out     *bufio.Writer
	signals []traced
	digits  []byte
}

type traced struct {
	located
	code string
	last []byte
}

// The codes of the two signals that are no node.
const clockCode, resetCode = "!", "\""

// NewVCD writes the header of a dump of s.
func NewVCD(w io.Writer, s *Sim) (*VCD, error) {
	v := &VCD{sim: s, out: bufio.NewWriter(w)}
	fmt.Fprintf(v.out, "$version Weft $end\n$timescale 1ns $end\n$scope module %s $end\n", s.design.Top().Name)
	fmt.Fprintf(v.out, "$var wire 1 %s %s $end\n$var wire 1 %s %s $end\n", clockCode, ir.Clock, resetCode, ir.Reset)
	v.declare(instance{s.top, 0, s.top.Root})
	v.out.WriteString("$upscope $end\n$enddefinitions $end\n")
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
		signal := traced{located: located{at, at.frame.Bits(id)}, code: vcdCode(len(v.signals) + 2)}
		v.signals = append(v.signals, signal)
		fmt.Fprintf(v.out, "$var wire %d %s %s $end\n", len(signal.bits), signal.code, name)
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
		fmt.Fprintf(v.out, "$scope module %s $end\n", inst.Name)
		v.declare(at.child(i))
		v.out.WriteString("$upscope $end\n")
	}
}

// vcdCode counts in the printable characters.
func vcdCode(n int) string {
	const first, base = '!', '~' - '!' + 1
	code := []byte{byte(first + n%base)}
	for n /= base; n > 0; n /= base {
		code = append(code, byte(first+n%base))
	}
	return string(code)
}

// Sample records the present cycle. Call it with the inputs set, before Step.
func (v *VCD) Sample() {
	s := v.sim
	s.Settle()
	released := '1'
	if s.inReset {
		released = '0'
	}
	fmt.Fprintf(v.out, "#%d\n1%s\n%c%s\n", 10*s.cycle, clockCode, released, resetCode)
	for i := range v.signals {
		signal := &v.signals[i]
		v.digits = v.digits[:0]
		for _, l := range slices.Backward(signal.bits) {
			v.digits = append(v.digits, '0'+s.value(source{signal.pool, signal.lane, l}))
		}
		if bytes.Equal(v.digits, signal.last) {
			continue
		}
		signal.last = append(signal.last[:0], v.digits...)
		if len(v.digits) == 1 {
			fmt.Fprintf(v.out, "%s%s\n", v.digits, signal.code)
		} else {
			fmt.Fprintf(v.out, "b%s %s\n", v.digits, signal.code)
		}
	}
	fmt.Fprintf(v.out, "#%d\n0%s\n", 10*s.cycle+5, clockCode)
}

// Flush writes what is buffered, and returns the first error of any write.
func (v *VCD) Flush() error { return v.out.Flush() }
