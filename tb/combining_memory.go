package tb

import (
	"slices"

	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/switches/combining"
)

// memoryPorts are the links of all processors, or of all memories.
type memoryPorts struct {
	reqValid, reqReady, op, addr, operand *sim.Bus
	rspValid, rspReady, reply             *sim.Bus
}

func memoryPortsOf(dev Device, side string) memoryPorts {
	bus := func(name string) *sim.Bus { return dev.Bus(side + "%d_" + name) }
	return memoryPorts{
		bus("req_valid"), bus("req_ready"), bus("req_op"), bus("req_addr"), bus("req_data"),
		bus("rsp_valid"), bus("rsp_ready"), bus("rsp_data"),
	}
}

// banks plays the memories of a combining network that has none built in.
type banks struct {
	*combiningBench
	ports  memoryPorts
	words  map[uint64]datum
	each   []bank
	sets   []bankSet
	served int // requests since the warm-up
}

type bank struct {
	replies []datum
	offered access // the latest request
}

// bankSet has a bit for each of 64 banks.
type bankSet struct {
	owing, replying uint64
	stalled         uint64 // a request was offered and not taken
}

func (m *banks) clear() {
	m.words, m.each, m.sets = map[uint64]datum{}, make([]bank, m.ports.reqValid.Lanes), make([]bankSet, m.ports.reqValid.Words())
}

func (m *banks) drive() {
	for w := range m.sets {
		set := &m.sets[w]
		starting := set.owing &^ set.replying & m.willing(w)
		for i := range lanesOf(starting, w) {
			m.each[i].replies[0].write(m.ports.reply, i)
		}
		set.replying |= starting
		m.ports.rspValid.SetWord(0, w, set.replying)
		m.ports.reqReady.SetWord(0, w, m.willing(w))
	}
}

func (m *banks) observe() {
	p := m.ports
	for w := range m.sets {
		set := &m.sets[w]
		for i, bit := range lanesOf(set.replying&p.rspReady.Word(0, w), w) {
			b := &m.each[i]
			if set.replying, b.replies = set.replying&^bit, slices.Delete(b.replies, 0, 1); len(b.replies) == 0 {
				set.owing &^= bit
			}
		}
		valid, ready := p.reqValid.Word(0, w), p.reqReady.Word(0, w)
		for i, bit := range lanesOf(valid|set.stalled, w) {
			a := access{combining.Op(p.op.Get(i)), p.addr.Get(i)*uint64(len(m.each)) + uint64(i), readDatum(p.operand, i)}
			if set.stalled&bit != 0 && (valid&bit == 0 || a != m.each[i].offered) {
				m.result.problem("cycle %d: the request on mem%d changed before it was taken", m.now, i)
			}
			if m.each[i].offered = a; valid&ready&bit != 0 {
				m.serve(&m.each[i])
			}
		}
		set.owing, set.stalled = set.owing|valid&ready, valid&^ready
	}
}

func (m *banks) serve(b *bank) {
	old := m.words[b.offered.addr]
	b.replies, m.words[b.offered.addr] = append(b.replies, old), b.offered.after(old, m.ports.operand.Width)
	if m.measuring(m.now) {
		m.served++
	}
}
