package netlist_test

import (
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/netlist/keys"
)

// planDirect plans a fabric such as "mesh size=4x4 vcs=3 speedup".
func planDirect(t testing.TB, text string) (*netlist.Fabric, error) {
	var settings []keys.Setting
	for word := range strings.FieldsSeq("kind=" + text) {
		key, value, valued := strings.Cut(word, "=")
		if !valued {
			value = "true"
		}
		settings = append(settings, keys.Flag(key, value))
	}
	d, err := netlist.Describe(settings)
	if err != nil {
		return nil, err
	}
	return netlist.Plan(t.Context(), d)
}

func plannedDirect(t testing.TB, text string) *netlist.Fabric {
	t.Helper()
	f, err := planDirect(t, text)
	if err != nil {
		t.Fatalf("%s: %v", text, err)
	}
	return f
}

func directFact(facts []netlist.Fact, key string) any {
	return facts[slices.IndexFunc(facts, func(f netlist.Fact) bool { return f.Key == key })].Value
}

func TestDirectDefaults(t *testing.T) {
	for _, c := range []struct {
		fabric  string
		routing netlist.Routing
		vcs     int
		ordered bool
	}{
		{"mesh size=4x4", netlist.DimensionOrder, 2, true},
		{"mesh size=4x4 vcs=1", netlist.DimensionOrder, 1, true},
		{"mesh size=4x4 routing=adaptive", netlist.Adaptive, 2, false},
		{"mesh size=3x3x3 routing=quadrant", netlist.Quadrant, 4, false},
		{"mesh size=4x4 conflict=detour", netlist.DimensionOrder, 3, false},
		{"torus size=4x4", netlist.DimensionOrder, 2, true},
		{"torus size=4x4 vcs=1", netlist.Table, 1, true},
		{"torus size=3x2 vcs=1", netlist.DimensionOrder, 1, true},
		{"illiac size=8x8", netlist.DimensionOrder, 2, true},
		{"illiac size=2x8", netlist.Table, 2, true},
		{"fattree size=16", netlist.NCA, 2, true},
		{"shuffle size=256", netlist.Table, 4, true},
		{"line size=6 forwards=4:1,1:3,3:2,2:5", netlist.DimensionOrder, 3, true},
	} {
		f := plannedDirect(t, c.fabric)
		if d := f.Description; d.Routing != c.routing || d.VCs != c.vcs || f.Ports().Ordered != c.ordered || f.Info().Ordered != c.ordered {
			t.Errorf("%s: routing %s on %d VCs, ordered %t; want %+v", c.fabric, d.Routing, d.VCs, f.Ports().Ordered, c)
		}
	}
}

func TestDirectRefusals(t *testing.T) {
	for fabric, want := range map[string][]string{
		"torus size=4x4 vcs=1 routing=dor":            {"deadlock", "link 0 -> 4, VC 0", "--vcs 2", "--routing table"},
		"ring size=4 unidirectional vcs=1":            {"link 3 -> 0", "--vcs 2"},
		"mesh size=4x4 vcs=1 routing=adaptive":        {"deadlock", "--vcs 2", "--routing dor"},
		"mesh size=2x2x2x2x2x2 routing=adaptive":      {"needs 32 VCs", "limit of 16"},
		"torus size=4x4 conflict=detour vcs=2":        {"--vcs 5"},
		"line size=4 vcs=1 forwards=2:1,1:3":          {"endpoint 2, which accepts only", "--vcs 2"},
		"mesh size=4x4 forwards=1:2,2:1":              {"endpoint 1, which", "loop"},
		"mesh size=4x4 forwards=1:2 multicast":        {"forwards", "multicast"},
		"mesh size=4x4 router=16 forwards=3:20":       {"routers are 0 to 15", "3:20 names endpoint 20"},
		"mesh size=4x4 routing=nca":                   {"dor, yx, adaptive, quadrant, table"},
		"mesh size=4x4 routing=adaptive multicast":    {"with multicast", "dor, yx"},
		"mesh size=4x4 folded":                        {"means nothing"},
		"ring size=4x4":                               {"use 16"},
		"star size=257":                               {"limit of 256"},
		"fattree size=200 radix=200":                  {"limit of 256"},
		"ccc size=2048":                               {"limit of 1,024"},
		"hypercube size=12":                           {"8 or 16"},
		"custom links=0:1,2:3,3:4":                    {"nodes 0, 1 are cut off"},
		"custom links=0:1,1:2,2:1 unidirectional":     {"node 0 is cut off"},
		"custom size=4 links=0:1,1:7":                 {"names node 7"},
		"mesh size=4x4 width=0 router=99 routing=nca": {"width", "router 99", "routing nca"},
	} {
		_, err := planDirect(t, fabric)
		for _, words := range want {
			if err == nil || !strings.Contains(err.Error(), words) {
				t.Errorf("%s: got %v, want %q", fabric, err, words)
			}
		}
	}
}

func TestSixteenProcessorsThreeWays(t *testing.T) {
	for fabric, want := range map[string][3]int{
		"mesh size=4x4": {6, 24, 4}, "torus size=4x4": {4, 32, 8}, "fattree size=16": {4, 32, 8},
	} {
		if info := plannedDirect(t, fabric).Info(); [3]int{info.Diameter, info.Links, info.Bisection} != want {
			t.Errorf("%s: %+v, want diameter, links and bisection %v", fabric, info, want)
		}
	}
}

func TestFoldingShortensTheLongestWire(t *testing.T) {
	for fabric, want := range map[string]float64{"torus size=8x8": 7, "torus size=8x8 folded": 2} {
		if got := directFact(plannedDirect(t, fabric).Info().Facts, "longest_wire"); got != want {
			t.Errorf("%s: %v, want %g", fabric, got, want)
		}
	}
}

