package verilator

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/weft-hdl/weft/hdl/sim/vcd"
)

// A Waveform holds the last cycles of a run: the inputs, and the outputs of both models.
type Waveform struct {
	pair     *Pair
	from, to int
}

func (p *Pair) waveform() *Waveform {
	if p.checked == 0 {
		return nil
	}
	return &Waveform{p, max(0, p.checked-historyCycles), p.checked}
}

// Cycles returns how many cycles both models ran, a mismatching one included.
func (w *Waveform) Cycles() int {
	if w == nil {
		return 0
	}
	return w.to
}

// WriteVCD writes the waveform, with the scopes inputs, go_model and verilog.
func (w *Waveform) WriteVCD(out io.Writer) error {
	type probe struct {
		slot
		ring
	}
	var probes []probe
	p := w.pair
	dump := vcd.NewWriter(out, p.model.top)
	scope := func(name string, f frame, r ring) {
		dump.Scope(name, func() {
			for _, s := range f.slots {
				dump.Declare(s.Name, s.Width)
				probes = append(probes, probe{s, r})
			}
		})
	}
	scope("inputs", p.model.inputs, p.stimulus)
	scope("go_model", p.model.outputs, p.want)
	scope("verilog", p.model.outputs, p.got)
	dump.Start()
	for cycle := w.from; cycle < w.to; cycle++ {
		dump.Cycle(cycle, p.stimulus.at(cycle)[resetSlot.offset] == 0, func(i int, digits []byte) []byte {
			return fmt.Appendf(digits, "%0*b", probes[i].Width, probes[i].value(probes[i].at(cycle)))
		})
	}
	return dump.Flush()
}

// Attach saves the waveform of a failed run, if it has one, and returns the
// failure with the file's name.
func (w *Waveform) Attach(failure error, path string) error {
	if w == nil {
		return failure
	}
	var text bytes.Buffer
	if err := errors.Join(w.WriteVCD(&text), os.WriteFile(path, text.Bytes(), 0o666)); err != nil {
		return fmt.Errorf("%w\nthe waveform is lost: %w", failure, err)
	}
	return fmt.Errorf("%w\nwaveform of cycles %d to %d: %s", failure, w.from, w.to-1, path)
}
