package router_test

import (
	"slices"
	"testing"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/switches/router"
	"github.com/weft-hdl/weft/tb"
)

// blocker is the length of a packet that holds its path while the others of a test come and go.
const blocker = 300

// passes reports whether the last of the packets arrives before the first.
func passes(t *testing.T, text string, packets ...tb.Entry) bool {
	log := play(t, build(t, text), packets...)
	rank := func(p tb.Entry) int {
		return slices.IndexFunc(log, func(d tb.Delivery) bool { return d.Src == p.Src })
	}
	return rank(packets[len(packets)-1]) < rank(packets[0])
}

func TestVCsShareALinkFlitByFlit(t *testing.T) {
	for text, want := range map[string]bool{"line 5 vcs=1": false, "line 5": true, "line 5 vcs=3": true} {
		if got := passes(t, text, packet(0, 0, 3, blocker), packet(20, 1, 4, 4)); got != want {
			t.Errorf("%s: a short packet passes a long one: %v", text, got)
		}
	}
}

// The packet from 0 waits at router 3. The one from 1 needs only a link behind it.
func TestALoserThatIsHeldWholeFreesItsLinks(t *testing.T) {
	for text, want := range map[string]bool{
		"line 5 vcs=1 depth=2":                 false,
		"line 5 vcs=1 depth=2 conflict=buffer": true,
		"line 5 vcs=1 switching=cut-through":   true,
		"line 5 vcs=1 switching=store-forward": true,
	} {
		if got := passes(t, text, packet(0, 3, 4, blocker), packet(20, 0, 4, 8), packet(100, 1, 2, 1)); got != want {
			t.Errorf("%s: the link behind a blocked packet is free: %v", text, got)
		}
	}
}

func TestOnlyShortPacketsTakeDetours(t *testing.T) {
	for _, c := range []struct {
		text  string
		flits int
		want  bool
	}{
		{"mesh 3x3 conflict=detour", 8, true},
		{"mesh 3x3 conflict=detour", 9, false},
		{"mesh 3x3 conflict=detour max-packet=9", 9, true},
		{"mesh 3x3 vcs=1", 1, false},
	} {
		if got := passes(t, c.text, packet(0, 1, 2, blocker), packet(30, 0, 5, c.flits)); got != c.want {
			t.Errorf("%s: %d flits get round a busy link: %v", c.text, c.flits, got)
		}
	}
}

// flitCounter counts the flits on one link.
type flitCounter struct {
	*sim.Sim
	link  []ir.Place
	flits int
}

func (c *flitCounter) Step() error {
	if slices.ContainsFunc(c.link, func(p ir.Place) bool { return c.At(p) != 0 }) {
		c.flits++
	}
	return c.Sim.Step()
}

// flitsBetween plays packets, and returns how many flits crossed between two routers.
func flitsBetween(t *testing.T, f *netlist.Fabric, a, b int, packets ...tb.Entry) int {
	model, err := sim.Compile(f.Design)
	if err != nil {
		t.Fatal(err)
	}
	wires := f.Drawing().Wires
	wire := wires[slices.IndexFunc(wires, func(w netlist.Wire) bool { return w.From == a && w.To == b })]
	counter := &flitCounter{Sim: model.New(), link: wire.Activity(f.Design)}
	result, err := tb.Run(t.Context(), counter, f, scripted(new([]tb.Delivery), packets...))
	if err != nil || result.Err() != nil {
		t.Fatal(err, result.Err())
	}
	return counter.flits
}

func TestADroppedPacketGoesAgainUntilItsTriesRunOut(t *testing.T) {
	f := build(t, "line 4 vcs=1 conflict=drop")
	for flits, sendings := range map[int]int{1: 1 + router.Tries, 8: 1 + router.Tries, 9: 1} {
		if got := flitsBetween(t, f, 0, 1, packet(0, 2, 3, blocker), packet(30, 0, 3, flits)); got != sendings*flits {
			t.Errorf("%d blocked flits made %d crossings of their first link, want %d each", flits, got, sendings)
		}
	}
	if got := flitsBetween(t, f, 0, 1, packet(0, 0, 3, 8)); got != 8 {
		t.Errorf("8 flits with a free path made %d crossings", got)
	}
}

func TestACircuitSendsOnlyItsProbeUntilThePathIsFree(t *testing.T) {
	log := play(t, build(t, "line 4 vcs=1 depth=64 switching=circuit"), packet(0, 2, 3, blocker), packet(30, 0, 3, 4), packet(30, 0, 0, 1))
	if last := log[len(log)-1]; log[0].Flits != blocker || last.Delivered < log[0].Delivered {
		t.Errorf("data left its sender before its path was reserved: %+v", log)
	}
}

// Trees that grow at once deadlock, which is the token's reason to exist.
func TestMulticastDeadlocksWithoutItsToken(t *testing.T) {
	f := build(t, "mesh 3x3 multicast")
	instances := f.Design.Top().Instances
	token := instances[len(instances)-1].Module
	request, grant := token.Ports[0], &token.Ports[1]
	grant.Node = request.Node

	traffic := tb.Clean()
	traffic.Pattern, traffic.Load, traffic.MinFlits, traffic.MaxFlits = "broadcast", 1, 20, 20
	if result, err := tb.Simulate(t.Context(), f, traffic); err != nil || !result.Deadlocked {
		t.Errorf("no deadlock: %+v, %v", result, err)
	}
}