func TestDirectMulticastTrees(t *testing.T) {
	request := netlist.RouteRequest{Multicast: true}
	for _, destination := range []int{0b1100, 0b0111, 0b1010, 0b1110, 0b1011, 0b1000, 0b0010} {
		request.Pairs = append(request.Pairs, netlist.Pair{0b0101, destination})
	}
	routes, err := plannedDirect(t, "hypercube size=16").Route(request)
	if err != nil {
		t.Fatal(err)
	}
	if separate := directFact(routes.Facts, "links_as_separate_packets"); routes.Links != 10 || separate != 19 {
		t.Errorf("%d links against %v, want 10 against 19", routes.Links, separate)
	}
	var trees []struct{ Links, Steps int }
	if text, err := json.Marshal(directFact(routes.Facts, "trees")); err != nil || json.Unmarshal(text, &trees) != nil {
		t.Fatal(string(text), err)
	}
	if diff := cmp.Diff([]struct{ Links, Steps int }{{10, 4}, {10, 4}, {8, 5}, {9, 4}}, trees[:4]); diff != "" {
		t.Error(diff)
	}
}

func TestDirectRoutesRefuseStalePairs(t *testing.T) {
	_, err := plannedDirect(t, "mesh size=3x3").Route(netlist.RouteRequest{Pairs: []netlist.Pair{{0, 9}}})
	if err == nil || !strings.Contains(err.Error(), "0 to 8") {
		t.Errorf("got %v", err)
	}
}

// awkwardDirect has every kind at sizes that are tiny, odd or lopsided.
var awkwardDirect = []string{
	"mesh size=7x3", "mesh size=3x1x2x3", "mesh size=5x3 routing=adaptive", "mesh size=3x2x3 routing=quadrant",
	"torus size=1", "torus size=2x1x5", "torus size=6x5 folded vcs=3", "torus size=5x3 unidirectional routing=yx", "torus size=5x4 vcs=1",
	"illiac size=1x3", "illiac size=2x5", "illiac size=6x3", "systolic size=1x4", "systolic size=5x3",
	"line size=1", "line size=11", "ring size=2", "ring size=3 unidirectional", "ring size=13 vcs=5",
	"chordal size=6", "chordal size=22 chord=7", "barrel size=2", "barrel size=32",
	"star size=1", "star size=2", "star size=19", "tree size=1", "tree size=2", "tree size=20",
	"fattree size=5 radix=5", "fattree size=27", "fattree size=8 routing=adaptive", "fattree size=9 routing=table",
	"hypercube size=1", "hypercube size=32 routing=yx", "ccc size=2", "ccc size=8", "ccc size=24 vcs=1", "shuffle size=2", "shuffle size=32",
	"custom links=0:5,5:2,2:7,7:0,7:1,1:3,3:4,4:6,6:1,6:8", "custom links=0:3,3:1,1:4,4:2,2:0,1:0,4:3 unidirectional",
}

func TestDirectMarksFollowTheirPaths(t *testing.T) {
	room := map[netlist.PartKind]float64{netlist.NodePart: 0.45, netlist.SwitchPart: 0.36, netlist.EndpointPart: 0.18}
	for _, fabric := range awkwardDirect {
		f := plannedDirect(t, fabric)
		drawing, last := f.Drawing(), f.Ports().Endpoints-1
		for i, a := range drawing.Parts {
			for _, b := range drawing.Parts[:i] {
				if !(math.Hypot(a.X-b.X, a.Y-b.Y) > room[a.Kind]+room[b.Kind]) {
					t.Errorf("%s: parts %s and %s overlap", fabric, a.Label, b.Label)
				}
			}
		}
		routes, err := f.Route(netlist.RouteRequest{Pairs: []netlist.Pair{{last, 0}, {last / 2, last}}})
		if err != nil {
			t.Fatal(err)
		}
		for i, path := range routes.Paths {
			for hop, wire := range routes.Marks.Paths[i] {
				w := drawing.Wires[wire]
				ends := "[" + drawing.Parts[w.From].Label + "," + drawing.Parts[w.To].Label + "]"
				there, _ := json.Marshal(path[hop : hop+2])
				back, _ := json.Marshal([]int{path[hop+1], path[hop]})
				if ends != string(there) && ends != string(back) {
					t.Errorf("%s: hop %s is marked on wire %s", fabric, there, ends)
				}
			}
			if len(routes.Marks.Paths[i]) != len(path)-1 {
				t.Errorf("%s: path %v has marks %v", fabric, path, routes.Marks.Paths[i])
			}
		}
	}
}

func TestAHotspotListedTwiceGetsTwoShares(t *testing.T) {
	f := plannedDirect(t, "star size=16")
	facts, err := f.FactsUnder(f.Info(), "hotspot:3,7,3", 4, 1)
	if err != nil {
		t.Fatal(err)
	}
	// Endpoint 3 gets two thirds of what 16 send, and can take a flit in a cycle.
	bound := facts[slices.IndexFunc(facts, func(f netlist.Fact) bool { return f.Key == "throughput_bound" })].Value.(float64)
	if math.Abs(bound-3.0/32) > 1e-6 {
		t.Errorf("got a bound of %v, want 3/32", bound)
	}
}

func TestAPlanHasNoVerilog(t *testing.T) {
	if _, err := plannedDirect(t, "mesh size=2x2").Verilog(); err == nil || !strings.Contains(err.Error(), "Build") {
		t.Errorf("got %v", err)
	}
}
