package verilator

import (
	"testing"

	"github.com/weft-hdl/weft/hdl/ir"
)

func TestPayloadFindsItsValid(t *testing.T) {
	want := map[string]string{
		"m1_axis_tvalid": "", "m1_axis_tdata": "m1_axis_tvalid", "m1_axis_tlast": "m1_axis_tvalid",
		"m11_axis_tdata": "", "s1_axis_tready": "", "s1_error": "",
		"n0_done": "", "n0_error": "n0_done",
		"out_valid": "", "out_data_x": "out_valid", "out_ready": "", "out_credit": "",
		"out_inner_valid": "", "out_inner_data": "out_inner_valid",
		"valid": "", "data": "valid", "count": "",
	}
	var f frame
	for name := range want {
		f.slots = append(f.slots, slot{Port: ir.Port{Name: name, Width: 1}})
	}
	for i, guard := range f.guards() {
		got := ""
		if guard != nil {
			got = guard.Name
		}
		if name := f.slots[i].Name; got != want[name] {
			t.Errorf("%s goes with %q, want %q", name, got, want[name])
		}
	}
}
