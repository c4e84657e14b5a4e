package area

import (
	"slices"

	"github.com/weft-hdl/weft/hdl/ir/gate"
)

// fixedBit is an address bit that all writes of a memory, or all its reads, hold at one value.
type fixedBit struct {
	place int
	value gate.Lit
}

// reachable returns how many words of a bank can be both written and read, and
// the address bits that rule the others out, the highest first.
func (b *bank) reachable(value func(gate.Lit) gate.Lit) (words int, fixed []fixedBit) {
	words = b.depth
	for place := len(b.writes[0].addr) - 1; place >= 0; place-- {
		for _, ports := range [...][]port{b.writes, b.reads} {
			if v, ok := heldAt(ports, place, value); ok {
				half := 1 << place
				words = words/(2*half)*half + min(max(words%(2*half)-int(v)*half, 0), half)
				fixed = append(fixed, fixedBit{place, v})
				break
			}
		}
	}
	return max(words, 1), fixed
}

// heldAt returns the constant that all ports in use have at a place of their addresses.
func heldAt(ports []port, place int, value func(gate.Lit) gate.Lit) (gate.Lit, bool) {
	held := notCopied
	for _, p := range ports {
		if p.addr == nil {
			continue
		}
		v := value(p.addr[place])
		if !v.IsConst() && v.Gate() == p.enable.Gate() { // it matters only while the enable is set
			v ^= p.enable.Not()
		}
		if !v.IsConst() || held != notCopied && v != held {
			return 0, false
		}
		held = v
	}
	return held, held != notCopied
}

// copyPort copies a port without its fixed address bits.
func (c *copier) copyPort(p port, fixed []fixedBit) port {
	p = port{c.copy(p.enable), c.copyAll(p.addr)}
	for _, bit := range fixed {
		p.enable = c.to.And(p.enable, p.addr[bit.place]^bit.value.Not())
		p.addr = slices.Delete(p.addr, bit.place, bit.place+1)
	}
	return p
}
