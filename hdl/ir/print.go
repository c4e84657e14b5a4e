package ir

import (
	"fmt"
	"strings"
)

// String prints the module, a node to a line. Two modules that print alike are the same hardware.
func (m *Module) String() string {
	var b strings.Builder
	fmt.Fprintf(&b, "module %s\n", m.Name)
	for _, p := range m.Ports {
		fmt.Fprintf(&b, "  %s %s:%d = v%d\n", p.Dir, p.Name, p.Width, p.Node)
	}
	for id, n := range m.Nodes {
		fmt.Fprintf(&b, "  v%d:%d = %v", id, n.Width, n.Op)
		switch n.Op {
		case Const:
			fmt.Fprintf(&b, " %#x", n.Value)
		case Input, RegQ, MemRead, Slice:
			fmt.Fprintf(&b, " #%d", n.Ref)
		case InstOut:
			fmt.Fprintf(&b, " #%d.%d", n.Ref, n.Port)
		}
		b.WriteString(list(n.Args...))
		if n.Name != "" {
			b.WriteString(" // " + n.Name)
		}
		b.WriteByte('\n')
	}
	for _, r := range m.Regs {
		fmt.Fprintf(&b, "  reg %s =%s", r.Name, list(r.Next))
		if r.Enable != None {
			fmt.Fprintf(&b, " if%s", list(r.Enable))
		}
		if r.Reset != nil {
			fmt.Fprintf(&b, " reset %#x", r.Reset)
		}
		b.WriteByte('\n')
	}
	for _, mem := range m.Mems {
		fmt.Fprintf(&b, "  mem %s:%dx%d style %d\n", mem.Name, mem.Depth, mem.Width, mem.Style)
		for _, w := range mem.Writes {
			fmt.Fprintf(&b, "    write%s\n", list(w.Enable, w.Addr, w.Data))
		}
	}
	for _, inst := range m.Instances {
		fmt.Fprintf(&b, "  inst %s %s%s\n", inst.Name, inst.Module.Name, list(inst.Ports...))
	}
	for _, a := range m.Asserts {
		verb := "assert"
		if a.Assumed {
			verb = "assume"
		}
		fmt.Fprintf(&b, "  %s %s%s\n", verb, a.Name, list(a.Cond))
	}
	return b.String()
}

func list(ids ...ID) string {
	var b []byte
	for _, id := range ids {
		b = fmt.Appendf(b, " v%d", id)
	}
	return string(b)
}
