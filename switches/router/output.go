package router

import (
	"fmt"

	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
)

// output is a column of the crossbar. It chooses among the channels of its port,
// and passes on the header of the selected input, and a cycle later its body.
type output struct {
	Request, Chosen hdl.Signal // a bit for each channel
	Sent            hdl.Signal
	From            []outputSource
	Header          Header
	Body            Body

	config  *Config
	arbiter *vcArbiter
	bodies  *cells.Selector[Body]
}

// outputSource is an output's ports for one of the inputs that feed it.
type outputSource struct {
	Select hdl.Signal
	Header
	Body
}

type outputShape struct{ channels, sources int }

func newOutput(c *Config, shape outputShape) *output {
	bit, channels, sources := hdl.Bits(1), shape.channels, shape.sources
	return &output{
		Request: hdl.In(hdl.Bits(channels)), Chosen: hdl.Out(hdl.Bits(channels)), Sent: hdl.In(bit),
		From:   hdl.Each(sources, func(int) outputSource { return hdl.In(outputSource{bit, c.header(), c.body()}) }),
		Header: hdl.Out(c.header()), Body: hdl.Out(c.body()),
		config: c, bodies: cells.NewSelector(c.body(), sources, c.LUT4),
	}
}

// ModuleName tells the outputs of a router apart.
func (out *output) ModuleName() string { return fmt.Sprintf("output_%dto1", len(out.From)) }

// Build implements hdl.Cell.
func (out *output) Build() {
	chosen := out.Request
	if n := chosen.Width(); n > 1 {
		out.arbiter = newVCArbiter(n)
		moves := out.Sent
		if out.config.VCs == 2 {
			// Of two lanes, the one that lost its input wins it next time, so there is no need to wait for Sent.
			moves = out.Request.Any()
		}
		chosen = chosen.AndNot(out.arbiter.arbitrate(out.Request, moves))
	}
	hdl.Drive(out.Chosen, chosen)

	n := len(out.From)
	source := hdl.Vector(n, func(i int) hdl.Signal { return out.From[i].Select })
	headers := hdl.Each(n, func(i int) Header { return out.From[i].Header })
	if n > 2 && !out.config.encodes(n) {
		hdl.Drive(out.Header, hdl.Pick(source, headers...))
	} else {
		hdl.Drive(out.Header, hdl.Select(hdl.Encode(source), headers...))
	}
	hdl.Drive(out.Body, out.bodies.Choose(hdl.Encode(source), hdl.Each(n, func(i int) Body { return out.From[i].Body })))
}
