package cells_test

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/weft-hdl/weft/cells"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/sim"
)

func modelOf(t *testing.T, cell hdl.Cell) *sim.Sim {
	t.Helper()
	s, err := sim.Of(cell)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func clockEdge(t *testing.T, s *sim.Sim) {
	t.Helper()
	if err := s.Step(); err != nil {
		t.Fatal(err)
	}
}

func TestSelectorGivesTheInputNamedACycleBefore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := 1; n <= 20; n++ {
		for _, lut4 := range []bool{false, true} {
			selector := cells.NewSelector(hdl.Bits(16), n, lut4)
			s := modelOf(t, selector)
			for chosen := range n {
				if n > 1 {
					s.Set(selector.Next, uint64(chosen))
				}
				clockEdge(t, s)
				words := hdl.Each(n, func(int) uint64 { return random.Uint64N(1 << 16) })
				for i, word := range words {
					s.Set(selector.In[i], word)
				}
				if got := s.Get(selector.Out); got != words[chosen] {
					t.Fatalf("input %d of %d, lut4 %v: got %#x, want %#x", chosen, n, lut4, got, words[chosen])
				}
			}
		}
	}
}

func TestRAMReadsWhatWasLastWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, storage := range []cells.Storage{cells.LUTRAM, cells.Registers, cells.BlockRAM} {
		for _, depth := range []uint64{2, 3, 8, 13} {
			ram := cells.NewRAM(hdl.Bits(16), int(depth), storage)
			s, words := modelOf(t, ram), map[uint64]uint64{}
			for range 200 {
				write, at, word, read := random.Uint64N(2), random.Uint64N(depth), random.Uint64N(1<<16), random.Uint64N(depth)
				s.Set(ram.Write, write)
				s.Set(ram.WriteAt, at)
				s.Set(ram.In, word)
				s.Set(ram.ReadNext, read)
				if clockEdge(t, s); write == 1 {
					words[at] = word
				}
				if want, written := words[read]; written && s.Get(ram.Out) != want {
					t.Fatalf("storage %d, depth %d: word %d is %#x, want %#x", storage, depth, read, s.Get(ram.Out), want)
				}
			}
		}
	}
}

func TestCreditsCountAndRefuseOneTooMany(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for _, slots := range []uint64{1, 2, 3, 4, 7, 8} {
		credits := cells.NewCredits(int(slots))
		s, used := modelOf(t, credits), uint64(0)
		for cycle := 0; cycle < 300 || used < slots; cycle++ {
			if got, available := s.Get(credits.Used), s.Get(credits.Available) == 1; got != used || available != (used < slots) {
				t.Fatalf("%d of %d slots are in use, but the counter says %d, available %v", used, slots, got, available)
			}
			spend, refund := min(random.Uint64N(2), slots-used), min(random.Uint64N(2), used)
			s.Set(credits.Spend, spend)
			s.Set(credits.Refund, refund)
			clockEdge(t, s)
			used = used + spend - refund
		}
		s.Set(credits.Spend, 1)
		if s.Step() == nil {
			t.Errorf("a credit beyond %d was spent unnoticed", slots)
		}
	}
}

type ranking struct{ Bits, Early, Outranked hdl.Signal }

func (r *ranking) Build() { hdl.Drive(r.Outranked, cells.Outranked(r.Bits, r.Early)) }

func TestOutrankedMarksAllThatComeAfterTheFirstSetBit(t *testing.T) {
	const n, all = 6, 1<<6 - 1
	r := &ranking{hdl.In(hdl.Bits(n)), hdl.In(hdl.Bits(n)), hdl.Out(hdl.Bits(n))}
	s := modelOf(t, r)
	for start := range n + 1 {
		for set := range uint64(all + 1) {
			var want uint64
			for place := bits.TrailingZeros64((set|set<<n)>>start) + 1; place < n; place++ {
				want |= 1 << ((start + place) % n)
			}
			s.Set(r.Bits, set)
			s.Set(r.Early, all<<start&all)
			if got := s.Get(r.Outranked); got != want {
				t.Fatalf("%06b from %d: got %06b, want %06b", set, start, got, want)
			}
		}
	}
}
