package router_test

import (
	"fmt"
	"io"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
)

// script is a trace in memory.
type script []tb.Entry

func (s *script) Next() (tb.Entry, error) {
	if len(*s) == 0 {
		return tb.Entry{}, io.EOF
	}
	next := (*s)[0]
	*s = (*s)[1:]
	return next, nil
}

// scripted returns traffic of just those packets, which logs them as they arrive.
func scripted(log *[]tb.Delivery, packets ...tb.Entry) tb.Traffic {
	traffic := tb.Clean()
	traffic.Trace, traffic.Cycles, traffic.Warmup = new(script(packets)), 0, 0
	traffic.Log = func(d tb.Delivery) { *log = append(*log, d) }
	return traffic
}

func play(t *testing.T, f *netlist.Fabric, packets ...tb.Entry) (log []tb.Delivery) {
	t.Helper()
	run(t, f, scripted(&log, packets...))
	return log
}

func packet(cycle, src, dst, flits int) tb.Entry {
	return tb.Entry{Cycle: cycle, Src: src, Dst: dst, Flits: flits}
}

// predicted returns the latency that Info gives for packets between one pair.
func predicted(f *netlist.Fabric, src, dst, flits int) float64 {
	share := func(s, d int) float64 {
		if s == src && d == dst {
			return float64(f.Ports().Endpoints) // Info takes the mean over all sources
		}
		return 0
	}
	for _, fact := range f.Info().Under(share, float64(flits)) {
		if fact.Key == "zero_load_latency" {
			return fact.Value.(float64)
		}
	}
	return 0
}

// The formulas are the textbook's, for l flits through d routers, and hold up to a constant.
func TestZeroLoadLatencyFollowsEachFormula(t *testing.T) {
	for text, formula := range map[string]func(d, l int) int{
		"line 8":                                    func(d, l int) int { return d + l },
		"line 8 target=ice40":                       func(d, l int) int { return d + l },
		"line 8 vcs=1 depth=2":                      func(d, l int) int { return d + l },
		"line 8 pipeline=2":                         func(d, l int) int { return 2*d + l },
		"line 8 link-stages=3":                      func(d, l int) int { return 4*d + l },
		"line 8 switching=cut-through":              func(d, l int) int { return d + l },
		"line 8 switching=store-forward":            func(d, l int) int { return (d + 1) * l },
		"line 8 switching=store-forward pipeline=2": func(d, l int) int { return (d+1)*l + d },
		"line 8 switching=circuit":                  func(d, l int) int { return 3*d + l }, // probe, reply, data
		"line 8 switching=circuit link-stages=1":    func(d, l int) int { return 6*d + l },
		"line 8 conflict=buffer":                    func(d, l int) int { return d + l },
		"line 8 conflict=drop":                      func(d, l int) int { return d + 2*l }, // held whole at the sender
		"line 8 conflict=detour":                    func(d, l int) int { return d + 2*l },
		"mesh 8 multicast":                          func(d, l int) int { return d + l },
	} {
		f := build(t, text)
		var packets []tb.Entry
		for dst := range 8 {
			for _, flits := range []int{1, 2, 5, 8} {
				packets = append(packets, packet(150*len(packets), 0, dst, flits))
			}
		}
		log := play(t, f, packets...)
		constant := log[0].Delivered - log[0].Created - formula(1, 1)
		for _, p := range log {
			got, want := p.Delivered-p.Created, formula(p.Dst+1, p.Flits)+constant
			if said := predicted(f, 0, p.Dst, p.Flits); got != want || said != float64(got) {
				t.Errorf("%s: %d flits to %d took %d cycles; the formula says %d, and info %v", text, p.Flits, p.Dst, got, want, said)
			}
		}
	}
}

