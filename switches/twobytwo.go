package switches

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
)

// FourFunction is the 2x2 switch that is set from outside. State 0 is straight,
// 1 exchange, 2 copies the upper input, In[0], to both outputs, and 3 the lower.
type FourFunction struct {
	State   hdl.Signal
	In, Out [2]hdl.Signal

	registered bool
	word       hdl.Reg[[2]hdl.Signal]
}

// NewFourFunction returns a switch for words of that width, with or without a
// register at its outputs.
func NewFourFunction(width int, registered bool) *FourFunction {
	words := [2]hdl.Signal{hdl.Bits(width), hdl.Bits(width)}
	return &FourFunction{State: hdl.In(hdl.Bits(2)), In: hdl.In(words), Out: hdl.Out(words), registered: registered}
}

// Build implements hdl.Cell.
func (s *FourFunction) Build() {
	out := [2]hdl.Signal{hdl.Mux(s.State.Bit(0), s.In[1], s.In[0]), hdl.Mux(s.State.Parity(), s.In[0], s.In[1])}
	if s.registered {
		// There is no valid bit to mark what a register held before reset, so reset clears it.
		s.word = hdl.NewReg(out)
		s.word.Next(out)
		out = s.word.Q
	}
	hdl.Drive(s.Out, out)
}

// PacketSwitch is the self-routing 2x2 switch, with a queue at each input. The
// top bit of a beat's tag picks its output. The tag then shifts up, and the
// number of the input enters at the bottom. So one cell serves every stage of a
// network, and a tag that went in as the destination comes out as the source.
type PacketSwitch struct {
	In, Out []hdl.Stream[Beat[Payload]]

	lut4  bool
	queue []*cells.FIFO[Beat[Payload]]
	core  *Crossbar[cells.Bank[Beat[Payload]]]
	stage [][]*cells.Skid[Beat[Payload]]
}

// NewPacketSwitch returns a switch with 1 or 2 inputs and outputs; a missing one is the lower.
func NewPacketSwitch(s Spec, inputs, outputs int) *PacketSwitch {
	beat := BeatOf(s.ID, s.Payload())
	p := &PacketSwitch{lut4: s.LUT4}
	for range inputs {
		p.In = append(p.In, hdl.StreamIn(beat))
		p.queue = append(p.queue, cells.NewFIFO(beat, s.Depth, s.Storage))
	}
	for range outputs {
		p.Out = append(p.Out, hdl.StreamOut(beat))
		p.stage = append(p.stage, cells.NewSkids(beat, s.Stages))
	}
	p.core = NewCrossbar(p.head(0), inputs, outputs, s.Policy)
	return p
}

// head returns the bank of a queue. With four-input LUTs it is smaller to read it first.
func (p *PacketSwitch) head(input int) cells.Bank[Beat[Payload]] {
	if p.lut4 {
		return cells.Bank[Beat[Payload]]{Words: []Beat[Payload]{p.queue[input].Out.Data}}
	}
	return p.queue[input].Unread()
}

// Build implements hdl.Cell.
func (p *PacketSwitch) Build() {
	top := p.In[0].Data.Tag.Width() - 1
	for i, queue := range p.queue {
		hdl.Connect(queue.In, p.In[i])
		head, in := queue.Out, p.core.In[i]
		output := head.Data.Tag.Bit(top).Resize(in.Data.Tag.Width())
		in.Offer(head.Valid, Beat[cells.Bank[Beat[Payload]]]{output, head.Data.Last, p.head(i)})
		hdl.Drive(head.Ready, in.Ready)
	}
	for o, out := range p.core.Out {
		beat := out.Data.Body.Read()
		tag := hdl.Cat(out.Data.Tag.Resize(1), beat.Tag.Slice(0, top))
		hdl.Connect(p.Out[o], cells.Delay(Carrying(out, Beat[Payload]{tag, out.Data.Last, beat.Body}), p.stage[o]))
	}
}

// Carrying returns a stream with the handshake of s and other data.
func Carrying[T, U any](s hdl.Stream[T], data U) hdl.Stream[U] {
	return hdl.Stream[U]{Valid: s.Valid, Ready: s.Ready, Data: data}
}
