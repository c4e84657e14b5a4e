package yosys_test

import (
	"slices"
	"testing"
	"time"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/tb/yosys"
)

// claim is a cell that asserts something of its input.
type claim struct {
	X            hdl.Signal
	child        *claim
	given, holds hdl.Assertion
	build        func(c *claim)
}

func newClaim(build func(c *claim)) *claim { return &claim{X: hdl.In(hdl.Bits(3)), build: build} }

func (c *claim) Build() { c.build(c) }

func elaborate(t *testing.T, cell hdl.Cell) *ir.Design {
	t.Helper()
	design, err := hdl.Elaborate("top", cell)
	if err != nil {
		t.Fatal(err)
	}
	return design
}

// failsInCycle9 counts from 0 in the first cycle after reset.
func failsInCycle9(c *claim) {
	count := hdl.NewReg(hdl.Bits(4))
	count.Next(count.Q.Plus(1))
	c.holds = hdl.Assert(count.Q.Below(8))
}

func TestVerdicts(t *testing.T) {
	induction := yosys.Effort{Induction: time.Hour}
	for name, c := range map[string]struct {
		build  func(c *claim)
		effort yosys.Effort
		want   yosys.Verdict
	}{
		"a failure":                  {failsInCycle9, induction, yosys.Verdict{Outcome: yosys.Failed, Cycles: 9, Broken: []string{"holds"}}},
		"a failure at the bound":     {failsInCycle9, yosys.Effort{Cycles: 9}, yosys.Verdict{Outcome: yosys.Failed, Cycles: 9, Broken: []string{"holds"}}},
		"a failure beyond the bound": {failsInCycle9, yosys.Effort{Cycles: 8}, yosys.Verdict{Outcome: yosys.Bounded, Cycles: 8}},
		"no time for induction":      {failsInCycle9, yosys.Effort{Induction: time.Nanosecond, Cycles: 8}, yosys.Verdict{Outcome: yosys.Bounded, Cycles: 8}},
		"no effort":                  {failsInCycle9, yosys.Effort{}, yosys.Verdict{Outcome: yosys.Undecided}},
		"the top's assumption is given": {func(c *claim) {
			c.given, c.holds = hdl.Assume(c.X.Below(2)), hdl.Assert(c.X.Below(4))
		}, induction, yosys.Verdict{Outcome: yosys.Proved}},
		"a child's assumption is checked": {func(c *claim) {
			c.child = newClaim(func(c *claim) { c.given = hdl.Assume(c.X.Below(2)) })
			hdl.Drive(c.child.X, c.X)
		}, induction, yosys.Verdict{Outcome: yosys.Failed, Cycles: 1, Broken: []string{"u_child.given"}}},
		"state without reset is unknown": {func(c *claim) {
			r := hdl.NewDataReg(c.X)
			r.Next(r.Q)
			c.holds = hdl.Assert(r.Q.Is(0))
		}, induction, yosys.Verdict{Outcome: yosys.Failed, Cycles: 1, Broken: []string{"holds"}}},
		"a word past the end is unknown": {func(c *claim) {
			m := hdl.NewMem(c.X, 3)
			for at := range 3 {
				m.Write(hdl.Bool(true), hdl.Const(2, at), hdl.Zero(c.X))
			}
			m.Write(hdl.Bool(true), c.X.Slice(0, 2), hdl.Zero(c.X))
			c.holds = hdl.Assert(m.Read(c.X.Slice(0, 2)).Is(0))
		}, induction, yosys.Verdict{Outcome: yosys.Failed, Cycles: 1, Broken: []string{"holds"}}},
	} {
		got, err := yosys.Prove(t.Context(), elaborate(t, newClaim(c.build)), c.effort)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got.Outcome != c.want.Outcome || got.Cycles != c.want.Cycles || !slices.Equal(got.Broken, c.want.Broken) {
			t.Errorf("%s: got %s, %d cycles, %v; want %+v", name, got.Outcome, got.Cycles, got.Broken, c.want)
		}
	}
}
