package tb

import (
	"slices"
	"strings"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/netlist/topo/traffic"
	"github.com/weft-hdl/weft/switches/combining"
)

// combiningBench plays the processors of a combining network. The traffic
// pattern picks a request's memory, and a few words of each are in use: under
// hotspot only one. Its rates count operations.
type combiningBench struct {
	*clock
	traffic Traffic
	dice    dice
	pattern traffic.Pattern
	offsets []int // the words in use
	ports   memoryPorts
	each    []processor
	sets    []processorSet
	banks   *banks // nil if the memories are built in
	serial  *serialCheck

	latencies         latencies
	offered, accepted int
	owed, lastReply   int
	mostOutstanding   int
}

type processor struct {
	next    int // the first cycle for which no request has yet been drawn
	offer   operation
	waiting []operation
	reply   datum // the latest
}

// processorSet has a bit for each of 64 processors.
type processorSet struct {
	offering uint64
	stalled  uint64 // a reply was offered and not taken
}

type operation struct {
	access
	created, offered int
}

func runCombining(c *clock, f *netlist.Fabric, t Traffic) error {
	d, count := f.Description, f.Ports().Endpoints
	b := &combiningBench{
		clock: c, traffic: t, dice: newDice(t.Seed, 0), offsets: []int{0},
		ports: memoryPortsOf(c.dev, "p"), each: make([]processor, count),
	}
	var err error
	if b.pattern, err = traffic.Parse(t.Pattern, f.Ports().Shape, t.Seed); err != nil {
		return err
	}
	if !strings.Contains(strings.ToLower(t.Pattern), "hotspot") {
		b.offsets = append(b.offsets, d.Words-1, b.dice.below(d.Words), b.dice.below(d.Words))
	}
	clearing := d.Words
	if !d.Memory {
		b.banks, clearing = &banks{combiningBench: b, ports: memoryPortsOf(c.dev, "mem")}, 0
	}
	err = b.restart()
	for ; err == nil && clearing > 0; clearing-- {
		err = c.dev.Step()
	}
	if err == nil {
		err = b.run(patience(f, t) + min(d.Words, 1<<16))
	}
	b.report()
	return err
}

// restart resets the fabric and the memories, and abandons what was under way.
func (b *combiningBench) restart() error {
	b.serial, b.owed = newSerialCheck(), 0
	for i := range b.each {
		b.each[i] = processor{next: b.each[i].next}
	}
	b.sets = make([]processorSet, b.ports.reqValid.Words())
	for w := range b.sets {
		b.ports.reqValid.SetWord(0, w, 0)
	}
	if b.banks != nil {
		b.banks.clear()
		b.banks.drive()
	}
	return b.reset()
}

func (b *combiningBench) run(patience int) error {
	for (b.now < b.traffic.Cycles || b.owed > 0) && b.result.Errors < maxProblems {
		if b.traffic.Reset && b.now == b.traffic.Cycles/2 {
			if err := b.restart(); err != nil {
				return err
			}
		}
		if err := b.step(); err != nil {
			return err
		}
		if b.owed == 0 {
			b.lastReply = b.now
		} else if b.result.Deadlocked = b.now-b.lastReply > patience; b.result.Deadlocked {
			b.result.problem("deadlock: no reply has come since cycle %d, and %d are owed", b.lastReply, b.owed)
			return nil
		}
	}
	var memory map[uint64]datum
	if b.banks != nil {
		memory = b.banks.words
	}
	for _, fault := range b.serial.faults(memory) {
		b.result.problem("no serial order: %s", fault)
	}
	return nil
}

func (b *combiningBench) step() error {
	for w := range b.sets {
		b.drive(w)
	}
	if b.banks != nil {
		b.banks.drive()
	}
	if err := b.dev.Step(); err != nil {
		return err
	}
	for w := range b.sets {
		b.observe(w)
	}
	if b.banks != nil {
		b.banks.observe()
	}
	if b.now%64 == 0 {
		b.serial.forget(b.oldest())
	}
	return b.tick()
}

// oldest returns the cycle in which the oldest request that is under way was first offered.
func (b *combiningBench) oldest() int {
	oldest := b.now
	for _, p := range b.each {
		if len(p.waiting) > 0 {
			oldest = min(oldest, p.waiting[0].offered)
		}
	}
	return oldest
}

