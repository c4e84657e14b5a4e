package traffic_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/weft-hdl/weft/netlist/topo/traffic"
)

func TestDestinations(t *testing.T) {
	for _, c := range []struct {
		name   string
		shape  []int
		source int
		want   []int
	}{
		{"uniform", []int{3}, 1, []int{0, 1, 2}},
		{"Hotspot:3, 7", []int{4, 4}, 0, []int{3, 7}},
		{"bitcomp", []int{4, 4}, 0b0110, []int{0b1001}},
		{"bitrev", []int{4, 4}, 0b0011, []int{0b1100}},
		{"shuffle", []int{4, 4}, 0b1001, []int{0b0011}},
		{"transpose", []int{16}, 0b0111, []int{0b1101}},
		{"transpose", []int{3, 3}, 1*3 + 2, []int{2*3 + 1}},
		{"tornado", []int{8, 5}, 4*8 + 6, []int{1*8 + 1}},
		{"neighbor", []int{3, 2}, 1*3 + 1, []int{0*3 + 2}},
	} {
		p, err := traffic.Parse(c.name, c.shape, 1)
		if err != nil || !slices.Equal(p[c.source], c.want) {
			t.Errorf("%s on %v: got %v, %v; want %v from %d", c.name, c.shape, p, err, c.want, c.source)
		}
	}
}

func TestRandpermIsOneSeededPermutation(t *testing.T) {
	dests := func(seed uint64) []int {
		p, err := traffic.Parse("randperm", []int{30}, seed)
		if err != nil {
			t.Fatal(err)
		}
		return slices.Concat(p...)
	}
	if len(slices.Compact(slices.Sorted(slices.Values(dests(1))))) != 30 || !slices.Equal(dests(1), dests(1)) || slices.Equal(dests(1), dests(2)) {
		t.Errorf("got %v and %v", dests(1), dests(2))
	}
}

func TestUndefinedPatternsAreRefused(t *testing.T) {
	for name, want := range map[string]string{"bitrev": "power of two", "hotspot:100": "0 to 99", "hotspot": "hotspot:3,7", "storm": "uniform"} {
		if _, err := traffic.Parse(name, []int{10, 10}, 1); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q in it", name, err, want)
		}
	}
}
