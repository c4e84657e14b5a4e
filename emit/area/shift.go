package area

import "github.com/weft-hdl/weft/hdl/ir/gate"

// A LUT holds a shift register of minShift to maxShift flip-flops.
const (
	minShift = 3
	maxShift = 32
)

// shiftLUTs returns the owner of each LUT that holds a shift register: a chain of
// flip-flops with one enable and no reset, of which only the last is read.
func (c *circuit) shiftLUTs() []owner {
	uses, places := c.fanouts(), c.places()
	shifts := func(p place) bool { return p.bank != nil && p.kind == register && len(p.writes) == 1 }
	before, inner := map[gate.Lit]gate.Lit{}, map[gate.Lit]bool{}
	for q, p := range places {
		if from := places[p.in[0]]; shifts(p) && shifts(from) && uses[p.in[0].Gate()] == 1 && from.writes[0].enable == p.writes[0].enable {
			before[q], inner[p.in[0]] = p.in[0], true
		}
	}
	var owners []owner
	for last := range before {
		if inner[last] {
			continue
		}
		length := 1
		for q, ok := before[last]; ok; q, ok = before[q] {
			if length++; length%maxShift == minShift {
				owners = append(owners, places[last].owner)
			}
		}
	}
	return owners
}
