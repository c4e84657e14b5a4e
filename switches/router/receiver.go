package router

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches"
)

// receiverCycles pass from a header's arrival to the offer of its beat.
const receiverCycles = 2

// ReceiverSlots is the number of credits that a router starts with for an
// endpoint: the fewest that deliver a beat in every cycle.
const ReceiverSlots = receiverCycles + 1

// receiver turns the flits that reach an endpoint back into a stream.
type receiver struct {
	In Link
	M  switches.Egress

	config  *Config
	due     hdl.Reg[hdl.Signal] // a body follows its header now
	dueKind hdl.Reg[beatKind]
	beats   *cells.FIFO[beat]
	reply   hdl.Reg[hdl.Signal]

	neverOverflows hdl.Assertion
}

type beatKind struct{ Last, Probe hdl.Signal }

type beat struct {
	beatKind
	Body
}

func newReceiver(c *Config) *receiver {
	kind := beatKind{hdl.Bits(1), hdl.Bits(width(c.Circuit))}
	return &receiver{
		In: c.linkIn(true), M: c.Format.Egress(), config: c,
		due: hdl.NewReg(hdl.Bits(1)), dueKind: hdl.NewDataReg(kind), reply: hdl.NewReg(c.feedback(1).Reply),
		beats: cells.NewFIFO(beat{kind, c.body()}, ReceiverSlots, cells.LUTRAM),
	}
}

// Build implements hdl.Cell.
func (r *receiver) Build() {
	r.due.Next(r.In.Valid)
	r.dueKind.Next(beatKind{r.In.Last, r.In.Marked.Resize(width(r.config.Circuit))})
	r.beats.In.Offer(r.due.Q, beat{r.dueKind.Q, r.In.Body})
	r.neverOverflows = hdl.Assume(r.due.Q.Implies(r.beats.In.Ready))

	front := r.beats.Out
	probe := front.Data.Probe.Any()
	hdl.Drive(r.M.Valid, front.Valid.AndNot(probe))
	hdl.Drive(r.M.Last, front.Data.Last)
	hdl.Drive(r.M.Payload, front.Data.Payload)
	hdl.Drive(r.M.ID, front.Data.Source)
	hdl.Drive(front.Ready, r.M.Ready.Or(probe))

	r.reply.Next(hdl.When(r.In.Valid, r.In.Marked.Resize(r.reply.Q.Width())))
	hdl.Drive(r.In.Feedback, Feedback{front.Fire(), Answer{r.reply.Q, hdl.Zero(r.In.Refused)}})
}
