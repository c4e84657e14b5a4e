package verilog

import (
	"strconv"

	"github.com/weft-hdl/weft/hdl/ir"
)

// printer writes one module's file.
type printer struct {
	*plan
	page
	target Target

	read                 []reading // for each node
	clockRead, resetRead bool
}

// file writes all that follows the header.
func (p *printer) file(level need) {
	p.read = make([]reading, len(p.Nodes))
	p.directive("`default_nettype none")
	p.gap()
	p.guard(level, func() {
		p.line("module ", p.Name, " (")
		p.depth++
		p.portList()
		p.directive(");")
		p.body(hardware)
		if p.asserts {
			p.gap()
			p.guard(formal, func() { p.body(formal) })
		}
		p.gap()
		p.directive("endmodule")
	})
	p.gap()
	p.directive("`default_nettype wire")
}

// guard hides from synthesis what only assertions need.
func (p *printer) guard(level need, write func()) {
	if level == hardware {
		write()
		return
	}
	before := p.page
	p.directive("`ifdef FORMAL")
	p.gaps = refused
	inside := len(p.text)
	write()
	if len(p.text) == inside {
		p.page = before
		return
	}
	p.gaps = refused
	p.directive("`endif")
}

// vector returns the range of a declaration, with a space after it.
func vector(width int) string {
	if width == 1 {
		return ""
	}
	return "[" + strconv.Itoa(width-1) + ":0] "
}

func (p *printer) portList() {
	var ports []ir.Port
	if p.clocked {
		ports = append(ports, ir.Port{Name: ir.Clock, Width: 1})
	}
	if p.resets {
		ports = append(ports, ir.Port{Name: ir.Reset, Width: 1})
	}
	widest := 1
	for i, port := range p.Ports {
		port.Name, widest = p.ports[i], max(widest, port.Width)
		ports = append(ports, port)
	}
	attributes := p.interfaceAttributes()
	for i, port := range ports {
		for _, attribute := range attributes[port.Name] {
			p.line(attribute)
		}
		p.padTo(2 * p.depth)
		p.add([...]string{ir.In: "input  wire ", ir.Out: "output wire "}[port.Dir])
		names := p.column() + len(vector(widest))
		p.add(vector(port.Width))
		p.padTo(names)
		p.add(port.Name)
		if i < len(ports)-1 {
			p.add(",")
		}
		p.newline()
	}
}

// body writes the parts that have one level of need, each name before its first use.
func (p *printer) body(level need) {
	p.declareState(level)
	p.declareWires(level)
	for i, inst := range p.instances {
		if inst.need == level {
			p.instantiate(i)
		}
	}
	for _, g := range p.processes {
		if g.need == level {
			p.updateRegisters(g)
		}
	}
	for i, mem := range p.memories {
		if mem.need == level {
			p.updateMemory(i)
		}
	}
	if level == hardware {
		p.driveOutputs()
	} else {
		p.assertions()
	}
	p.gatherUnused(level)
}

// declaredAt returns the level whose body declares a wire.
func (p *printer) declaredAt(id ir.ID) need {
	if n := &p.Nodes[id]; n.Op == ir.InstOut {
		return p.instances[n.Ref].need
	}
	return p.values[id].need
}

func (p *printer) declareWires(level need) {
	p.gap()
	for i, inst := range p.Instances {
		for port, id := range inst.Ports {
			if v := p.values[id]; p.instances[i].need == level && inst.Module.Ports[port].Dir == ir.Out && !v.output {
				p.line("wire ", vector(p.Nodes[id].Width), v.name, ";")
			}
		}
	}
	p.gap()
	for id, v := range p.values {
		n := &p.Nodes[id]
		if !v.wire || v.need != level || n.Op == ir.Input || n.Op == ir.RegQ || n.Op == ir.InstOut {
			continue
		}
		kind := "wire " + vector(n.Width)
		if v.output {
			kind = "assign "
		}
		right, _ := p.expression(ir.ID(id))
		p.assignment(kind+v.name+" =", right)
	}
}

func (p *printer) instantiate(i int) {
	inst, child := &p.Instances[i], p.instances[i].of
	p.gap()
	p.line(child.Name, " ", p.instances[i].name, " (")
	p.depth++
	longest := len(ir.Reset)
	for _, name := range child.ports {
		longest = max(longest, len(name))
	}
	connect := func(port string, to phrase, last bool) {
		p.padTo(2 * p.depth)
		p.add(".", port)
		if !last {
			to.close += "),"
		} else {
			to.close += ")"
		}
		if aligned := 2*p.depth + longest + 2; aligned+1+to.length() <= columns {
			p.padTo(aligned)
		} else {
			p.add(" ")
		}
		p.add("(")
		if p.column()+to.length() > columns {
			p.newline()
			p.padTo(2*p.depth + 4)
		}
		p.statement(to)
	}
	if child.clocked {
		p.clockRead = true
		connect(ir.Clock, word(ir.Clock), !child.resets && len(inst.Ports) == 0)
	}
	if child.resets {
		p.resetRead = true
		connect(ir.Reset, word(ir.Reset), len(inst.Ports) == 0)
	}
	for port, id := range inst.Ports {
		to := word(p.values[id].name)
		if child.Ports[port].Dir == ir.In {
			to = p.use(id)
		}
		connect(child.ports[port], to, port == len(inst.Ports)-1)
	}
	p.depth--
	p.line(");")
}

func (p *printer) driveOutputs() {
	p.gap()
	for i, port := range p.Ports {
		if port.Dir == ir.Out && p.values[port.Node].name != p.ports[i] {
			p.assignment("assign "+p.ports[i]+" =", p.use(port.Node))
		}
	}
}
