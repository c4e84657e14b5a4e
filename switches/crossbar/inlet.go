package crossbar

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches"
)

// inlet queues what one endpoint sends.
type inlet struct {
	S      switches.Ingress
	Wants  hdl.Signal // calls the outlet of the next cycle's packet
	Head   status
	Word   hdl.Signal // the head's payload
	Served calls
	Ready  hdl.Signal // a bit for each outlet

	Deferred, Token hdl.Signal // under multicast

	calls     signalling
	admission *switches.Admission
	words     *cells.Lookahead[hdl.Signal] // keyed by tlast and tdest
	idle      hdl.Reg[hdl.Signal]          // no packet is under way
	ending    hdl.Reg[hdl.Signal]          // the head is a last beat
	// notCalling is the call of the packet under way, inverted as the outlets' carry chains take it.
	notCalling hdl.Reg[hdl.Signal]
}

func newInlet(s switches.Spec, calls signalling, multicast bool) *inlet {
	word, bit := hdl.Bits(hdl.WidthOf(s.Payload())), hdl.Bits(1)
	in := &inlet{
		S: s.Ingress(), Wants: hdl.Out(calls.callLayout()), Head: hdl.Out(statusOf(1, multicast)), Word: hdl.Out(word),
		Served: hdl.In(calls.callsLayout()), Ready: hdl.In(hdl.Bits(s.Ports)),
		calls: calls, admission: s.Admission(0),
		ending: hdl.NewReg(bit), idle: hdl.NewRegInit(hdl.Bool(true)),
		notCalling: hdl.NewRegInit(hdl.Ones(calls.callLayout().Width())),
	}
	destBits := hdl.IndexBits(s.Ports)
	if multicast {
		in.admission = switches.NewAdmission(s.Format, 0)
		destBits, in.Deferred, in.Token = s.Ports, hdl.Out(bit), hdl.In(bit)
	}
	in.words = cells.NewLookahead(word, 1+destBits, s.Depth, s.Storage)
	return in
}

// Build implements hdl.Cell.
func (in *inlet) Build() {
	head := in.words.Out
	hdl.Drive(in.Word, head.Data)
	if in.Token.Width() > 0 {
		in.buildMulticast()
		return
	}
	taken := in.calls.callers(in.Served).And(in.Ready).Any()
	hdl.Drive(in.Wants, in.queue(in.S.Dest.Below(in.calls.ports), in.calls.nameOf(in.nextDest()), taken))
	hdl.Drive(in.Head, status{Valid: head.Valid, Last: in.ending.Q})
}

func (in *inlet) nextDest() hdl.Signal { return in.words.NextKey.Slice(1, in.words.NextKey.Width()) }

// queue stores the beats of good packets, and returns the call of the next
// cycle. Between packets that goes to the outlet named next.
func (in *inlet) queue(good, next, taken hdl.Signal) hdl.Signal {
	q, admitted := in.words, in.admission.Admit(in.S, good, hdl.Signal{})
	hdl.Connect(q.In, switches.Carrying(admitted, hdl.Pack(admitted.Data.Body)))
	hdl.Drive(q.Key, hdl.Cat(in.S.Last, in.S.Dest).Resize(q.Key.Width()))
	taken = taken.Named("taken")
	hdl.Drive(q.Out.Ready, taken)

	between := in.idle.Q.Or(in.ending.Q.And(taken)).Named("between")
	call := hdl.Mux(between, in.calls.call(q.Coming, next), in.notCalling.Q.Not())
	in.notCalling.Next(call.Not())
	in.idle.Next(between.AndNot(q.Coming))
	in.ending.NextIf(q.Out.Valid.Implies(taken), q.Coming.And(q.NextKey.Bit(0)))
	return call
}

// buildMulticast makes an inlet whose packet starts only when it has all its
// outlets. Two that each held some would wait for ever, so one that wins only
// some gives them back and defers until it has the fabric's one token. The
// token's holder keeps what it wins. Packets that do not meet never need it.
func (in *inlet) buildMulticast() {
	head, won := in.words.Out, in.calls.callers(in.Served)
	complete := head.Valid.And(in.notCalling.Q.Or(won).All()).Named("complete")
	moves := complete.And(won.AndNot(in.Ready).None())
	call := in.queue(in.S.Dest.Any(), in.nextDest(), moves)

	givesBack := hdl.AllOf(head.Valid, won.Any(), complete.Not(), in.Token.Not()).Named("gives_back")
	deferred := hdl.NewReg(hdl.Bits(1))
	deferred.Next(givesBack.Or(deferred.Q.Named("deferring").AndNot(complete)))
	silent := givesBack.Or(deferred.Q.AndNot(in.Token))

	hdl.Drive(in.Deferred, deferred.Q)
	hdl.Drive(in.Head, status{Valid: complete, Last: in.ending.Q, Release: moves.And(in.ending.Q).Or(givesBack), Moves: moves})
	hdl.Drive(in.Wants, hdl.When(silent.Not(), call))
}
