package cells_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
)

func bitOf(set bool) uint64 {
	if set {
		return 1
	}
	return 0
}

// compareWithSlice drives a queue at random, mostly filling and mostly draining in turn.
func compareWithSlice(t *testing.T, cell hdl.Cell, in, out hdl.Stream[hdl.Signal], depth int) {
	s, random := modelOf(t, cell), rand.New(rand.NewPCG(1, uint64(depth)))
	var words []uint64
	for cycle := range 2000 {
		bias := 1 + cycle/100%3
		offers, takes, word := random.IntN(4) < bias, random.IntN(4) >= bias, random.Uint64N(256)
		s.Set(in.Valid, bitOf(offers))
		s.Set(in.Data, word)
		s.Set(out.Ready, bitOf(takes))
		room, filled := len(words) < depth, len(words) > 0
		if s.Get(in.Ready) != bitOf(room) || s.Get(out.Valid) != bitOf(filled) || filled && s.Get(out.Data) != words[0] {
			t.Fatalf("cycle %d: ready %d, valid %d, data %d with %v queued", cycle, s.Get(in.Ready), s.Get(out.Valid), s.Get(out.Data), words)
		}
		if filled && takes {
			words = words[1:]
		}
		if room && offers {
			words = append(words, word)
		}
		if err := s.Step(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestQueuesBehaveAsASlice(t *testing.T) {
	word := hdl.Bits(8)
	for _, depth := range []int{1, 2, 3, 4, 5, 16} {
		for _, storage := range []cells.Storage{cells.LUTRAM, cells.Registers, cells.BlockRAM} {
			t.Run(fmt.Sprintf("depth %d storage %d", depth, storage), func(t *testing.T) {
				fifo, lookahead := cells.NewFIFO(word, depth, storage), cells.NewLookahead(word, 0, depth, storage)
				compareWithSlice(t, fifo, fifo.In, fifo.Out, depth)
				compareWithSlice(t, lookahead, lookahead.In, lookahead.Out, depth)
			})
		}
	}
	skid := cells.NewSkid(word)
	compareWithSlice(t, skid, skid.In, skid.Out, 2)
}
