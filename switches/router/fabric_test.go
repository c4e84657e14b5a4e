package router_test

import (
	"strings"
	"testing"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/netlist/keys"
	"github.com/weft-hdl/weft/tb"
)

// describe reads a fabric such as "mesh 4x4 vcs=3 speedup".
func describe(text string) (netlist.Description, error) {
	words := strings.Fields(text)
	words[0], words[1] = "kind="+words[0], "size="+words[1]
	var settings []keys.Setting
	for _, word := range words {
		key, value, valued := strings.Cut(word, "=")
		if !valued {
			value = "true"
		}
		settings = append(settings, keys.Flag(key, value))
	}
	return netlist.Describe(settings)
}

func build(t testing.TB, text string) *netlist.Fabric {
	t.Helper()
	d, err := describe(text)
	if err != nil {
		t.Fatal(err)
	}
	f, err := netlist.Build(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// run fails the test unless the scoreboard is content and the fabric drains.
func run(t testing.TB, f *netlist.Fabric, traffic tb.Traffic) *tb.Result {
	t.Helper()
	result, err := tb.Simulate(t.Context(), f, traffic)
	if err != nil {
		t.Fatal(err)
	}
	if err := result.Err(); err != nil {
		t.Fatal(err)
	}
	if result.Packets == 0 {
		t.Fatal("nothing was delivered")
	}
	return result
}

// survives runs rough traffic: light, then at full load with short and with long packets.
func survives(t *testing.T, text string) {
	f := build(t, text)
	for seed, mix := range []struct {
		load     float64
		maxFlits int
	}{{0.1, 6}, {1, 2}, {1, 12}, {1, 40}} {
		traffic := tb.Rough()
		traffic.Load, traffic.MinFlits, traffic.MaxFlits = mix.load, 1, mix.maxFlits
		traffic.Cycles, traffic.Warmup, traffic.Seed = 2000, 0, uint64(seed)
		run(t, f, traffic)
	}
}

func each(t *testing.T, fabrics []string, test func(t *testing.T, text string)) {
	for _, text := range fabrics {
		t.Run(text, func(t *testing.T) { test(t, text) })
	}
}

func TestEveryShape(t *testing.T) {
	each(t, []string{
		"mesh 1", "mesh 2", "mesh 1x5", "mesh 5x1", "mesh 1x1", "mesh 3x3", "mesh 4x4", "mesh 5x3", "mesh 2x3x2",
		"mesh 3x3 vcs=1", "mesh 3x3 vcs=3", "mesh 3x3 vcs=3 depth=3", "mesh 3x2 vcs=16", "mesh 3x3 depth=1",
		"mesh 3x3 vcs=1 depth=1", "mesh 3x3 depth=2", "mesh 3x3 depth=3", "mesh 3x3 depth=8", "mesh 3x3 width=1",
		"mesh 3x2 width=72 keep user=3", "mesh 3x3 routing=yx", "mesh 3x3 routing=table",
		"torus 1x2", "torus 2x2", "torus 4x3", "torus 4x4 unidirectional", "ring 5", "ring 4 unidirectional",
		"line 4", "chordal 8", "barrel 8", "star 6", "tree 7", "fattree 4", "fattree 16", "fattree 8 radix=2",
		"illiac 4x4", "systolic 3x3", "hypercube 8", "ccc 24", "shuffle 8",
	}, survives)
}

func TestEveryOption(t *testing.T) {
	each(t, []string{
		"mesh 4x3 speedup", "torus 4x4 vcs=4 speedup", "mesh 3x3 pipeline=2", "mesh 3x3 pipeline=2 depth=1",
		"mesh 3x3 link-stages=1", "mesh 3x3 link-stages=3 depth=2", "fattree 8 link-stages=2 pipeline=2",
		"mesh 2x2 depth=200", "mesh 2x2 depth=32 target=ice40 pipeline=2", "mesh 2x2 vcs=3 depth=33 target=ice40",
		"mesh 4x4 routing=adaptive", "mesh 4x4 routing=quadrant", "mesh 3x4 routing=adaptive vcs=4 speedup pipeline=2",
	}, survives)
}

func TestEverySwitchingWithEveryConflict(t *testing.T) {
	fabrics := []string{
		"mesh 3x3 switching=circuit", "mesh 3x3 switching=circuit vcs=1 depth=1", "ring 5 switching=circuit link-stages=2",
		"mesh 3x3 switching=circuit routing=adaptive pipeline=2",
		"mesh 3x3 switching=store-forward depth=8", "mesh 3x3 switching=store-forward max-packet=1",
		"mesh 3x3 switching=cut-through depth=3", "torus 4x3 switching=store-forward pipeline=2 max-packet=5",
		"mesh 3x3 conflict=drop max-packet=1", "mesh 3x3 conflict=drop max-packet=7 depth=1",
		"torus 4x3 conflict=drop link-stages=1 pipeline=2", "mesh 3x3 conflict=drop routing=adaptive",
		"mesh 2x2 conflict=drop max-packet=32 target=ice40", "ring 6 conflict=detour max-packet=3",
	}
	for _, switching := range []string{"wormhole", "cut-through", "store-forward"} {
		for _, conflict := range []string{"block", "buffer", "drop", "detour"} {
			fabrics = append(fabrics, "mesh 4x3 switching="+switching+" conflict="+conflict)
		}
	}
	each(t, fabrics, survives)
}

func TestMulticastFromEveryNodeAtOnce(t *testing.T) {
	each(t, []string{
		"mesh 1 multicast", "mesh 2 multicast", "mesh 4x4 multicast", "mesh 4x3 multicast vcs=1 depth=1",
		"mesh 3x3 multicast vcs=3 speedup routing=yx", "mesh 2x2x3 multicast pipeline=2 link-stages=1", "hypercube 16 multicast",
		"mesh 3x3 multicast switching=circuit", "mesh 3x3 multicast switching=store-forward",
		"mesh 3x3 multicast conflict=buffer",
	}, func(t *testing.T, text string) {
		survives(t, text)
		traffic := tb.Rough()
		traffic.Pattern, traffic.Load, traffic.MaxFlits, traffic.Cycles, traffic.Warmup = "broadcast", 1, 30, 1000, 0
		run(t, build(t, text), traffic)
	})
}
