package tb

import (
	"cmp"
	"math/big"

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

func setFlag(bus *sim.Bus, lane int, set bool) {
	if set {
		bus.Set(lane, 1)
	} else {
		bus.Set(lane, 0)
	}
}

// wordOf is GetBig, quicker for the usual widths.
func wordOf(bus *sim.Bus, lane int) *big.Int {
	if bus.Width <= 64 {
		return new(big.Int).SetUint64(bus.Get(lane))
	}
	return bus.GetBig(lane)
}

// banks plays the memories of a combining network that has none built in.
type banks struct {
	*combiningBench
	ports  memoryPorts
	words  map[uint64]*big.Int
	each   []bank
	served int // requests since the warm-up
}

type bank struct {
	replies  []*big.Int
	replying bool
	stalled  *access // the request that was offered and not taken
}

func (m *banks) clear() {
	m.words, m.each = map[uint64]*big.Int{}, make([]bank, m.ports.reqValid.Lanes)
}

func (m *banks) drive() {
	for i := range m.each {
		b := &m.each[i]
		if !b.replying && len(b.replies) > 0 && !m.dice.chance(m.traffic.Stall) {
			b.replying = true
			m.ports.reply.SetBig(i, b.replies[0])
		}
		setFlag(m.ports.rspValid, i, b.replying)
		setFlag(m.ports.reqReady, i, !m.dice.chance(m.traffic.Stall))
	}
}

func (m *banks) observe() {
	p := m.ports
	for i := range m.each {
		b := &m.each[i]
		if b.replying && p.rspReady.Get(i) == 1 {
			b.replying, b.replies = false, b.replies[1:]
		}
		var a *access
		if p.reqValid.Get(i) == 1 {
			a = &access{combining.Op(p.op.Get(i)), p.addr.Get(i)*uint64(len(m.each)) + uint64(i), wordOf(p.operand, i)}
		}
		if was := b.stalled; was != nil && (a == nil || a.op != was.op || a.addr != was.addr || a.operand.Cmp(was.operand) != 0) {
			m.result.problem("cycle %d: the request on mem%d changed before it was taken", m.now, i)
		}
		if b.stalled = a; a != nil && p.reqReady.Get(i) == 1 {
			old := cmp.Or(m.words[a.addr], new(big.Int))
			b.stalled, b.replies, m.words[a.addr] = nil, append(b.replies, old), a.after(old, p.operand.Width)
			if m.measuring(m.now) {
				m.served++
			}
		}
	}
}
