package tb

import (
	"math/bits"

	"github.com/weft-hdl/weft/hdl/sim"
)

// receivers takes what comes out of the fabric, and checks the handshake.
type receivers struct {
	*packetBench
	dice               dice
	stall              odds
	valid, ready, last *sim.Bus
	each               []receiver
	words              []receiverWord
}

// receiver is the packet that is coming in at one port.
type receiver struct {
	source, flits int
	sum           uint64
	held          uint64 // the checksum of a beat that was offered and not taken
}

// receiverWord is 64 receivers.
type receiverWord struct {
	valid, ready uint64
	waiting      uint64 // offered and not taken
	payload      []column
	id           *column
}

func newReceivers(b *packetBench) *receivers {
	r := &receivers{
		packetBench: b, dice: newDice(b.traffic.Seed, 2), stall: oddsOf(b.traffic.Stall), each: make([]receiver, b.ports.Endpoints),
		valid: b.dev.Bus("m%d_axis_tvalid"), ready: b.dev.Bus("m%d_axis_tready"), last: b.dev.Bus("m%d_axis_tlast"),
	}
	for w := range r.valid.Words() {
		r.words = append(r.words, receiverWord{payload: payloadColumns(b.dev, w, "m"), id: &columnsOf(b.dev, w, "m%d_axis_tid")[0]})
	}
	return r
}

func (r *receivers) drive() {
	for w := range r.words {
		word := &r.words[w]
		word.ready = ^r.dice.lanes(r.stall) &^ r.relays.full(w)
		if r.traffic.Noise && r.stall != 0 {
			// Every fourth sink is ready only in the cycle after one with valid,
			// which hangs a fabric whose valid waits for ready.
			const shy = 0x1111111111111111
			word.ready &^= shy &^ word.valid
		}
		r.ready.SetWord(0, w, word.ready)
	}
}

func (r *receivers) observe() {
	for w := range r.words {
		word := &r.words[w]
		valid, last := r.valid.Word(0, w), r.last.Word(0, w)
		for dest := range lanesOf(word.waiting&^valid, w) {
			r.problem("m%d_axis_tvalid fell before the beat was taken", dest)
		}
		taken, waited := valid&word.ready, word.waiting&valid
		if word.valid, word.waiting = valid, valid&^taken; valid == 0 {
			continue
		}
		word.id.load()
		for i := range word.payload {
			word.payload[i].load()
		}
		r.checkHeld(word, w, waited, last)
		r.take(word, w, taken, last)
	}
}

// checkHeld sees that a beat that has waited is as it was.
func (r *receivers) checkHeld(word *receiverWord, w int, waited, last uint64) {
	for lane := range lanesOf(waited|word.waiting, 0) {
		beat := mix(0, word.id.lanes[lane]<<1|last>>lane&1)
		for i := range word.payload {
			beat = mix(beat, word.payload[i].lanes[lane])
		}
		port := &r.each[w*64+lane]
		if waited>>lane&1 == 1 && beat != port.held {
			r.problem("the beat offered at m%d changed before it was taken", w*64+lane)
		}
		port.held = beat
	}
}

func (r *receivers) take(word *receiverWord, w int, taken, last uint64) {
	if taken == 0 {
		return
	}
	r.lastDelivery = r.now
	if !r.multicast && r.measuring(r.now) {
		r.accepted += bits.OnesCount64(taken)
	}
	each := r.each[w*64:]
	for lane := range lanesOf(taken, 0) {
		port, source := &each[lane], int(word.id.lanes[lane])
		if min(port.flits, port.source^source) != 0 {
			r.problem("m%d got a beat from %d within a packet from %d", w*64+lane, source, port.source)
		}
		port.source = source
		port.flits++
		for i := range word.payload {
			port.sum = mix(port.sum, word.payload[i].lanes[lane])
		}
		if port.flits == MaxFlits+1 {
			r.problem("m%d got a packet that does not end", w*64+lane)
			r.result.Errors = max(r.result.Errors, maxProblems)
		}
	}
	r.relays.receive(w, taken, last)
	for dest := range lanesOf(taken&last, w) {
		r.board.received(dest, &r.each[dest])
		r.each[dest] = receiver{}
	}
}

// checkIdle is for the end of a run, when no packet is owed.
func (r *receivers) checkIdle() {
	for dest, port := range r.each {
		if port.flits > 0 || r.words[dest>>6].waiting>>(dest&63)&1 == 1 {
			r.problem("m%d has beats that belong to no packet", dest)
		}
	}
}

// abandon forgets all packets under way, as a reset does.
func (r *receivers) abandon() {
	for w := range r.words {
		r.words[w].waiting = 0
	}
	clear(r.each)
}
