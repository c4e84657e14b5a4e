package switches

import (
	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
)

// Crossbar passes packets from any input to any output within the cycle, and
// stores none. A beat enters tagged with the number of its output and leaves
// tagged with the number of its input. An output serves one packet from its
// first offer to its last beat, and can start the next in the following cycle.
type Crossbar[T any] struct {
	In, Out []hdl.Stream[Beat[T]]

	// Omit, if set before elaboration, names crosspoints that no packet uses.
	// Every output must keep one.
	Omit func(in, out int) bool

	policy cells.Policy
	lock   []*cells.Lock
	moves  []hdl.Signal // a beat leaves this output
}

// NewCrossbar returns a crossbar for beats with a body in that layout.
func NewCrossbar[T any](body T, inputs, outputs int, policy cells.Policy) *Crossbar[T] {
	return &Crossbar[T]{
		In:     hdl.Each(inputs, func(int) hdl.Stream[Beat[T]] { return hdl.StreamIn(BeatOf(hdl.IndexBits(outputs), body)) }),
		Out:    hdl.Each(outputs, func(int) hdl.Stream[Beat[T]] { return hdl.StreamOut(BeatOf(hdl.IndexBits(inputs), body)) }),
		policy: policy,
	}
}

// Build implements hdl.Cell.
func (c *Crossbar[T]) Build() {
	taken := make([][]hdl.Signal, len(c.In))
	for o, out := range c.Out {
		var rivals []int
		var beats []Beat[T]
		for i, in := range c.In {
			if c.Omit == nil || !c.Omit(i, o) {
				rivals = append(rivals, i)
				beats = append(beats, in.Data.Tagged(hdl.Const(out.Data.Tag.Width(), i)))
			}
		}
		req := hdl.Vector(len(rivals), func(k int) hdl.Signal {
			in := c.In[rivals[k]]
			return in.Valid.And(in.Data.Tag.Is(o))
		})
		lock := cells.NewLock(len(rivals), c.policy)
		c.lock = append(c.lock, lock)
		valid, beat := req.And(lock.Grant).Any(), hdl.Select(lock.Winner, beats...)
		c.moves = append(c.moves, valid.And(out.Ready))
		grant := lock.Hold(req, c.moves[o].And(beat.Last))
		out.Offer(valid, beat)
		for k, i := range rivals {
			taken[i] = append(taken[i], grant.Bit(k).And(out.Ready))
		}
	}
	for i, in := range c.In {
		hdl.Drive(in.Ready, hdl.AnyOf(taken[i]...))
	}
}
