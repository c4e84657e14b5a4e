package verilator

import (
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/weft-hdl/weft/hdl/sim"
)

const (
	// resetCycles is how long a reset takes from any state.
	resetCycles = 2
	// batchBytes is how much crosses a pipe at a time: half of what one holds.
	batchBytes = 32 << 10
	// batchesAhead is how far the Go model runs ahead of the Verilated one.
	batchesAhead = 4
	// historyCycles is how far back the waveform of a mismatch goes.
	historyCycles = 256
)

// A Pair is the Go model of a design with the Verilated one in tow. A bench
// drives and reads it as it would the Go model alone.
//
// A round trip to the other process would take longer than a cycle does, so
// cycles are recorded and checked in batches. Step therefore reports a mismatch
// some cycles after it happened, but always as many.
type Pair struct {
	*sim.Sim
	model *Model
	child *child
	words [64]uint64 // room to turn planes into lanes

	// The ring holds the latest cycles: their inputs, and each model's outputs.
	stimulus, want, got ring
	batchCycles         int

	cycles, sent, checked int
	reset                 bool
	resetFor              int // cycles for which reset has now been held
	defined               int // the first cycle to compare, or 0 before the first full reset
	mismatch              *Mismatch
	broken                error // why the Verilated model cannot go on
}

// A ring holds the frames of the latest cycles.
type ring struct {
	data        []byte
	size, bytes int // in frames, and of a frame
}

func newRing(frames int, f frame) ring { return ring{make([]byte, frames*f.bytes), frames, f.bytes} }

// span returns the frames from one cycle up to another of the same batch.
func (r ring) span(from, to int) []byte { return r.data[from%r.size*r.bytes:][:(to-from)*r.bytes] }

func (r ring) at(cycle int) []byte { return r.span(cycle, cycle+1) }

func newPair(m *Model) *Pair {
	batch := max(1, batchBytes/max(m.inputs.bytes, m.outputs.bytes))
	size := batch * (batchesAhead + 2 + historyCycles/batch)
	return &Pair{
		Sim: m.compiled.New(), model: m, batchCycles: batch,
		stimulus: newRing(size, m.inputs), want: newRing(size, m.outputs), got: newRing(size, m.outputs),
	}
}

// SetReset asserts or releases the reset of both models.
func (p *Pair) SetReset(on bool) {
	p.reset = on
	p.Sim.SetReset(on)
}

// Step clocks both models. It fails on an assertion, and once the models have disagreed.
func (p *Pair) Step() error {
	if err := p.failure(); err != nil {
		return err
	}
	err := p.Sim.Step()
	frame := p.stimulus.at(p.cycles)
	p.model.inputs.pack(frame, p.Buses(), &p.words)
	p.model.outputs.pack(p.want.at(p.cycles), p.Buses(), &p.words)
	p.cycles++
	if p.reset {
		frame[resetSlot.offset] = 0
		p.resetFor++
	} else {
		frame[resetSlot.offset] = 1
		p.resetFor = 0
	}
	if p.defined == 0 && p.resetFor == resetCycles {
		p.defined = p.cycles
	}
	if p.cycles%p.batchCycles == 0 {
		p.send()
		p.check(p.cycles - (batchesAhead-1)*p.batchCycles)
	}
	return err
}

func (p *Pair) failure() error {
	if p.mismatch != nil {
		return p.mismatch
	}
	return p.broken
}

func (p *Pair) send() {
	p.child.queue <- p.stimulus.span(p.sent, p.cycles)
	p.sent = p.cycles
}

var errEnded = errors.New("the Verilated model ended early")

// check compares the cycles before end.
func (p *Pair) check(end int) {
	for p.checked < end && p.failure() == nil {
		n, err := io.ReadFull(p.child.replies, p.got.span(p.checked, min(end, p.checked+p.batchCycles)))
		if err != nil {
			p.broken = errEnded
		}
		for range n / p.got.bytes {
			if p.defined > 0 && p.checked >= p.defined {
				if found := p.model.differences(p.want.at(p.checked), p.got.at(p.checked)); found != nil {
					p.mismatch = &Mismatch{p.checked, found}
					p.checked++
					return
				}
			}
			p.checked++
		}
	}
}

// run runs a bench, compares the cycles that are left, and returns the first cause of failure.
func (p *Pair) run(ctx context.Context, bench Bench) (err error) {
	defer func() { // a bench may also leave through t.Fatal
		p.send()
		close(p.child.queue)
		p.check(p.cycles)
		err = cmp.Or(p.child.wait(ctx), err, p.broken)
		switch {
		case p.mismatch != nil:
			err = p.mismatch
		case err == nil && (p.defined == 0 || p.checked <= p.defined):
			err = errors.New("no cycle was compared: a bench must hold reset for two cycles, and then go on")
		}
	}()
	return bench(p)
}
