package crossbar

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches"
)

// inlet queues what one endpoint sends.
type inlet struct {
	S      switches.Ingress
	Wants  hdl.Signal // calls the outlet of the next cycle's head
	Head   status
	Word   hdl.Signal // the head's payload
	Served calls
	Ready  hdl.Signal // a bit for each outlet

	Deferred, Token hdl.Signal // under multicast

	calls     signalling
	admission *switches.Admission
	headers   *cells.Lookahead[header]
	payloads  *cells.FIFO[hdl.Signal] // in step with headers
	calling   hdl.Reg[hdl.Signal]     // the call for the present head
}

type header struct{ To, Last hdl.Signal }

func newInlet(s switches.Spec, calls signalling, multicast bool) *inlet {
	word, bit := hdl.Bits(hdl.WidthOf(s.Payload())), hdl.Bits(1)
	tag := hdl.IndexBits(s.Ports)
	if multicast {
		tag = s.Ports
	}
	in := &inlet{
		S: s.Ingress(), Wants: hdl.Out(calls.callLayout()), Head: hdl.Out(statusOf(1, multicast)), Word: hdl.Out(word),
		Served: hdl.In(calls.callsLayout()), Ready: hdl.In(hdl.Bits(s.Ports)),
		calls: calls, admission: switches.NewAdmission(s.Format, tag), calling: hdl.NewDataReg(calls.callLayout()),
		headers:  cells.NewLookahead(header{hdl.Bits(tag), bit}, s.Depth, s.Storage),
		payloads: cells.NewFIFO(word, s.Depth, s.Storage),
	}
	if multicast {
		in.Deferred, in.Token = hdl.Out(bit), hdl.In(bit)
	}
	return in
}

// Build implements hdl.Cell.
func (in *inlet) Build() {
	hdl.Drive(in.Word, in.payloads.Out.Data)
	if in.Token.Width() > 0 {
		in.buildMulticast()
		return
	}
	dest := in.S.Dest
	beats := in.admission.Admit(in.S, dest.Below(in.calls.ports), dest.Resize(in.admission.Route.Width()))
	head := in.queue(beats, in.calls.callers(in.Served).And(in.Ready).Any())
	hdl.Drive(in.Head, status{Valid: head.Valid, Last: head.Data.Last})
	hdl.Drive(in.Wants, in.nextCall(in.calls.nameOf(in.headers.Next.To)))
}

// nextCall returns the call for the next cycle's head, given the name of the outlet of the one behind.
func (in *inlet) nextCall(name hdl.Signal) hdl.Signal {
	call := hdl.Mux(in.headers.Advance, in.calls.call(in.headers.NextValid, name), in.calling.Q)
	in.calling.Next(call)
	return call
}

// queue stores beats and returns the head's header.
func (in *inlet) queue(beats hdl.Stream[switches.Beat[switches.Payload]], taken hdl.Signal) hdl.Stream[header] {
	hdl.Connect(in.headers.In, switches.Carrying(beats, header{beats.Data.Tag, beats.Data.Last}))
	in.payloads.In.Offer(beats.Valid, hdl.Pack(beats.Data.Body))
	taken = taken.Named("taken")
	hdl.Drive(in.headers.Out.Ready, taken)
	hdl.Drive(in.payloads.Out.Ready, taken)
	return in.headers.Out
}

// buildMulticast makes an inlet whose packet starts only when it has all its
// outlets. Two that each held some would wait for ever, so one that wins only
// some gives them back and defers until it has the fabric's one token. The
// token's holder keeps what it wins. Packets that do not meet never need it.
func (in *inlet) buildMulticast() {
	beats := in.admission.Admit(in.S, in.S.Dest.Any(), in.S.Dest)
	head, won := in.headers.Out, in.calls.callers(in.Served)
	complete := head.Valid.And(in.calling.Q.AndNot(won).None()).Named("complete")
	moves := complete.And(won.AndNot(in.Ready).None())
	in.queue(beats, moves)

	givesBack := hdl.AllOf(head.Valid, won.Any(), complete.Not(), in.Token.Not()).Named("gives_back")
	deferred := hdl.NewReg(hdl.Bits(1))
	deferred.Next(givesBack.Or(deferred.Q.Named("deferring").AndNot(complete)))
	silent := givesBack.Or(deferred.Q.AndNot(in.Token))

	hdl.Drive(in.Deferred, deferred.Q)
	hdl.Drive(in.Head, status{Valid: complete, Last: head.Data.Last, Release: moves.And(head.Data.Last).Or(givesBack), Moves: moves})
	hdl.Drive(in.Wants, hdl.When(silent.Not(), in.nextCall(in.headers.Next.To)))
}
