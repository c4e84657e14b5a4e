package router

import (
	"slices"

	"github.com/weft-hdl/weft/hdl"
)

// allocate lets each crossbar input pick among the lanes to which an output has made an offer.
func (r *Router) allocate() {
	for turns := range r.byLane() {
		offered := hdl.Vector(len(turns), func(t int) hdl.Signal { return turns[t].granted.And(r.chosen[turns[t].Out]) })
		x := turns[0]
		hdl.Drive(r.input[x.input].Lane[x.rank].Offered, offered.Any())
		if r.config.Multicast {
			hdl.Drive(r.laneOf(x).Offered, offered)
		}
	}
}

// addOutput drives a link from the crossings that end at its port.
func (r *Router) addOutput(outputs stock[outputShape, *output], port int, link Link, crossings []crossing) {
	var sources []int
	for _, x := range crossings {
		sources = append(sources, x.input)
	}
	sources = slices.Compact(sources)
	channels := present(r.channel[port])
	shape := outputShape{len(channels), len(sources)}
	out := outputs.take(shape, func() *output { return newOutput(r.config, shape) })
	r.output[port] = out
	for vc, ch := range r.channel[port] {
		if ch != nil {
			r.chosen[Channel{port, vc}] = out.Chosen.Bit(slices.Index(channels, ch))
		}
	}

	selects := make([][]hdl.Signal, len(sources))
	for _, x := range crossings {
		term := x.granted
		if len(channels) > 1 {
			term = term.And(r.chosen[x.Out])
		}
		at, _ := slices.BinarySearch(sources, x.input)
		selects[at] = append(selects[at], term)
	}
	for i, source := range sources {
		hdl.Drive(out.From[i], outputSource{hdl.AnyOf(selects[i]...), r.input[source].Header, r.input[source].Body})
	}

	valid := hdl.Vector(len(r.channel[port]), func(vc int) hdl.Signal {
		ch := r.channel[port][vc]
		if ch == nil {
			return hdl.Bool(false)
		}
		sent := r.sent(Channel{port, vc}, crossings)
		hdl.Drive(ch.Sent, sent)
		hdl.Drive(ch.Last, out.Header.Last)
		hdl.Drive(ch.Marked, out.Header.Marked.Resize(ch.Marked.Width()))
		hdl.Drive(ch.Feedback, bitOf(link.Feedback, vc))
		return sent
	})
	hdl.Drive(out.Request, hdl.Vector(len(channels), func(i int) hdl.Signal { return channels[i].Request }))
	hdl.Drive(out.Sent, valid.Any())

	header := out.Header
	if r.config.Multicast {
		header.Address = r.config.Narrow(r.Position, header.Address, port)
	}
	header.Address = header.Address.Resize(link.Address.Width())
	hdl.Drive(link.Flit, Flit{valid, header, out.Body})
}

// sent is set if a channel was chosen and its lane has not lost the crossbar to another of its port.
func (r *Router) sent(out Channel, crossings []crossing) hdl.Signal {
	var lost []hdl.Signal
	for _, x := range crossings {
		if in := r.input[x.input]; x.Out == out && len(in.Lane) > 1 {
			lost = append(lost, x.granted.And(in.Lane[x.rank].Outranked))
		}
	}
	return r.chosen[out].AndNot(hdl.AnyOf(lost...))
}
