package verilog_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-hdl/weft/emit/verilog"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/hdltest"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/ir/eval"
	"github.com/weft-hdl/weft/tb/tool"
)

// written is a design whose Verilog is in a folder.
type written struct {
	*ir.Design
	verilog.Files
	dir string
}

func elaborate(t testing.TB, name string, cell hdl.Cell) *ir.Design {
	t.Helper()
	design, err := hdl.Elaborate(name, cell)
	if err != nil {
		t.Fatal(err)
	}
	return design
}

func emit(t testing.TB, design *ir.Design, options verilog.Options) verilog.Files {
	t.Helper()
	files, err := verilog.Emit(design, options)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func write(t *testing.T, design *ir.Design, options verilog.Options) written {
	t.Helper()
	w := written{design, emit(t, design, options), t.TempDir()}
	if err := w.Write(w.dir); err != nil {
		t.Fatal(err)
	}
	return w
}

func (w written) list() string { return w.Files.Top() + ".f" }

// quietly runs a program that must succeed and have nothing to say.
func (w written) quietly(t *testing.T, program tool.Program, args ...string) {
	t.Helper()
	output, err := program.Run(t.Context(), w.dir, args...)
	if err != nil || strings.Contains(strings.ToLower(output), "warning") {
		t.Fatalf("%s %v: %v\n%s", program.Name, args, err, output)
	}
}

func (w written) lint(t *testing.T) {
	t.Helper()
	w.quietly(t, tool.Verilator, "--lint-only", "-Wall", "--default-language", "1364-2005", "-f", w.list())
	for _, f := range w.Files {
		for line := range strings.Lines(string(f.Data)) {
			if len(line) > 101 && !strings.Contains(line, "ASSOCIATED_BUSIF") || strings.HasSuffix(line, " \n") {
				t.Fatalf("%s has a line that is too long or ends in a space:\n%s", f.Name, line)
			}
		}
	}
}

func (w written) readInYosys(t *testing.T, flags string) {
	t.Helper()
	const constantAddresses = "Replacing memory" // as it should
	w.quietly(t, tool.Yosys, "-q", "-w", constantAddresses, "-p", fmt.Sprintf("read_verilog %s %s; hierarchy -check -top %s; proc",
		flags, strings.Join(w.Sources(), " "), w.Files.Top()))
}

// cycle is the reset and a value for each input port, by index.
type cycle struct {
	reset  bool
	inputs map[int]*big.Int
}

// inIcarus returns, for each cycle, each output port's binary digits before the clock edge.
func (w written) inIcarus(t *testing.T, cycles []cycle) []map[int]string {
	t.Helper()
	top := w.Design.Top()
	var bench, connections, show strings.Builder
	bench.WriteString("module bench;\nreg aclk = 0, aresetn;\n")
	for i, p := range top.Ports {
		fmt.Fprintf(&bench, "%s [%d:0] p%d;\n", [...]string{"reg", "wire"}[p.Dir], p.Width-1, i)
		fmt.Fprintf(&connections, ", .%s(p%d)", p.Name, i)
		if p.Dir == ir.Out {
			fmt.Fprintf(&show, "$display(\"%%b\", p%d);\n", i)
		}
	}
	fmt.Fprintf(&bench, "%s dut (.aclk(aclk), .aresetn(aresetn)%s);\n", top.Name, &connections)
	fmt.Fprintf(&bench, "task tick; begin #1\n%saclk = 1; #1 aclk = 0; end endtask\ninitial begin\n", &show)
	for _, c := range cycles {
		fmt.Fprintf(&bench, "aresetn = %d;\n", map[bool]int{false: 1}[c.reset])
		for i, value := range c.inputs {
			fmt.Fprintf(&bench, "p%d = %d'h%x;\n", i, top.Ports[i].Width, value)
		}
		bench.WriteString("tick;\n")
	}
	bench.WriteString("end\nendmodule\n")
	if err := os.WriteFile(filepath.Join(w.dir, "bench.v"), []byte(bench.String()), 0o666); err != nil {
		t.Fatal(err)
	}
	w.quietly(t, tool.Icarus, "-g2005", "-Wall", "-o", "bench", "-f", w.list(), "bench.v")
	output, err := tool.VVP.Run(t.Context(), w.dir, "bench")
	if err != nil {
		t.Fatal(err)
	}
	values := strings.Fields(output)
	return hdl.Each(len(cycles), func(int) map[int]string {
		outputs := map[int]string{}
		for i, p := range top.Ports {
			if p.Dir == ir.Out {
				outputs[i], values = values[0], values[1:]
			}
		}
		return outputs
	})
}

// resetCycles is how long every run is held in reset at its start.
const resetCycles = 2

func randomCycles(top *ir.Module, seed uint64, n int) []cycle {
	rng := rand.New(rand.NewPCG(seed, 0))
	return hdl.Each(n, func(at int) cycle {
		c := cycle{at < resetCycles, map[int]*big.Int{}}
		for i, p := range top.Ports {
			if p.Dir == ir.In {
				c.inputs[i] = hdltest.Value(rng, p.Width)
			}
		}
		return c
	})
}

// differences compares Icarus with the reference evaluator, with a reset in mid-run.
func (w written) differences(t *testing.T, seed uint64) []string {
	t.Helper()
	top, reference := w.Design.Top(), eval.New(w.Design)
	cycles := randomCycles(top, seed, 40)
	cycles[25].reset = true
	var found []string
	for at, outputs := range w.inIcarus(t, cycles) {
		for i, value := range cycles[at].inputs {
			reference.Set(i, value)
		}
		for i, got := range outputs {
			if want := fmt.Sprintf("%0*b", top.Ports[i].Width, reference.Get(i)); at >= resetCycles && got != want {
				found = append(found, fmt.Sprintf("cycle %d: %s is %s, want %s", at, top.Ports[i].Name, got, want))
			}
		}
		reference.Step(cycles[at].reset)
	}
	return found
}

// check puts a design through all three tools.
func (w written) check(t *testing.T, seed uint64) {
	t.Helper()
	w.lint(t)
	w.readInYosys(t, "")
	if found := w.differences(t, seed); len(found) > 0 {
		t.Fatal(found[0])
	}
}
