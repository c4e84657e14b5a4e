package switches

import (
	"fmt"
	"slices"

	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
)

// Terminal is an endpoint of a distributed crossbar: a queue, a splitter that sends each packet
// up a link to a switch that its destination is on, and a merger of what comes down the links.
type Terminal struct {
	S    Ingress
	M    Egress
	Link []TerminalLink

	plan      Distribution
	admission *Admission
	queue     *cells.FIFO[Beat[Payload]]
	merger    *Crossbar[arrival]
	stage     []*cells.Skid[Beat[Payload]]

	sent, received []hdl.Signal // by link: a beat goes up it, and one comes down
}

// TerminalLink is a terminal's side of one link. Beats are tagged with a port of the switch.
type TerminalLink struct {
	Up, Down hdl.Stream[Beat[Payload]]

	Peers            hdl.Signal // constant: the endpoint at each port of the switch
	Usable           hdl.Signal // constant: the ports to send to
	Fault, PeerFault hdl.Signal // this link, and those of the peers, are out of service
}

// An arrival is a payload with the port at which it entered the switch.
type arrival struct {
	Port    hdl.Signal
	Payload Payload `hdl:",inline"`
}

func newTerminal(plan Distribution) *Terminal {
	f, beat := plan.Format, BeatOf(hdl.IndexBits(plan.Radix), plan.Format.Payload())
	t := &Terminal{S: f.Ingress(), M: f.Egress(), plan: plan}
	for range plan.Endpoints[0] {
		link := TerminalLink{
			Up: hdl.StreamOut(beat), Down: hdl.StreamIn(beat),
			Peers:  hdl.In(hdl.Bits(plan.Radix * f.Dest)),
			Usable: hdl.In(hdl.Bits(plan.Radix)),
		}
		if plan.Faults {
			link.Fault, link.PeerFault = hdl.In(hdl.Bits(1)), hdl.In(hdl.Bits(plan.Radix))
		}
		t.Link = append(t.Link, link)
	}
	return t
}

// Build implements hdl.Cell.
func (t *Terminal) Build() {
	t.split()
	t.merge()
	for _, link := range t.Link {
		t.sent, t.received = append(t.sent, link.Up.Fire()), append(t.received, link.Down.Fire())
	}
}

func (t *Terminal) peers(link int) []hdl.Signal {
	return hdl.Unpack(slices.Repeat([]hdl.Signal{t.S.Dest}, t.plan.Radix), t.Link[link].Peers)
}

// choose returns whether the destination can be reached, and the way: a port, then a link.
func (t *Terminal) choose() (good, route hdl.Signal) {
	exits := hdl.Each(len(t.Link), func(i int) hdl.Signal {
		link, peers := t.Link[i], t.peers(i)
		exit := hdl.Vector(t.plan.Radix, func(k int) hdl.Signal { return t.S.Dest.Eq(peers[k]) }).And(link.Usable)
		if t.plan.Faults {
			exit = hdl.When(link.Fault.Not(), exit.AndNot(link.PeerFault))
		}
		return exit.Named(fmt.Sprint("exits", i))
	})
	open := hdl.Vector(len(exits), func(i int) hdl.Signal { return exits[i].Any() }).Named("open_links")
	link, exit := open, hdl.AnyOf(exits...)
	if t.plan.Faults {
		link = cells.Lowest(open).Named("first_open")
		exit = hdl.Pick(link, exits...)
	}
	return open.Any(), hdl.Cat(hdl.Encode(exit.Named("exit")), hdl.Encode(link))
}

func (t *Terminal) split() {
	good, route := t.choose()
	t.admission = NewAdmission(t.plan.Format, route.Width())
	admitted := t.admission.Admit(t.S, good, route)
	t.queue = cells.NewFIFO(admitted.Data, t.plan.Depth, t.plan.Storage)
	hdl.Connect(t.queue.In, admitted)

	head, portBits := t.queue.Out, hdl.IndexBits(t.plan.Radix)
	link := head.Data.Tag.Slice(portBits, route.Width()).Named("head_link")
	hdl.Drive(head.Ready, hdl.Select(link, hdl.Each(len(t.Link), func(i int) hdl.Signal {
		up := hdl.Wire(t.Link[i].Up)
		up.Offer(head.Valid.And(link.Is(i)), head.Data.Tagged(head.Data.Tag.Slice(0, portBits)))
		hdl.Connect(t.Link[i].Up, t.delayed(up))
		return up.Ready
	})...))
}

func (t *Terminal) merge() {
	t.merger = NewCrossbar(arrival{t.Link[0].Down.Data.Tag, t.plan.Format.Payload()}, len(t.Link), 1, cells.ByTurns)
	for i, link := range t.Link {
		down := t.delayed(link.Down)
		t.merger.In[i].Offer(down.Valid, Beat[arrival]{Last: down.Data.Last, Body: arrival{down.Data.Tag, down.Data.Body}})
		hdl.Drive(down.Ready, t.merger.In[i].Ready)
	}
	merged := t.merger.Out[0]
	beat := merged.Data.Body
	sender := hdl.Select(merged.Data.Tag, hdl.Each(len(t.Link), func(i int) hdl.Signal {
		return hdl.Select(beat.Port, t.peers(i)...).Named(fmt.Sprint("sender", i))
	})...)
	t.M.Deliver(hdl.Stream[Beat[Payload]]{Valid: merged.Valid, Ready: merged.Ready, Data: Beat[Payload]{sender, merged.Data.Last, beat.Payload}})
}

// delayed passes a stream through the stages of a link.
func (t *Terminal) delayed(beats hdl.Stream[Beat[Payload]]) hdl.Stream[Beat[Payload]] {
	stages := cells.NewSkids(beats.Data, t.plan.LinkStages)
	t.stage = append(t.stage, stages...)
	return cells.Delay(beats, stages)
}
