package netlist_test

import (
	"fmt"
	"io"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
)

func runDirect(t *testing.T, f *netlist.Fabric, traffic tb.Traffic) *tb.Result {
	t.Helper()
	var err error
	if f.Design == nil {
		if f.Design, err = hdl.Elaborate(f.Description.Name, f.Cell()); err != nil {
			t.Fatal(err)
		}
	}
	result, err := tb.Simulate(t.Context(), f, traffic)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func overload() tb.Traffic {
	traffic := tb.Rough()
	traffic.Load, traffic.Cycles = 1, 2000
	return traffic
}

func drains(t *testing.T, f *netlist.Fabric) {
	t.Helper()
	if result := runDirect(t, f, overload()); result.Err() != nil || result.Packets == 0 {
		t.Errorf("%s: %d packets: %v", f.Command("sim"), result.Packets, result.Err())
	}
}

func TestEveryDirectKindDrains(t *testing.T) {
	for _, fabric := range awkwardDirect {
		drains(t, plannedDirect(t, fabric+" width=8"))
	}
}

func TestWhatTheCheckRefusesDoesDeadlock(t *testing.T) {
	for _, fabric := range []string{"torus size=4x4", "ring size=4 unidirectional", "line size=4 forwards=2:1,1:3"} {
		f := plannedDirect(t, fabric)
		drains(t, f)
		if err := netlist.PastTheCheck(t.Context(), f); err != nil {
			t.Fatal(err)
		}
		traffic := overload()
		traffic.Cycles, traffic.Reset = 20000, false
		if result := runDirect(t, f, traffic); !result.Deadlocked {
			t.Errorf("%s on one VC did not deadlock: %+v", fabric, result)
		} else if report := result.Err().Error(); !strings.Contains(report, "cycle of channels") || !strings.Contains(report, "VC 0") {
			t.Errorf("%s: the watchdog shows no cycle: %s", fabric, report)
		}
	}
}

func TestOnlyTheWaitingPacketsMakeTheCycle(t *testing.T) {
	f := plannedDirect(t, "torus size=4x4 unidirectional")
	if err := netlist.PastTheCheck(t.Context(), f); err != nil {
		t.Fatal(err)
	}
	// Each goes two hops round the third row, and so waits for the next one's first link.
	chase := []netlist.Pair{{8, 10}, {9, 11}, {10, 8}, {11, 9}}
	n := f.Network.(netlist.Deadlocker)
	if err := n.WaitCycle(chase); err == nil || !strings.Contains(err.Error(), "link 11 -> 8") || strings.Count(err.Error(), "link") != 4 {
		t.Errorf("got %v, want the four links of that row", err)
	}
	if err := n.WaitCycle(chase[1:]); err != nil {
		t.Errorf("three of them give %v", err)
	}
}

// Whatever mix of options and forwards is accepted must drain.
func TestRandomDirectFabricsDrain(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	pick := func(options ...string) string { return " " + options[random.IntN(len(options))] }
	accepted := 0
	const tries = 60
	for range tries {
		fabric := pick(awkwardDirect...)[1:] + " width=8"
		chain := random.Perm(plannedDirect(t, fabric).Ports().Endpoints)
		var forwards []string
		for i := 1; i < min(len(chain), 5) && random.IntN(4) > 0; i++ {
			forwards = append(forwards, fmt.Sprintf("%d:%d", chain[i-1], chain[i]))
		}
		if forwards != nil {
			fabric += " forwards=" + strings.Join(forwards, ",")
		}
		fabric += pick("", "", "", "conflict=detour", "conflict=detour", "conflict=drop", "conflict=buffer") +
			pick("", "", "", "switching=circuit", "switching=cut-through", "switching=store-forward", "depth=1")
		if f, err := planDirect(t, fabric); err == nil {
			accepted++
			drains(t, f)
		}
	}
	if accepted < tries/2 {
		t.Errorf("only %d of %d fabrics were accepted", accepted, tries)
	}
}

func TestInfoPredictsTheZeroLoadLatency(t *testing.T) {
	for _, fabric := range []string{"mesh size=8x8", "fattree size=16", "ring size=9 link-stages=2", "ccc size=24 pipeline=2"} {
		f, traffic := plannedDirect(t, fabric), tb.Clean()
		traffic.Load, traffic.Cycles = 0.005, 2000000/f.Ports().Endpoints
		want := directFact(f.Info().Facts, "zero_load_latency").(float64)
		if got := runDirect(t, f, traffic).LatencyMean; math.Abs(got/want-1) > 0.03 {
			t.Errorf("%s: measured %.2f cycles, info says %.2f", fabric, got, want)
		}
	}
}

// The choice of VCs decides these figures. All but the first and last are BookSim's on the same buffers.
func TestDirectThroughput(t *testing.T) {
	for fabric, least := range map[string]float64{
		"mesh size=8x8":                       0.33,
		"mesh size=8x8 speedup":               0.352,
		"mesh size=8x8 speedup vcs=4 depth=8": 0.408,
		"torus size=8x8 speedup":              0.333,
		"fattree size=16 speedup":             0.649,
		"hypercube size=64 speedup":           0.73,
	} {
		f, traffic := plannedDirect(t, fabric), tb.Clean()
		traffic.Load = 1
		bound := directFact(f.Info().Facts, "throughput_bound").(float64)
		if got := runDirect(t, f, traffic).Accepted; got < least || got > bound {
			t.Errorf("%s accepts %.3f, want %g to %g", fabric, got, least, bound)
		}
	}
}

func TestAdaptiveRoutingSpreadsTranspose(t *testing.T) {
	const xyBound = 1. / 7
	for _, routing := range []string{"adaptive", "quadrant"} {
		f, traffic := plannedDirect(t, "mesh size=8x8 routing="+routing), tb.Clean()
		traffic.Pattern, traffic.Load = "transpose", 1.75*xyBound
		if got, idle := runDirect(t, f, traffic).LatencyMean, directFact(f.Info().Facts, "zero_load_latency").(float64); got > 3*idle {
			t.Errorf("%s is saturated: %.1f cycles against %.1f", routing, got, idle)
		}
	}
}

// wireWatcher notes the wires of a drawing that flits cross.
type wireWatcher struct {
	*sim.Sim
	places [][]ir.Place
	used   map[int]bool
}

func (w wireWatcher) Step() error {
	for wire, places := range w.places {
		if slices.ContainsFunc(places, func(p ir.Place) bool { return w.At(p) != 0 }) {
			w.used[wire] = true
		}
	}
	return w.Sim.Step()
}

type onePacket struct{ entry *tb.Entry }

func (o *onePacket) Next() (tb.Entry, error) {
	if entry := o.entry; entry != nil {
		o.entry = nil
		return *entry, nil
	}
	return tb.Entry{}, io.EOF
}

func TestDirectHardwareTakesThePrintedPath(t *testing.T) {
	for _, fabric := range []string{"mesh size=5x3", "torus size=5x3 unidirectional", "fattree size=27", "ccc size=24", "star size=5"} {
		f := plannedDirect(t, fabric)
		var err error
		if f.Design, err = hdl.Elaborate("watched", f.Cell()); err != nil {
			t.Fatal(err)
		}
		model, err := sim.Compile(f.Design)
		if err != nil {
			t.Fatal(err)
		}
		pair := netlist.Pair{f.Ports().Endpoints - 1, 1}
		routes, err := f.Route(netlist.RouteRequest{Pairs: []netlist.Pair{pair}})
		if err != nil {
			t.Fatal(err)
		}
		watcher, want := wireWatcher{Sim: model.New(), used: map[int]bool{}}, map[int]bool{}
		for i, wire := range f.Drawing().Wires {
			if wire.Activity == nil {
				break // the wires of a fat tree's endpoints
			}
			if watcher.places = append(watcher.places, wire.Activity(f.Design)); slices.Contains(routes.Marks.Paths[0], i) {
				want[i] = true
			}
		}
		traffic := tb.Clean()
		traffic.Trace, traffic.Cycles, traffic.Warmup = &onePacket{&tb.Entry{Src: pair[0], Dst: pair[1], Flits: 2}}, 50, 0
		if _, err := tb.Run(t.Context(), watcher, f, traffic); err != nil {
			t.Fatal(err)
		}
		if len(want) == 0 || !maps.Equal(watcher.used, want) {
			t.Errorf("%s: flits crossed wires %v, want %v", fabric, watcher.used, want)
		}
	}
}
