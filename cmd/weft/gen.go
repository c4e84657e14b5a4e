package main

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/weft-hdl/weft/tb"
)

var genVerb = verb{
	name:     "gen",
	summary:  "Write the fabric as Verilog",
	examples: []string{"mesh --size 4x4 -o out", "crossbar --size 8 --width 64 --keep --name dma_switch -o rtl", "-f fabric.yaml -o rtl"},
	needs:    " -o out",
	options:  func() action { return &genOptions{Dir: "."} },
}

type genOptions struct {
	Dir string `key:"o" arg:"DIR" help:"the folder to write to (default: the current one)"`
}

func (o *genOptions) run(ctx context.Context, c *call) error {
	if o.Dir == "-" {
		return errors.New("gen writes several files, so -o takes a folder, not standard output")
	}
	f, err := c.build(ctx)
	if err != nil {
		return err
	}
	files, err := tb.Project(ctx, f)
	if err != nil {
		return err
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := files.Write(o.Dir); err != nil {
		return err
	}
	var paths []string
	for _, name := range files.Names() {
		paths = append(paths, filepath.Join(o.Dir, name))
	}
	return c.printFiles(paths...)
}
