package barrier

import (
	"math/bits"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir"
)

// Op is what a command asks for.
type Op uint8

// The operations, as cmd_op encodes them.
const (
	Arrive Op = iota // wait until every member has arrived
	Join             // become a member
	Leave            // cease to be one
)

func (op Op) String() string {
	return [...]string{"arrive", "join", "leave", "unknown"}[min(op, Leave+1)]
}

// MarshalText returns the operation's name.
func (op Op) MarshalText() ([]byte, error) { return []byte(op.String()), nil }

// Port is where a node gives commands, one at a time.
type Port struct {
	Valid hdl.Signal `hdl:"cmd_valid"`
	Ready hdl.Signal `hdl:"cmd_ready"`
	Op    hdl.Signal `hdl:"cmd_op"`
	ID    hdl.Signal `hdl:"cmd_id"` // layer × p + virtual layer
	Done  hdl.Signal // pulses when the command completes
	Error hdl.Signal // with Done: the command was refused and changed nothing
}

func (c Config) port() Port {
	bit := hdl.Bits(1)
	return Port{
		Valid: hdl.In(bit), Ready: hdl.Out(bit),
		Op: hdl.In(hdl.Bits(2)), ID: hdl.In(hdl.Bits(ir.AddrBits(c.Barriers()))),
		Done: hdl.Out(bit), Error: hdl.Out(bit),
	}
}

// Ports declares the port of every node.
func (c Config) Ports() []Port { return hdl.Each(c.Nodes(), func(int) Port { return c.port() }) }

// Feed joins a cell's own port to that of a child.
func (p Port) Feed(child Port) {
	hdl.Drive(child.Valid, p.Valid)
	hdl.Drive(child.Op, p.Op)
	hdl.Drive(child.ID, p.ID)
	hdl.Drive(p.Ready, child.Ready)
	hdl.Drive(p.Done, child.Done)
	hdl.Drive(p.Error, child.Error)
}

// address is a barrier's place in the medium.
type address struct{ Layer, Virtual hdl.Signal }

func (c Config) addressLayout() address {
	return address{hdl.Bits(hdl.IndexBits(c.Layers)), hdl.Bits(hdl.IndexBits(c.Virtual))}
}

// address divides an ID by p. The powers of two in p cost only wires; its odd
// part takes a long division.
func (c Config) address(id hdl.Signal) address {
	twos := bits.TrailingZeros(uint(c.Virtual))
	odd := c.Virtual >> twos
	quotient, rest := id.Slice(twos, id.Width()), hdl.Signal{}
	if odd > 1 {
		width := hdl.IndexBits(odd)
		digits := quotient.Split()
		rest = hdl.Const(width, 0)
		for i := len(digits) - 1; i >= 0; i-- {
			partial := hdl.Cat(digits[i], rest)
			digits[i] = partial.Below(odd).Not()
			rest = hdl.Mux(digits[i], partial.Plus(-odd), partial).Resize(width)
		}
		quotient = hdl.Cat(digits...)
	}
	return address{quotient.Resize(hdl.IndexBits(c.Layers)), hdl.Cat(id.Slice(0, twos), rest)}
}
