package router

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
)

// choose returns the channel that the packet holds, or else the best free one, if any.
func (l *lane) choose(front routedFlit, pop hdl.Signal) hdl.Signal {
	free := l.Channel.Free
	usable := front.Allowed.And(free)
	if l.config.Adaptive {
		usable = l.preferQuietPorts(usable, front.Allowed.AndNot(free), pop)
	}
	if l.config.Detour {
		usable = orElse(usable, hdl.When(front.Marked, front.Detour.And(free)))
	}
	return orElse(l.Channel.Held, cells.Lowest(usable.Named("usable")))
}

func orElse(first, second hdl.Signal) hdl.Signal { return first.Or(hdl.When(first.None(), second)) }

// preferQuietPorts avoids the ports at which an allowed channel is busy, if it can.
// A flit that has lost once stops being choosy: it then asks for its lowest
// channel whenever that is free, so its turn there must come.
func (l *lane) preferQuietPorts(usable, busy, pop hdl.Signal) hdl.Signal {
	atPort := map[int][]hdl.Signal{}
	for t, turn := range l.turns {
		atPort[turn.Out.Port] = append(atPort[turn.Out.Port], busy.Bit(t))
	}
	crowded := hdl.Vector(len(l.turns), func(t int) hdl.Signal { return hdl.AnyOf(atPort[l.turns[t].Out.Port]...) })
	l.lostOnce = hdl.NewReg(pop)
	l.lostOnce.Next(l.lostOnce.Q.Or(l.Want.Any()).AndNot(pop))
	return orElse(hdl.When(l.lostOnce.Q.Not(), usable.AndNot(crowded)), usable)
}

// dropIfBlocked discards a marked packet that has no channel to ask for.
func (l *lane) dropIfBlocked(valid hdl.Signal, front routedFlit, choice hdl.Signal) (want, leaves hdl.Signal) {
	l.discarding = hdl.NewReg(hdl.Bits(1))
	l.discarding.NextIf(valid, hdl.Mux(l.discarding.Q, front.Last.Not(), front.Marked.And(choice.None())))
	return hdl.When(l.discarding.Q.Not(), choice), l.Taken.Or(valid.And(l.discarding.Q))
}

// copyToAll keeps a flit until each of its branches has taken it.
func (l *lane) copyToAll(front routedFlit) (want, leaves hdl.Signal) {
	l.served = hdl.NewReg(front.Allowed)
	want = front.Allowed.AndNot(l.served.Q)
	complete := want.AndNot(l.Offered).None().Named("complete")
	l.served.NextIf(l.Taken, hdl.When(complete.Not(), l.served.Q.Or(l.Offered)))
	return want, l.Taken.And(complete)
}

// reply answers a marked flit when all its branches have, or when it is dropped here.
func (l *lane) reply(pop hdl.Signal, front routedFlit) (a Answer) {
	if !l.config.replies() {
		return a
	}
	l.owesReply = hdl.NewReg(hdl.Bits(1))
	unanswered := l.Channel.Unanswered.Any()
	a.Reply = l.owesReply.Q.AndNot(unanswered)
	passed := pop.And(front.Marked)
	if l.config.Drop {
		dropped := passed.And(l.discarding.Q)
		a.Refused = dropped.Or(l.Channel.Refused.Any())
		a.Reply, passed = a.Reply.Or(dropped), passed.AndNot(dropped)
	}
	l.owesReply.Next(passed.Or(l.owesReply.Q.And(unanswered)))
	return a
}
