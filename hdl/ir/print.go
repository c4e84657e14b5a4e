package ir

import (
	"fmt"
	"strconv"
)

// String prints the module, a node to a line. Two modules that print alike are the same hardware.
func (m *Module) String() string {
	b := fmt.Appendf(nil, "module %s\n", m.Name)
	for _, p := range m.Ports {
		b = fmt.Appendf(b, "  %s %s:%d = v%d\n", p.Dir, p.Name, p.Width, p.Node)
	}
	for id := range m.Nodes {
		b = m.Nodes[id].appendLine(b, id)
	}
	for _, r := range m.Regs {
		b = appendIDs(fmt.Appendf(b, "  reg %s =", r.Name), r.Next)
		if r.Enable != None {
			b = appendIDs(append(b, " if"...), r.Enable)
		}
		if r.Reset != nil {
			b = fmt.Appendf(b, " reset %#x", r.Reset)
		}
		b = append(b, '\n')
	}
	for _, mem := range m.Mems {
		b = fmt.Appendf(b, "  mem %s:%dx%d style %d\n", mem.Name, mem.Depth, mem.Width, mem.Style)
		for _, w := range mem.Writes {
			b = append(appendIDs(append(b, "    write"...), w.Enable, w.Addr, w.Data), '\n')
		}
	}
	for _, inst := range m.Instances {
		b = append(appendIDs(fmt.Appendf(b, "  inst %s %s", inst.Name, inst.Module.Name), inst.Ports...), '\n')
	}
	for _, a := range m.Asserts {
		verb := "assert"
		if a.Assumed {
			verb = "assume"
		}
		b = append(appendIDs(fmt.Appendf(b, "  %s %s", verb, a.Name), a.Cond), '\n')
	}
	return string(b)
}

// appendLine avoids fmt, since elaboration prints every module to find those that are alike.
func (n *Node) appendLine(b []byte, id int) []byte {
	b = appendNumber(appendNumber(b, "  v", id), ":", n.Width)
	b = append(append(b, " = "...), n.Op.String()...)
	switch n.Op {
	case Const:
		b = n.Value.Append(append(b, " 0x"...), 16)
	case Input, RegQ, MemRead, Slice:
		b = appendNumber(b, " #", n.Ref)
	case InstOut:
		b = appendNumber(appendNumber(b, " #", n.Ref), ".", n.Port)
	}
	b = appendIDs(b, n.Args...)
	if n.Name != "" {
		b = append(append(b, " // "...), n.Name...)
	}
	return append(b, '\n')
}

func appendIDs(b []byte, ids ...ID) []byte {
	for _, id := range ids {
		b = appendNumber(b, " v", int(id))
	}
	return b
}

func appendNumber(b []byte, prefix string, n int) []byte {
	return strconv.AppendInt(append(b, prefix...), int64(n), 10)
}
