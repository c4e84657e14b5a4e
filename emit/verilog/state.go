package verilog

import (
	"strconv"

	"github.com/weft-hdl/weft/hdl/ir"
)

func (p *printer) declareState(level need) {
	p.gap()
	for _, r := range p.Regs {
		if v := p.values[r.Q]; v.need == level {
			p.line("reg ", vector(p.Nodes[r.Q].Width), v.name, ";")
		}
	}
	for i, mem := range p.Mems {
		if p.memories[i].need != level {
			continue
		}
		if attribute := p.memoryAttribute(i); attribute != "" {
			p.line(attribute)
		}
		p.line("reg ", vector(mem.Width), p.memories[i].name, " [0:", strconv.Itoa(mem.Depth-1), "];")
	}
}

func (p *printer) always(body func()) {
	p.clockRead = true
	p.gap()
	p.block(word("always @(posedge "+ir.Clock+")"), body)
	p.line("end")
}

// enabled reports whether an enable is always set.
func (p *printer) enabled(enable ir.ID) bool {
	return enable == ir.None || !p.values[enable].wire && p.Nodes[enable].Op == ir.Const && p.Nodes[enable].Value.Sign() > 0
}

func (p *printer) when(enable ir.ID, body func()) {
	if p.enabled(enable) {
		body()
		return
	}
	p.block(p.use(enable).within("if (", ")"), body)
	p.line("end")
}

func (p *printer) updateRegisters(g process) {
	update := func() {
		for _, r := range g.regs {
			p.assignment(p.values[r.Q].name+" <=", p.use(r.Next))
		}
	}
	p.always(func() {
		if !g.resets {
			p.when(g.enable, update)
			return
		}
		p.resetRead = true
		p.block(word("if (!"+ir.Reset+")"), func() {
			for _, r := range g.regs {
				p.assignment(p.values[r.Q].name+" <=", literal(p.Nodes[r.Q].Width, r.Reset))
			}
		})
		otherwise := word("end else")
		if !p.enabled(g.enable) {
			otherwise = p.use(g.enable).within("end else if (", ")")
		}
		p.block(otherwise, update)
		p.line("end")
	})
}

func (p *printer) updateMemory(i int) {
	p.always(func() {
		for _, w := range p.Mems[i].Writes {
			p.when(w.Enable, func() {
				store := series("", p.use(w.Addr).within(p.memories[i].name+"[", "] <="), p.use(w.Data).within("", ";"))
				store.hanging = true
				p.statement(store)
			})
		}
	})
}

// assertions takes a duty of the surroundings as given only in the top module:
// any other has its surroundings in the design.
func (p *printer) assertions() {
	if len(p.Asserts) == 0 {
		return
	}
	p.always(func() {
		p.block(word("if ("+ir.Reset+")"), func() {
			for i, a := range p.Asserts {
				verb := ": assert"
				if a.Assumed && p.top {
					verb = ": assume"
				}
				p.assignment(p.labels[i]+verb, p.use(a.Cond).within("(", ")"))
			}
		})
		p.line("end")
	})
}
