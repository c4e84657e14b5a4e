package cells

import "github.com/weft-hdl/weft/hdl"

// Lookahead is a [FIFO] whose words each come with a key. It shows the key of
// the word that will be offered next, so its reader can decide a cycle early.
type Lookahead[T any] struct {
	In, Out hdl.Stream[T]
	Key     hdl.Signal // of the word on In

	// Coming is set if a word will be offered after the clock edge, given that
	// the present offer, if any, is taken. NextKey is that word's.
	Coming, NextKey hdl.Signal

	words  *FIFO[T]
	newest hdl.Reg[hdl.Signal] // at depth 2
	behind *FIFO[hdl.Signal]   // when deeper: the keys of all words but the head
}

// NewLookahead returns a queue of depth words, 1 or more, in a layout.
func NewLookahead[T any](layout T, keyBits, depth int, storage Storage) *Lookahead[T] {
	key := hdl.Bits(keyBits)
	return &Lookahead[T]{
		In: hdl.StreamIn(layout), Out: hdl.StreamOut(layout), Key: hdl.In(key),
		Coming: hdl.Out(hdl.Bits(1)), NextKey: hdl.Out(key),
		words: NewFIFO(layout, depth, storage),
	}
}

// Build implements hdl.Cell.
func (q *Lookahead[T]) Build() {
	hdl.Connect(q.words.In, q.In)
	hdl.Connect(q.Out, q.words.Out)
	room := q.words.In.Ready
	switch depth := q.words.depth; depth {
	case 1:
		hdl.Drive(q.Coming, q.In.Valid.And(room))
		hdl.Drive(q.NextKey, q.Key)
	case 2:
		q.newest = hdl.NewDataReg(q.Key)
		q.newest.NextIf(room, q.Key)
		q.show(room.Not(), q.newest.Q)
	default:
		q.behind = NewFIFO(q.Key, depth-1, q.words.storage)
		queued, advance := q.behind.Out, q.words.Out.Valid.Implies(q.Out.Ready).Named("advance")
		q.behind.In.Offer(q.In.Valid.And(advance.Implies(queued.Valid)), q.Key)
		hdl.Drive(queued.Ready, advance)
		q.show(queued.Valid, queued.Data)
	}
}

// show announces the second word of the queue or, if there is none, the one that enters.
func (q *Lookahead[T]) show(second, key hdl.Signal) {
	hdl.Drive(q.Coming, second.Or(q.In.Valid))
	hdl.Drive(q.NextKey, hdl.Mux(second, key, q.Key))
}
