package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/weft-hdl/weft/netlist"
)

// runLine runs the command, which TestMain has put on PATH, through a shell.
func runLine(t *testing.T, dir, line string) {
	t.Helper()
	shell := exec.Command("sh", "-c", line)
	shell.Dir = dir
	if out, err := shell.CombinedOutput(); err != nil {
		t.Errorf("%s: %v\n%s", line, err, out)
	}
}

func TestEveryKindRunsFromItsHelp(t *testing.T) {
	for _, kind := range netlist.Kinds() {
		for _, verb := range []string{"info", "gen", "report --cycles 300"} {
			runLine(t, t.TempDir(), "weft "+verb+" "+kind.Name+" "+kind.Example)
		}
	}
}

func TestTheWorkedExampleRuns(t *testing.T) {
	page, err := os.ReadFile("../../docs/choosing.md")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("../../docs/examples/choosing")); err != nil {
		t.Fatal(err)
	}
	lines := regexp.MustCompile(`(?m)^weft (report|sweep|route|sim|gen) .*`).FindAllString(string(page), -1)
	if len(lines) < 5 {
		t.Fatalf("found only %q", lines)
	}
	for _, line := range lines {
		runLine(t, dir, strings.Replace(line, "report ", "report --cycles 1000 ", 1))
	}
}

func TestTheManualNamesEveryVerbKindAndSharedFlag(t *testing.T) {
	page, err := os.ReadFile("../../docs/cli.md")
	if err != nil {
		t.Fatal(err)
	}
	names := append(verbNames(), netlist.KindsTaking("kind")...)
	for name := range simVerb.flags() {
		names = append(names, name)
	}
	for _, name := range names {
		if !regexp.MustCompile("(`|-)" + name + `\b`).Match(page) {
			t.Errorf("docs/cli.md does not mention %s", name)
		}
	}
}
