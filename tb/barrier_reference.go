package tb

import (
	"errors"
	"fmt"

	"github.com/weft-hdl/weft/barrier"
)

// barrierCommand is what a node asks of the medium.
type barrierCommand struct {
	op barrier.Op
	id int
	// meant is the step of a program that an arrival belongs to, or nil.
	meant *barrier.Action
}

func (c barrierCommand) String() string { return fmt.Sprintf("%v at barrier %d", c.op, c.id) }

// barrierReference judges a medium by its ports. It knows sets and rounds, and
// nothing of waves. A node is a member from its join's done until its leave is taken.
type barrierReference struct {
	limit    int // the most cycles that any command may take once it can complete
	members  []uint64
	barriers []barrierState
	nodes    []barrierNode
	// onRound hears of each round's cycles, from the last arrival's offer and from its being taken.
	onRound func(sinceOffer, sinceTaken int)
}

type barrierState struct {
	members   int
	round     int // the number of rounds whose release has begun
	gathering barrierRound
	releasing barrierRound
}

type barrierRound struct {
	waiting        int
	offered, taken int // the cycles of the last command that it waited for
	meant          *barrier.Action
}

type barrierNode struct {
	barrierCommand
	busy, refused bool
	taken, round  int
}

func newBarrierReference(c barrier.Config, onRound func(sinceOffer, sinceTaken int)) *barrierReference {
	return &barrierReference{
		limit:    2*c.Radius() + c.Virtual + 4,
		members:  make([]uint64, (c.Nodes()*c.Barriers()+63)/64),
		barriers: make([]barrierState, c.Barriers()),
		nodes:    make([]barrierNode, c.Nodes()),
		onRound:  onRound,
	}
}

func (r *barrierReference) isMember(node, id int) bool {
	bit := id*len(r.nodes) + node
	return r.members[bit/64]>>(bit%64)&1 == 1
}

func (r *barrierReference) flip(node, id, change int) {
	bit := id*len(r.nodes) + node
	r.members[bit/64] ^= 1 << (bit % 64)
	r.barriers[id].members += change
}

// take records a command that was on offer since one cycle and is taken in another.
func (r *barrierReference) take(node int, c barrierCommand, offered, now int) error {
	known := c.op <= barrier.Leave && c.id < len(r.barriers)
	member := known && r.isMember(node, c.id)
	n := &r.nodes[node]
	*n = barrierNode{barrierCommand: c, busy: true, refused: !known || c.op == barrier.Arrive && !member, taken: now}
	if !member || c.op == barrier.Join {
		return nil
	}
	b := &r.barriers[c.id]
	round := &b.gathering
	round.offered, round.taken = max(round.offered, offered), now
	if c.op == barrier.Leave {
		r.flip(node, c.id, -1)
		return nil
	}
	if round.waiting > 0 && round.meant != c.meant {
		return fmt.Errorf("%v: the program's %q and %q are active together", c, round.meant.Barrier, c.meant.Barrier)
	}
	round.waiting++
	n.round, round.meant = b.round, c.meant
	return nil
}

// finish judges a done.
func (r *barrierReference) finish(node int, refused bool, now int) error {
	n := &r.nodes[node]
	if !n.busy {
		return errors.New("done with no command under way")
	}
	n.busy = false
	switch {
	case refused != n.refused:
		return fmt.Errorf("%v: error is %t and should be %t", n.barrierCommand, refused, n.refused)
	case n.op == barrier.Arrive && !refused:
		return r.release(n, now)
	case now-n.taken > r.limit:
		return fmt.Errorf("%v took %d cycles, over the limit of %d", n.barrierCommand, now-n.taken, r.limit)
	case n.op == barrier.Join && !refused && !r.isMember(node, n.id):
		r.flip(node, n.id, 1)
	}
	return nil
}

// release ends a node's wait. The first release of a round needs every member to be waiting.
func (r *barrierReference) release(n *barrierNode, now int) error {
	b := &r.barriers[n.id]
	if n.round == b.round {
		arrived, members := b.gathering.waiting, b.members
		if n.meant != nil {
			members = max(members, len(n.meant.Nodes))
		}
		if arrived < members {
			return fmt.Errorf("early release from barrier %d: %d of %d members have arrived", n.id, arrived, members)
		}
		b.round, b.releasing, b.gathering = b.round+1, b.gathering, barrierRound{}
	}
	round := &b.releasing
	if now-round.taken > r.limit {
		return fmt.Errorf("late release from barrier %d: %d cycles after the last arrival, over the limit of %d",
			n.id, now-round.taken, r.limit)
	}
	if round.waiting--; round.waiting == 0 {
		r.onRound(now-round.offered, now-round.taken)
	}
	return nil
}

// blame explains why a medium has fallen silent.
func (r *barrierReference) blame() error {
	cause := errors.New("cmd_ready stays low")
	for node, n := range r.nodes {
		switch {
		case !n.busy:
		case n.op != barrier.Arrive || n.refused:
			return fmt.Errorf("node %d: %v never completed", node, n.barrierCommand)
		case n.round < r.barriers[n.id].round || r.barriers[n.id].gathering.waiting == r.barriers[n.id].members:
			return fmt.Errorf("node %d: missed release from barrier %d, at which every member arrived", node, n.id)
		default:
			cause = fmt.Errorf("node %d waits at barrier %d for a member that does not come", node, n.id)
		}
	}
	return cause
}
