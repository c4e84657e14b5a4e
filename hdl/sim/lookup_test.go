package sim_test

import (
	"math/rand/v2"
	"testing"

	"github.com/weft-hdl/weft/hdl"
)

// picker chooses a word and its parity among many, and hands on a word of its own.
type picker struct {
	Index, Own, Offer hdl.Signal
	Options           [][2]hdl.Signal
	Chosen            [2]hdl.Signal
	Parity            hdl.Signal

	passesOn bool // the parity that it offers is that of its choice
}

func (p *picker) Build() {
	hdl.Drive(p.Chosen, hdl.Select(p.Index, p.Options...))
	hdl.Drive(p.Offer, p.Own.Not())
	hdl.Drive(p.Parity, hdl.Mux(hdl.Bool(p.passesOn), p.Chosen[0], p.Own).Parity())
}

// market lets each picker, and itself, choose among the offers of some pickers.
type market struct {
	Index, Own []hdl.Signal
	Chosen     [][2]hdl.Signal
	Sample     [2]hdl.Signal
	pickers    []*picker

	seller  func(buyer, option int) int // negative for the buyer's own input
	chained bool                        // an index depends on the choice of the picker before
}

func (m *market) Build() {
	options := func(buyer int) [][2]hdl.Signal {
		return hdl.Each(len(m.pickers[0].Options), func(option int) [2]hdl.Signal {
			if i := m.seller(buyer, option); i >= 0 {
				return [2]hdl.Signal{m.pickers[i].Offer, m.pickers[i].Parity}
			}
			return [2]hdl.Signal{m.Own[buyer], m.Own[buyer].Bit(0)}
		})
	}
	for i, p := range m.pickers {
		index := m.Index[i]
		if m.chained && i > 0 {
			index = index.Xor(m.pickers[i-1].Chosen[0].Resize(index.Width()))
		}
		hdl.Drive(p.Index, index)
		hdl.Drive(p.Own, m.Own[i])
		hdl.Drive(p.Options, options(i))
		hdl.Drive(m.Chosen[i], p.Chosen)
	}
	hdl.Drive(m.Sample, hdl.Select(m.Index[0], options(len(m.pickers)-1)...))
}

func TestWideMultiplexersMatchTheReference(t *testing.T) {
	for seed := range *seeds / 5 {
		rng := rand.New(rand.NewPCG(seed, 5))
		count, options, word := []int{2, 20, 64, 70, 140}[rng.IntN(5)], 14+rng.IntN(12), hdl.Bits(1+rng.IntN(80))
		index, pair, perm := hdl.Bits(hdl.IndexBits(options)), [2]hdl.Signal{word, hdl.Bits(1)}, rng.Perm(count)
		first := &picker{
			Index: hdl.In(index), Own: hdl.In(word), Offer: hdl.Out(word), Parity: hdl.Out(hdl.Bits(1)),
			Options: hdl.In(hdl.Each(options, func(int) [2]hdl.Signal { return pair })), Chosen: hdl.Out(pair), passesOn: seed%5 == 3,
		}
		m := &market{
			Index: hdl.In(hdl.Each(count, func(int) hdl.Signal { return index })), Own: hdl.In(hdl.Each(count, func(int) hdl.Signal { return word })),
			Chosen: hdl.Out(hdl.Each(count, func(int) [2]hdl.Signal { return pair })), Sample: hdl.Out(pair), pickers: hdl.Replicate(first, count),
			chained: seed%5 == 4 && count < 64,
		}
		m.seller = []func(buyer, option int) int{
			func(_, option int) int { return perm[option%count] },
			func(buyer, option int) int { return perm[(buyer+option*option)%count] },
			func(buyer, option int) int { return min(buyer*option, count) - 1 },
		}[seed%3]
		design := elaborate(t, m)
		if err := compare(design, design, seed); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}
