package main

import (
	"context"
	"io"
	"time"

	"github.com/weft-hdl/weft/tb/tool"
)

// A simulator is a program that runs a subject for any number of cycles.
type simulator struct {
	program tool.Program
	args    func(cycles int) []string
	// check, if set, judges what the program printed, in place of its exit status.
	check func(cycles int, output string) error
	build io.Closer // may be nil
	wall  bool      // count the time that passes, for a program that works on two cores
	least int       // cycles in the shortest run, whose time is taken for that of starting up

	cycles int // in a run of about the wanted duration; 0 until that is known
}

// time returns the CPU time of a run, that of its child processes included.
func (s *simulator) time(ctx context.Context, cycles int) (time.Duration, error) {
	cmd, err := s.program.Command(ctx, "", s.args(cycles)...)
	if err != nil {
		return 0, err
	}
	began := time.Now()
	output, err := cmd.CombinedOutput()
	if s.check != nil && ctx.Err() == nil {
		err = s.check(cycles, string(output))
	}
	if err != nil {
		return 0, s.program.Explain(ctx, string(output), err)
	}
	if s.wall {
		return time.Since(began), nil
	}
	return cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), nil
}

// rate returns the cycles that a long run adds to a short one, over the time that it adds.
func (s *simulator) rate(ctx context.Context) (float64, error) {
	start, err := s.time(ctx, s.least)
	if err != nil {
		return 0, err
	}
	// The time of starting up varies, so it must be a small part of the whole.
	wanted := max(*duration, 4*start)
	for s.cycles = max(s.cycles, 2*s.least); ; {
		whole, err := s.time(ctx, s.cycles)
		if err != nil {
			return 0, err
		}
		added := whole - start
		if added >= wanted*3/4 {
			return float64(s.cycles-s.least) / added.Seconds(), nil
		}
		s.cycles = s.least + int(float64(s.cycles-s.least)*float64(wanted)/float64(max(added, wanted/10)))
	}
}
