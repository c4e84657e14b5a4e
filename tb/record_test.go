package tb_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
	"github.com/weft-hdl/weft/tb/tool"
)

func writeProject(t *testing.T, d netlist.Description) string {
	t.Helper()
	d.Name = "dut"
	f, err := netlist.Build(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	files, err := tb.Project(t.Context(), f)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := files.Write(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

func selfTest(t *testing.T, dir string) (string, error) {
	t.Helper()
	if _, err := tool.Icarus.Run(t.Context(), dir, "-g2005", "-o", "selftest.vvp", "-c", "dut.f", "dut_selftest.v"); err != nil {
		t.Fatal(err)
	}
	return tool.VVP.Run(t.Context(), dir, "-N", "selftest.vvp")
}

func TestTheSelfTestPassesForEachProtocol(t *testing.T) {
	for _, d := range []netlist.Description{
		{Kind: "mesh", Size: netlist.Size{3}, Width: 72, Keep: true},
		{Kind: "omega", Size: netlist.Size{4}, Control: netlist.UnitControl},
		{Kind: "omega", Size: netlist.Size{4}, Combine: true},
		{Kind: "barrier", Size: netlist.Size{2, 2}},
	} {
		if out, err := selfTest(t, writeProject(t, d)); err != nil || !strings.Contains(out, "PASS") {
			t.Errorf("%s: %s %v", d.Command("gen"), out, err)
		}
	}
}

func TestTheSelfTestFindsSwappedWires(t *testing.T) {
	dir := writeProject(t, netlist.Description{Kind: "mesh", Size: netlist.Size{2}})
	top := filepath.Join(dir, "dut.v")
	text, err := os.ReadFile(top)
	if err == nil {
		err = os.WriteFile(top, bytes.Replace(text, []byte("(s1_axis_tdata)"), []byte("(s0_axis_tdata)"), 1), 0o666)
	}
	if err != nil {
		t.Fatal(err)
	}
	if out, err := selfTest(t, dir); err == nil || !strings.Contains(out, "_axis_tdata is ") {
		t.Errorf("got %s, %v", out, err)
	}
}

func TestTheCoreListsTheSources(t *testing.T) {
	dir := writeProject(t, netlist.Description{Kind: "mesh", Size: netlist.Size{2}})
	var core struct {
		Filesets struct{ RTL struct{ Files []string } }
	}
	text, _ := os.ReadFile(filepath.Join(dir, "dut.core"))
	list, _ := os.ReadFile(filepath.Join(dir, "dut.f"))
	if err := yaml.Unmarshal(text, &core); err != nil {
		t.Fatal(err)
	}
	if got := strings.Join(core.Filesets.RTL.Files, "\n") + "\n"; got != string(list) || strings.Contains(got, "selftest") {
		t.Errorf("the core has\n%sand the list\n%s", got, list)
	}
}
