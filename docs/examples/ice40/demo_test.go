package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/weft-hdl/weft/hdl/sim"
)

func TestTrafficFlowsAndNoNodeFails(t *testing.T) {
	d, err := newDemo(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	s, err := sim.Of(d)
	for cycle := 0; cycle < 5000 && err == nil; cycle++ {
		err = s.Step()
	}
	if err != nil {
		t.Fatal(err)
	}
	if s.Get(d.Failed) != 0 || s.Get(d.Beats) < 2000 {
		t.Errorf("%d beats arrived, and nodes %04b failed", s.Get(d.Beats), s.Get(d.Failed))
	}
}

func TestAGeneratorNoticesAGap(t *testing.T) {
	d, err := newDemo(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	g := d.generators[0]
	s, err := sim.Of(g)
	if err != nil {
		t.Fatal(err)
	}
	s.Set(g.In.Valid, 1)
	for _, number := range []uint64{0, 1, 3} {
		s.Set(g.In.Payload.Data, number)
		if err := s.Step(); err != nil || (s.Get(g.Fail) == 1) != (number == 3) {
			t.Errorf("after beat %d, fail is %d: %v", number, s.Get(g.Fail), err)
		}
	}
}

func TestItBecomesABitstream(t *testing.T) {
	dir := t.TempDir()
	if err := build(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	const preamble = "\x7e\xaa\x99\x7e"
	if bits, err := os.ReadFile(filepath.Join(dir, "demo.bin")); err != nil || !bytes.Contains(bits, []byte(preamble)) {
		t.Errorf("no bitstream: %v", err)
	}
}
