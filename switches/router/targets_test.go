package router_test

import (
	"sort"
	"testing"

	"github.com/weft-hdl/weft/tb"
)

// TestThroughput holds the router to figures that come from BookSim and from abstract models.
func TestThroughput(t *testing.T) {
	for _, c := range []struct {
		fabric string
		least  float64
	}{
		{"mesh 8x8", 0.33},
		{"mesh 8x8 speedup", 0.352},
		{"mesh 8x8 speedup vcs=4 depth=8", 0.408},
		{"torus 8x8 speedup", 0.333},
		{"fattree 16 speedup", 0.649},
		{"hypercube 64 speedup", 0.73},
	} {
		traffic := tb.Clean()
		traffic.Load, traffic.Cycles, traffic.Warmup = 1, 20000, 2000
		accepted := run(t, build(t, c.fabric), traffic).Accepted
		t.Logf("%s accepts %.4f", c.fabric, accepted)
		if accepted < c.least {
			t.Errorf("%s accepts %.4f, want %v or more", c.fabric, accepted, c.least)
		}
	}
}

// saturation returns the highest load, to 0.01, whose latency is under three times that of an idle fabric.
func saturation(t *testing.T, fabric, pattern string) float64 {
	f, traffic := build(t, fabric), tb.Clean()
	traffic.Pattern, traffic.Load = pattern, 0.01
	idle := run(t, f, traffic).LatencyMean
	return float64(sort.Search(50, func(i int) bool {
		traffic.Load = float64(i+1) / 100
		return run(t, f, traffic).LatencyMean >= 3*idle
	})) / 100
}

func TestAdaptiveRoutingBeatsXYOnTranspose(t *testing.T) {
	xy := saturation(t, "mesh 8x8", "transpose")
	for _, routing := range []string{"adaptive", "quadrant"} {
		adaptive := saturation(t, "mesh 8x8 routing="+routing, "transpose")
		t.Logf("%s saturates at %.2f, XY at %.2f", routing, adaptive, xy)
		if adaptive < 1.5*xy {
			t.Errorf("%s saturates at %.2f, less than 1.5 times XY's %.2f", routing, adaptive, xy)
		}
	}
}

func TestZeroLoadLatencyIsHalfOfBookSims(t *testing.T) {
	traffic := tb.Clean()
	traffic.Load = 0.01
	latency := run(t, build(t, "mesh 8x8"), traffic).LatencyMean
	t.Logf("%.2f cycles", latency)
	if latency > 23.8/2 {
		t.Errorf("latency is %.2f cycles, want at most 11.9", latency)
	}
}
