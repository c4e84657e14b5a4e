package switches

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
)

// Spec says what the cells of an indirect packet fabric share.
type Spec struct {
	Format
	Ports   int // endpoints
	Depth   int // of each queue
	Storage cells.Storage
	Policy  cells.Policy
	Stages  int  // skid buffers behind each output of a switch, bus or ring stop
	LUT4    bool // shape multiplexers for LUTs of four inputs
}

// Admission returns one for the packets whose tdest is below Ports.
func (s Spec) Admission(routeBits int) *Admission {
	a := NewAdmission(s.Format, routeBits)
	a.AllGood = s.Ports == 1<<s.Dest
	return a
}

// Entry is an [Admission] of the packets whose destination exists.
type Entry struct {
	S   Ingress
	Out hdl.Stream[Beat[Payload]]

	ports     int
	tagFor    func(dest hdl.Signal) hdl.Signal
	admission *Admission
}

// NewEntry returns the cell for one endpoint. TagFor makes a packet's tag of its tdest.
func NewEntry(s Spec, tagFor func(dest hdl.Signal) hdl.Signal) *Entry {
	bits := tagFor(hdl.Const(s.Dest, 0)).Width()
	return &Entry{
		S: s.Ingress(), Out: hdl.StreamOut(BeatOf(bits, s.Payload())),
		ports: s.Ports, tagFor: tagFor, admission: s.Admission(bits),
	}
}

// Build implements hdl.Cell.
func (e *Entry) Build() {
	hdl.Connect(e.Out, e.admission.Admit(e.S, e.S.Dest.Below(e.ports), e.tagFor(e.S.Dest)))
}

// Sender is an [Entry] with a queue. Beats leave on Out tagged with their destination.
type Sender struct {
	S   Ingress
	Out hdl.Stream[Beat[Payload]]

	entry *Entry
	queue *cells.FIFO[Beat[Payload]]
}

// NewSender returns the cell for one endpoint.
func NewSender(s Spec) *Sender {
	beat := BeatOf(hdl.IndexBits(s.Ports), s.Payload())
	return &Sender{
		S: s.Ingress(), Out: hdl.StreamOut(beat), queue: cells.NewFIFO(beat, s.Depth, s.Storage),
		entry: NewEntry(s, func(dest hdl.Signal) hdl.Signal { return dest.Resize(beat.Tag.Width()) }),
	}
}

// Build implements hdl.Cell.
func (s *Sender) Build() {
	s.S.Feed(s.entry.S)
	hdl.Connect(s.queue.In, s.entry.Out)
	hdl.Connect(s.Out, s.queue.Out)
}
