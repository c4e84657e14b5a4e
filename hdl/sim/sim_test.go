package sim_test

import (
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/sim"
)

// stage adds one to what it gets, at once and a cycle later.
type stage struct {
	In, Now, Later hdl.Signal
	held           hdl.Reg[hdl.Signal]
	notThirteen    hdl.Assertion
}

func (s *stage) Build() {
	s.held.Next(s.In.Plus(1))
	s.notThirteen = hdl.Assert(s.held.Q.Is(13).Not())
	hdl.Drive(s.Now, s.In.Plus(1))
	hdl.Drive(s.Later, s.held.Q)
}

// row feeds each stage from a port or from another stage.
type row struct {
	In, Out []hdl.Signal
	stages  []*stage
	feed    func(r *row, i int) hdl.Signal
}

func newRow(count, width int, feed func(r *row, i int) hdl.Signal) *row {
	word := hdl.Bits(width)
	words := hdl.Each(count, func(int) hdl.Signal { return word })
	first := &stage{In: hdl.In(word), Now: hdl.Out(word), Later: hdl.Out(word), held: hdl.NewReg(word)}
	return &row{In: hdl.In(words), Out: hdl.Out(words), stages: hdl.Replicate(first, count), feed: feed}
}

func (r *row) Build() {
	for i, s := range r.stages {
		hdl.Drive(s.In, r.feed(r, i))
		hdl.Drive(r.Out[i], s.Now)
	}
}

func start(t *testing.T, cell hdl.Cell) *sim.Sim {
	t.Helper()
	s, err := sim.Of(cell)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestAPathThroughEveryInstanceSettlesInOneCycle(t *testing.T) {
	r := newRow(300, 16, func(r *row, i int) hdl.Signal {
		if i == 299 {
			return r.In[0]
		}
		return r.stages[i+1].Now
	})
	s := start(t, r)
	for _, input := range []uint64{1000, 20} {
		if s.Set(r.In[0], input); s.Get(r.Out[0]) != input+300 {
			t.Errorf("got %d, want %d", s.Get(r.Out[0]), input+300)
		}
	}
}

func TestLanesFollowAnyWiring(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, count := range []int{2, 63, 64, 65, 128, 129, 600} {
		random := rng.Perm(count)
		for name, from := range map[string]func(i int) int{
			"shift":     func(i int) int { return (i + 7) % count },
			"shuffle":   func(i int) int { return (i/2 + i%2*count/2) % count },
			"broadcast": func(i int) int { return i / 50 },
			"random":    func(i int) int { return random[i] },
		} {
			width := 1 + rng.IntN(64)
			s := start(t, newRow(count, width, func(r *row, i int) hdl.Signal { return r.In[from(i)] }))
			in, out := s.Bus("in%d"), s.Bus("out%d")
			inputs := make([][64]uint64, in.Words())
			for w := range inputs {
				for lane := range inputs[w] {
					inputs[w][lane] = rng.Uint64()
				}
				in.Store(0, w, &inputs[w])
			}
			s.Settle()
			var got [64]uint64
			for i := range count {
				out.Load(0, i/64, &got)
				want := (inputs[from(i)/64][from(i)%64] + 1) << (64 - width) >> (64 - width)
				if got[i%64] != want || out.Get(i) != want {
					t.Fatalf("%s of %d: lane %d has %#x, want %#x", name, count, i, got[i%64], want)
				}
			}
		}
	}
}

func TestAFailedAssertionNamesItsInstance(t *testing.T) {
	r := newRow(100, 4, func(r *row, i int) hdl.Signal { return r.In[i] })
	s := start(t, r)
	s.Set(r.In[70], 12)
	if err := s.Step(); err != nil {
		t.Fatal(err)
	}
	var failed *sim.AssertionError
	if err := s.Step(); !errors.As(err, &failed) || failed.Cell != "top.stages70" || failed.Name != "not_thirteen" || failed.Cycle != 1 {
		t.Errorf("got %v", err)
	}
	s.SetReset(true)
	if err := s.Step(); err != nil || s.Get(r.stages[70].Later) != 0 {
		t.Errorf("reset gave %v and left %d", err, s.Get(r.stages[70].Later))
	}
}

func TestVCDHoldsChangesOnly(t *testing.T) {
	c := &stage{In: hdl.In(hdl.Bits(4)), Now: hdl.Out(hdl.Bits(4)), Later: hdl.Out(hdl.Bits(4)), held: hdl.NewReg(hdl.Bits(4))}
	s := start(t, c)
	var text strings.Builder
	vcd, err := sim.NewVCD(&text, s)
	s.Set(c.In, 2)
	for range 2 {
		vcd.Sample()
		err = errors.Join(err, s.Step())
	}
	if err = errors.Join(err, vcd.Flush()); err != nil {
		t.Fatal(err)
	}
	want := `$version Weft $end $timescale 1ns $end $scope module top $end
		$var wire 1 ! aclk $end $var wire 1 " aresetn $end
		$var wire 4 # in $end $var wire 4 $ now $end $var wire 4 % later $end $var wire 4 & held_q $end
		$upscope $end $enddefinitions $end
		#0 1! 1" b0010 # b0011 $ b0000 % b0000 & #5 0!
		#10 1! 1" b0011 % b0011 & #15 0!`
	if diff := cmp.Diff(strings.Fields(want), strings.Fields(text.String())); diff != "" {
		t.Error(diff)
	}
}
