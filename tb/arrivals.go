package tb

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/netlist/topo/traffic"
)

const endless = math.MaxInt / 4

// packet is what a sender is to send.
type packet struct {
	created, flits int
	dests          []int // empty, or past the last endpoint, for a packet to nobody
}

// arrivals creates packets. A source's queue is unbounded but takes no memory:
// all that is kept is when its next packet is, or was, created.
type arrivals struct {
	*packetBench
	dice       dice
	due        []uint64 // the sources with a packet waiting
	fellBehind bool

	pattern  traffic.Pattern // nil for broadcast
	gapScale float64
	giveUp   int // a backlog that lasts to this cycle will not go away by chance
	next     []int
	wheel    []uint64 // for each of the coming cycles, the sources to look at

	queues [][]Entry // of a trace
	queued int
	ahead  Entry // read, and not yet queued; no flits if there is none
	ended  bool
}

const (
	wheelCycles = 256
	// maxQueued bounds what a trace holds in memory. Later rows wait in the file,
	// and their latency still counts from their own cycle.
	maxQueued = 1 << 16
)

func newArrivals(b *packetBench) (*arrivals, error) {
	t, count := b.traffic, b.ports.Endpoints
	a := &arrivals{packetBench: b, dice: newDice(t.Seed, 0), due: make([]uint64, (count+63)/64)}
	if t.Trace != nil {
		a.queues = make([][]Entry, count)
		return a, nil
	}
	if !strings.EqualFold(t.Pattern, "broadcast") {
		var err error
		if a.pattern, err = traffic.Parse(t.Pattern, b.ports.Shape, t.Seed); err != nil {
			return nil, err
		}
	} else if !b.multicast {
		return nil, errors.New("broadcast traffic needs a fabric built with multicast")
	}
	a.giveUp = b.end + t.slowed(20*t.MaxFlits) + t.Cycles/20
	a.gapScale = -math.Ln2 / math.Log1p(-2*t.Load/float64(t.MinFlits+t.MaxFlits))
	a.gapScale = min(a.gapScale, endless/128)
	a.next, a.wheel = make([]int, count), make([]uint64, wheelCycles*len(a.due))
	for source := range count {
		if a.next[source] = endless; t.Load > 0 && b.relays.of(source) == nil {
			a.next[source] = -1
			a.schedule(source)
		}
	}
	return a, nil
}

// schedule draws the gap that a Bernoulli trial in every cycle would leave.
func (a *arrivals) schedule(source int) {
	a.next[source] += 1 + int(a.dice.tosses()*a.gapScale)
	a.wake(source)
}

func (a *arrivals) wake(source int) {
	switch next := a.next[source]; {
	case next >= a.end:
	case next <= a.now:
		a.due[source>>6] |= 1 << (source & 63)
	default:
		a.wheel[next%wheelCycles*len(a.due)+source>>6] |= 1 << (source & 63)
	}
}

// advance makes the packets of the present cycle due.
func (a *arrivals) advance() error {
	if a.traffic.Trace != nil {
		return a.readTrace()
	}
	slot := a.wheel[a.now%wheelCycles*len(a.due):][:len(a.due)]
	for w, lanes := range slot {
		slot[w] = 0
		for source := range lanesOf(lanes, w) {
			a.wake(source)
		}
	}
	if a.now == a.giveUp {
		a.dropBacklog()
	}
	return nil
}

// dropBacklog counts the packets that still wait as offered, and sends none
// of them. Their wait so far stands for their latency, which would otherwise
// fall as the load rises.
func (a *arrivals) dropBacklog() {
	for source, next := range a.next {
		if next < a.end {
			a.fellBehind = true
			a.offered += int(float64(a.end-max(next, a.traffic.Warmup)) * a.traffic.Load)
		}
		for ; a.next[source] < a.end; a.schedule(source) {
			if a.measuring(a.next[source]) {
				a.board.latencies.add(a.now - a.next[source])
			}
		}
	}
	clear(a.due)
}

func (a *arrivals) done() bool {
	return !slices.ContainsFunc(a.due, func(lanes uint64) bool { return lanes != 0 }) && (a.traffic.Trace == nil || a.ended)
}

// take moves the oldest packet of a source that is due into p.
func (a *arrivals) take(source int, p *packet) {
	a.due[source>>6] &^= 1 << (source & 63)
	if a.traffic.Trace != nil {
		entry := a.queues[source][0]
		p.created, p.flits, p.dests = entry.Cycle, entry.Flits, append(p.dests[:0], entry.Dst)
		if a.queues[source] = a.queues[source][1:]; len(a.queues[source]) > 0 {
			a.due[source>>6] |= 1 << (source & 63)
		}
		a.queued--
		return
	}
	t := &a.traffic
	p.created, p.flits, p.dests = a.next[source], t.MinFlits, a.destinations(source, p.dests[:0])
	if t.MaxFlits > t.MinFlits {
		p.flits += a.dice.below(t.MaxFlits - t.MinFlits + 1)
	}
	a.schedule(source)
}

func (a *arrivals) destinations(source int, dests []int) []int {
	count := a.ports.Endpoints
	if a.dice.chance(a.traffic.BadDest) {
		if a.multicast {
			return dests
		} else if spare := 1<<a.ports.Format.Dest - count; spare > 0 {
			return append(dests, count+a.dice.below(spare))
		}
	}
	if a.pattern == nil || a.multicast && a.dice.below(16) == 0 {
		for dest := range count {
			dests = append(dests, dest)
		}
		return dests
	}
	for choices := a.pattern[source]; ; {
		if dest := choices[a.dice.below(len(choices))]; !slices.Contains(dests, dest) {
			dests = append(dests, dest)
		}
		if !a.multicast || a.dice.below(2) == 0 {
			return dests
		}
	}
}

func (a *arrivals) readTrace() error {
	for !a.ended && a.queued < maxQueued {
		if a.ahead.Flits == 0 {
			last := a.ahead.Cycle
			var err error
			if a.ahead, err = a.traffic.Trace.Next(); errors.Is(err, io.EOF) || err == nil && a.ahead.Cycle >= a.end {
				if a.ended = true; a.end == endless {
					a.end = last + 1
				}
				return nil
			} else if err != nil {
				return err
			}
			if err := a.checkEntry(a.ahead, last); err != nil {
				return err
			}
		}
		if a.ahead.Cycle > a.now {
			return nil
		}
		source := a.ahead.Src
		a.queues[source] = append(a.queues[source], a.ahead)
		a.due[source>>6] |= 1 << (source & 63)
		a.queued++
		a.ahead.Flits = 0
	}
	a.fellBehind = a.fellBehind || !a.ended
	return nil
}

func (a *arrivals) checkEntry(e Entry, lastCycle int) error {
	count := a.ports.Endpoints
	switch {
	case e.Src < 0 || e.Src >= count || e.Dst < 0 || e.Dst >= count || e.Flits < 1 || e.Cycle < lastCycle:
		return fmt.Errorf("trace: %+v needs endpoints from 0 to %d, a flit or more, and no cycle before %d", e, count-1, lastCycle)
	case a.relays.of(e.Src) != nil:
		return fmt.Errorf("trace: endpoint %d sends in cycle %d, but only forwards; take it out of the trace or of forwards", e.Src, e.Cycle)
	}
	return nil
}
