package main

import (
	"context"
	"io"
	"path/filepath"

	"github.com/weft-hdl/weft/emit/report"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb/survey"
)

var reportVerb = verb{
	name:     "report",
	summary:  "Write one HTML page that shows a fabric, or compares several",
	examples: []string{"torus --size 4x4 -o torus.html", "-f mesh.yaml -f torus.yaml -f fattree.yaml --traffic transpose"},
	compares: true,
	traffic:  true,
	options:  func() action { return new(reportOptions) },
}

type reportOptions struct {
	File string `key:"o" arg:"FILE" help:"the page to write (default: report.html)"`
}

func (o *reportOptions) run(ctx context.Context, c *call) error {
	if !c.flagged("o") && filepath.Ext(o.File) != ".html" { // in a description, o may be gen's folder
		o.File = "report.html"
	}
	built := make([]*netlist.Fabric, len(c.subjects))
	for i, s := range c.subjects { // so that a bad last file costs no sweeps
		var err error
		if built[i], err = s.build(ctx); err != nil {
			return err
		}
	}
	err := c.write(o.File, func(w io.Writer) error {
		fabrics := make([]report.Fabric, len(built))
		for i, s := range c.subjects {
			var err error
			if fabrics[i], err = survey.Of(ctx, built[i], s.workload); err != nil {
				return s.place(err)
			}
		}
		survey.TellApart(fabrics)
		return report.Write(w, fabrics)
	})
	if err != nil {
		return err
	}
	return c.printFiles(o.File)
}
