package topo_test

import (
	"slices"
	"testing"

	"github.com/weft-hdl/weft/netlist/topo"
)

func TestPaddingKeepsTheLinksAndLeavesFewSizes(t *testing.T) {
	g, err := topo.Custom(0, [][2]int{{0, 1}, {0, 2}, {0, 3}, {0, 4}, {0, 5}, {0, 6}, {1, 2}, {1, 3}, {1, 4}, {2, 3}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	padded := g.Padded()
	if !slices.Equal(padded.Links(), g.Links()) {
		t.Errorf("links %v, want %v", padded.Links(), g.Links())
	}
	for r, want := range []int{6, 6, 3, 3, 3, 1, 1} {
		if len(padded.Out[r]) != want || len(padded.In[r]) != want || padded.Endpoints[r].Index != want {
			t.Errorf("router %d has %d ports and its endpoint at %d, want %d", r, len(padded.Out[r]), padded.Endpoints[r].Index, want)
		}
	}
}
