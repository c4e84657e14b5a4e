package cells

import (
	"fmt"

	"github.com/weft-hdl/weft/hdl"
)

// maxProved is the most words, credits or requesters in a proof. Larger cells
// are the same logic, and take a prover far longer.
const maxProved = 8

// ProofSize returns the size to prove in place of n, and words for it. Things is a plural.
func ProofSize(n int, things string) (int, string) {
	if n > maxProved {
		// Whether counters wrap by themselves is the one thing that the size changes.
		small := maxProved - min(n&(n-1), 1)
		return small, fmt.Sprintf("%d %s (scaled down from %d)", small, things, n)
	}
	if n == 1 {
		things = things[:len(things)-1]
	}
	return n, fmt.Sprintf("%d %s", n, things)
}

// Proof implements hdl.Provable.
func (f *FIFO[T]) Proof() hdl.Proof {
	depth, size := ProofSize(f.depth, "words")
	q := NewFIFO(hdl.Bits(1), depth, f.storage)
	storage := [...]string{LUTRAM: "LUT RAM", Registers: "registers", BlockRAM: "block RAM"}[f.storage]
	return hdl.Proof{Subject: "FIFO of " + size + " in " + storage, Harness: newQueueProof(q, q.In, q.Out, depth)}
}

// Proof implements hdl.Provable.
func (*Skid[T]) Proof() hdl.Proof {
	q := NewSkid(hdl.Bits(1))
	return hdl.Proof{Subject: "skid buffer", Harness: newQueueProof(q, q.In, q.Out, 2)}
}

// Proof implements hdl.Provable.
func (q *Lookahead[T]) Proof() hdl.Proof {
	depth, size := ProofSize(q.words.depth, "words")
	bit := hdl.Bits(1)
	f := &foreseen{In: hdl.StreamIn(bit), Out: hdl.StreamOut(bit), queue: NewLookahead(hdl.Bits(0), 1, depth, q.words.storage)}
	return hdl.Proof{Subject: "lookahead queue of " + size, Harness: newQueueProof(f, f.In, f.Out, depth)}
}

// foreseen offers the keys that a Lookahead announced. If they were right, it is a queue.
type foreseen struct {
	In, Out hdl.Stream[hdl.Signal]

	queue       *Lookahead[hdl.Signal]
	filled, key hdl.Reg[hdl.Signal]
}

func (f *foreseen) Build() {
	q := f.queue
	q.In.Offer(f.In.Valid, hdl.Signal{})
	hdl.Drive(q.Key, f.In.Data)
	hdl.Drive(f.In.Ready, q.In.Ready)
	hdl.Drive(q.Out.Ready, f.Out.Ready)
	advance := q.Out.Valid.Implies(f.Out.Ready)
	f.filled, f.key = hdl.NewReg(q.Coming), hdl.NewDataReg(q.NextKey)
	f.filled.NextIf(advance, q.Coming)
	f.key.NextIf(advance, q.NextKey)
	f.Out.Offer(f.filled.Q, f.key.Q)
}

// queueProof follows one word through a queue. The prover picks which, by Watch,
// so what holds of that word holds of all. A queue never looks at its words, so
// one bit of them is enough.
type queueProof struct {
	In, Out hdl.Stream[hdl.Signal]
	Watch   hdl.Signal

	queue             hdl.Cell
	queueIn, queueOut hdl.Stream[hdl.Signal] `hdl:"-"`
	depth             int
	count             hdl.Reg[hdl.Signal]
	place             hdl.Reg[hdl.Signal] // of the watched word, from 1; 0 if there is none
	watched           hdl.Reg[hdl.Signal]

	losesNothing, inventsNothing, keepsOrder, takesItsDepth, offerHolds hdl.Assertion
}

func newQueueProof(queue hdl.Cell, in, out hdl.Stream[hdl.Signal], depth int) *queueProof {
	bit, count := hdl.Bits(1), hdl.Bits(hdl.IndexBits(depth+1))
	return &queueProof{
		In: hdl.StreamIn(bit), Out: hdl.StreamOut(bit), Watch: hdl.In(bit),
		queue: queue, queueIn: in, queueOut: out, depth: depth,
		count: hdl.NewReg(count), place: hdl.NewReg(count), watched: hdl.NewReg(bit),
	}
}

func (p *queueProof) Build() {
	in, out, width := p.queueIn, p.queueOut, p.count.Q.Width()
	hdl.Connect(in, p.In)
	hdl.Connect(p.Out, out)
	count := p.count.Q.Add(in.Fire().Resize(width)).Sub(out.Fire().Resize(width))
	start := hdl.AllOf(p.Watch, in.Fire(), p.place.Q.None())
	p.count.Next(count)
	p.place.Next(hdl.Mux(start, count, p.place.Q.Sub(out.Fire().And(p.place.Q.Any()).Resize(width))))
	p.watched.NextIf(start, in.Data)

	p.losesNothing = hdl.Assert(p.count.Q.Any().Implies(out.Valid))
	p.inventsNothing = hdl.Assert(out.Valid.Implies(p.count.Q.Any()))
	p.keepsOrder = hdl.Assert(p.place.Q.Is(1).Implies(out.Data.Eq(p.watched.Q)))
	p.takesItsDepth = hdl.Assert(in.Ready.Eq(p.count.Q.Below(p.depth)))
	p.offerHolds = hdl.Assert(out.Holds())
}
