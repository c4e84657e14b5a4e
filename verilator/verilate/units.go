package verilate

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// unitBytes is how much generated C++ is compiled at a time. Each compilation
// spends a second on Verilator's headers, so small files are joined; large
// models still make enough units to keep every core busy.
const unitBytes = 1 << 20

// writeUnits groups the driver and Verilator's files into units of compilation.
// Code that runs only once is not optimised, unless there is too little of it
// to be worth a unit of its own.
func (b builder) writeUnits() error {
	if err := os.WriteFile(filepath.Join(b.dir, "driver.cpp"), []byte(b.Driver), 0o666); err != nil {
		return err
	}
	listing, err := os.ReadDir(b.dir)
	if err != nil {
		return err
	}
	var names []string
	var sizes []int64
	var total int64
	for _, item := range listing {
		info, err := item.Info()
		if err != nil {
			return err
		}
		if filepath.Ext(item.Name()) == ".cpp" {
			names, sizes, total = append(names, item.Name()), append(sizes, info.Size()), total+info.Size()
		}
	}
	units, filled := map[string]string{}, map[string]int64{}
	for i, name := range names {
		speed := "fast"
		if total > unitBytes/4 && (strings.Contains(name, "__Slow") || strings.Contains(name, "__Syms")) {
			speed = "slow"
		}
		units[fmt.Sprintf("unit_%s%d.cpp", speed, filled[speed]/unitBytes)] += fmt.Sprintf("#include %q\n", name)
		filled[speed] += sizes[i]
	}
	for name, text := range units {
		if err := os.WriteFile(filepath.Join(b.dir, name), []byte(text), 0o666); err != nil {
			return err
		}
	}
	return nil
}
