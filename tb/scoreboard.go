package tb

import "slices"

// scoreboard sees that each packet arrives once, whole, at the right port and,
// if the fabric promises it, in order. It knows a packet by its length and a
// checksum of its random payload, so it works at any width.
type scoreboard struct {
	*packetBench
	inFlight  [][]flight // by source, oldest first
	owed      int        // packets and error pulses
	latencies latencies
}

// flight is a packet, or one copy of a multicast packet, that has gone in whole.
type flight struct {
	dest, flits      int32
	sum              uint64
	created, entered int
}

func newScoreboard(b *packetBench) *scoreboard {
	return &scoreboard{packetBench: b, inFlight: make([][]flight, b.ports.Endpoints)}
}

func (s *scoreboard) sent(source int, p *sender) {
	for _, dest := range p.dests {
		s.inFlight[source] = append(s.inFlight[source], flight{int32(dest), int32(p.flits), p.sum, p.created, p.entered})
	}
	s.owed += len(p.dests)
}

func (s *scoreboard) received(dest int, got *receiver) {
	if got.source >= len(s.inFlight) {
		s.problem("m%d got a packet from %d, which is no endpoint", dest, got.source)
		return
	}
	flights, overtook := s.inFlight[got.source], false
	for i := range flights {
		switch f := &flights[i]; {
		case int(f.dest) != dest:
		case !f.is(got):
			overtook = true
		default:
			if overtook && s.ports.Ordered {
				s.problem("a packet from %d to %d overtook an earlier one, or that one is lost", got.source, dest)
			}
			s.deliver(got.source, f)
			s.remove(got.source, i)
			return
		}
	}
	s.explain(dest, got)
}

func (f *flight) is(got *receiver) bool { return f.sum == got.sum && int(f.flits) == got.flits }

func (s *scoreboard) deliver(source int, f *flight) {
	s.result.Packets++
	if s.measuring(f.created) {
		s.latencies.add(s.now - f.created)
	}
	if s.traffic.Log != nil {
		s.traffic.Log(Delivery{source, int(f.dest), int(f.flits), f.created, f.entered, s.now})
	}
}

func (s *scoreboard) remove(source, i int) {
	flights := s.inFlight[source]
	for ; i+1 < len(flights); i++ { // mostly none or one, for which copy is slower
		flights[i] = flights[i+1]
	}
	s.inFlight[source] = flights[:len(flights)-1]
	s.owed--
}

// explain names the fault behind a packet that nobody sent to this port.
func (s *scoreboard) explain(dest int, got *receiver) {
	flights := s.inFlight[got.source]
	if i := slices.IndexFunc(flights, func(f flight) bool { return f.is(got) }); i >= 0 {
		s.problem("a packet from %d to %d came out at %d", got.source, flights[i].dest, dest)
		s.remove(got.source, i)
	} else if i := slices.IndexFunc(flights, func(f flight) bool { return int(f.dest) == dest }); i >= 0 {
		s.problem("a packet from %d to %d is damaged: %d flits went in, and %d with other contents came out",
			got.source, dest, flights[i].flits, got.flits)
		s.remove(got.source, i)
	} else {
		s.problem("m%d got a packet of %d flits from %d that was not sent, or not twice", dest, got.flits, got.source)
	}
}

// abandon forgets all packets under way, as a reset does.
func (s *scoreboard) abandon() {
	clear(s.inFlight)
	s.owed = 0
}
