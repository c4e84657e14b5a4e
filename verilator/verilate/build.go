// Package verilate turns Verilog and a C++ driver into a program, with
// Verilator, and caches the result by content.
package verilate

import (
	"context"
	_ "embed"
	"errors"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"sync/atomic"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/tb/tool"
)

// A Recipe is all that decides what is built.
type Recipe struct {
	Source
	// Ports are those that the top module must have, besides clock and reset.
	Ports []ir.Port
	// Driver is the C++ main program. The model's class is Vtop, from "Vtop.h".
	Driver string
	// Flags are further options of Verilator.
	Flags []string
	// Optimize holds the C++ compiler's options for code that runs every cycle.
	Optimize string
}

// A Program is a built recipe. Close it when done.
type Program struct {
	tool.Program
	workspace string
}

// Close gives the program up. Its copy in the cache stays.
func (p *Program) Close() error { return os.RemoveAll(p.workspace) }

//go:embed build.mk
var makefile []byte

var commonFlags = []string{
	"--cc", "--prefix", "Vtop", "--Mdir", "..", "-Wno-fatal", "-Wno-lint", "-Wno-style",
	// A C++ optimiser can take minutes over functions of Verilator's usual length.
	"--output-split-cfuncs", "3000",
}

// Build returns the program of a recipe, from the cache if it is there.
func (c Cache) Build(ctx context.Context, r Recipe) (*Program, error) {
	version, err := Version(ctx)
	if err != nil {
		return nil, err
	}
	workspace, err := c.workspace()
	if err != nil {
		return nil, err
	}
	b := builder{r, c, toolchain{version, runtime.GOOS, runtime.GOARCH, makefile, commonFlags}, filepath.Join(workspace, "build")}
	p := &Program{tool.Program{Name: filepath.Join(workspace, "model")}, workspace}
	err = c.fetch(ctx, "model", Key(b.toolchain, r), p.Name, func() error { return b.build(ctx, p.Name) })
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

// Version returns what the Verilator on PATH says of itself. It fails if that one is too old.
func Version(ctx context.Context) (string, error) {
	version, err := tool.Verilator.Run(ctx, "", "--version")
	if old := oldVersion.FindString(version); old != "" {
		return "", &tool.FailedError{Program: tool.Verilator, Err: errTooOld, Output: "Weft needs Verilator 5, and the one on PATH is " +
			old + ": install a newer one, see https://verilator.org/guide/latest/install.html"}
	}
	return version, err
}

var (
	oldVersion = regexp.MustCompile(`(?m)^Verilator [0-4]\.\d+`)
	errTooOld  = errors.New("too old")
)

// toolchain is the part of every cache key that no recipe states.
type toolchain struct {
	Verilator, OS, Arch string
	Makefile            []byte
	Flags               []string
}

type builder struct {
	Recipe
	cache     Cache
	toolchain toolchain
	dir       string
}

func (b builder) build(ctx context.Context, program string) error {
	defer os.RemoveAll(b.dir)
	if err := b.verilate(ctx, filepath.Join(b.dir, "rtl"), slices.Concat(b.toolchain.Flags, b.Flags)...); err != nil {
		return err
	}
	if err := b.checkPorts(); err != nil {
		return err
	}
	if err := b.writeUnits(); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(b.dir, "Makefile"), makefile, 0o666); err != nil {
		return err
	}
	if err := b.fetchRuntime(ctx); err != nil {
		return err
	}
	if err := b.make(ctx, "model"); err != nil {
		return err
	}
	return os.Rename(filepath.Join(b.dir, "model"), program)
}

var runtimePart = regexp.MustCompile(`(?m)^\s+verilated\w*`)

// fetchRuntime gets Verilator's library, which takes longer to compile than a
// small model does. It is built once for each set of parts that models ask for.
func (b builder) fetchRuntime(ctx context.Context) error {
	classes, err := os.ReadFile(filepath.Join(b.dir, "Vtop_classes.mk"))
	if err != nil {
		return err
	}
	key := Key(b.toolchain, runtimePart.FindAll(classes, -1))
	return b.cache.fetch(ctx, "runtime", key, filepath.Join(b.dir, "runtime.a"), func() error { return b.make(ctx, "runtime") })
}

// making counts the builds under way, which share the cores between them.
var making atomic.Int32

func (b builder) make(ctx context.Context, target string) error {
	jobs := max(1, runtime.GOMAXPROCS(0)/int(making.Add(1)))
	defer making.Add(-1)
	// The options of a make that started us are not meant for this one.
	env := []string{"MAKEFLAGS=", tool.TempInDir}
	// Verilator's rules refuse a CURDIR with spaces, though they use only relative paths.
	_, err := tool.Make.RunWith(ctx, b.dir, env, "-s", "-j", strconv.Itoa(jobs), "CURDIR=.", "OBJCACHE=", "OPTIMIZE="+b.Optimize, target)
	return err
}
