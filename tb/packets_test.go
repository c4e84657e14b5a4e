package tb_test

import (
	"io"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
)

var fiveNodes = netlist.Description{Kind: "mesh", Size: netlist.Size{5}, Keep: true, User: 70}

// saboteur is a sound fabric with a fault between it and the bench.
type saboteur struct {
	*sim.Sim
	before, after func(s *sim.Sim)
}

func (s saboteur) Step() error {
	if s.before != nil && s.Cycle() > 100 {
		s.before(s.Sim)
	}
	err := s.Sim.Step()
	if s.after != nil && s.Cycle() > 100 {
		s.after(s.Sim)
	}
	return err
}

func force(bus string, lane int, change func(was uint64) uint64) func(*sim.Sim) {
	return func(s *sim.Sim) { s.Bus(bus).Set(lane, change(s.Bus(bus).Get(lane))) }
}

func stuckAt(value uint64) func(uint64) uint64 { return func(uint64) uint64 { return value } }

func runSabotaged(t *testing.T, d netlist.Description, s saboteur, traffic tb.Traffic) *tb.Result {
	t.Helper()
	f, err := netlist.Build(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	model, err := sim.Compile(f.Design)
	if err != nil {
		t.Fatal(err)
	}
	s.Sim = model.New()
	result, err := tb.Run(t.Context(), s, f, traffic)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestTheBenchNamesEachFault(t *testing.T) {
	everyOther := func(fault func(*sim.Sim)) func(*sim.Sim) {
		return func(s *sim.Sim) {
			if s.Cycle()%2 == 0 {
				fault(s)
			}
		}
	}
	flip := func(was uint64) uint64 { return was ^ 1 }
	calm := tb.Clean()
	calm.Load, calm.Cycles = 0.3, 2000
	stalling, stray := calm, calm
	stalling.Stall, stray.BadDest = 0.5, 0.1
	single := calm
	single.MinFlits, single.MaxFlits = 1, 1
	for name, c := range map[string]struct {
		fault   saboteur
		traffic tb.Traffic
		want    string
	}{
		"data":        {saboteur{after: force("m%d_axis_tdata", 2, flip)}, calm, "to 2 is damaged"},
		"keep":        {saboteur{after: force("m%d_axis_tkeep", 2, flip)}, calm, "to 2 is damaged"},
		"user's top":  {saboteur{after: func(s *sim.Sim) { s.Bus("m%d_axis_tuser").SetWord(69, 0, 0) }}, calm, "is damaged"},
		"cut short":   {saboteur{after: force("m%d_axis_tlast", 2, stuckAt(1))}, calm, "m2 got a packet of 1 flits"},
		"wrong port":  {saboteur{before: force("s%d_axis_tdest", 1, stuckAt(4))}, calm, "came out at 4"},
		"interleaved": {saboteur{after: everyOther(force("m%d_axis_tid", 2, flip))}, calm, "within a packet from"},
		"overtaken":   {saboteur{after: everyOther(force("m%d_axis_tvalid", 2, stuckAt(0)))}, single, "overtook"},
		"lost":        {saboteur{after: force("m%d_axis_tvalid", 2, stuckAt(0))}, calm, "never arrived"},
		"twice":       {saboteur{before: everyOther(force("m%d_axis_tready", 2, stuckAt(0)))}, single, "not twice"},
		"withdrawn":   {saboteur{after: everyOther(force("m%d_axis_tvalid", 2, stuckAt(0)))}, stalling, "fell before"},
		"changed":     {saboteur{after: everyOther(force("m%d_axis_tdata", 2, flip))}, stalling, "changed before"},
		"false alarm": {saboteur{after: force("s%d_error", 3, stuckAt(1))}, calm, "s3_error pulsed with no bad packet"},
		"no alarm":    {saboteur{after: force("s%d_error", 3, stuckAt(0))}, stray, "a pulse of s3_error"},
		"deadlock": {
			saboteur{before: force("m%d_axis_tready", 2, stuckAt(0)), after: force("m%d_axis_tvalid", 2, stuckAt(0))},
			calm, "deadlock",
		},
	} {
		result := runSabotaged(t, fiveNodes, c.fault, c.traffic)
		if err := result.Err(); err == nil || !strings.Contains(err.Error(), c.want) || result.Deadlocked != (name == "deadlock") {
			t.Errorf("%s: got %v, want %q in it", name, err, c.want)
		}
	}
}

func TestSaturationIsNoError(t *testing.T) {
	traffic := tb.Clean()
	traffic.Pattern, traffic.Load = "hotspot:2", 0.8
	r := runSabotaged(t, fiveNodes, saboteur{}, traffic)
	// One sink takes a flit a cycle, a fifth of one for each endpoint.
	if r.Errors > 0 || !r.Saturated || math.Abs(r.Offered-0.8) > 0.02 || r.Accepted > 0.2001 || r.Accepted < 0.18 {
		t.Errorf("got %+v", r)
	}
}

func TestAFabricFarBehindItsLoadStillHasALatency(t *testing.T) {
	traffic := tb.Clean()
	traffic.Load, traffic.Stall, traffic.Cycles, traffic.Warmup = 1, 0.9, 2000, 1500
	// At a tenth of the rate no packet made after the warm-up is even sent, and each has waited 250 cycles on average by the end.
	if r := runSabotaged(t, fiveNodes, saboteur{}, traffic); r.Errors > 0 || !r.Saturated || r.LatencyMean < 250 {
		t.Errorf("got %+v", r)
	}
}

func TestSlowEndpointsUnderLightLoadAreNotSaturated(t *testing.T) {
	for seed := range uint64(40) {
		traffic := tb.Clean()
		traffic.Pattern, traffic.Load, traffic.Pause, traffic.Cycles, traffic.Seed = "identity", 0.005, 0.99, 2000, seed
		if r := runSabotaged(t, fiveNodes, saboteur{}, traffic); r.Errors > 0 || r.Saturated {
			t.Errorf("seed %d: got %+v", seed, r)
		}
	}
}

func TestTheWatchdogWaitsForALongCircuit(t *testing.T) {
	traffic := tb.Clean()
	traffic.Cycles, traffic.Warmup, traffic.Trace = 0, 0, &entries{{Dst: 15, Flits: 4}, {Dst: 15, Flits: 4}}
	d := netlist.Description{Kind: "line", Size: netlist.Size{16}, Width: 1, Switching: "circuit", LinkStages: 128}
	if r := runSabotaged(t, d, saboteur{}, traffic); r.Errors > 0 || r.Packets != 2 || r.LatencyP99 != r.LatencyMax {
		t.Errorf("got %+v", r)
	}
}

func TestStallsAndPausesTakeTheirShare(t *testing.T) {
	for _, c := range []struct{ stall, pause, want float64 }{{0, 0, 1}, {0.3, 0, 0.7}, {0, 0.6, 0.4}} {
		traffic := tb.Clean()
		traffic.Pattern, traffic.Load, traffic.MinFlits, traffic.MaxFlits = "identity", 1, 100, 100
		traffic.Stall, traffic.Pause, traffic.Cycles = c.stall, c.pause, 40000
		if r := runSabotaged(t, fiveNodes, saboteur{}, traffic); r.Errors > 0 || math.Abs(r.Accepted-c.want) > 0.05 {
			t.Errorf("%+v: got %+v", c, r)
		}
	}
}

func TestASeedRepeatsItsRun(t *testing.T) {
	run := func(seed uint64) *tb.Result {
		traffic := tb.Rough()
		traffic.Seed = seed
		return runSabotaged(t, fiveNodes, saboteur{}, traffic)
	}
	timeless := cmpopts.IgnoreFields(tb.Result{}, "CyclesPerSecond")
	if first := run(1); first.Errors > 0 || !cmp.Equal(first, run(1), timeless) || cmp.Equal(first, run(2), timeless) {
		t.Errorf("got %+v, then %+v, and %+v with another seed", first, run(1), run(2))
	}
}

type entries []tb.Entry

func (e *entries) Next() (tb.Entry, error) {
	if len(*e) == 0 {
		return tb.Entry{}, io.EOF
	}
	next := (*e)[0]
	*e = (*e)[1:]
	return next, nil
}

func TestLatencyIncludesTheSourceQueue(t *testing.T) {
	var log []tb.Delivery
	traffic := tb.Clean()
	traffic.Cycles, traffic.Warmup = 0, 0
	traffic.Trace = &entries{{Cycle: 5, Dst: 3, Flits: 10}, {Cycle: 5, Dst: 3, Flits: 10}}
	traffic.Log = func(d tb.Delivery) { log = append(log, d) }
	r := runSabotaged(t, fiveNodes, saboteur{}, traffic)
	if len(log) != 2 || log[0].Entered != 5 || log[1].Entered != 15 || log[1].Delivered != log[0].Delivered+10 {
		t.Fatalf("got %+v", log)
	}
	if first := log[0].Delivered - 5; r.LatencyMean != float64(first+5) || r.LatencyP99 != first+10 {
		t.Errorf("got %+v after %+v", r, log)
	}
}
