// Ice40 takes a mesh with traffic generators to a bitstream for an iCE40 HX8K:
//
//	go run ./docs/examples/ice40 out
//
// It needs Yosys, nextpnr-ice40 and icepack.
package main

import (
	"context"
	_ "embed"
	"fmt"
	"log"
	"os"
	"os/signal"
	"path/filepath"

	"github.com/weft-hdl/weft/emit/verilog"
	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/tb/tool"
)

var (
	//go:embed board.v
	board []byte
	//go:embed board.pcf
	pins []byte

	icepack = tool.Program{Name: "icepack", Install: "`apt-get install fpga-icestorm` or `brew install icestorm`"}
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: ice40 FOLDER")
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := build(ctx, os.Args[1])
	if stop(); err != nil {
		log.Fatal(err)
	}
	fmt.Println(filepath.Join(os.Args[1], "demo.bin"))
}

func build(ctx context.Context, dir string) error {
	cell, err := newDemo(ctx)
	if err != nil {
		return err
	}
	design, err := hdl.Elaborate("demo", cell)
	if err != nil {
		return err
	}
	files, err := verilog.Emit(design, verilog.Options{Command: "go run ./docs/examples/ice40", Target: verilog.ICE40})
	if err != nil {
		return err
	}
	files = append(files, verilog.File{Name: "board.v", Data: board}, verilog.File{Name: "board.pcf", Data: pins})
	if err := files.Write(dir); err != nil {
		return err
	}
	for _, step := range []struct {
		tool.Program
		args []string
	}{
		{tool.Yosys, append([]string{"-p", "synth_ice40 -top board -json demo.json", "board.v"}, files.Sources()...)},
		{tool.NextpnrICE40, []string{"--hx8k", "--package", "ct256", "--freq", "12", "--pcf", "board.pcf", "--json", "demo.json", "--asc", "demo.asc"}},
		{icepack, []string{"demo.asc", "demo.bin"}},
	} {
		if _, err := step.Run(ctx, dir, step.args...); err != nil {
			return err
		}
	}
	return nil
}
