package tb

import (
	"math/bits"

	"github.com/weft-hdl/weft/hdl/sim"
)

// senders drives the ports into the fabric.
type senders struct {
	*packetBench
	dice                      dice
	pause                     odds
	valid, ready, last, error *sim.Bus
	each                      []sender
	words                     []senderWord
}

type sender struct {
	packet
	entered, sent int
	sum           uint64
	errorsDue     int // bad packets begun, less the error pulses seen
}

// senderWord is 64 senders.
type senderWord struct {
	busy          uint64 // within a packet
	offering      uint64
	last          uint64
	payload, dest []column
}

func newSenders(b *packetBench) *senders {
	s := &senders{
		packetBench: b, dice: newDice(b.traffic.Seed, 1), pause: oddsOf(b.traffic.Pause), each: make([]sender, b.ports.Endpoints),
		valid: b.dev.Bus("s%d_axis_tvalid"), ready: b.dev.Bus("s%d_axis_tready"),
		last: b.dev.Bus("s%d_axis_tlast"), error: b.dev.Bus("s%d_error"),
	}
	for w := range s.valid.Words() {
		s.words = append(s.words, senderWord{payload: payloadColumns(b.dev, w, "s"), dest: columnsOf(b.dev, w, "s%d_axis_tdest")})
	}
	return s
}

func (s *senders) drive() {
	for w := range s.words {
		word := &s.words[w]
		starting := (s.arrivals.due[w] | s.relays.loaded(w)) &^ word.busy
		for source := range lanesOf(starting, w) {
			s.start(word, source)
		}
		fresh := word.busy &^ word.offering &^ s.relays.empty(w)
		if fresh != 0 && s.pause != 0 {
			fresh &^= s.dice.lanes(s.pause)
		}
		fresh |= starting
		word.busy |= starting
		word.offering |= fresh
		s.offer(word, w, fresh)

		noise := s.traffic.Noise
		if noise {
			s.addNoise(word, fresh&^starting)
		}
		for i := 0; i < len(word.payload) && (noise || fresh != 0); i++ {
			word.payload[i].store()
		}
		for i := 0; i < len(word.dest) && (noise || starting != 0); i++ {
			word.dest[i].store()
		}
		s.valid.SetWord(0, w, word.offering)
		s.last.SetWord(0, w, word.last)
	}
}

func (s *senders) start(word *senderWord, source int) {
	p, lane := &s.each[source], source&63
	if relay := s.relays.of(source); relay != nil {
		relay.start(&p.packet, &s.dice)
	} else {
		s.arrivals.take(source, &p.packet)
	}
	p.entered, p.sent, p.sum = s.now, 0, 0
	if s.isBad(&p.packet) {
		p.errorsDue++
		s.board.owed++
	}
	if !s.multicast {
		word.dest[0].lanes[lane] = uint64(p.dests[0])
		return
	}
	for i := range word.dest {
		word.dest[i].lanes[lane] = 0
	}
	for _, dest := range p.dests {
		word.dest[dest>>6].lanes[lane] |= 1 << (dest & 63)
	}
}

func (s *senders) isBad(p *packet) bool { return len(p.dests) == 0 || p.dests[0] >= len(s.each) }

// offer makes the next beat of each of those lanes.
func (s *senders) offer(word *senderWord, w int, lanes uint64) {
	last, dice, each := word.last&^lanes, s.dice, s.each[w*64:]
	for lane := range lanesOf(lanes, 0) {
		p := &each[lane]
		for i := range word.payload {
			c := &word.payload[i]
			c.lanes[lane] = dice.word() & c.mask
			p.sum = mix(p.sum, c.lanes[lane])
		}
		p.sent++
		if relay := s.relays.of(w*64 + lane); relay != nil && relay.pass() {
			p.flits = p.sent
		}
		var ends uint64
		if p.sent == p.flits {
			ends = 1
		}
		last |= ends << lane
	}
	word.last, s.dice = last, dice
}

// addNoise scrambles all inputs of idle ports, and tdest after a packet's first beat.
func (s *senders) addNoise(word *senderWord, laterBeats uint64) {
	scramble := func(columns []column, lanes uint64) {
		for lane := range lanesOf(lanes&s.dice.lanes(oddsOf(0.25)), 0) {
			for i := range columns {
				columns[i].lanes[lane] = s.dice.word()
			}
		}
	}
	scramble(word.payload, ^word.offering)
	scramble(word.dest, ^word.offering|laterBeats)
	word.last ^= s.dice.word() &^ word.offering
}

func (s *senders) observe() {
	for w := range s.words {
		word := &s.words[w]
		taken := word.offering & s.ready.Word(0, w)
		ended := taken & word.last
		word.offering &^= taken
		word.busy &^= ended
		if s.multicast && s.measuring(s.now) { // at the sinks, every copy would count
			s.accepted += bits.OnesCount64(taken)
		}
		for source := range lanesOf(ended, w) {
			s.finish(source)
		}
		for source := range lanesOf(s.error.Word(0, w), w) {
			s.errorPulse(source)
		}
		if s.traffic.BadDest == 0 {
			continue
		}
		// Swallowing a bad packet is progress, though nothing comes out.
		for source := range lanesOf(taken, w) {
			if s.isBad(&s.each[source].packet) {
				s.lastDelivery = s.now
			}
		}
	}
}

func (s *senders) finish(source int) {
	p := &s.each[source]
	if s.measuring(p.created) {
		s.offered += p.flits
	}
	if !s.isBad(&p.packet) {
		s.board.sent(source, p)
	}
}

func (s *senders) errorPulse(source int) {
	if s.each[source].errorsDue == 0 {
		s.problem("s%d_error pulsed with no bad packet to report", source)
		return
	}
	s.each[source].errorsDue--
	s.board.owed--
}

func (s *senders) active() bool {
	for i := range s.words {
		if s.words[i].busy != 0 {
			return true
		}
	}
	return false
}

// abandon forgets all packets under way, as a reset does.
func (s *senders) abandon() {
	for w := range s.words {
		word := &s.words[w]
		word.busy, word.offering = 0, 0
		s.valid.SetWord(0, w, 0)
	}
	clear(s.each)
}
