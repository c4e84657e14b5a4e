package netlist

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-hdl/weft/barrier"
	"github.com/weft-hdl/weft/emit/area"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/netlist/keys"
)

func TestBarrierCellSize(t *testing.T) {
	for n, most := range map[int]int{4: 612 - 1, 8: 1992 - 1, 16: 7012 / 2, 32: 26024 / 2} {
		f, err := Build(t.Context(), Description{Kind: "barrier", Size: Size{8, 8}, Layers: n, Virtual: n, Root: Corner})
		if err != nil {
			t.Fatal(err)
		}
		size, err := area.Estimate(t.Context(), f.Design)
		if err != nil {
			t.Fatal(err)
		}
		if gates := size.Gates / 64; gates > most || gates < area.GatesPerBit*n*n {
			t.Errorf("n = p = %d: %d gates a cell, want at most %d", n, gates, most)
		}
	}
}

func TestBarrierDrawingShowsFronts(t *testing.T) {
	f, err := Plan(t.Context(), Description{Kind: "barrier", Size: Size{3, 2}})
	if err != nil {
		t.Fatal(err)
	}
	var fronts []int
	for _, part := range f.Drawing().Parts {
		fronts = append(fronts, part.Group)
	}
	if want := []int{2, 1, 2, 1, 0, 1}; !slices.Equal(fronts, want) || len(f.Drawing().Wires) != 7 {
		t.Errorf("got fronts %v, want %v", fronts, want)
	}
}

func TestProgramFromText(t *testing.T) {
	d, err := Describe([]keys.Setting{keys.Flag("kind", "barrier"), keys.Flag("size", "8"),
		keys.Flag("program", `[{barrier: a}, {if: x, then: [{barrier: b, group: 1-7/3}], Else: [{barrier: c, group: [0, 2]}]}]`)})
	if err != nil {
		t.Fatal(err)
	}
	want := Program{{Barrier: "a"}, {
		If:   "x",
		Then: Program{{Barrier: "b", Group: barrier.Group{1, 4, 7}}},
		Else: Program{{Barrier: "c", Group: barrier.Group{0, 2}}},
	}}
	if diff := cmp.Diff(want, d.Program); diff != "" {
		t.Error(diff)
	}
}

func TestBarrierRefuses(t *testing.T) {
	pair := Program{{Barrier: "a", Group: barrier.Group{0}}, {Barrier: "b", Group: barrier.Group{1}}}
	for want, d := range map[string]Description{
		"needs 2 virtual layers":   {Kind: "barrier", Layers: 1, Virtual: 1, Program: pair},
		"at most 4096 barriers":    {Kind: "barrier", Layers: 2000},
		"group: has no value":      {Kind: "barrier", Program: Program{{Barrier: "a", Group: barrier.Group{}}}},
		"add barrier":              {Kind: "mesh", Virtual: 2},
		"remove router or barrier": {Kind: "mesh", Barrier: true, Router: new(0)},
	} {
		d.Size = Size{2, 2}
		if _, err := Plan(t.Context(), d); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestBarrierMeshKeepsItsLinkActivity(t *testing.T) {
	var names [2][]string
	for i := range names {
		f, err := Build(t.Context(), Description{Kind: "mesh", Size: Size{2, 2}, Barrier: i == 1})
		if err != nil {
			t.Fatal(err)
		}
		for _, wire := range f.Drawing().Wires {
			for _, place := range wire.Activity(f.Design) {
				names[i] = append(names[i], describePlace(f.Design.Top(), place, i))
			}
		}
	}
	if len(names[0]) != 8 || !slices.Equal(names[0], names[1]) {
		t.Errorf("without a medium %v, with one %v", names[0], names[1])
	}
}

// describePlace names a place, without the first levels of its path.
func describePlace(m *ir.Module, place ir.Place, skip int) string {
	var path []string
	for _, i := range place.Path {
		path, m = append(path, m.Instances[i].Name), m.Instances[i].Module
	}
	return fmt.Sprint(path[skip:], place.Node, m.Nodes[place.Node].Op)
}
