package hdl_test

import (
	"errors"
	"math"
	"os"
	"strings"
	"testing"

	"github.com/hashicorp/go-multierror"

	"github.com/weft-hdl/weft/hdl"
)

type inverter struct{ In, Out sig }

func newInverter() *inverter { return &inverter{In: hdl.In(hdl.Bits(4)), Out: hdl.Out(hdl.Bits(4))} }

func (c *inverter) Build() {
	hdl.Drive(c.Out, c.In.Not()) // top.child: Drive: out has two drivers, both from this line
}

// workshop is a cell whose Build a test supplies.
type workshop struct {
	Req, Out sig
	Extra    sig
	after    hdl.Reg[sig]
	hidden   sig
	sum      sig
	child    hdl.Cell
	row      []*inverter
	build    func(w *workshop)
}

func (w *workshop) Build() {
	w.after.Next(w.after.Q)
	w.build(w)
}

func newWorkshop(build func(*workshop)) *workshop {
	w := &workshop{Req: hdl.In(hdl.Bits(4)), after: hdl.NewReg(hdl.Bits(3)), build: build}
	w.Out = hdl.Out(hdl.Bits(4)) // top: out has no driver
	return w
}

type keywordPort struct{ Input sig }

func (*keywordPort) Build() {}

// Each mistake's line ends in a comment with the start of its message.
var mistakes = map[string]func(w *workshop){
	"widths": func(w *workshop) {
		hdl.Drive(w.Out, w.Req.And(w.after.Q)) // top: And: req has 4 bits, after has 3
	},
	"drive width": func(w *workshop) {
		hdl.Drive(w.Out, w.after.Q) // top: Drive: out has 4 bits, after has 3
	},
	"no driver": func(*workshop) {},
	"two drivers": func(w *workshop) {
		hdl.Drive(w.Out, w.Req)
		hdl.Drive(w.Out, w.Req) // top: Drive: out has two drivers; the other is at mistake_test.go:
	},
	"loop": func(w *workshop) {
		hdl.Drive(w.Out, w.Out.Plus(1)) // top: combinational loop: out (mistake_test.go:
	},
	"loop through children": func(w *workshop) {
		w.row = hdl.Replicate(newInverter(), 2)
		hdl.Drive(w.row[0].In, w.row[1].Out) // top: combinational loop: row1.out -> row0.in (mistake_test.go:
		hdl.Drive(w.row[1].In, w.row[0].Out)
		hdl.Drive(w.Out, w.row[1].In)
	},
	"slice": func(w *workshop) {
		hdl.Drive(w.Out, w.Req.Slice(1, 5)) // top: Slice: req has 4 bits, so no bits [1:5]
	},
	"constant": func(w *workshop) {
		hdl.Drive(w.Out, hdl.Const(4, 16)) // top: Const: 16 does not fit 4 bits
	},
	"condition": func(w *workshop) {
		hdl.Drive(w.Out, hdl.Mux(w.Req, w.Req, w.Req)) // top: Mux: the condition, req, has 4 bits and needs 1
	},
	"own input": func(w *workshop) {
		hdl.Drive(w.Out, w.Req)
		hdl.Drive(w.Req, hdl.Ones(4)) // top: Drive: req is an input
	},
	"part of a port": func(w *workshop) {
		hdl.Drive(w.Out, w.Req)
		hdl.Drive(w.Out.Bit(0), w.Req.Bit(0)) // top: Drive: out[0:1] cannot be driven
	},
	"register": func(w *workshop) {
		hdl.Drive(w.Out, w.Req)
		hdl.Drive(w.after.Q, hdl.Ones(3)) // top: Drive: after is a register
	},
	"register without next": func(w *workshop) {
		hdl.Drive(w.Out, hdl.NewReg(w.Req).Q.Named("idle")) // top: idle has no driver; call Next or NextIf
	},
	"layout": func(w *workshop) {
		hdl.Drive(w.Out, hdl.Bits(4)) // top: Bits gives a layout and no value
	},
	"name": func(w *workshop) {
		hdl.Drive(w.Out, w.Req.Not().Named("a b[0]")) // top: Named: "a b[0]" is not a legal name
	},
	"keyword": func(w *workshop) {
		child := &keywordPort{hdl.In(hdl.Bits(4))} // top.child: port: "input" is not a legal name
		w.child = child
		hdl.Drive(child.Input, w.Req)
		hdl.Drive(w.Out, w.Req)
	},
	"unexported port": func(w *workshop) {
		w.hidden = hdl.In(w.Req) // top: this port is in an unexported field
		hdl.Drive(w.Out, w.hidden)
	},
	"port in no field": func(w *workshop) {
		hdl.Drive(w.Out, hdl.In(w.Req)) // top: this port is used here, but no field
	},
	"reaching into a parent": func(w *workshop) {
		child := newWorkshop(func(inner *workshop) {
			hdl.Drive(inner.Out, w.after.Q.Resize(4)) // top.child: after belongs to top; pass it through a port
		})
		w.child = child
		hdl.Drive(child.Req, w.Req)
		hdl.Drive(w.Out, child.Out)
	},
	"Build called by hand": func(w *workshop) {
		child := newInverter()
		w.child = child
		child.Build()
		hdl.Drive(child.In, w.Req)
		hdl.Drive(w.Out, child.Out)
	},
	"choice among Go values": func(w *workshop) {
		hdl.Drive(w.Out, hdl.Const(4, hdl.Mux(w.Req.Bit(0), 1, 2))) // top: Mux: int is no signal or bundle
	},
	"pointers as bundles": func(w *workshop) {
		a, b := w.Req.Not(), w.Req.Neg()
		hdl.Drive(w.Out, *hdl.Mux(w.Req.Bit(0), &a, &b)) // top: *hdl.Signal is no bundle
	},
	"maps as bundles": func(w *workshop) {
		a, b := map[int]sig{1: w.Req.Not()}, map[int]sig{1: w.Req.Neg()}
		hdl.Drive(w.Out, hdl.Mux(w.Req.Bit(0), a, b)[1]) // top: map[int]hdl.Signal is no bundle
	},
	"empty bundle": func(w *workshop) {
		hdl.Drive(w.Out, hdl.Cat(hdl.Mux(w.Req.Bit(0), nil, []sig{w.Req})...).Resize(4)) // top: Mux: one bundle has 0 signals
	},
	"driven layout": func(w *workshop) {
		w.sum = hdl.Bits(4)
		hdl.Drive(w.sum, hdl.Ones(4)) // top: Drive: the target is only a layout
		hdl.Drive(w.Out, w.Req)
	},
	"negative constant": func(w *workshop) {
		hdl.Drive(w.Out, hdl.Const(4, -1)) // top: Const: -1 is negative
	},
	"nil constant": func(w *workshop) {
		hdl.Drive(w.Out, hdl.BigConst(4, nil)) // top: BigConst: the value is nil
	},
	"huge constant": func(w *workshop) {
		hdl.Drive(w.Out, hdl.Ones(math.MaxInt).Resize(4)) // top: Const: a width of
	},
	"huge repeat": func(w *workshop) {
		hdl.Drive(w.Out, w.Req.Repeat(hdl.MaxWidth).Resize(4)) // top: Repeat: a width of
	},
	"huge memory": func(w *workshop) {
		mem := hdl.NewMem(w.Req, 1<<29)
		mem.Write(hdl.Bool(true), w.Req.Resize(29), w.Req)
		hdl.Drive(w.Out, mem.Read(w.Req.Resize(29))) // top: Read: 536870912 words of 4 bits are past the limit
	},
	"address": func(w *workshop) {
		mem := hdl.NewMem(w.Req, 8)
		mem.Write(hdl.Bool(true), w.after.Q, w.Req)
		hdl.Drive(w.Out, mem.Read(w.Req)) // top: Read: req has 4 bits, an address of 8 words has 3
	},
}

