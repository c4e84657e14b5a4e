package sweep

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
)

// Failure is a fault that the scoreboard found at one load.
type Failure struct {
	Load float64
	Err  error
}

func (f *Failure) Error() string { return fmt.Sprintf("at a load of %v: %v", f.Load, f.Err) }

func (f *Failure) Unwrap() error { return f.Err }

// runner runs each load once, and no more at a time than there are cores.
type runner struct {
	model   *sim.Model
	fabric  *netlist.Fabric
	traffic tb.Traffic

	cores    chan struct{}
	points   sync.Map // from a load to a func() (Point, error)
	finished atomic.Int64
	expected int
}

func newRunner(model *sim.Model, f *netlist.Fabric, t tb.Traffic) *runner {
	return &runner{model: model, fabric: f, traffic: t, cores: make(chan struct{}, runtime.GOMAXPROCS(0)), expected: 20}
}

func (r *runner) at(ctx context.Context, load float64) (Point, error) {
	t := r.traffic
	t.Load = load
	once, _ := r.points.LoadOrStore(load, sync.OnceValues(func() (Point, error) { return r.run(ctx, t) }))
	return once.(func() (Point, error))()
}

func (r *runner) run(ctx context.Context, t tb.Traffic) (Point, error) {
	r.cores <- struct{}{}
	defer func() { <-r.cores }()
	defer r.finished.Add(1)
	if err := ctx.Err(); err != nil {
		return Point{}, err
	}
	var batches batches
	t.Log = func(d tb.Delivery) {
		if d.Created >= t.Warmup && d.Created < t.Cycles { // a forwarded packet may be created during the drain
			batches.add((d.Created-t.Warmup)*len(batches)/(t.Cycles-t.Warmup), d.Delivered-d.Created)
		}
	}
	t.Progress = func(int) {
		netlist.ReportProgress(ctx, netlist.Progress{Task: "sweeping", Done: r.finished.Load(), Total: int64(r.expected)})
	}
	result, err := tb.Run(ctx, r.model.New(), r.fabric, t)
	switch {
	case err != nil:
		return Point{}, err
	case result.Err() != nil:
		return Point{}, &Failure{t.Load, result.Err()}
	case result.LatencyMax == 0:
		return Point{}, fmt.Errorf("no packet was measured at a load of %v; raise cycles", t.Load)
	}
	return Point{
		Load: t.Load, Offered: result.Offered, Accepted: result.Accepted, Packets: result.Packets, Saturated: result.Saturated,
		LatencyMean: result.LatencyMean, LatencyMargin: batches.margin(), LatencyP99: result.LatencyP99,
	}, nil
}

// batches sums latencies over stretches of a run. Packets close in time meet
// the same queues, so only the stretches can be taken as independent.
type batches [10]struct{ packets, cycles float64 }

// student is the 97.5th percentile of Student's t with 9 degrees of freedom.
const student = 2.262

func (b *batches) add(batch, latency int) {
	b[batch].packets++
	b[batch].cycles += float64(latency)
}

// margin returns half the width of the 95% confidence interval of all cycles over all packets.
func (b *batches) margin() float64 {
	var packets, cycles, squares float64
	for _, batch := range b {
		packets, cycles = packets+batch.packets, cycles+batch.cycles
	}
	if packets == 0 { // so far past saturation that only the warm-up's packets arrived
		return 0
	}
	for _, batch := range b {
		excess := batch.cycles - batch.packets*cycles/packets
		squares += excess * excess
	}
	n := float64(len(b))
	return student * math.Sqrt(squares*n/(n-1)) / packets
}
