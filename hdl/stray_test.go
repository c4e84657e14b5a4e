package hdl_test

import (
	"strings"
	"testing"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/sim"
)

// attic keeps things where Elaborate does not look for them.
type attic struct {
	Outs    map[string]sig
	cells   map[int]hdl.Cell
	helper  *helper
	held    hdl.Cell
	proven  hdl.Assertion
	ignored map[int]hdl.Cell `hdl:"-"`
}

type helper struct {
	self  *helper
	check hdl.Assertion
}

func (*attic) Build() {}

func TestNothingIsSilentlyLeftOut(t *testing.T) {
	looped := &helper{check: hdl.Assert(hdl.Bool(true))}
	looped.self = looped
	empty := &attic{}
	for want, cell := range map[string]*attic{
		"field Outs holds a port behind a map": {Outs: map[string]sig{"a": hdl.Out(hdl.Bits(1)), "b": hdl.Out(hdl.Bits(1))}},
		"field cells holds a cell":             {cells: map[int]hdl.Cell{0: newInverter()}},
		"field helper holds an assertion":      {helper: looped},
		"this cell is nil":                     {held: hdl.Replicate((*inverter)(nil), 2)[1]},
		"": {
			cells: map[int]hdl.Cell{0: empty}, held: empty, helper: looped, proven: looped.check,
			ignored: map[int]hdl.Cell{0: newInverter()},
		},
	} {
		found := mistakesIn(t, cell)
		if len(found) != min(len(want), 1) || want != "" && !strings.HasPrefix(found[0].Message, want) {
			t.Errorf("got %v, want %q", found, want)
		}
	}
}

// stepper counts in steps that its plain data gives.
type stepper struct {
	Count sig
	step  int
	next  func(sig, int) sig
	total hdl.Reg[sig]
	built bool
}

func (s *stepper) Build() {
	s.built = true
	s.total.Next(s.next(s.total.Q, s.step))
	hdl.Drive(s.Count, s.total.Q)
}

type steppers struct{ row []*stepper }

func (*steppers) Build() {}

func newSteppers() *steppers {
	first := &stepper{Count: hdl.Out(hdl.Bits(4)), step: 3, next: sig.Plus, total: hdl.NewReg(hdl.Bits(4))}
	return &steppers{hdl.Replicate(first, 3)}
}

func TestReplicasKeepEqualData(t *testing.T) {
	for changed := range 3 {
		top := newSteppers()
		top.row[changed].step = 5
		if found := mistakesIn(t, top); len(found) != 1 || !strings.HasPrefix(found[0].Message, "field step differs") {
			t.Errorf("replica %d changed: got %v", changed, found)
		}
	}
}

func TestTheInsideOfAReplicaDoesNotReadAsZero(t *testing.T) {
	top := newSteppers()
	s, err := sim.Of(top)
	if err != nil {
		t.Fatal(err)
	}
	if err := s.Step(); err != nil || s.Get(top.row[0].total.Q) != 3 || s.Get(top.row[2].Count) != 3 {
		t.Fatal("the replicas do not count", err)
	}
	defer func() {
		if recover() == nil {
			t.Error("Get read a register that the replica does not lead to")
		}
	}()
	s.Get(top.row[2].total.Q)
}
