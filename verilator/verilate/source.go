package verilate

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/emit/verilog"
	"github.com/weft-hdl/weft/tb/tool"
)

// A Source is the Verilog of a design.
type Source struct {
	Top   string
	Files verilog.Files
}

func isModules(name string) bool { return hasExtension(name, ".v", ".sv") }
func isHeader(name string) bool  { return hasExtension(name, ".vh", ".svh") }

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}

// Read reads Verilog from a file or a folder. Of a folder it takes the files
// that TOP.f lists, or else every .v and .sv file, and its .vh and .svh headers.
func Read(path, top string) (*Source, error) {
	s := &Source{Top: top}
	dir, names, err := list(path, top)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(names, isModules) {
		return nil, fmt.Errorf("%s has no .v or .sv file: name the folder that holds the Verilog of %s", path, top)
	}
	for _, name := range names {
		if !filepath.IsLocal(name) || !isModules(name) && !isHeader(name) {
			return nil, fmt.Errorf("%s.f lists %q: it may hold only Verilog files inside its folder, one a line", filepath.Join(path, top), name)
		}
		text, err := os.ReadFile(filepath.Join(dir, name))
		if err != nil {
			return nil, err
		}
		s.Files = append(s.Files, verilog.File{Name: name, Data: text})
	}
	return s, nil
}

func list(path, top string) (dir string, names []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return filepath.Dir(path), []string{filepath.Base(path)}, err
	}
	listed, err := os.ReadFile(filepath.Join(path, top+".f"))
	unlisted := errors.Is(err, fs.ErrNotExist)
	if err != nil && !unlisted {
		return "", nil, err
	}
	for line := range strings.Lines(strings.TrimPrefix(string(listed), "\ufeff")) {
		line, _, _ = strings.Cut(line, "//")
		if line = strings.TrimSpace(line); line != "" {
			names = append(names, line)
		}
	}
	listing, err := os.ReadDir(path)
	for _, item := range listing {
		if isHeader(item.Name()) || unlisted && isModules(item.Name()) {
			names = append(names, item.Name())
		}
	}
	return path, names, err
}

// Modules returns the names of the files that are compiled, in order.
func (s Source) Modules() []string {
	var names []string
	for _, f := range s.Files {
		if isModules(f.Name) {
			names = append(names, f.Name)
		}
	}
	return names
}

// Lint fails if Verilator, with all its warnings on, has anything to say.
func (s Source) Lint(ctx context.Context) error {
	if _, err := Version(ctx); err != nil {
		return err
	}
	dir, err := os.MkdirTemp("", "weft-lint-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	return s.verilate(ctx, dir, "--lint-only", "-Wall")
}

// verilate writes the source to dir and runs Verilator on it there.
func (s Source) verilate(ctx context.Context, dir string, flags ...string) error {
	for _, f := range s.Files {
		path := filepath.Join(dir, f.Name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, f.Data, 0o666)); err != nil {
			return err
		}
	}
	// Of two modules with one name, Verilator would quietly take the first.
	args := slices.Concat(flags, []string{"--no-timing", "-Werror-MODDUP", "--top-module", s.Top})
	for _, name := range s.Modules() {
		args = append(args, "./"+name) // so that no name is taken for an option
	}
	_, err := tool.Verilator.Run(ctx, dir, args...)
	return err
}
