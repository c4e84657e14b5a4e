// Package sweep measures latency against load, and finds where a fabric saturates.
//
// Every point is the run that tb.Run makes with that load, so one can be
// repeated alone, and the results do not depend on the number of cores.
package sweep

import (
	"context"
	"errors"
	"maps"
	"math"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
)

// Curve is the outcome of a sweep. Loads are in flits per endpoint per cycle.
type Curve struct {
	Points          []Point `json:"points"`
	ZeroLoadLatency float64 `json:"zero_load_latency"`
	// Saturation is the highest load, to 0.01, whose mean latency is under three times ZeroLoadLatency.
	Saturation float64 `json:"saturation"`
	// Capacity is what the fabric accepts when the load is 1.
	Capacity float64 `json:"accepted_at_full_load"`
}

// Point is the outcome of one load.
type Point struct {
	Load        float64 `json:"load"`
	Offered     float64 `json:"offered"`
	Accepted    float64 `json:"accepted"`
	LatencyMean float64 `json:"latency_mean"`
	// LatencyMargin is half the width of the mean's 95% confidence interval.
	LatencyMargin float64 `json:"latency_ci95"`
	LatencyP99    int     `json:"latency_p99"`
	Packets       int     `json:"packets"`
	Saturated     bool    `json:"saturated"`
}

// Options chooses a curve's points.
type Options struct {
	Loads []float64 // if empty, a dozen or more that reach just past saturation
	Also  []float64 // further ones
}

// saturationFactor is how many times its zero-load latency a saturated fabric takes.
const saturationFactor = 3

// Run sweeps the load of some traffic on a fabric's model, on all cores. A
// fault of the fabric is a *Failure.
func Run(ctx context.Context, model *sim.Model, f *netlist.Fabric, t tb.Traffic, options Options) (*Curve, error) {
	switch {
	case f.Ports().Protocol != netlist.Packets:
		return nil, errors.New("a sweep needs a fabric with AXI4-Stream packet ports; use sim for any other, and leave out router")
	case t.Trace != nil:
		return nil, errors.New("a trace has no load to sweep; use sim to replay it")
	case slices.Contains(options.Loads, 0) || slices.Contains(options.Also, 0):
		return nil, errors.New("a load of 0 sends nothing; leave it out, as a sweep measures the zero-load latency anyway")
	}
	r := newRunner(model, f, t)
	full, err := r.at(ctx, 1)
	if err != nil {
		return nil, err
	}
	curve, loads := &Curve{Capacity: full.Accepted}, options.Loads
	if len(loads) == 0 {
		loads = spread(curve.Capacity)
	}
	loads = slices.Concat(loads, options.Also)
	r.expected = len(loads) + 9

	var probed []float64
	group, groupCtx := errgroup.WithContext(ctx)
	group.Go(func() (err error) {
		if curve.ZeroLoadLatency, err = r.zeroLoadLatency(groupCtx, curve.Capacity); err == nil {
			curve.Saturation, probed, err = r.saturation(groupCtx, saturationFactor*curve.ZeroLoadLatency, curve.Capacity)
		}
		return err
	})
	for _, load := range loads {
		group.Go(func() error {
			_, err := r.at(groupCtx, load)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}

	shown := map[float64]bool{}
	for _, load := range loads {
		shown[load] = true
	}
	for _, load := range probed { // they give the bend of the curve for nothing
		if len(options.Loads) == 0 && math.Abs(load-curve.Saturation) < 0.025 {
			shown[load] = true
		}
	}
	for _, load := range slices.Sorted(maps.Keys(shown)) {
		p, _ := r.at(ctx, load)
		p.Saturated = p.Saturated || !r.carries(p, saturationFactor*curve.ZeroLoadLatency)
		curve.Points = append(curve.Points, p)
	}
	return curve, nil
}

// spread returns round loads, evenly spaced, up to just past a fabric's capacity.
func spread(capacity float64) []float64 {
	const most = 13
	top := 1.1 * capacity
	step := 1 // in ten-thousandths
	for _, next := range []int{2, 5, 10, 20, 50, 100, 200, 300, 400, 500, 1000} {
		if top*1e4 > float64(most*step) {
			step = next
		}
	}
	var loads []float64
	for load := step; load <= 1e4 && float64(load-step) <= top*1e4; load += step {
		loads = append(loads, float64(load)/1e4)
	}
	return loads
}

// zeroLoadLatency runs so far below the capacity that packets hardly meet, and
// for longer, so that there are enough of them.
func (r *runner) zeroLoadLatency(ctx context.Context, capacity float64) (float64, error) {
	const share, packets, longest = 0.02, 3000, 100_000
	t := r.traffic
	t.Load, t.Warmup, t.Reset = max(share*capacity, 1e-5), 0, false
	perCycle := t.Load * float64(r.fabric.Ports().Endpoints) * 2 / float64(t.MinFlits+t.MaxFlits)
	t.Cycles = int(max(min(packets/perCycle, longest), 30/perCycle, 1))
	p, err := r.run(ctx, t)
	return p.LatencyMean, err
}

// carries reports whether a point is below saturation. A run that is short beside
// a packet's latency ends before that can treble, so the flits must arrive too.
func (r *runner) carries(p Point, latencyLimit float64) bool {
	const least = 0.85 // of the flits; the ends of a short run cut off some
	return p.LatencyMean < latencyLimit && p.Accepted >= least*p.Offered*(1-r.traffic.BadDest)
}

// saturation returns the highest load that is carried, and the loads that it tried.
// Those far above the capacity are the slowest to run, and are seldom needed.
func (r *runner) saturation(ctx context.Context, latencyLimit, capacity float64) (float64, []float64, error) {
	const farAbove = 1.2
	ceiling := int(100*farAbove*capacity) + 1
	load, probed, err := r.bisect(ctx, latencyLimit, ceiling)
	if load == ceiling { // a fabric may carry less at full load than it can
		load, probed, err = r.bisect(ctx, latencyLimit, 100)
	}
	return float64(load) / 100, probed, err
}

// bisect searches the hundredths from 0 to 1, and takes those above a ceiling as saturated.
func (r *runner) bisect(ctx context.Context, latencyLimit float64, ceiling int) (good int, probed []float64, err error) {
	for bad := 101; bad-good > 1; {
		middle := (good + bad) / 2
		if middle > ceiling {
			bad = middle
			continue
		}
		p, err := r.at(ctx, float64(middle)/100)
		if err != nil {
			return 0, nil, err
		}
		if probed = append(probed, p.Load); r.carries(p, latencyLimit) {
			good = middle
		} else {
			bad = middle
		}
	}
	return good, probed, nil
}
