package yosys

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/emit/area"
	"github.com/weft-hdl/weft/emit/verilog"
	"github.com/weft-hdl/weft/hdl/ir"
)

// Family is what a design is mapped to.
type Family string

// The families.
const (
	Xilinx Family = "xilinx" // six-input LUTs
	ICE40  Family = "ice40"  // four-input LUTs, and no LUT RAM
	ECP5   Family = "ecp5"   // four-input LUTs
	Gates  Family = "gates"  // two-input AND, OR, NAND and NOR gates, and inverters
)

// Counts is the size of a synthesised design.
type Counts struct {
	Family  Family `json:"family"`
	Version string `json:"version"` // of Yosys; other versions give other counts
	// Logic is the number of LUTs, with those that LUT RAM and shift registers
	// occupy, or under Gates the number of gates.
	Logic     int            `json:"logic"`
	FlipFlops int            `json:"flip_flops"`
	BlockRAMs int            `json:"block_rams"`
	Cells     map[string]int `json:"cells"`
}

// flow is how Yosys maps to a family, and what its cells count as. Cells are
// matched by the start of their names.
type flow struct {
	target             verilog.Target
	unit               string
	synth, then        string
	logic              map[string]int
	flipFlop, blockRAM string
}

var flows = map[Family]flow{
	Xilinx: {
		unit:   "lut6",
		target: verilog.Xilinx, synth: "synth_xilinx -flatten -noiopad -noclkbuf", flipFlop: "FD", blockRAM: "RAMB",
		logic: map[string]int{
			"LUT": 1, "SRL": 1, "RAM32M": 4, "RAM64M": 4, "RAM32X1S": 1, "RAM64X1S": 1, "RAM128X1S": 2, "RAM256X1S": 4,
			"RAM32X1D": 2, "RAM64X1D": 2, "RAM128X1D": 4,
		},
	},
	ICE40: {
		unit:   "lut4",
		target: verilog.ICE40, synth: "synth_ice40", flipFlop: "SB_DFF", blockRAM: "SB_RAM",
		logic: map[string]int{"SB_LUT4": 1},
	},
	ECP5: {
		unit:  "lut4",
		synth: "synth_ecp5", flipFlop: "TRELLIS_FF", blockRAM: "DP16KD",
		logic: map[string]int{"LUT4": 1, "CCU2C": 2, "TRELLIS_DPR16X4": 6},
	},
	Gates: {
		unit:  "gates",
		synth: "synth -flatten", then: "dffunmap; abc -g AND,NAND,OR,NOR; opt_clean", flipFlop: "$_DFF_", blockRAM: "$mem",
		logic: map[string]int{"$_AND_": 1, "$_NAND_": 1, "$_OR_": 1, "$_NOR_": 1, "$_NOT_": 1},
	},
}

// Unit names what Counts.Total counts.
func (f Family) Unit() string { return flows[f].unit }

// Total returns the LUTs, or under Gates the gates as package area counts them.
func (c Counts) Total() int {
	if c.Family == Gates {
		return c.Logic + area.GatesPerBit*c.FlipFlops
	}
	return c.Logic
}

// Count returns the size of a design in a family.
func Count(ctx context.Context, design *ir.Design, family Family) (*Counts, error) {
	n, err := Synthesize(ctx, design, family, "")
	if err != nil {
		return nil, err
	}
	n.Close()
	return &n.Counts, nil
}

// Netlist is a synthesised design. Close it when done.
type Netlist struct {
	Counts
	design *ir.Design
	*workspace
}

// Synthesize maps a design to a family. If keep names a folder, the Verilog,
// the scripts, the cell counts (cells.txt) and the netlist (netlist.v) stay there.
func Synthesize(ctx context.Context, design *ir.Design, family Family, keep string) (*Netlist, error) {
	if _, ok := flows[family]; !ok {
		return nil, fmt.Errorf("cannot synthesise for %q: use xilinx, ice40, ecp5 or gates", family)
	}
	w, err := newWorkspace(design, flows[family].target, keep)
	if err != nil {
		return nil, err
	}
	n := &Netlist{Counts{Family: family}, design, w}
	if err := n.synthesize(ctx); err != nil {
		n.Close()
		return nil, err
	}
	return n, nil
}

// Close removes the netlist's files, unless they are to be kept.
func (n *Netlist) Close() { n.close() }

// Verilog returns the netlist as one module. Under Gates it needs no cell library.
func (n *Netlist) Verilog() ([]byte, error) { return os.ReadFile(n.path("netlist.v")) }

func (n *Netlist) synthesize(ctx context.Context) error {
	f := flows[n.Family]
	synth := f.synth + " -top " + n.top
	if n.Family == ICE40 && !asksForBlockRAM(n.design) {
		synth += " -nobram"
	}
	script := []string{
		"read_verilog " + n.sources, synth, f.then, "delete t:$scopeinfo",
		"tee -q -o cells.txt stat", "tee -q -o cells.json stat -json", "write_verilog -noattr netlist.v",
	}
	if n.Family == ICE40 {
		script = append(script, "write_rtlil netlist.il")
	}
	if err := n.yosys(ctx, "synth", script...); err != nil {
		return err
	}
	text, err := os.ReadFile(n.path("cells.json"))
	if err != nil {
		return err
	}
	var stat struct {
		Creator string
		Design  struct {
			Cells map[string]int `json:"num_cells_by_type"`
		}
	}
	if err := json.Unmarshal(text, &stat); err != nil {
		return fmt.Errorf("reading Yosys's cell counts: %w", err)
	}
	n.Version, _, _ = strings.Cut(stat.Creator, " (")
	n.Cells = stat.Design.Cells
	for cell, count := range n.Cells {
		for start, weight := range f.logic {
			if strings.HasPrefix(cell, start) {
				n.Logic += weight * count
			}
		}
		if strings.HasPrefix(cell, f.flipFlop) {
			n.FlipFlops += count
		}
		if strings.HasPrefix(cell, f.blockRAM) {
			n.BlockRAMs += count
		}
	}
	return nil
}

func asksForBlockRAM(design *ir.Design) bool {
	return slices.ContainsFunc(design.Modules, func(m *ir.Module) bool {
		return slices.ContainsFunc(m.Mems, func(mem ir.Mem) bool { return mem.Style == ir.BlockRAM })
	})
}

// CellList returns the count of each kind of cell, on one line.
func (c Counts) CellList() string {
	var items []string
	for _, cell := range slices.Sorted(maps.Keys(c.Cells)) {
		items = append(items, fmt.Sprintf("%s %d", cell, c.Cells[cell]))
	}
	return strings.Join(items, ", ")
}