var opMix = [...]combining.Op{combining.Load, combining.Store, combining.FetchAndAdd, combining.FetchAndAdd}

// willing returns those of 64 ports that do not stall in this cycle.
func (b *combiningBench) willing(w int) uint64 {
	return b.ports.reqValid.All(w) &^ b.dice.lanes(oddsOf(b.traffic.Stall))
}

func (b *combiningBench) drive(w int) {
	set := &b.sets[w]
	for i, bit := range lanesOf(b.ports.reqValid.All(w)&^set.offering, w) {
		for p := &b.each[i]; set.offering&bit == 0 && p.next <= b.now && b.now < b.traffic.Cycles; p.next++ {
			if b.dice.chance(b.traffic.Load) {
				b.offer(i)
				set.offering |= bit
			}
		}
	}
	b.ports.reqValid.SetWord(0, w, set.offering)
	b.ports.rspReady.SetWord(0, w, b.willing(w))
}

func (b *combiningBench) offer(i int) {
	p, memories := &b.each[i], b.pattern[i]
	addr := b.offsets[b.dice.below(len(b.offsets))]*len(b.each) + memories[b.dice.below(len(memories))]
	a := access{opMix[b.dice.below(len(opMix))], uint64(addr), b.dice.datum(b.ports.operand.Width)}
	p.offer = operation{a, p.next, b.now}
	b.ports.op.Set(i, uint64(a.op))
	b.ports.addr.Set(i, a.addr)
	a.operand.write(b.ports.operand, i)
	if b.owed++; b.measuring(p.next) {
		b.offered++
	}
}

func (b *combiningBench) observe(w int) {
	set, valid, ready := &b.sets[w], b.ports.rspValid.Word(0, w), b.ports.rspReady.Word(0, w)
	for i, bit := range lanesOf(valid|set.stalled, w) {
		p, reply := &b.each[i], readDatum(b.ports.reply, i)
		if set.stalled&bit != 0 && (valid&bit == 0 || reply != p.reply) {
			b.result.problem("cycle %d: the reply on p%d changed before it was taken", b.now, i)
		}
		switch p.reply = reply; {
		case valid&bit == 0:
		case len(p.waiting) == 0:
			b.result.problem("cycle %d: p%d has a reply, and no request that awaits one", b.now, i)
		case ready&bit != 0:
			b.complete(p.waiting[0], reply)
			p.waiting = slices.Delete(p.waiting, 0, 1)
		}
	}
	taken := set.offering & b.ports.reqReady.Word(0, w)
	for i := range lanesOf(taken, w) {
		p := &b.each[i]
		p.waiting = append(p.waiting, p.offer)
		b.mostOutstanding = max(b.mostOutstanding, len(p.waiting))
	}
	set.offering, set.stalled = set.offering&^taken, valid&^ready
}

func (b *combiningBench) complete(o operation, reply datum) {
	b.serial.add(o.addr, reply, o.after(reply, b.ports.reply.Width), b.now)
	b.owed, b.lastReply = b.owed-1, b.now
	if b.result.Packets++; b.measuring(b.now) {
		b.accepted++
	}
	if b.measuring(o.created) {
		b.latencies.add(b.now - o.created)
	}
}

func (b *combiningBench) measuring(cycle int) bool {
	return cycle >= b.traffic.Warmup && cycle < b.traffic.Cycles
}

func (b *combiningBench) report() {
	r, t := b.result, b.traffic
	cycles, offered := float64(t.Cycles-t.Warmup), float64(b.offered)
	for _, p := range b.each {
		offered += float64(t.Cycles-max(p.next, t.Warmup)) * t.Load
		r.Saturated = r.Saturated || r.Errors == 0 && t.Cycles-p.next > 20+t.Cycles/20
	}
	r.Offered, r.Accepted = offered/cycles/float64(len(b.each)), float64(b.accepted)/cycles/float64(len(b.each))
	b.latencies.report(r)
	r.Facts = []netlist.Fact{{Key: "operations_per_cycle", Value: float64(b.accepted) / cycles}, {Key: "most_outstanding", Value: b.mostOutstanding}}
	if b.banks != nil {
		r.Facts = append(r.Facts, netlist.Fact{Key: "memory_requests_per_cycle", Value: float64(b.banks.served) / cycles})
	}
}
