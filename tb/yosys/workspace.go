// Package yosys puts a design through the open FPGA tools: Yosys for its size
// and for proofs, and nextpnr for its clock rate.
package yosys

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/weft-hdl/weft/emit/verilog"
	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/tb/tool"
)

// workspace is a folder with a design's Verilog, in which the tools run. Scripts
// name only files inside it, so no path of the user's has to be quoted.
type workspace struct {
	dir       string
	temporary bool
	top       string
	sources   string // separated by spaces
}

// newWorkspace uses the folder keep, or a temporary one if that is empty.
func newWorkspace(design *ir.Design, target verilog.Target, keep string) (*workspace, error) {
	files, err := verilog.Emit(design, verilog.Options{Target: target})
	if err != nil {
		return nil, err
	}
	w := &workspace{dir: keep, temporary: keep == "", top: files.Top()}
	w.sources = "rtl/" + strings.Join(files.Sources(), " rtl/")
	if w.temporary {
		if w.dir, err = os.MkdirTemp("", "weft-yosys-"); err != nil {
			return nil, err
		}
	}
	if err := files.Write(w.path("rtl")); err != nil {
		w.close()
		return nil, err
	}
	return w, nil
}

func (w *workspace) close() {
	if w.temporary {
		os.RemoveAll(w.dir)
	}
}

func (w *workspace) path(name string) string { return filepath.Join(w.dir, name) }

func (w *workspace) write(name, text string) error {
	return os.WriteFile(w.path(name), []byte(text), 0o666)
}

// yosys runs a script, which it saves under a name.
func (w *workspace) yosys(ctx context.Context, name string, script ...string) error {
	if err := w.write(name+".ys", strings.Join(script, "\n")+"\n"); err != nil {
		return err
	}
	_, err := w.run(ctx, tool.Yosys, "-q", "-s", name+".ys")
	return err
}

func (w *workspace) run(ctx context.Context, program tool.Program, args ...string) (string, error) {
	return program.RunWith(ctx, w.dir, []string{tool.TempInDir}, args...)
}
