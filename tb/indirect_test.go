package tb_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
)

// describeIndirect reads a kind, a size and further settings, as in "bus 8 buses=2 keep".
func describeIndirect(text string) (netlist.Description, error) {
	words := strings.Fields(text)
	flags := strings.Join(append([]string{words[0], "size=" + words[1]}, words[2:]...), " --")
	return netlist.FromWords(strings.ReplaceAll(flags, "=", " "))
}

func indirect(t *testing.T, text string) *netlist.Fabric {
	t.Helper()
	d, err := describeIndirect(text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	f, err := netlist.Build(t.Context(), d)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return f
}

func modelOf(t *testing.T, f *netlist.Fabric) *sim.Sim {
	t.Helper()
	model, err := sim.Compile(f.Design)
	if err != nil {
		t.Fatal(err)
	}
	return model.New()
}

func soundRun(t *testing.T, f *netlist.Fabric, traffic tb.Traffic) *tb.Result {
	t.Helper()
	r, err := tb.Simulate(t.Context(), f, traffic)
	if err == nil {
		err = r.Err()
	}
	if err != nil || r.Packets == 0 {
		t.Fatalf("%s delivered nothing, or: %v", f.Command("sim"), err)
	}
	return r
}

func fullLoad(pattern string, flits int) tb.Traffic {
	return tb.Traffic{Pattern: pattern, Load: 1, MinFlits: flits, MaxFlits: flits, Cycles: 3000, Warmup: 500, Seed: 1}
}

func deliveries(t *testing.T, f *netlist.Fabric, trace entries) (log []tb.Delivery) {
	t.Helper()
	traffic := tb.Clean()
	traffic.Trace, traffic.Cycles, traffic.Warmup = &trace, 0, 0
	traffic.Log = func(d tb.Delivery) { log = append(log, d) }
	soundRun(t, f, traffic)
	return log
}

func indirectShapes() []string {
	shapes := []string{
		"omega 70", "omega 13 inverse", "baseline 11 inverse", "cube 21 inverse", "omega 6 target=xilinx", "omega 8 link-stages=2 pipeline=2",
		"crossbar 17", "crossbar 70", "crossbar 11 target=ice40", "crossbar 18 arbiter=lru pipeline=2", "crossbar 3 depth=200",
		"crossbar 4 target=ice40", "crossbar 3 target=ice40 depth=3", "crossbar 17 target=ice40 arbiter=fcfs", "omega 8 target=ice40",
		"crossbar 1 multicast", "crossbar 6 multicast depth=1", "crossbar 19 multicast pipeline=2 target=ice40",
		"bus 5 pipeline=2", "bus 4 buses=4", "bus 16 cluster=4", "bus 3 cluster=1", "bus 9 cluster=4 pipeline=2 depth=1", "tokenring 5 link-stages=2",
		"crossbar 5 forwards=1:2,2:3", "omega 8 forwards=0:7", "bus 5 buses=2 forwards=1:2",
	}
	for _, kind := range []string{"omega", "baseline", "cube", "crossbar", "bus", "tokenring"} {
		for _, shape := range []string{"1", "2 width=1", "3 depth=1", "5 depth=3", "8 depth=4 keep user=3 width=72"} {
			shapes = append(shapes, kind+" "+shape)
		}
	}
	for _, fabric := range []string{"crossbar 5", "crossbar 5 multicast", "bus 5", "bus 7 buses=3", "bus 11 cluster=3 buses=2", "tokenring 5"} {
		for _, policy := range []string{"round-robin", "fixed", "slots", "lru", "fcfs"} {
			shapes = append(shapes, fabric+" arbiter="+policy)
		}
	}
	return shapes
}

func TestIndirectFabricsKeepTheStreamPromises(t *testing.T) {
	for _, shape := range indirectShapes() {
		t.Run(shape, func(t *testing.T) {
			f, traffic := indirect(t, shape), tb.Rough()
			traffic.Cycles = 1500
			soundRun(t, f, traffic)
			traffic.Load, traffic.MaxFlits = 1, 2
			soundRun(t, f, traffic)
			checkRegistered(t, f.Design.Top())
			checkDrawing(t, f)
		})
	}
}

func checkRegistered(t *testing.T, top *ir.Module) {
	for _, port := range top.Ports {
		if inputs := top.Depends(port.Node); port.Dir == ir.Out && len(inputs) > 0 {
			t.Fatalf("%s follows %s within a cycle", port.Name, top.Ports[inputs[0]].Name)
		}
	}
}

// checkDrawing sends one packet, which must light up the wires of its route and no others.
func checkDrawing(t *testing.T, f *netlist.Fabric) {
	if f.Description.Forwards != nil {
		return
	}
	pair := netlist.Pair{f.Ports().Endpoints - 1, f.Ports().Endpoints / 3}
	routes, err := f.Route(netlist.RouteRequest{Pairs: []netlist.Pair{pair}})
	if err != nil {
		t.Fatal(err)
	}
	watch := &wireWatch{Sim: modelOf(t, f)}
	for _, wire := range f.Drawing().Wires {
		watch.places = append(watch.places, wire.Activity(f.Design)[0])
	}
	traffic := tb.Clean()
	traffic.Trace, traffic.Cycles, traffic.Warmup = &entries{{Src: pair[0], Dst: pair[1], Flits: 1}}, 0, 0
	if _, err := tb.Run(t.Context(), watch, f, traffic); err != nil {
		t.Fatal(err)
	}
	if slices.Sort(watch.lit); !slices.Equal(watch.lit, slices.Sorted(slices.Values(routes.Marks.Paths[0]))) {
		t.Errorf("%v lights wires %v, but its route is %v", pair, watch.lit, routes.Marks.Paths[0])
	}
}

type wireWatch struct {
	*sim.Sim
	places []ir.Place
	lit    []int
}

func (w *wireWatch) Step() error {
	for i, place := range w.places {
		if w.At(place) != 0 {
			w.lit = append(w.lit, i)
		}
	}
	return w.Sim.Step()
}

func TestAnUncontendedFlowHasNoGap(t *testing.T) {
	for shape, latency := range map[string]int{
		"crossbar 8": 1, "crossbar 20": 1, "crossbar 8 multicast": 1, "crossbar 8 pipeline=2": 2, "crossbar 8 arbiter=fcfs": 1,
		"omega 16": 4, "cube 8 link-stages=2": 7, "bus 8": 1, "bus 8 buses=2": 1, "bus 8 cluster=4": 3, "tokenring 8": 6,
	} {
		log := deliveries(t, indirect(t, shape), slices.Repeat(entries{{Src: 1, Dst: 6, Flits: 1}, {Src: 1, Dst: 6, Flits: 3}}, 20))
		if first, last := log[0].Delivered, log[len(log)-1].Delivered; first != latency || last-first != 79 {
			t.Errorf("%s: 80 beats arrive in cycles %d to %d, want them in a row from %d", shape, first, last, latency)
		}
	}
}

func TestIndirectThroughput(t *testing.T) {
	for _, c := range []struct {
		shape       string
		traffic     tb.Traffic
		least, most float64 // flits per cycle
	}{
		{"crossbar 16", fullLoad("uniform", 1), 16 * 0.59, 16 * 0.61}, // head-of-line blocking leaves 0.60
		{"crossbar 5", fullLoad("hotspot:2", 3), 1, 1},
		{"omega 64 depth=4", fullLoad("uniform", 1), 64 * 0.418, 64 * 0.75},
		{"omega 8", fullLoad("neighbor", 1), 8, 8},
		{"bus 8", fullLoad("uniform", 1), 1, 1},
		{"bus 8 buses=3", fullLoad("tornado", 1), 3, 3},
		{"bus 8 buses=2 arbiter=slots", fullLoad("tornado", 1), 2, 2},
		{"bus 8 cluster=2", fullLoad("exchange", 1), 4, 4},
		{"tokenring 8", fullLoad("uniform", 4), 0.79, 0.81}, // a cycle for the token after each packet
	} {
		f := indirect(t, c.shape)
		if got := soundRun(t, f, c.traffic).Accepted * float64(f.Ports().Endpoints); got < c.least-1e-9 || got > c.most+1e-9 {
			t.Errorf("%s under %s carries %.3f flits a cycle, want %.3f to %.3f", c.shape, c.traffic.Pattern, got, c.least, c.most)
		}
	}
}

func TestEachPolicySharesAsDefined(t *testing.T) {
	for _, kind := range []string{"crossbar", "bus", "tokenring"} {
		for _, policy := range []string{"round-robin", "fixed", "slots", "lru", "fcfs"} {
			trace := slices.Repeat(entries{{Src: 0, Dst: 2, Flits: 2}, {Src: 1, Dst: 2, Flits: 2}, {Src: 4, Dst: 2, Flits: 2}}, 30)
			share := map[int]float64{}
			for _, d := range deliveries(t, indirect(t, kind+" 5 arbiter="+policy), trace)[:30] {
				share[d.Src]++
			}
			want := []float64{10, 10, 0, 0, 10}
			if policy == "fixed" {
				want = []float64{30, 0, 0, 0, 0}
			}
			for source := range want {
				if math.Abs(share[source]-want[source]) > 1 {
					t.Errorf("%s, %s: the first 30 packets come from %v, want %v", kind, policy, share, want)
					break
				}
			}
		}
	}
}

func TestEveryoneBroadcastsLongPacketsAtOnce(t *testing.T) {
	traffic := fullLoad("broadcast", 40)
	traffic.Stall = 0.3
	soundRun(t, indirect(t, "crossbar 6 multicast"), traffic)
}

func TestIndirectRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"crossbar 257":                      "limit of 256",
		"crossbar 4x4":                      "write 16",
		"crossbar 4 vcs=2":                  "one channel",
		"crossbar 4 pipeline=0":             "1 cycle or more",
		"crossbar 4 forwards=1:9":           "names endpoint 9",
		"crossbar 4 forwards=1:2,2:1":       "endpoint 2, which accepts only",
		"crossbar 4 multicast forwards=1:2": "multicast",
		"omega 8 forwards=1:0":              "stage 0, output line 2",
		"bus 4 forwards=1:2":                "the bus",
		"bus 8 cluster=4 forwards=1:6":      "local bus 0",
		"tokenring 4 forwards=1:2":          "the token",
		"bus 4 buses=5":                     "lower buses",
		"bus 4 cluster=4":                   "nothing to bridge",
		"omega 6 control=unit":              "use 8",
		"cube 1 control=stage":              "use 2",
		"omega 8 control=unit depth=4":      "depth means nothing",
		"omega 8 control=unit combine":      "combine means nothing",
		"omega 8 words=4":                   "without combine",
		"omega 8 combine words=5":           "use 8",
		"omega 4096 depth=1024":             "limit of 2^30",
		"benes 8 control=packet":            "unit control only",
	} {
		d, err := describeIndirect(text)
		if err == nil {
			_, err = netlist.Plan(t.Context(), d)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", text, err, want)
		}
	}
}

// The refusal is no false alarm: the same hardware, with endpoint 1 forwarding, hangs.
func TestRefusedForwardsDoDeadlock(t *testing.T) {
	for _, shape := range []string{"omega 8", "bus 4", "tokenring 4"} {
		f := indirect(t, shape)
		f.Description.Forwards = [][2]int{{1, 0}}
		if r, err := tb.Simulate(t.Context(), f, fullLoad("uniform", 16)); err != nil || !r.Deadlocked {
			t.Errorf("%s: no deadlock: %v", shape, err)
		}
	}
}
