package tb

import (
	"math/big"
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
	banks   *banks // nil if the memories are built in
	serial  *serialCheck

	latencies         latencies
	offered, accepted int
	owed, lastReply   int
	mostOutstanding   int
}

type processor struct {
	next    int // the first cycle for which no request has yet been drawn
	offer   *operation
	waiting []*operation
	stalled *big.Int // the reply that was offered and not taken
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
		b.ports.reqValid.Set(i, 0)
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
	var memory map[uint64]*big.Int
	if b.banks != nil {
		memory = b.banks.words
	}
	for _, fault := range b.serial.faults(memory) {
		b.result.problem("no serial order: %s", fault)
	}
	return nil
}

func (b *combiningBench) step() error {
	for i := range b.each {
		b.drive(i)
	}
	if b.banks != nil {
		b.banks.drive()
	}
	if err := b.dev.Step(); err != nil {
		return err
	}
	for i := range b.each {
		b.observe(i)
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

func (b *combiningBench) drive(i int) {
	p := &b.each[i]
	for ; p.offer == nil && p.next <= b.now && b.now < b.traffic.Cycles; p.next++ {
		if !b.dice.chance(b.traffic.Load) {
			continue
		}
		memories := b.pattern[i]
		addr := b.offsets[b.dice.below(len(b.offsets))]*len(b.each) + memories[b.dice.below(len(memories))]
		a := access{opMix[b.dice.below(len(opMix))], uint64(addr), b.dice.bits(b.ports.operand.Width)}
		p.offer = &operation{a, p.next, b.now}
		b.ports.op.Set(i, uint64(a.op))
		b.ports.addr.Set(i, a.addr)
		b.ports.operand.SetBig(i, a.operand)
		if b.owed++; b.measuring(p.next) {
			b.offered++
		}
	}
	setFlag(b.ports.reqValid, i, p.offer != nil)
	setFlag(b.ports.rspReady, i, !b.dice.chance(b.traffic.Stall))
}

func (b *combiningBench) observe(i int) {
	p := &b.each[i]
	var reply *big.Int
	if b.ports.rspValid.Get(i) == 1 {
		reply = wordOf(b.ports.reply, i)
	}
	if p.stalled != nil && (reply == nil || reply.Cmp(p.stalled) != 0) {
		b.result.problem("cycle %d: the reply on p%d changed before it was taken", b.now, i)
	}
	switch p.stalled = reply; {
	case reply == nil:
	case len(p.waiting) == 0:
		b.result.problem("cycle %d: p%d has a reply, and no request that awaits one", b.now, i)
	case b.ports.rspReady.Get(i) == 1:
		b.complete(p.waiting[0], reply)
		p.stalled, p.waiting = nil, p.waiting[1:]
	}
	if p.offer != nil && b.ports.reqReady.Get(i) == 1 {
		p.offer, p.waiting = nil, append(p.waiting, p.offer)
		b.mostOutstanding = max(b.mostOutstanding, len(p.waiting))
	}
}

func (b *combiningBench) complete(o *operation, reply *big.Int) {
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
