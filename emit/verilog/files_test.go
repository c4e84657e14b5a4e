package verilog_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-hdl/weft/emit/verilog"
)

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	if err != nil {
		t.Fatal(err)
	}
	all := map[string]string{}
	for _, entry := range entries {
		data, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			t.Fatal(err)
		}
		all[entry.Name()] = string(data)
	}
	return all
}

func put(t *testing.T, dir, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestWriteReplacesItsOwnFilesAndKeepsOthers(t *testing.T) {
	dir := write(t, elaborate(t, "top", newPipe()), verilog.Options{}).dir
	want := map[string]string{"top_mine.v": "module top_mine; endmodule\n", "top_copy.v": contents(t, dir)["top.v"]}
	for name, text := range want {
		put(t, dir, name, text)
	}
	put(t, dir, "top.f", contents(t, dir)["top.f"]+"top_mine.v\n")

	smaller := emit(t, elaborate(t, "top", newCounter(2)), verilog.Options{})
	if err := smaller.Write(dir); err != nil {
		t.Fatal(err)
	}
	for _, f := range smaller {
		want[f.Name] = string(f.Data)
	}
	if diff := cmp.Diff(want, contents(t, dir)); diff != "" {
		t.Error(diff)
	}
}

func TestWriteRefusesToReplaceAUsersFile(t *testing.T) {
	files := emit(t, elaborate(t, "top", newPipe()), verilog.Options{})
	for _, name := range files.Names() {
		dir := t.TempDir()
		put(t, dir, name, "mine")
		if err := files.Write(dir); !errors.Is(err, fs.ErrExist) || !strings.Contains(err.Error(), name) {
			t.Errorf("%s: got %v", name, err)
		}
		if diff := cmp.Diff(map[string]string{name: "mine"}, contents(t, dir)); diff != "" {
			t.Error(diff)
		}
	}
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	dir := write(t, elaborate(t, "top", newPipe()), verilog.Options{}).dir
	before := contents(t, dir)
	files := emit(t, elaborate(t, "top", newCounter(2)), verilog.Options{})
	for when, extra := range map[string]verilog.Files{
		"writing": {{Name: "absent/file"}},
		"moving":  {{Name: "twice"}, {Name: "twice"}},
	} {
		if err := append(files, extra...).Write(dir); err == nil {
			t.Errorf("no failure in %s", when)
		}
		if diff := cmp.Diff(before, contents(t, dir)); diff != "" {
			t.Errorf("after a failure in %s: %s", when, diff)
		}
	}
}
