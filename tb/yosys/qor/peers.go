package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/tb/yosys"
)

// figures are the measures of a design. Zero is one that was not taken.
type figures struct {
	lut6, lut4, mhz, cycles float64
	product                 float64 // LUT6 times nanoseconds from input to output
}

type row struct {
	name, fabric string
	peers        figures // each the best of any peer, under Yosys 0.69; docs/area.md names them
}

// alone cuts out an inner router of a 4x4 mesh.
const alone = " --router 5"

var rows = []row{
	{"router-2x4", "mesh --size 4x4 --vcs 2 --depth 4" + alone, figures{1251, 2410, 56.0, 1, 30272}},
	{"router-1x4", "mesh --size 4x4 --vcs 1 --depth 4" + alone, figures{745, 1365, 69.2, 1, 13547}},
	{"router-1x2", "mesh --size 4x4 --vcs 1 --depth 2" + alone, figures{639, 855, 78.8, 1, 9342}},
	{"crossbar-4", "crossbar --size 4 --depth 2", figures{459, 692, 119.2, 1, 5052}},
	{"crossbar-8", "crossbar --size 8 --depth 2", figures{1892, 2500, 84.9, 1, 25839}},
	{"omega-16", "omega --size 16 --depth 2", figures{4718, 5806, 0, 4, 0}},
}

func (s *survey) peers() error {
	const layout = "%-12s%-20s%-20s%-22s%-14s%s\n"
	s.printf(layout, "ours (peer)", "LUT6", "LUT4", "MHz", "cycles", "LUT6 x ns")
	for _, r := range rows {
		if !s.wantsRow(r.name) {
			continue
		}
		ours, err := s.measure(r)
		if err != nil {
			return fmt.Errorf("%s: %w", r.name, err)
		}
		s.printf(layout, r.name, beside(ours.lut6, r.peers.lut6, 0), beside(ours.lut4, r.peers.lut4, 0),
			beside(ours.mhz, r.peers.mhz, 1), beside(ours.cycles, r.peers.cycles, 0), beside(ours.product, r.peers.product, 0))
	}
	return nil
}

func beside(ours, peer float64, decimals int) string {
	if ours == 0 {
		return "-"
	}
	return fmt.Sprintf("%.*f (%.*f) %.2fx", decimals, ours, decimals, peer, ours/peer)
}

func (s *survey) measure(r row) (ours figures, err error) {
	if ours.cycles, err = s.cycles(r.fabric); err != nil {
		return ours, err
	}
	if s.wants("lut6") {
		_, n, err := s.synthesize(r.name, r.fabric, yosys.Xilinx)
		if err != nil {
			return ours, err
		}
		defer n.Close()
		ours.lut6 = float64(n.Logic)
	}
	timed := s.wants("mhz") && r.peers.mhz > 0
	if !timed && !s.wants("lut4") {
		return ours, nil
	}
	_, n, err := s.synthesize(r.name, r.fabric, yosys.ICE40)
	if err != nil {
		return ours, err
	}
	defer n.Close()
	ours.lut4 = float64(n.Logic)
	if timed {
		timing, err := n.PlaceAndRoute(s.Context.Context, s.Int("seeds"))
		if err != nil {
			return ours, err
		}
		ours.mhz, ours.product = timing.MHz, ours.lut6*ours.cycles*1000/timing.MHz
	}
	return ours, nil
}

// cycles simulates the time through an idle fabric or, for a router, what one more hop adds.
func (s *survey) cycles(words string) (float64, error) {
	words, isRouter := strings.CutSuffix(words, alone)
	f, err := build(s.Context.Context, words)
	if err != nil {
		return 0, err
	}
	model, err := sim.Compile(f.Design)
	if err != nil {
		return 0, err
	}
	far, err := latency(model.New(), 2)
	if err != nil || !isRouter {
		return far, err
	}
	near, err := latency(model.New(), 1)
	return far - near, err
}

// latency returns the cycles from endpoint 0's offer of a beat to its delivery.
func latency(s *sim.Sim, to int) (float64, error) {
	s.Bus("s%d_axis_tvalid").Set(0, 1)
	s.Bus("s%d_axis_tlast").Set(0, 1)
	s.Bus("s%d_axis_tdest").Set(0, uint64(to))
	for cycle := range 100 {
		if err := s.Step(); err != nil || s.Bus("m%d_axis_tvalid").Get(to) == 1 {
			return float64(cycle), err
		}
	}
	return 0, errors.New("the beat was not delivered")
}
