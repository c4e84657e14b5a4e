// Package flow writes what takes a design's Verilog into an FPGA project: a
// FuseSoC core, a clock constraint, a Vivado script, an instantiation template
// and a self-checking test bench.
package flow

import (
	"bytes"
	"embed"
	"strings"
	"text/template"

	"github.com/weft-hdl/weft/emit/verilog"
	"github.com/weft-hdl/weft/hdl/ir"
)

//go:embed templates
var templateFiles embed.FS

var templates = template.Must(template.ParseFS(templateFiles, "templates/*"))

// project is what the templates see. Its only text is names, which are identifiers.
type project struct {
	Name    string
	Mark    string
	Sources []string
	Ports   []ir.Port
	Test    *selfTest
}

// Files returns the companions of a design's Verilog. With no run to replay,
// the test bench is left out.
func Files(design *ir.Design, sources verilog.Files, run *Run) (verilog.Files, error) {
	top := design.Top()
	p := project{Name: top.Name, Mark: verilog.Mark(top.Name), Sources: sources.Sources(), Ports: top.Ports}
	var files, vectors verilog.Files
	wanted := []string{"NAME.core", "NAME.xdc", "NAME_vivado.tcl", "NAME.veo"}
	if run != nil {
		p.Test = newSelfTest(top.Ports, run)
		wanted = append(wanted, "NAME_selftest.v")
		vectors = verilog.Files{{Name: p.Name + "_selftest.hex", Data: append([]byte("// "+p.Mark+"\n"), p.Test.events...)}}
	}
	for _, name := range wanted {
		var text bytes.Buffer
		if err := templates.ExecuteTemplate(&text, name+".tmpl", p); err != nil {
			return nil, err
		}
		files = append(files, verilog.File{Name: strings.Replace(name, "NAME", p.Name, 1), Data: text.Bytes()})
	}
	return append(files, vectors...), nil
}
