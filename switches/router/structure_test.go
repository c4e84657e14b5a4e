package router_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/netlist"
)

var everyMode = []string{
	"mesh 3x3", "mesh 1", "mesh 3x3 target=ice40", "mesh 3x3 multicast", "mesh 3x3 switching=circuit",
	"mesh 3x3 conflict=drop", "mesh 3x3 conflict=detour switching=store-forward", "mesh 3x3 routing=adaptive",
	"torus 5x3 link-stages=1", "hypercube 8 pipeline=2", "ccc 24",
}

func TestNoOutputFollowsAnInputWithinACycle(t *testing.T) {
	each(t, everyMode, func(t *testing.T, text string) {
		top := build(t, text).Design.Top()
		for _, port := range top.Ports {
			if inputs := top.Depends(port.Node); port.Dir == ir.Out && len(inputs) > 0 {
				t.Errorf("%s depends on %s", port.Name, top.Ports[inputs[0]].Name)
			}
		}
	})
}

func TestARegularFabricHasOneRouterModule(t *testing.T) {
	each(t, everyMode, func(t *testing.T, text string) {
		instances := build(t, text).Design.Top().Instances
		for _, inst := range instances {
			if strings.HasPrefix(inst.Name, "node") && inst.Module != instances[0].Module {
				t.Fatalf("%s is a %s, and node0 a %s", inst.Name, inst.Module.Name, instances[0].Module.Name)
			}
		}
	})
}

func TestOptionsThatAreOffLeaveNoState(t *testing.T) {
	for option, register := range map[string]string{
		"multicast": "served", "switching=circuit": "asked", "switching=store-forward": "tails", "conflict=drop": "discarding",
		"conflict=detour": "length", "routing=adaptive": "lost_once", "pipeline=2": "routed_allowed", "link-stages=1": "back_credit",
	} {
		has := func(text string) bool {
			return slices.ContainsFunc(build(t, text).Design.Modules, func(m *ir.Module) bool {
				return slices.ContainsFunc(m.Regs, func(r ir.Reg) bool { return r.Name == register })
			})
		}
		if on, off := has("mesh 3x3 "+option), has("mesh 3x3"); !on || off {
			t.Errorf("register %s exists with %s: %v; without: %v", register, option, on, off)
		}
	}
}

func TestDeepBuffersAreBlockRAM(t *testing.T) {
	for text, want := range map[string]bool{
		"mesh 2x2": false, "mesh 2x2 depth=32": false, "mesh 2x2 depth=64": true, "mesh 2x2 depth=16 target=ice40": true,
	} {
		got := slices.ContainsFunc(build(t, text).Design.Modules, func(m *ir.Module) bool {
			return slices.ContainsFunc(m.Mems, func(mem ir.Mem) bool { return mem.Style == ir.BlockRAM })
		})
		if got != want {
			t.Errorf("%s has block RAM: %v", text, got)
		}
	}
}

func TestRefusalsGiveTheReason(t *testing.T) {
	for options, reason := range map[string]string{
		"pipeline=0":                      "1 or 2 cycles",
		"pipeline=3":                      "link-stages",
		"speedup vcs=1":                   "changes nothing with one VC",
		"max-packet=4":                    "max-packet changes nothing",
		"switching=circuit conflict=drop": "no packet to drop",
		"multicast conflict=detour":       "cannot detour one branch",

		"switching=cut-through depth=4 max-packet=5": "depth 4 is less than max-packet 5",
	} {
		d, err := describe("mesh 3x3 " + options)
		if err == nil {
			_, err = netlist.Plan(t.Context(), d)
		}
		if err == nil || !strings.Contains(err.Error(), reason) {
			t.Errorf("%s: got %v, want %q", options, err, reason)
		}
	}
}

// A flit from the endpoint of node (1, 1) to node (3, 1) leaves eastwards, by port 0.
func TestALoneRouterKeepsTheLinkProtocol(t *testing.T) {
	model, err := sim.Compile(build(t, "mesh 4x4 router=5 vcs=1 depth=2").Design)
	if err != nil {
		t.Fatal(err)
	}
	const east, local = 0, 4
	s := model.New()
	type cycle struct{ valid, data, credit, wantValid, wantData, wantCredit uint64 }
	for i, c := range []cycle{
		{valid: 1},
		{valid: 1, data: 0xa, wantValid: 1, wantCredit: 1},
		{valid: 1, data: 0xb, wantValid: 1, wantData: 0xa, wantCredit: 1},
		{data: 0xc, wantData: 0xb}, // both credits are spent
		{credit: 1},
		{wantValid: 1, wantCredit: 1},
		{wantData: 0xc},
	} {
		s.Bus("in%d_valid").Set(local, c.valid)
		s.Bus("in%d_address").Set(local, 7)
		s.Bus("in%d_tdata").Set(local, c.data)
		s.Bus("out%d_credit").Set(east, c.credit)
		if err := s.Step(); err != nil {
			t.Fatal(err)
		}
		valid, data, credit := s.Bus("out%d_valid").Get(east), s.Bus("out%d_tdata").Get(east), s.Bus("in%d_credit").Get(local)
		if valid != c.wantValid || credit != c.wantCredit || c.wantData != 0 && data != c.wantData {
			t.Errorf("cycle %d: valid %d, data %#x, credit %d; want %+v", i, valid, data, credit, c)
		}
	}
}
