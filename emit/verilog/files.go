package verilog

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// File is a file's name, without a folder, and its contents.
type File struct {
	Name string
	Data []byte
}

// Files is what Emit returns. Append to it whatever else should be written along.
type Files []File

// Top returns the name of the top module.
func (files Files) Top() string { return strings.TrimSuffix(files[0].Name, ".v") }

// Names returns the names of all files.
func (files Files) Names() []string {
	names := make([]string, len(files))
	for i, f := range files {
		names[i] = f.Name
	}
	return names
}

// Sources returns the names that NAME.f lists.
func (files Files) Sources() []string {
	names := files.Names()
	return names[:slices.Index(names, files.Top()+".f")]
}

// Write puts all the files in a folder, which it makes if need be, or else
// changes nothing. It replaces the output of an earlier design of the same
// name, and refuses to replace any other file.
func (files Files) Write(dir string) error {
	earlier, err := files.earlier(dir)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	stage, err := os.MkdirTemp(dir, ".weft-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(stage)

	var moves []move
	for _, name := range earlier {
		moves = append(moves, move{filepath.Join(dir, name), filepath.Join(stage, name+"~")})
	}
	for _, f := range files {
		if err := os.WriteFile(filepath.Join(stage, f.Name), f.Data, 0o666); err != nil {
			return err
		}
		moves = append(moves, move{filepath.Join(stage, f.Name), filepath.Join(dir, f.Name)})
	}
	return moveAll(moves)
}

// earlier returns the files in dir that an earlier run wrote and this one replaces or outdates.
func (files Files) earlier(dir string) ([]string, error) {
	marked := func(data []byte) bool {
		const lead = 16 // room for the comment sign, and for the first line of a FuseSoC core
		mark := []byte(Mark(files.Top()))
		return bytes.Contains(data[:min(len(data), lead+len(mark))], mark)
	}
	var names []string
	rerun := false
	for _, f := range files {
		path := filepath.Join(dir, f.Name)
		data, err := os.ReadFile(path)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			continue
		case err != nil:
			return nil, err
		case marked(data):
			rerun = true
		case len(data) > 0 && !bytes.Equal(data, f.Data) && (marked(f.Data) || !rerun):
			return nil, fmt.Errorf("%s is not from an earlier run for %s; move it, or choose another name or folder: %w",
				path, files.Top(), fs.ErrExist)
		}
		names = append(names, f.Name)
		if f.Name != files.Top()+".f" {
			continue
		}
		for listed := range strings.FieldsSeq(string(data)) {
			if listed != filepath.Base(listed) || slices.Contains(names, listed) {
				continue
			}
			if old, err := os.ReadFile(filepath.Join(dir, listed)); err == nil && marked(old) {
				names = append(names, listed)
			}
		}
	}
	return names, nil
}

type move struct{ from, to string }

// moveAll makes every move, or takes back those it has made.
func moveAll(moves []move) error {
	for i, m := range moves {
		if err := os.Rename(m.from, m.to); err != nil {
			for _, made := range slices.Backward(moves[:i]) {
				err = errors.Join(err, os.Rename(made.to, made.from))
			}
			return err
		}
	}
	return nil
}
