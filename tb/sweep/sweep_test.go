package sweep

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
)

func compile(t testing.TB, d netlist.Description) (*sim.Model, *netlist.Fabric) {
	t.Helper()
	f, err := netlist.Build(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	model, err := sim.Compile(f.Design)
	if err != nil {
		t.Fatal(err)
	}
	return model, f
}

func sweepOf(t testing.TB, d netlist.Description, traffic tb.Traffic, loads ...float64) *Curve {
	t.Helper()
	model, f := compile(t, d)
	curve, err := Run(t.Context(), model, f, traffic, Options{Loads: loads})
	if err != nil {
		t.Fatal(err)
	}
	return curve
}

func short() tb.Traffic {
	t := tb.Clean()
	t.Cycles, t.Warmup = 3000, 500
	return t
}

func mesh(size ...int) netlist.Description { return netlist.Description{Kind: "mesh", Size: size} }

// A k x k mesh under uniform traffic has a mean of 2(k²-1)/3k hops, one cycle
// each, and its bisection of k links bounds the load at 4/k.
func TestMeshesFollowTheory(t *testing.T) {
	const k = 6
	none, curve := sweepOf(t, mesh(1), short(), 0.1), sweepOf(t, mesh(k, k), short())
	if got, want := curve.ZeroLoadLatency-none.ZeroLoadLatency, 2.0*(k*k-1)/(3*k); math.Abs(got-want) > 0.2 {
		t.Errorf("hops add %.2f cycles at zero load, want %.2f", got, want)
	}
	if bound := 4.0 / k; curve.Capacity > bound || curve.Saturation > curve.Capacity+0.02 || curve.Saturation < bound/2 {
		t.Errorf("saturation %v and capacity %v do not fit the bound %v", curve.Saturation, curve.Capacity, bound)
	}
	for _, p := range curve.Points {
		if p.Saturated != (p.Load > curve.Saturation) || !p.Saturated && math.Abs(p.Accepted-p.Load) > 0.02 {
			t.Errorf("%+v does not fit a saturation of %v", p, curve.Saturation)
		}
	}
}

// A circuit over the one link takes over 500 cycles to set up, and then carries 4 flits.
func TestARunTooShortToQueueStillSaturates(t *testing.T) {
	traffic := short()
	traffic.Pattern = "bitcomp"
	slow := netlist.Description{Kind: "line", Size: netlist.Size{2}, Width: 1, Switching: "circuit", LinkStages: 256}
	if curve := sweepOf(t, slow, traffic, 0.1); curve.Saturation > 0.01 {
		t.Errorf("saturation is %v", curve.Saturation)
	}
}

// With a FIFO at each input, a packet waits behind one for a busy output.
func TestCrossbarMeetsTheHeadOfLineLimit(t *testing.T) {
	traffic := short()
	traffic.MinFlits, traffic.MaxFlits = 1, 1
	curve := sweepOf(t, netlist.Description{Kind: "crossbar", Size: netlist.Size{16}, Depth: 16}, traffic, 0.1)
	if math.Abs(curve.Capacity-0.60) > 0.01 {
		t.Errorf("capacity is %.3f, want 0.60", curve.Capacity)
	}
}

// A bus carries one flit a cycle. Far past that, the run ends before any packet
// from after the warm-up is sent, and their latency must still count.
func TestLatencyKeepsRisingPastSaturation(t *testing.T) {
	curve := sweepOf(t, netlist.Description{Kind: "bus", Size: netlist.Size{16}}, short(), 0.03, 0.1, 1)
	if p := curve.Points; p[0].LatencyMean > p[1].LatencyMean || p[1].LatencyMean > p[2].LatencyMean || math.IsNaN(p[2].LatencyMargin) {
		t.Errorf("got %+v", p)
	}
	if math.Abs(curve.Capacity-1.0/16) > 0.001 || curve.Saturation < 0.04 || curve.Saturation > 0.06 {
		t.Errorf("capacity %v and saturation %v do not fit 1/16", curve.Capacity, curve.Saturation)
	}
}

// A bus of 4 carries a quarter of a flit for each, whatever it does at full load.
func TestSaturationMayLieAboveTheCapacity(t *testing.T) {
	model, f := compile(t, netlist.Description{Kind: "bus", Size: netlist.Size{4}})
	const latencyLimit, collapsed = 50, 0.01
	got, _, err := newRunner(model, f, short()).saturation(t.Context(), latencyLimit, collapsed)
	if err != nil || got < 0.21 || got > 0.26 {
		t.Errorf("got %v, %v", got, err)
	}
}

// One endpoint that sends packets of L flits to itself is a queue with Bernoulli
// arrivals and a fixed service time, in which the mean wait is ρ(L-1)/2(1-ρ).
func TestOneEndpointIsAQueue(t *testing.T) {
	traffic := short()
	traffic.Cycles = 60000
	curve := sweepOf(t, mesh(1), traffic, 0.5, 0.8)
	for _, p := range curve.Points {
		want := p.Load * 3 / (2 * (1 - p.Load))
		if got := p.LatencyMean - curve.ZeroLoadLatency; math.Abs(got-want) > 1.5*p.LatencyMargin+0.05 || p.LatencyMargin > want/3 {
			t.Errorf("at %v the wait is %.2f ± %.2f, want %.2f", p.Load, got, p.LatencyMargin, want)
		}
	}
}

func TestSaturationIsWhatSingleRunsShow(t *testing.T) {
	traffic := short()
	curve := sweepOf(t, mesh(3, 2), traffic, 0.2)
	model, f := compile(t, mesh(3, 2))
	for step, under := range []bool{true, false} {
		traffic.Load = (math.Round(100*curve.Saturation) + float64(step)) / 100
		result, err := tb.Run(t.Context(), model.New(), f, traffic)
		if err != nil || (result.LatencyMean < 3*curve.ZeroLoadLatency) != under {
			t.Errorf("at %v: %+v, %v; zero-load latency %v", traffic.Load, result, err, curve.ZeroLoadLatency)
		}
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if diff := cmp.Diff(curve, sweepOf(t, mesh(3, 2), short(), 0.2)); diff != "" {
		t.Errorf("one core gives another curve:\n%s", diff)
	}
}

func TestIntervalsHoldTheMean95TimesIn100(t *testing.T) {
	const trials = 2000
	random, held := rand.New(rand.NewPCG(1, 2)), 0
	for range trials {
		var b batches
		sum := 0
		for i := range 200 {
			latency := random.IntN(21) // the mean is 10
			b.add(i/20, latency)
			sum += latency
		}
		if math.Abs(float64(sum)/200-10) < b.margin() {
			held++
		}
	}
	if share := float64(held) / trials; math.Abs(share-0.95) > 0.015 {
		t.Errorf("%.3f of the intervals hold the mean", share)
	}
}

func TestEndpointsThatForwardCanBeSwept(t *testing.T) {
	d := netlist.Description{Kind: "line", Size: netlist.Size{3}, Forwards: [][2]int{{1, 2}}}
	if p := sweepOf(t, d, short(), 1).Points[0]; !p.Saturated || !(p.LatencyMargin > 0) {
		t.Errorf("got %+v", p)
	}
}

func TestAFaultyFabricIsAFailure(t *testing.T) {
	_, ordered := compile(t, mesh(3, 3))
	reordering, _ := compile(t, netlist.Description{Kind: "mesh", Size: netlist.Size{3, 3}, Routing: netlist.Adaptive})
	_, err := Run(t.Context(), reordering, ordered, short(), Options{})
	if _, ok := errors.AsType[*Failure](err); !ok {
		t.Errorf("got %v, want a Failure", err)
	}
}

func TestCancellingStopsASweep(t *testing.T) {
	model, f := compile(t, mesh(2))
	ctx, cancel := context.WithCancel(t.Context())
	traffic := short()
	traffic.Cycles = 1e12
	_, err := Run(netlist.WithProgress(ctx, func(netlist.Progress) { cancel() }), model, f, traffic, Options{})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkMesh8x8(b *testing.B) {
	for b.Loop() {
		sweepOf(b, mesh(8, 8), tb.Clean())
	}
}