func TestAnUncontendedFlowHasNoGaps(t *testing.T) {
	each(t, []string{
		"mesh 3x3", "mesh 3x3 vcs=1 depth=2", "mesh 3x3 vcs=1 depth=2 target=ice40", "mesh 3x3 pipeline=2",
		"mesh 3x3 link-stages=1", "mesh 3x3 link-stages=5 pipeline=2", "mesh 3x3 multicast", "fattree 9", "mesh 3x3 depth=200",
		"mesh 3x3 switching=cut-through", "mesh 3x3 conflict=buffer", "mesh 3x3 routing=adaptive",
	}, func(t *testing.T, text string) {
		var packets []tb.Entry
		for i := range 60 {
			packets = append(packets, packet(0, 0, 8, []int{1, 1, 4, 1, 2, 30}[i%6]))
		}
		log := play(t, build(t, text), packets...)
		for i, p := range log[1:] {
			if took := p.Delivered - log[i].Delivered; took != p.Flits {
				t.Fatalf("packet %d of %d flits ended %d cycles after the one before", i+1, p.Flits, took)
			}
		}
	})
}

func TestHoldingPacketsForDetoursDelaysAFlowOnlyOnce(t *testing.T) {
	for _, longest := range []int{1, 7, 8} {
		f := build(t, fmt.Sprint("mesh 4x2 conflict=detour max-packet=", longest))
		var packets []tb.Entry
		flits := 0
		for i := range 120 {
			packets = append(packets, packet(0, 0, 7, []int{longest, 1, 1, 1, 1, 1, 1, 1, 1, 1, longest, 30}[i%12]))
			flits += packets[i].Flits
		}
		log := play(t, f, packets...)
		if took := log[len(log)-1].Delivered - log[0].Delivered; took != flits-longest {
			t.Errorf("max-packet %d: %d flits after the first packet took %d cycles", longest, flits-longest, took)
		}
	}
}

// The targets have different arbiters, buffers and multiplexers, and must not differ at the ports.
func TestTargetsAgreeCycleForCycle(t *testing.T) {
	each(t, []string{
		"mesh 3x3", "mesh 3x3 vcs=1 depth=2", "mesh 3x3 vcs=1 depth=1", "mesh 3x3 vcs=3 depth=5", "mesh 2x2 depth=40",
		"torus 3x4 speedup pipeline=2", "star 12", "mesh 3x3 multicast", "mesh 3x3 routing=adaptive conflict=drop",
		"mesh 3x3 switching=circuit", "mesh 3x3 switching=store-forward conflict=detour",
	}, func(t *testing.T, text string) {
		history := func(target string) (log []tb.Delivery) {
			traffic := tb.Rough()
			traffic.Load, traffic.Cycles, traffic.Log = 0.6, 1000, func(d tb.Delivery) { log = append(log, d) }
			run(t, build(t, text+" target="+target), traffic)
			return log
		}
		if diff := cmp.Diff(history("xilinx"), history("ice40")); diff != "" {
			t.Error(diff)
		}
	})
}

// Packets of one length, sent without a break, are what lets an arbiter fall into step and pass one sender over for ever.
func TestNoSenderStarves(t *testing.T) {
	each(t, []string{
		"mesh 3x3", "mesh 3x3 vcs=1", "mesh 3x3 vcs=3", "mesh 3x3 vcs=4 depth=1", "mesh 3x3 speedup", "star 9", "ring 9",
		"mesh 3x3 routing=adaptive", "mesh 3x3 conflict=drop", "mesh 3x3 conflict=detour", "mesh 3x3 switching=circuit",
	}, func(t *testing.T, text string) {
		f := build(t, text)
		for _, pattern := range []string{"hotspot:4", "hotspot:0,1,5", "tornado"} {
			for _, flits := range []int{1, 2, 3} {
				traffic, served := tb.Clean(), map[int]bool{}
				traffic.Pattern, traffic.Load, traffic.MinFlits, traffic.MaxFlits = pattern, 1, flits, flits
				traffic.Cycles, traffic.Warmup = 2000, 0
				traffic.Log = func(d tb.Delivery) {
					if d.Entered > 500 && d.Delivered < traffic.Cycles {
						served[d.Src] = true
					}
				}
				if run(t, f, traffic); len(served) != 9 {
					t.Errorf("%s with %d flits served only %v", pattern, flits, served)
				}
			}
		}
	})
}
