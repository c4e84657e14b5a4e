package verilog_test

import (
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/weft-hdl/weft/emit/verilog"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/netlist"
)

func fabric(t testing.TB, words string) *ir.Design {
	t.Helper()
	d, err := netlist.FromWords(words)
	if err != nil {
		t.Fatal(err)
	}
	f, err := netlist.Build(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	return f.Design
}

var (
	control = regexp.MustCompile(`(valid|ready|error|done)$`)
	payload = regexp.MustCompile(`^(.*_t)(data|last|id|keep|user)$`)
)

// unknowns returns the outputs that Icarus shows as X after reset: those that
// control, and those that a valid says are meant.
func (w written) unknowns(t *testing.T) []string {
	t.Helper()
	top := w.Design.Top()
	var found []string
	cycles := randomCycles(top, 1, 120)
	for _, c := range cycles {
		for i := range c.inputs {
			if strings.HasSuffix(top.Ports[i].Name, "_rsp_valid") { // a memory may not answer unasked
				c.inputs[i] = new(big.Int)
			}
		}
	}
	for _, outputs := range w.inIcarus(t, cycles)[resetCycles:] {
		for i, value := range outputs {
			name := top.Ports[i].Name
			meant := control.MatchString(name)
			if stream := payload.FindStringSubmatch(name); stream != nil {
				meant = outputs[slices.IndexFunc(top.Ports, func(p ir.Port) bool { return p.Name == stream[1]+"valid" })] == "1"
			}
			if meant && strings.ContainsAny(value, "xz") && !slices.Contains(found, name) {
				found = append(found, name)
			}
		}
	}
	return found
}

func TestFabricsAreCleanAndFreeOfXAfterReset(t *testing.T) {
	for _, words := range []string{
		"mesh --size 2x2 --width 8 --keep --user 1", "mesh --size 3 --width 1 --vcs 3 --depth 3 --speedup --target xilinx",
		"mesh --size 1 --width 1", "mesh --size 2x2 --width 2 --routing adaptive --pipeline 2 --link-stages 1 --target intel",
		"mesh --size 2x2 --width 2 --multicast", "mesh --size 2x2 --width 2 --barrier", "mesh --size 3 --width 2 --conflict drop",
		"mesh --size 3 --width 2 --switching circuit", "mesh --size 3 --width 2 --switching store-forward",
		"mesh --size 2 --width 2 --depth 256 --target ice40", "ring --size 4 --width 2", "fattree --size 4 --width 2",
		"blockdesign --radix 3 --paths 2 --width 2", "barrier --size 3x2 --layers 2 --virtual 3",
		"crossbar --size 3 --width 2", "bus --size 3 --width 2", "tokenring --size 3 --width 2", "omega --size 6 --width 2",
		"omega --size 4 --combine", "benes --size 4 --width 2",
	} {
		t.Run(words, func(t *testing.T) {
			d, _ := netlist.FromWords(words)
			w := write(t, fabric(t, words), verilog.Options{Target: d.Target})
			w.lint(t)
			w.readInYosys(t, "-formal")
			if found := w.unknowns(t); len(found) > 0 {
				t.Errorf("X reaches %v", found)
			}
		})
	}
}

func TestARegisterWithoutResetShowsAsX(t *testing.T) {
	design := elaborate(t, "top", newFormula(1, 1, func(c *formula) hdl.Signal {
		r := hdl.NewDataReg(c.X)
		r.Next(r.Q.Xor(c.X))
		return r.Q
	}))
	design.Top().Ports[1].Name = "valid"
	if found := write(t, design, verilog.Options{}).unknowns(t); len(found) != 1 {
		t.Errorf("got %v", found)
	}
}

func BenchmarkEmit(b *testing.B) {
	for _, size := range []string{"32x32", "64x64"} {
		b.Run(size, func(b *testing.B) {
			design := fabric(b, "mesh --size "+size)
			for b.Loop() {
				emit(b, design, verilog.Options{})
			}
		})
	}
}
