package verilate

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/weft-hdl/weft/emit/verilog"
)

// use fetches an entry of 100 bytes, and reports whether it had to be built.
func use(t *testing.T, c Cache, name string) (built bool) {
	t.Helper()
	dir, err := c.workspace()
	if err != nil {
		t.Error(err)
	}
	path, want := filepath.Join(dir, "file"), strings.Repeat(name, 100)
	err = c.fetch(t.Context(), "test", Key(name), path, func() error {
		built = true
		time.Sleep(20 * time.Millisecond) // also longer than a tick of the files' clock
		return os.WriteFile(path, []byte(want), 0o666)
	})
	if got, _ := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s: got %q, %v", name, got, err)
	}
	return built
}

func TestRunsThatShareACacheBuildOnce(t *testing.T) {
	c := Cache{t.TempDir(), 1000}
	var builds atomic.Int32
	var runs sync.WaitGroup
	for range 6 {
		runs.Go(func() {
			if use(t, c, "a") {
				builds.Add(1)
			}
		})
	}
	if runs.Wait(); builds.Load() != 1 {
		t.Errorf("%d builds", builds.Load())
	}
}

func TestTheLimitEvictsWhatWasUsedLongestAgo(t *testing.T) {
	c := Cache{t.TempDir(), 250}
	foreign, killed := filepath.Join(c.Dir, "notes.txt"), filepath.Join(c.Dir, "work-1")
	old := time.Now().Add(-2 * abandoned)
	if err := errors.Join(os.WriteFile(foreign, make([]byte, 999), 0o666), os.Mkdir(killed, 0o777),
		os.Chtimes(foreign, old, old), os.Chtimes(killed, old, old)); err != nil {
		t.Fatal(err)
	}
	var built string
	for _, name := range strings.Fields("a b a c a b") {
		if use(t, c, name) {
			built += name
		}
	}
	if built != "abcb" {
		t.Errorf("built %s, want abcb", built)
	}
	if _, err := os.Stat(foreign); err != nil {
		t.Error("the cache removed a file that is not its own")
	}
	if _, err := os.Stat(killed); err == nil {
		t.Error("the cache kept the workspace of a killed run")
	}
	use(t, Cache{c.Dir, 0}, "d") // evicted at once, and still there for its user
}

func TestAFailedBuildIsNotKept(t *testing.T) {
	c, failure := Cache{t.TempDir(), 1000}, errors.New("failed")
	path := filepath.Join(c.Dir, "half")
	err := c.fetch(t.Context(), "test", Key("a"), path, func() error { return errors.Join(os.WriteFile(path, nil, 0o666), failure) })
	if !errors.Is(err, failure) || !use(t, c, "a") {
		t.Errorf("got %v, or an entry", err)
	}
}

func TestBuildsAreKeyedOnContentAndVersion(t *testing.T) {
	c := Cache{filepath.Join(t.TempDir(), "a folder with spaces"), 1 << 30}
	recipe := func(comment string) Recipe {
		text := "module top(input aclk, aresetn); endmodule // " + comment
		return Recipe{Source: Source{"top", verilog.Files{{Name: "top.v", Data: []byte(text)}}}, Driver: "int main() {}"}
	}
	p, err := c.Build(t.Context(), recipe("first"))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := p.Run(t.Context(), ""); errors.Join(err, p.Close()) != nil {
		t.Fatal(err)
	}

	// From here on Verilator can only say its version, so whatever builds comes from the cache.
	real, _ := exec.LookPath("verilator")
	fake := t.TempDir()
	script := "#!/bin/sh\n[ \"$1\" = --version ] && '" + real + "' --version && printf \"$PATCH\"\n"
	if err := os.WriteFile(filepath.Join(fake, "verilator"), []byte(script), 0o777); err != nil {
		t.Fatal(err)
	}
	t.Setenv("PATH", fake+string(os.PathListSeparator)+os.Getenv("PATH"))
	for _, try := range []struct {
		comment, patch string
		cached         bool
	}{{"first", "", true}, {"second", "", false}, {"first", "newer", false}} {
		t.Setenv("PATCH", try.patch)
		if _, err := c.Build(t.Context(), recipe(try.comment)); (err == nil) != try.cached {
			t.Errorf("%+v: %v", try, err)
		}
	}
}
