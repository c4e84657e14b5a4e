package tb

// relays models the endpoints that forward. Each sends nothing of its own, and
// accepts a beat only while it has room for it on the way out.
type relays struct {
	each  []*relay // by endpoint; nil if there are no relays at all
	words [][]*relay
}

type relay struct {
	bench *packetBench
	lane  uint64
	dests []int
	held  int
	lasts uint // a bit for each beat held, oldest lowest
}

// relayBeats is the least that lets a relay move a beat in every cycle.
const relayBeats = 2

func newRelays(b *packetBench, forwards [][2]int) relays {
	if len(forwards) == 0 {
		return relays{}
	}
	count := b.ports.Endpoints
	r := relays{make([]*relay, count), make([][]*relay, (count+63)/64)}
	for _, pair := range forwards {
		at := pair[0]
		if r.each[at] == nil {
			r.each[at] = &relay{bench: b, lane: 1 << (at & 63)}
			r.words[at>>6] = append(r.words[at>>6], r.each[at])
		}
		r.each[at].dests = append(r.each[at].dests, pair[1])
	}
	return r
}

func (r *relays) of(endpoint int) *relay {
	if r.each == nil {
		return nil
	}
	return r.each[endpoint]
}

// lanes returns the relays of one word that hold from least to most beats.
func (r *relays) lanes(w, least, most int) (lanes uint64) {
	if r.each != nil {
		for _, relay := range r.words[w] {
			if least <= relay.held && relay.held <= most {
				lanes |= relay.lane
			}
		}
	}
	return lanes
}

func (r *relays) empty(w int) uint64  { return r.lanes(w, 0, 0) }
func (r *relays) loaded(w int) uint64 { return r.lanes(w, 1, relayBeats) }
func (r *relays) full(w int) uint64   { return r.lanes(w, relayBeats, relayBeats) }

func (r *relays) holding() bool {
	for w := range r.words {
		if r.loaded(w) != 0 {
			return true
		}
	}
	return false
}

func (r *relays) receive(w int, taken, last uint64) {
	for lane := range lanesOf(taken&r.lanes(w, 0, relayBeats), 0) {
		relay := r.each[w*64+lane]
		relay.lasts |= uint(last>>lane&1) << relay.held
		relay.held++
	}
}

func (r *relays) abandon() {
	for _, word := range r.words {
		for _, relay := range word {
			relay.held, relay.lasts = 0, 0
		}
	}
}

// start begins a packet whose length is not yet known.
func (r *relay) start(p *packet, d *dice) {
	p.created, p.flits, p.dests = r.bench.now, 0, append(p.dests[:0], r.dests[d.below(len(r.dests))])
}

// pass gives up the oldest beat, and reports whether it ends its packet.
func (r *relay) pass() bool {
	last := r.lasts&1 == 1
	r.lasts >>= 1
	r.held--
	return last
}
