package verilate

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/weft-hdl/weft/hdl/ir"
)

// Member returns the name that a port has in the C++ class.
func Member(port string) string { return strings.ReplaceAll(port, "__", "___05F") }

var declaration = regexp.MustCompile(`VL_(IN|OUT|INOUT)(?:8|16|64|W)?\(&(\w+),(\d+),(\d+)`)

// checkPorts compares the ports in Verilator's header with those of the recipe.
func (b builder) checkPorts() error {
	header, err := os.ReadFile(filepath.Join(b.dir, "Vtop.h"))
	if err != nil {
		return err
	}
	describe := func(dir string, width int) string { return fmt.Sprintf("%s [%d:0]", dir, width-1) }
	found := map[string]string{}
	for _, m := range declaration.FindAllStringSubmatch(string(header), -1) {
		high, _ := strconv.Atoi(m[3]) // the pattern admits only digits
		low, _ := strconv.Atoi(m[4])
		found[m[2]] = describe(map[string]string{"IN": "input", "OUT": "output", "INOUT": "inout"}[m[1]], high-low+1)
	}
	var differences []string
	for _, p := range slices.Concat([]ir.Port{{Name: ir.Clock, Width: 1}, {Name: ir.Reset, Width: 1}}, b.Ports) {
		want := describe([]string{ir.In: "input", ir.Out: "output"}[p.Dir], p.Width)
		switch got, ok := found[Member(p.Name)]; {
		case !ok:
			differences = append(differences, p.Name+" is missing")
		case got != want:
			differences = append(differences, fmt.Sprintf("%s is %s, not %s", p.Name, got, want))
		}
		delete(found, Member(p.Name))
	}
	for _, name := range slices.Sorted(maps.Keys(found)) {
		differences = append(differences, name+" is not in the design")
	}
	if differences == nil {
		return nil
	}
	const most = 6
	if more := len(differences) - most; more > 0 {
		differences = append(differences[:most], fmt.Sprintf("and %d more", more))
	}
	return fmt.Errorf("the ports of %s are not the design's; describe the design as when the Verilog was generated:\n  %s",
		b.Top, strings.Join(differences, "\n  "))
}
