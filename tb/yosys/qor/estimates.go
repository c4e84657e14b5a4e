package main

import (
	"fmt"
	"strings"

	"github.com/weft-hdl/weft/emit/area"
	"github.com/weft-hdl/weft/tb/yosys"
)

// unseen are fabrics to which no factor of package area was fitted. Keep them so.
var unseen = []string{
	"mesh --size 3x3 --width 8",
	"torus --size 3x3 --width 4 --depth 3",
	"torus --size 8x8 --router 9 --vcs 4 --width 16",
	"mesh --size 4x4 --router 6 --routing adaptive --speedup --width 24",
	"hypercube --size 4 --width 64 --vcs 1",
	"fattree --size 8 --width 8",
	"star --size 5 --width 12 --depth 8",
	"crossbar --size 5 --width 64 --depth 4",
	"crossbar --size 12 --width 8 --arbiter lru",
	"baseline --size 16 --width 8",
	"benes --size 16 --width 8",
	"tokenring --size 6 --width 24",
	"omega --size 4 --combine",
	"blockdesign --radix 4 --width 16",
	"barrier --size 4x4 --layers 8 --virtual 8",
}

func (s *survey) estimates() error {
	s.printf("%-68s%17s%17s%17s%17s\n", "Yosys's count, and the estimate's error", "gates", "state bits", "lut4", "lut6")
	for _, words := range unseen {
		if !s.wantsRow(words) {
			continue
		}
		line := ""
		for _, family := range []yosys.Family{yosys.Gates, yosys.ICE40, yosys.Xilinx} {
			cells, err := s.errorsIn(words, family)
			if err != nil {
				return fmt.Errorf("%s: %w", words, err)
			}
			for _, cell := range cells {
				line += fmt.Sprintf("%17s", cell)
			}
		}
		s.printf("%-68s%s\n", words, line)
	}
	return nil
}

// errorsIn returns the cells of the table that one synthesis fills.
func (s *survey) errorsIn(words string, family yosys.Family) ([]string, error) {
	if !s.wants(family.Unit()) {
		if family == yosys.Gates {
			return []string{"-", "-"}, nil
		}
		return []string{"-"}, nil
	}
	f, n, err := s.synthesize(strings.ReplaceAll(words, " ", ""), words, family)
	if err != nil {
		return nil, err
	}
	defer n.Close()
	size, err := area.Estimate(s.Context.Context, f.Design)
	if err != nil {
		return nil, err
	}
	cell := func(estimate, count int) string {
		return fmt.Sprintf("%d %+6.1f%%", count, 100*float64(estimate-count)/float64(count))
	}
	switch family {
	case yosys.Gates:
		return []string{cell(size.Gates, n.Total()), cell(size.FlipFlops+size.MemoryBits, n.FlipFlops)}, nil
	case yosys.ICE40:
		return []string{cell(size.LUT4, n.Total())}, nil
	}
	return []string{cell(size.LUT6, n.Total())}, nil
}
