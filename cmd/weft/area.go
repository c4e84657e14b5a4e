package main

import (
	"cmp"
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"strings"

	"github.com/weft-hdl/weft/emit/area"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb/yosys"
)

var areaVerb = verb{
	name:    "area",
	summary: "Estimate gates, state and LUTs",
	examples: []string{
		"crossbar --size 8", "mesh --size 4x4 --router 5 --target xilinx --synth xilinx",
		"crossbar --size 4 --target ice40 --pnr", "-f mesh.yaml -f torus.yaml --csv",
	},
	compares: true,
	options:  func() action { return &areaOptions{} },
}

type areaOptions struct {
	Synth yosys.Family `key:"synth" values:"xilinx|ice40|ecp5|gates" help:"add Yosys's own count"`
	PnR   bool         `key:"pnr" help:"add nextpnr's clock rate on an iCE40 HX8K"`
	CSV   string       `key:"csv" arg:"[FILE]" help:"write a table: of the modules, or of the fabrics if there are several"`
}

// fabricArea is all that is known of one fabric's size.
type fabricArea struct {
	Name string `json:"name"`
	*area.Report
	GatesPerCell int           `json:"gates_per_cell,omitempty"` // of a barrier medium
	ThesisGates  int           `json:"thesis_gates_per_cell,omitempty"`
	Synth        *yosys.Counts `json:"synth,omitempty"`
	Timing       *yosys.Timing `json:"pnr,omitempty"`
}

func (o *areaOptions) run(ctx context.Context, c *call) error {
	if o.CSV == "-" && c.JSON {
		return fmt.Errorf("--csv and --json both write to standard output; give --csv a file")
	}
	return c.write(o.CSV, func(table io.Writer) error {
		var all []fabricArea
		for _, s := range c.subjects {
			measured, err := o.measure(ctx, s)
			if err != nil {
				return err
			}
			all = append(all, measured)
		}
		rows := areaRows(all)
		if table != nil {
			if err := csv.NewWriter(table).WriteAll(rows); err != nil || o.CSV == "-" {
				return err
			}
		}
		switch {
		case c.JSON && len(all) == 1:
			return c.print(all[0])
		case c.JSON:
			return c.print(map[string][]fabricArea{"fabrics": all})
		}
		return printAreas(c.stdout, all, rows)
	})
}

func (o *areaOptions) measure(ctx context.Context, s subject) (fabricArea, error) {
	f, err := s.build(ctx)
	if err != nil {
		return fabricArea{}, err
	}
	a := fabricArea{Name: cmp.Or(s.file, f.Description.Name)}
	if a.Report, err = area.Estimate(ctx, f.Design); err != nil {
		return a, err
	}
	if ports := f.Ports(); ports.Protocol == netlist.Barriers {
		a.GatesPerCell = a.Gates / ports.Endpoints
		a.ThesisGates, _ = ports.Medium.ThesisGates()
	}
	if o.PnR {
		if err := yosys.CheckFit(a.LUT4); err != nil {
			return a, s.place(err)
		}
		stop := spin(ctx, "placing and routing "+a.Name)
		a.Synth, a.Timing, err = yosys.Time(ctx, f.Design)
		if stop(); err != nil {
			return a, failed(err)
		}
	}
	if o.Synth != "" && (a.Synth == nil || a.Synth.Family != o.Synth) {
		stop := spin(ctx, "synthesising "+a.Name)
		a.Synth, err = yosys.Count(ctx, f.Design, o.Synth)
		if stop(); err != nil {
			return a, failed(err)
		}
	}
	return a, nil
}

// areaRows returns a heading and a row for each fabric or, of a single one, for each module and the total.
func areaRows(all []fabricArea) [][]string {
	rows := [][]string{{"name", "instances", "gates", "flip_flops", "memory_bits", "lut4", "lut6"}}
	row := func(name string, instances int, s area.Size) []string {
		return append([]string{spreadsheetText(name)}, strings.Fields(fmt.Sprint(instances, s.Gates, s.FlipFlops, s.MemoryBits, s.LUT4, s.LUT6))...)
	}
	if all[0].Synth != nil {
		rows[0] = append(rows[0], "synth_"+all[0].Synth.Family.Unit(), "synth_flip_flops", "synth_block_rams")
	}
	if all[0].Timing != nil {
		rows[0] = append(rows[0], "mhz")
	}
	if len(all) == 1 {
		for _, m := range all[0].Modules {
			cells := row(m.Name, m.Instances, m.Size)
			rows = append(rows, append(cells, make([]string, len(rows[0])-len(cells))...))
		}
	}
	for _, a := range all {
		if len(all) == 1 {
			a.Name = "total"
		}
		cells := row(a.Name, 1, a.Size)
		if a.Synth != nil {
			cells = append(cells, fmt.Sprint(a.Synth.Total()), fmt.Sprint(a.Synth.FlipFlops), fmt.Sprint(a.Synth.BlockRAMs))
		}
		if a.Timing != nil {
			cells = append(cells, fmt.Sprint(a.Timing.MHz))
		}
		rows = append(rows, cells)
	}
	return rows
}

// spreadsheetText keeps a file's name from being read as a formula, and still names the file.
func spreadsheetText(name string) string {
	if strings.ContainsAny(name[:1], "=+-@\t\r") {
		return "./" + name
	}
	return name
}

func printAreas(w io.Writer, all []fabricArea, rows [][]string) error {
	table := newTable(w)
	for _, row := range rows {
		fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	for _, a := range all {
		if a.GatesPerCell > 0 {
			fmt.Fprintf(table, "\n%s: %d gates per cell, a flip-flop counting as %d.\n", a.Name, a.GatesPerCell, area.GatesPerBit)
		}
		if a.ThesisGates > 0 {
			fmt.Fprintf(table, "Bredikhin's thesis has %d, and does not say what a flip-flop counts as.\n", a.ThesisGates)
		}
		if a.Synth != nil {
			fmt.Fprintf(table, "\n%s in %s: %s\n", a.Name, a.Synth.Version, a.Synth.CellList())
		}
	}
	return table.Flush()
}
