package multistage

import (
	"math/big"
)

// State is the setting of a switch, by its code under unit control.
type State uint8

// The states.
const (
	Straight State = iota
	Exchange
	Upper // the upper input goes to both outputs
	Lower
)

func (s State) String() string { return [...]string{"straight", "exchange", "upper", "lower"}[s] }

// Control says how the bits of a ctrl word reach the switches.
type Control uint8

// The kinds of control.
const (
	Unit    Control = iota // two bits for each switch
	Stage                  // one bit exchanges a whole stage
	Partial                // stage s has s+1 bits, each of which exchanges some of its switches
)

// Controlled is a network whose switches obey a ctrl word.
type Controlled struct {
	Network
	Control Control
}

// Width returns the number of bits in the ctrl word.
func (c Controlled) Width() int {
	if c.Control == Unit {
		return c.Stages() * c.Lines()
	}
	return c.Field(c.Stages()-1, c.Lines()/2-1) + 1
}

// Field returns the bit that a switch obeys; under unit control, the lower of
// its two. Under partial control it is the stage's first bit if the paths
// through the switch took every earlier upper output, and else bit 1+k, where k
// is the last stage in which they took the lower.
func (c Controlled) Field(stage, row int) int {
	switch c.Control {
	case Unit:
		return stage*c.Lines() + 2*row
	case Stage:
		return stage
	}
	group := stage
	for group > 0 && 2*row>>c.choiceBit(group-1, stage)&1 == 0 {
		group--
	}
	return stage*(stage+1)/2 + group
}

// State returns the setting that a ctrl word gives a switch.
func (c Controlled) State(ctrl *big.Int, stage, row int) State {
	field := c.Field(stage, row)
	if c.Control == Unit {
		return State(ctrl.Bit(field) | ctrl.Bit(field+1)<<1)
	}
	return State(ctrl.Bit(field))
}

// word returns the ctrl word that makes paths which do not conflict. Switches off the paths are straight.
func (c Controlled) word(paths [][]Hop) *big.Int {
	bytes := make([]byte, (c.Width()+7)/8) // most significant first
	seen := make([]byte, len(bytes))
	for _, path := range paths {
		for s, hop := range path {
			field := c.Field(s, hop.Row())
			at, shift := len(bytes)-1-field/8, field%8
			state := State(hop.In ^ hop.Out)
			if seen[at]>>shift&1 == 1 && c.Control == Unit && State(bytes[at]>>shift&3) != state {
				bytes[at] &^= 3 << shift
				state = Upper + State(hop.In&1)
			}
			bytes[at] |= byte(state) << shift
			seen[at] |= 1 << shift
		}
	}
	return new(big.Int).SetBytes(bytes)
}
