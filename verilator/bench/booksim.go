package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/netlist/keys"
	"github.com/weft-hdl/weft/tb/tool"
)

// bookSimConfig asks for BookSim's quickest router, of three cycles a hop, and
// for a run of two sample periods whatever its statistics say.
const bookSimConfig = `topology = mesh; k = %d; n = %d; routing_function = dor;
num_vcs = %d; vc_buf_size = %d; wait_for_tail_credit = 0;
routing_delay = 0; speculative = 1; vc_alloc_delay = 1; sw_alloc_delay = 1; st_final_delay = 1; credit_delay = 0;
vc_allocator = separable_input_first; sw_allocator = separable_input_first; alloc_iters = 1;
traffic = uniform; packet_size = %d; injection_rate_uses_flits = 1; injection_rate = %f;
sim_type = throughput; warmup_periods = 1; max_samples = 2;
`

// bookSim runs the binary that BOOKSIM names, on meshes with equal sides.
func bookSim(_ context.Context, s *subject) (*simulator, error) {
	d, path := s.fabric.Description, os.Getenv("BOOKSIM")
	unusual := func(key string) bool { return !slices.Contains([]string{"kind", "size", "vcs", "depth"}, key) }
	if path == "" || !s.plain() || d.Kind != "mesh" || slices.Min(d.Size) != slices.Max(d.Size) ||
		slices.ContainsFunc(keys.Used(&s.Description), unusual) {
		return nil, nil
	}
	config := filepath.Join(s.dir, "booksim.cfg")
	text := fmt.Appendf(nil, bookSimConfig, d.Size[0], len(d.Size), d.VCs, d.Depth, s.traffic.MinFlits, s.traffic.Load)
	return &simulator{
		program: tool.Program{Name: path},
		least:   100,
		args:    func(cycles int) []string { return []string{config, fmt.Sprint("sample_period=", cycles/2)} },
		// Its exit status is not 0 after a good run.
		check: func(_ int, output string) error {
			if !strings.Contains(output, "Time taken is") {
				return errors.New("it did not finish its run")
			}
			return nil
		},
	}, os.WriteFile(config, text, 0o666)
}
