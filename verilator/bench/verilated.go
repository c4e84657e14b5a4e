package main

import (
	"context"
	_ "embed"
	"encoding/binary"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"github.com/weft-hdl/weft/hdl/ir"
	"github.com/weft-hdl/weft/hdl/sim"
	"github.com/weft-hdl/weft/tb"
	"github.com/weft-hdl/weft/verilator/verilate"
)

var (
	//go:embed native/traffic.cpp
	trafficDriver string
	//go:embed native/replay.cpp
	replayDriver string
)

// verilated builds the fabric's Verilog with a C++ driver that does as little as it can.
func verilated(ctx context.Context, s *subject) (*simulator, error) {
	source, err := s.Source.Read(s.fabric)
	if err != nil {
		return nil, err
	}
	tuning := verilate.Tuning(s.fabric.Design)
	if *options != "" {
		tuning = strings.Fields(*options)
	}
	recipe := verilate.Recipe{
		Source:   *source,
		Ports:    s.fabric.Design.Top().Ports,
		Flags:    append([]string{"--x-assign", "fast", "--x-initial", "fast", "--no-assert"}, tuning...),
		Optimize: *optimize,
	}
	drive := withReplay
	if s.plain() {
		drive = withTraffic
	}
	sim := &simulator{least: 100}
	if recipe.Driver, err = drive(ctx, s, sim); err != nil {
		return nil, err
	}
	cache, err := verilate.DefaultCache()
	if err != nil {
		return nil, err
	}
	program, err := cache.Build(ctx, recipe)
	if err != nil {
		return nil, err
	}
	sim.program, sim.build = program.Program, program
	return sim, nil
}

// withTraffic has the driver make the packets, and checks that they arrive at the offered rate.
func withTraffic(_ context.Context, s *subject, sim *simulator) (driver string, err error) {
	endpoints, t := s.fabric.Ports().Endpoints, s.traffic
	sim.args = func(cycles int) []string {
		return []string{fmt.Sprint(cycles), fmt.Sprint(t.Load), fmt.Sprint(t.MinFlits)}
	}
	sim.check = func(cycles int, output string) error {
		var beats float64
		if _, err := fmt.Sscan(output, &beats); err != nil {
			return err
		}
		offered := t.Load * float64(cycles*endpoints)
		if slack := 0.05*offered + 5*math.Sqrt(offered*float64(t.MinFlits)); cycles >= 5000 && math.Abs(beats-offered) > slack {
			return fmt.Errorf("%.0f of %.0f beats arrived; choose a load below saturation", beats, offered)
		}
		return nil
	}
	driver = "#define ENDPOINTS(EACH)"
	for i := range endpoints {
		driver += fmt.Sprintf(" EACH(%d)", i)
	}
	return driver + "\n" + trafficDriver, nil
}

// recordedCycles is the length of a recording. A longer run plays it again, from its reset.
const recordedCycles = 5000

// withReplay has the driver replay what Weft's own bench did to the inputs.
func withReplay(ctx context.Context, s *subject, replay *simulator) (driver string, err error) {
	model, err := sim.Compile(s.fabric.Design)
	if err != nil {
		return "", err
	}
	r := &recorder{Sim: model.New(), last: map[[2]uint32]uint64{}}
	driver = "#define INPUTS(EACH) EACH(" + ir.Reset + ")"
	for _, p := range s.fabric.Design.Top().Ports {
		if p.Dir == ir.In {
			r.ports, r.buses = append(r.ports, p), append(r.buses, r.Bus(p.Array))
			driver += " EACH(" + verilate.Member(p.Name) + ")"
		}
	}
	t := s.traffic
	t.Cycles, t.Warmup = recordedCycles, 0
	if _, err := tb.Run(ctx, r, s.fabric, t); err != nil {
		return "", err
	}
	path := filepath.Join(s.dir, "stimulus")
	replay.args = func(cycles int) []string { return []string{fmt.Sprint(cycles), path} }
	return driver + "\n" + replayDriver, os.WriteFile(path, r.changes, 0o666)
}

// A recorder notes each change of 32 bits of an input, as three numbers: the
// input, counted from reset; the byte within it; and the value.
type recorder struct {
	*sim.Sim
	ports   []ir.Port
	buses   []*sim.Bus
	last    map[[2]uint32]uint64
	changes []byte
	reset   bool
}

// clockEdge stands for the input in the record that ends a cycle.
const clockEdge = math.MaxUint32

func (r *recorder) SetReset(asserted bool) {
	r.reset = asserted
	r.Sim.SetReset(asserted)
}

func (r *recorder) Step() error {
	released := uint64(1)
	if r.reset {
		released = 0
	}
	r.note(0, 0, released)
	for i, p := range r.ports {
		for low := 0; low < p.Width; low += 32 {
			var value uint64
			for bit := range min(32, p.Width-low) {
				value |= r.buses[i].Word(low+bit, p.Index/64) >> (p.Index % 64) & 1 << bit
			}
			r.note(uint32(1+i), uint32(low/8), value)
		}
	}
	r.note(clockEdge, 0, uint64(r.Cycle()))
	return r.Sim.Step()
}

func (r *recorder) note(input, offset uint32, value uint64) {
	if last, ok := r.last[[2]uint32{input, offset}]; ok && last == value {
		return
	}
	r.last[[2]uint32{input, offset}] = value
	for _, n := range [...]uint32{input, offset, uint32(value)} {
		r.changes = binary.LittleEndian.AppendUint32(r.changes, n)
	}
}
