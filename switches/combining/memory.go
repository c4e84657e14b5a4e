package combining

import "github.com/weft-hdl/weft/hdl"

// Memory is an example bank. It serves a request every cycle and replies in the
// next. After reset it first clears itself, a word a cycle.
type Memory struct {
	Link

	words    hdl.Mem[hdl.Signal]
	cleared  hdl.Reg[hdl.Signal] // words so far
	replying hdl.Reg[hdl.Signal]
	old      hdl.Reg[hdl.Signal]
}

// NewMemory returns a bank with a word for every address.
func NewMemory(f Format) *Memory {
	word := hdl.Bits(f.Data)
	return &Memory{
		Link: f.Server(), words: hdl.NewMem(word, 1<<f.Addr),
		cleared: hdl.NewReg(hdl.Bits(f.Addr + 1)), replying: hdl.NewReg(hdl.Bits(1)), old: hdl.NewDataReg(word),
	}
}

// Build implements hdl.Cell.
func (m *Memory) Build() {
	req, bits := m.Req.Stream(), m.Req.Addr.Width()
	clearing := m.cleared.Q.Bit(bits).Not().Named("clearing")
	m.cleared.NextIf(clearing, m.cleared.Q.Plus(1))

	free := m.replying.Q.Implies(m.Rsp.Ready).Named("free")
	hdl.Drive(req.Ready, free.AndNot(clearing))
	addr := hdl.Mux(clearing, m.cleared.Q.Slice(0, bits), req.Data.Addr).Named("addr")
	word := m.words.Read(addr)
	updated := hdl.When(clearing.Not(), apply(word, req.Data.stores(), req.Data.Data))
	m.words.Write(clearing.Or(req.Fire().And(req.Data.Op.Any())), addr, updated)

	m.replying.NextIf(free, req.Fire())
	m.old.NextIf(free, word)
	m.Rsp.Offer(m.replying.Q, m.old.Q)
}
