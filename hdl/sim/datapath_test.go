package sim_test

import (
	"math/rand/v2"
	"testing"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/hdltest"
)

// datapath is a random cell of whole words: what the model turns into loops,
// and the near misses that it must not.
type datapath struct {
	Select  hdl.Signal
	In, Out [2]hdl.Signal
	held    []hdl.Reg[hdl.Signal]

	seed       uint64
	registered bool
}

func (d *datapath) Build() {
	rng, width := rand.New(rand.NewPCG(d.seed, 3)), d.In[0].Width()
	words := []hdl.Signal{d.In[0], d.In[1]}
	for range 4 {
		d.held = append(d.held, hdl.NewReg(d.In[0]))
		words = append(words, d.held[len(d.held)-1].Q)
	}
	word := func() hdl.Signal { return words[rng.IntN(len(words))] }
	for range 12 {
		a, b, cut := word(), word(), 1+rng.IntN(width-1)
		muxed := hdl.Mux(d.Select.Bit(cut%16), a, b)
		choices := []hdl.Signal{
			a.Xor(b), a.AndNot(b), a.Or(b).Not(), muxed, hdl.Mux(a.Bit(cut), a, b), hdl.Mux(b.Any(), a, b),
			hdl.Cat(a.Slice(cut, width), b.Slice(0, cut)), muxed.Xor(hdl.Cat(muxed.Slice(1, width), b.Bit(0))), a.And(hdl.Cat(b.Bit(0), a.Slice(0, width-1))),
			hdl.Mux(d.Select.Bit(0), a, hdl.Cat(a.Slice(0, cut), b.Slice(cut, width)).And(word())), a.Xor(hdl.BigConst(width, hdltest.Value(rng, width))),
			hdl.Pick(d.Select, hdl.Each(16, func(int) hdl.Signal { return word() })...),
		}
		words = append(words, choices[rng.IntN(len(choices))])
	}
	for _, r := range d.held {
		r.Next(word())
	}
	for k, out := range d.Out {
		if d.registered {
			hdl.Drive(out, d.held[k].Q.Xor(d.held[k+2].Q))
		} else {
			hdl.Drive(out, d.In[k].Xor(word()))
		}
	}
}

// shuffled is stages of such cells, with a perfect shuffle before each.
type shuffled struct {
	Select  hdl.Signal
	In, Out []hdl.Signal
	cells   []*datapath
}

func (s *shuffled) Build() {
	lines, rows := s.In, len(s.In)/2
	for first := 0; first < len(s.cells); first += rows {
		var next []hdl.Signal
		for row, cell := range s.cells[first:][:rows] {
			hdl.Drive(cell.Select, s.Select.Xor(lines[row].Resize(16)))
			hdl.Drive(cell.In, [2]hdl.Signal{lines[row], lines[rows+row]})
			next = append(next, cell.Out[:]...)
		}
		lines = next
	}
	hdl.Drive(s.Out, lines)
}

func TestDatapathsMatchTheReference(t *testing.T) {
	for seed := range *seeds {
		rng := rand.New(rand.NewPCG(seed, 4))
		word, rows, stages := hdl.Bits(2+rng.IntN(40)), 1+rng.IntN(8), 1+rng.IntN(3)
		if seed%20 == 0 {
			rows = 32 + rng.IntN(2)*rng.IntN(60)
		}
		pair, lines := [2]hdl.Signal{word, word}, hdl.Each(2*rows, func(int) hdl.Signal { return word })
		first := &datapath{Select: hdl.In(hdl.Bits(16)), In: hdl.In(pair), Out: hdl.Out(pair), seed: seed, registered: rng.IntN(2) == 0}
		design := elaborate(t, &shuffled{hdl.In(hdl.Bits(16)), hdl.In(lines), hdl.Out(lines), hdl.Replicate(first, rows*stages)})
		if err := compare(design, design, seed); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}
