package verilog_test

import (
	"math/big"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weft-hdl/weft/emit/verilog"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/hdltest"
	"github.com/weft-hdl/weft/tb/tool"
)

type formula = hdltest.Formula

var newFormula = hdltest.NewFormula

func named(names ...string) func(c *formula) hdl.Signal {
	return func(c *formula) hdl.Signal {
		x := c.X
		for _, name := range names {
			r := hdl.NewReg(x)
			r.Next(x.Plus(1).Named(name))
			x = x.Xor(r.Q.Named(name))
		}
		return x
	}
}

func TestAwkwardCircuits(t *testing.T) {
	table := new(big.Int)
	for rng := rand.New(rand.NewPCG(1, 2)); table.BitLen() < 70000; {
		table.Lsh(table, 32).Add(table, big.NewInt(int64(rng.Uint32())))
	}
	for name, cell := range map[string]*formula{
		"keywords and clashes": newFormula(4, 4, func(c *formula) hdl.Signal {
			clashes := named("wire", "logic", "aclk", "x", "y", "a", "a", "a_2", "a_q", "top", "unused", "u_children0", "class")
			return c.Through(clashes(c), 1, clashes)
		}),
		"absent signals": newFormula(0, 1, func(c *formula) hdl.Signal {
			return hdl.Cat(c.X.Repeat(3), c.X.Slice(0, 0), c.X.None())
		}),
		"a literal past 65536 bits": newFormula(17, 1, func(c *formula) hdl.Signal {
			return hdl.BigConst(table.BitLen(), table).Index(c.X)
		}),
		"long and deep expressions": newFormula(8, 8, func(c *formula) hdl.Signal {
			chain, nest := c.X, c.X
			for i := range 200 {
				chain = chain.Xor(c.X.Plus(i))
				nest = hdl.Mux(c.X.Bit(i%8), nest.Plus(1), c.X).Not()
			}
			return chain.Add(nest)
		}),
		"positions of every width": newFormula(40, 30, func(c *formula) hdl.Signal {
			var bits []hdl.Signal
			for _, length := range []int{1, 2, 5, 8, 9} {
				from := c.X.Slice(0, length)
				for _, width := range []int{1, 3, 4, 33} {
					bits = append(bits, from.Index(c.X.Slice(40-width, 40)))
				}
				bits = append(bits, from.Index(hdl.Const(4, 4)), from.Shl(hdl.Ones(70)).Any())
			}
			return hdl.Cat(bits...)
		}),
	} {
		t.Run(name, func(t *testing.T) { write(t, elaborate(t, "top", cell), verilog.Options{}).check(t, 1) })
	}
}

func TestLongReplication(t *testing.T) {
	cell := newFormula(1, 9001, func(c *formula) hdl.Signal { return c.X.Repeat(9001) })
	write(t, elaborate(t, "top", cell), verilog.Options{}).lint(t)
}

func TestTwoDesignsShareAProject(t *testing.T) {
	first := write(t, elaborate(t, "first", newPipe()), verilog.Options{})
	if err := emit(t, elaborate(t, "second", newPipe()), verilog.Options{}).Write(first.dir); err != nil {
		t.Fatal(err)
	}
	loose := "module loose (input a, output b); assign implicit_net = a, b = implicit_net; endmodule\n"
	if err := os.WriteFile(filepath.Join(first.dir, "loose.v"), []byte(loose), 0o666); err != nil {
		t.Fatal(err)
	}
	first.quietly(t, tool.Icarus, "-g2005", "-o", "both", "-f", "first.f", "-f", "second.f", "loose.v")
}

func TestHeaderTextStaysText(t *testing.T) {
	notes := []string{
		"verilator no_such_pragma", "synopsys translate_off", "one\nmodule two;\r`include \"three\"\\", "*/ four /* \x00 \xff \u2028",
		strings.Repeat("é", 300), strings.Repeat("synthesis translate_off ", 20),
	}
	w := write(t, elaborate(t, "top", newCounter(3)), verilog.Options{Command: "weft gen -f 'a\nb'", Notes: notes})
	w.check(t, 1)
	if text := string(w.Files[0].Data); strings.Count(text, "é") != 300 || !strings.Contains(text, "module two;") {
		t.Errorf("text is missing from the header:\n%s", text)
	}
}

func TestUnknownTargetIsRefused(t *testing.T) {
	_, err := verilog.Emit(elaborate(t, "top", newCounter(1)), verilog.Options{Target: "asic"})
	if err == nil || !strings.Contains(err.Error(), "xilinx") {
		t.Errorf("got %v", err)
	}
}

func TestBlockRAMIsAskedForOnlyWhereItCanBeHad(t *testing.T) {
	for name, c := range map[string]struct {
		register func(hdl.Signal) hdl.Reg[hdl.Signal]
		alsoRaw  bool
		want     bool
	}{
		"a plain register":      {hdl.NewDataReg[hdl.Signal], false, true},
		"a register with reset": {hdl.NewReg[hdl.Signal], false, false},
		"a second use":          {hdl.NewDataReg[hdl.Signal], true, false},
	} {
		cell := newFormula(8, 8, func(f *formula) hdl.Signal {
			mem, r := hdl.NewBlockMem(f.X, 256), c.register(f.X)
			mem.Write(f.X.Bit(0), f.X.Not(), f.X)
			word := mem.Read(f.X)
			r.Next(word)
			return hdl.Mux(hdl.Bool(c.alsoRaw), word.Xor(r.Q), r.Q)
		})
		text := emit(t, elaborate(t, "top", cell), verilog.Options{Target: verilog.Xilinx})[0].Data
		if got := strings.Contains(string(text), `ram_style = "block"`); got != c.want {
			t.Errorf("%s: asked for block RAM: %v", name, got)
		}
	}
}
