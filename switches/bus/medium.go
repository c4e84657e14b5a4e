// Package bus is the shared bus: alone, several in parallel, or in clusters.
package bus

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/switches"
)

// Sharing says how senders share a medium.
type Sharing struct {
	Buses  int
	Policy cells.Policy
	// Slotted says that the policy hands out time slots. Each bus then starts at another sender's.
	Slotted bool
}

// Medium has the ports and the protocol of a [switches.Crossbar], but carries
// only one packet at a time on each of its buses. A packet takes any free bus.
type Medium[T any] struct {
	In, Out []hdl.Stream[switches.Beat[T]]

	sharing  Sharing
	bus      []*cells.Lock
	receiver []*receiver[T]
}

// NewMedium returns a medium for beats with a body in that layout.
func NewMedium[T any](body T, senders, receivers int, sharing Sharing) *Medium[T] {
	m := &Medium[T]{sharing: sharing}
	for range senders {
		m.In = append(m.In, hdl.StreamIn(switches.BeatOf(hdl.IndexBits(receivers), body)))
	}
	for range receivers {
		m.Out = append(m.Out, hdl.StreamOut(switches.BeatOf(hdl.IndexBits(senders), body)))
	}
	m.bus = hdl.Replicate(cells.NewLock(senders, sharing.Policy), sharing.Buses)
	layout := transfer[T]{hdl.Bits(1), hdl.Bits(hdl.IndexBits(receivers)), switches.BeatOf(hdl.IndexBits(senders), body)}
	m.receiver = hdl.Replicate(newReceiver(layout, senders, sharing), receivers)
	return m
}

// transfer is what is on a bus.
type transfer[T any] struct {
	Valid, To hdl.Signal
	Beat      switches.Beat[T] `hdl:",inline"`
}

// Build implements hdl.Cell.
func (m *Medium[T]) Build() {
	valid := hdl.Vector(len(m.In), func(i int) hdl.Signal { return m.In[i].Valid }).Named("valid")
	ready := hdl.Vector(len(m.Out), func(o int) hdl.Signal { return m.Out[o].Ready }).Named("ready")
	beats := hdl.Each(len(m.In), func(i int) switches.Beat[T] { return m.In[i].Data })

	waiting := valid
	if len(m.bus) > 1 {
		held := hdl.Each(len(m.bus), func(b int) hdl.Signal { return m.turned(m.bus[b].Held, -b) })
		waiting = m.claimReceivers().AndNot(hdl.AnyOf(held...))
	}
	var transfers []transfer[T]
	var taken []hdl.Signal
	for b, lock := range m.bus {
		grant := m.turned(lock.Grant, -b)
		from := hdl.Encode(grant)
		beat := hdl.Select(from, beats...)
		offered, accepted := valid.And(grant).Any(), ready.Index(beat.Tag)
		lock.Hold(m.turned(waiting, b), hdl.AllOf(offered, accepted, beat.Last))
		waiting = waiting.AndNot(grant)
		transfers = append(transfers, transfer[T]{offered, beat.Tag, beat.Tagged(from)})
		taken = append(taken, hdl.When(accepted, grant))
	}
	for i, bit := range hdl.AnyOf(taken...).Named("taken").Split() {
		hdl.Drive(m.In[i].Ready, bit)
	}
	transfers = hdl.NameAll("carried", transfers)
	for o, r := range m.receiver {
		hdl.Drive(r.Number, hdl.Const(r.Number.Width(), o))
		hdl.Drive(r.Carried, transfers)
		hdl.Connect(m.Out[o], r.Out)
	}
}

// claimReceivers lets only one sender for each receiver ask for a bus, and returns those senders.
func (m *Medium[T]) claimReceivers() hdl.Signal {
	calls := hdl.Cat(hdl.Each(len(m.In), func(i int) hdl.Signal { return call(m.In[i].Valid, m.In[i].Data.Tag) })...).Named("calls")
	return hdl.AnyOf(hdl.Each(len(m.receiver), func(o int) hdl.Signal {
		hdl.Drive(m.receiver[o].Calls, calls)
		return m.receiver[o].Claimed
	})...)
}

// turned puts the senders in the order of a bus's slots, or back for a negative number.
func (m *Medium[T]) turned(senders hdl.Signal, bus int) hdl.Signal {
	if !m.sharing.Slotted {
		return senders
	}
	n := senders.Width()
	first := (bus*n/len(m.bus) + n) % n
	return hdl.Cat(senders.Slice(first, n), senders.Slice(0, first))
}
