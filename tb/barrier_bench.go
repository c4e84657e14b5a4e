package tb

import (
	"fmt"
	"math/bits"

	"github.com/weft-hdl/weft/barrier"
	"github.com/weft-hdl/weft/hdl/sim"
)

// barrierBench is a Device that drives the barrier ports of another as it
// steps, so that it can run alone or under the packet bench. Its work is per
// command: idle and waiting nodes cost one bit of a word.
type barrierBench struct {
	Device
	config      barrier.Config
	newSoftware func(*barrierReference) barrierSoftware
	dice        dice
	noise       bool // op and id carry noise between commands

	valid, ready, op, id, done, refused *sim.Bus

	reference *barrierReference
	software  barrierSoftware
	offers    []barrierOffer
	due       [][]int // a wheel of the nodes that offer in the coming cycles
	running   int     // nodes that have not finished the phase

	cycle, stopAt     int
	resetAt, lastDone int
	inReset, finished bool
	tally             barrierTally
	problem           error // the first; the reference means nothing after it
}

type barrierOffer struct {
	barrierCommand
	since int
}

// connect finds the ports.
func (b *barrierBench) connect() error {
	for name, bus := range map[string]**sim.Bus{
		"cmd_valid": &b.valid, "cmd_ready": &b.ready, "cmd_op": &b.op, "cmd_id": &b.id, "done": &b.done, "error": &b.refused,
	} {
		if *bus = b.Bus("n%d_" + name); *bus == nil || (*bus).Lanes != b.config.Nodes() {
			return fmt.Errorf("the device does not have the barrier ports of %d nodes", b.config.Nodes())
		}
	}
	return nil
}

// restart forgets every group and command, as a reset makes the medium do.
func (b *barrierBench) restart() {
	b.reference = newBarrierReference(b.config, b.record)
	b.software = b.newSoftware(b.reference)
	b.offers, b.due = make([]barrierOffer, b.config.Nodes()), make([][]int, 1<<bits.Len(uint(b.reference.limit)))
	b.running, b.finished = 0, false
	for w := range b.valid.Words() {
		b.valid.SetWord(0, w, 0)
	}
}

func (b *barrierBench) SetReset(on bool) {
	if on && !b.inReset {
		b.restart()
	}
	b.inReset, b.resetAt, b.lastDone = on, b.cycle, b.cycle
	b.Device.SetReset(on)
}

func (b *barrierBench) Step() error {
	if b.inReset || b.problem != nil {
		return b.Device.Step()
	}
	b.offer()
	if err := b.Device.Step(); err != nil {
		return err
	}
	if err := b.observe(); err != nil {
		b.problem = fmt.Errorf("cycle %d: %w", b.cycle, err)
	}
	b.cycle++
	return nil
}

func (b *barrierBench) offer() {
	if b.running == 0 && !b.finished {
		b.startPhase()
	}
	due := &b.due[b.cycle&(len(b.due)-1)]
	for _, node := range *due {
		b.valid.Set(node, 1)
		b.op.Set(node, uint64(b.offers[node].op))
		b.id.Set(node, uint64(b.offers[node].id))
	}
	*due = (*due)[:0]
}

func (b *barrierBench) startPhase() {
	if b.finished = !b.software.phase(b.cycle >= b.stopAt); b.finished {
		return
	}
	b.running, b.lastDone = len(b.offers), b.cycle
	for node := range b.offers {
		b.schedule(node, b.cycle)
	}
}

// schedule plans a node's next command: half of them at once, the others after some work.
func (b *barrierBench) schedule(node, earliest int) {
	command, ok := b.software.next(node, b.cycle >= b.stopAt)
	if !ok {
		b.running--
		return
	}
	at := earliest + max(0, b.dice.below(2*b.reference.limit)-b.reference.limit)
	b.offers[node] = barrierOffer{command, at}
	due := &b.due[at&(len(b.due)-1)]
	*due = append(*due, node)
}

func (b *barrierBench) observe() error {
	for w := range b.valid.Words() {
		for node, bit := range lanesOf(b.done.Word(0, w), w) {
			if err := b.reference.finish(node, b.refused.Word(0, w)&bit != 0, b.cycle); err != nil {
				return fmt.Errorf("node %d: %w", node, err)
			}
			b.lastDone = b.cycle
			b.schedule(node, b.cycle+1)
		}
	}
	for w := range b.valid.Words() {
		valid, ready := b.valid.Word(0, w), b.ready.Word(0, w)
		for node := range lanesOf(valid&ready, w) {
			if err := b.take(node); err != nil {
				return fmt.Errorf("node %d: %w", node, err)
			}
		}
		b.valid.SetWord(0, w, valid&^ready)
	}
	// Some command completes within a reset's wait, a pause, a rest and its own time.
	if b.running > 0 && b.cycle-b.lastDone > 6*b.reference.limit {
		return b.reference.blame()
	}
	return nil
}

func (b *barrierBench) take(node int) error {
	offer := b.offers[node]
	if b.cycle > offer.since+b.reference.limit && b.cycle > b.resetAt+b.config.Virtual+4*b.config.Radius() {
		return fmt.Errorf("cmd_ready stayed low for %d cycles", b.cycle-offer.since)
	}
	b.tally.commands++
	if b.noise {
		b.op.Set(node, b.dice.word())
		b.id.Set(node, b.dice.word())
	}
	return b.reference.take(node, offer.barrierCommand, offer.since, b.cycle)
}