func TestEachMistakeIsReportedOnceAtItsLine(t *testing.T) {
	source, err := os.ReadFile("mistake_test.go")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(source), "\n")
	for name, build := range mistakes {
		found := mistakesIn(t, newWorkshop(build))
		if len(found) != 1 || !strings.HasSuffix(found[0].Pos.File, "mistake_test.go") {
			t.Errorf("%s: got %v, want one mistake in this file", name, found)
			continue
		}
		_, want, ok := strings.Cut(lines[found[0].Pos.Line-1], " // ")
		if !ok || !strings.HasPrefix(found[0].Cell+": "+found[0].Message, want) {
			t.Errorf("%s: got %v, but that line expects %q", name, found[0], want)
		}
	}
}

func TestMistakesComeTogether(t *testing.T) {
	found := mistakesIn(t, newWorkshop(func(w *workshop) {
		mistakes["loop"](w)
		w.Extra = hdl.Out(hdl.Bits(4))
		w.sum = w.Req.Or(w.after.Q)
	}))
	if len(found) != 3 {
		t.Errorf("got %v, want a loop, a missing driver and a width", found)
	}
}

func TestAnOverwrittenPortIsReported(t *testing.T) {
	overwrite := func(port *sig, value sig) { *port = value }
	found := mistakesIn(t, newWorkshop(func(w *workshop) { overwrite(&w.Out, w.Req.Not()) }))
	if len(found) != 1 || !strings.Contains(found[0].Message, "with Drive, not with =") {
		t.Errorf("got %v", found)
	}
}

func TestOneSlipInAnArrayMakesAShortList(t *testing.T) {
	found := mistakesIn(t, newWorkshop(func(w *workshop) { w.row = hdl.Replicate(newInverter(), 300) }))
	if len(found) != 1+8+1 || !strings.Contains(found[9].Message, "further mistakes") {
		t.Errorf("got %v, want the output, 8 inputs and a note", found)
	}
}

func TestACellIsElaboratedOnce(t *testing.T) {
	cell := newInverter()
	if _, err := hdl.Elaborate("top", cell); err != nil {
		t.Fatal(err)
	}
	if found := mistakesIn(t, cell); len(found) != 1 || !strings.Contains(found[0].Message, "make a new one") {
		t.Errorf("got %v", found)
	}
	for name, cell := range map[string]hdl.Cell{"module": newInverter(), "2x2": newInverter(), "in": newInverter(), "top": nil} {
		if _, err := hdl.Elaborate(name, cell); err == nil {
			t.Errorf("%q and %v were accepted", name, cell)
		}
	}
}

func mistakesIn(t *testing.T, cell hdl.Cell) (found []*hdl.Error) {
	t.Helper()
	_, err := hdl.Elaborate("top", cell)
	if all := new(multierror.Error); errors.As(err, &all) {
		for _, one := range all.Errors {
			var mistake *hdl.Error
			if !errors.As(one, &mistake) {
				t.Fatalf("%v is no *hdl.Error", one)
			}
			found = append(found, mistake)
		}
	}
	return found
}
