package verilog

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-hdl/weft/hdl/ir"
)

// maxDescription is the longest name that is made of an expression's operands.
const maxDescription = 28

// names holds the names of one module, each with the last number tried after it.
type names map[string]int

// claim returns stem+suffix, with a number between them if that is taken or reserved.
func (taken names) claim(stem, suffix string) string {
	name := stem + suffix
	for count := taken[name]; taken[name] > 0 || ir.Reserved(name); {
		count = max(count, 1) + 1
		taken[stem+suffix] = count
		name = stem + "_" + strconv.Itoa(count) + suffix
	}
	taken[name] = 1
	return name
}

func join(stem, role string) string {
	if role == "" {
		return stem
	}
	return stem + "_" + role
}

// name names all that is declared. The user's own names have first choice.
func (p *plan) name(topModule string) {
	p.taken = make(names, len(p.Nodes))
	p.taken[topModule] = 1 // Verilator would see it hidden
	p.namePorts()
	for _, g := range p.processes {
		for _, r := range g.regs {
			p.values[r.Q].name = p.taken.claim(strings.TrimSuffix(r.Name, "_q"), "_q")
		}
	}
	for i, mem := range p.Mems {
		p.memories[i].name = p.taken.claim(mem.Name, "")
	}
	for id, n := range p.Nodes {
		if v := &p.values[id]; v.wire && v.name == "" && n.Name != "" {
			v.name = p.taken.claim(n.Name, "")
		}
	}
	for _, a := range p.Asserts {
		p.labels = append(p.labels, p.taken.claim(a.Name, ""))
	}
	p.nameInstances()
	p.nameByOperands()
	p.nameByPurpose()
}

// namePorts also lets an output stand for the wire that drives it.
func (p *plan) namePorts() {
	for _, port := range p.Ports {
		name := p.taken.claim(port.Name, "")
		p.ports = append(p.ports, name)
		n, v := &p.Nodes[port.Node], &p.values[port.Node]
		if port.Dir == ir.In {
			v.name = name
		} else if v.wire && v.name == "" && n.Op != ir.Input && n.Op != ir.RegQ && (n.Name == "" || n.Name == name) {
			v.name, v.output = name, true
		}
	}
}

func (p *plan) nameInstances() {
	for i, inst := range p.Instances {
		planned := &p.instances[i]
		if planned.need == dead {
			continue
		}
		for planned.name == "" || planned.of.taken[planned.name] > 0 { // a name inside would hide it
			planned.name = p.taken.claim("u_"+inst.Name, "")
		}
		for port, id := range inst.Ports {
			if v := &p.values[id]; inst.Module.Ports[port].Dir == ir.Out && v.name == "" {
				name := join(inst.Name, inst.Module.Ports[port].Name)
				if v.need == dead {
					name = join(unused, name)
				}
				v.name = p.taken.claim(name, "")
			}
		}
	}
}

// nameByOperands names the wires that a few words describe, such as head_is_3.
func (p *plan) nameByOperands() {
	descriptions := make([]string, len(p.Nodes))
	for id := range p.Nodes {
		n, v := &p.Nodes[id], &p.values[id]
		switch {
		case v.name != "":
			descriptions[id] = strings.TrimSuffix(v.name, "_q")
		case v.need != dead:
			descriptions[id] = p.describe(n, descriptions)
			if v.wire && descriptions[id] != "" && ir.CheckSpelling(descriptions[id]) == nil {
				v.name = p.taken.claim(descriptions[id], "")
			}
		}
	}
}

// words holds for each operator what stands between its operands in a name, and what its result is called.
var words = [...]struct{ between, result string }{
	ir.Const: {"", "table"}, ir.Not: {"not", "inverse"}, ir.And: {"and", "masked"}, ir.Or: {"or", "merged"},
	ir.Xor: {"xor", "diff"}, ir.Add: {"plus", "sum"}, ir.Sub: {"minus", "difference"}, ir.Mul: {"times", "product"},
	ir.Eq: {"is", "match"}, ir.Lt: {"below", "less"}, ir.Any: {"any", "any"}, ir.All: {"all", "all"},
	ir.Parity: {"parity", "parity"}, ir.Mux: {"", "choice"}, ir.Cat: {"", "bits"}, ir.Slice: {"", "field"},
	ir.Repeat: {"spread", "mask"}, ir.Shl: {"shl", "shifted"}, ir.Shr: {"shr", "shifted"}, ir.Index: {"at", "bit"},
}

// describe returns a name for a node's value, or "" if no short one will do.
func (p *plan) describe(n *ir.Node, descriptions []string) string {
	var text string
	word := words[n.Op].between
	switch {
	case n.Op == ir.MemRead:
		return join(p.memories[n.Ref].name, "rdata")
	case n.Op == ir.Const && n.Value.BitLen() <= 16:
		return n.Value.String()
	case slices.ContainsFunc(n.Args, func(arg ir.ID) bool { return descriptions[arg] == "" }):
	case n.Op == ir.Slice && n.Width == 1:
		text = descriptions[n.Args[0]] + strconv.Itoa(n.Ref)
	case word == "":
	case len(n.Args) == 1:
		text = join(word, descriptions[n.Args[0]])
	case n.Op == ir.Sub && descriptions[n.Args[0]] == "0":
		text = join(word, descriptions[n.Args[1]])
	default:
		text = join(join(descriptions[n.Args[0]], word), descriptions[n.Args[1]])
	}
	if len(text) > maxDescription {
		return ""
	}
	return text
}

// nameByPurpose names the remaining wires after what they lead to, such as count_d or grant_masked.
func (p *plan) nameByPurpose() {
	type purpose struct{ owner, role string }
	purposes := make([]purpose, len(p.Nodes))
	p.eachSink(func(id ir.ID, owner, role string) {
		if v := &p.values[id]; v.name == "" && purposes[id].owner == "" {
			purposes[id].owner = join(owner, role)
		}
	})
	for id, n := range slices.Backward(p.Nodes) {
		v, own := &p.values[id], purposes[id]
		if v.need == dead || n.Op == ir.InstOut {
			continue
		}
		owner := cmp.Or(v.name, own.owner)
		if v.wire && v.name == "" {
			v.name = p.taken.claim(join(own.owner, own.role), "")
		}
		if n.Op == ir.MemRead {
			owner = p.memories[n.Ref].name
		}
		for i, arg := range n.Args {
			if purposes[arg].owner == "" {
				purposes[arg] = purpose{owner, p.role(&n, i)}
			}
		}
	}
}

// role says what argument i is to n.
func (p *plan) role(n *ir.Node, i int) string {
	switch arg := &p.Nodes[n.Args[i]]; {
	case n.Op == ir.Mux && i == 0, n.Op == ir.Repeat, n.Op == ir.Index && i == 1:
		return "sel"
	case n.Op == ir.MemRead:
		return "raddr"
	case arg.Width == 1 && (arg.Op == ir.And || arg.Op == ir.Or || arg.Op == ir.Not):
		return "cond"
	default:
		return words[arg.Op].result
	}
}
