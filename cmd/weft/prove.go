package main

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"github.com/weft-hdl/weft/tb/proof"
	"github.com/weft-hdl/weft/tb/yosys"
)

var proveVerb = verb{
	name:     "prove",
	summary:  "Prove the fabric's promises with Yosys",
	examples: []string{"crossbar --size 8", "mesh --size 4x4 --patience 60", "omega --size 4 --width 1 --whole --bound 20"},
	options:  func() action { return &proveOptions{Patience: 10, Bound: 12, Waves: "."} },
}

type proveOptions struct {
	Patience int    `key:"patience" arg:"SECONDS" min:"1" max:"1000000" help:"the time to spend on proving a property for ever (default: 10)"`
	Bound    int    `key:"bound" arg:"CYCLES" min:"1" max:"100000" help:"failing that, the cycles to prove it for (default: 12)"`
	Whole    bool   `key:"whole" help:"prove the stream rules of this very fabric, not of a small one of its kind"`
	Waves    string `key:"waves" arg:"DIR" help:"the folder for the waveforms of failures (default: the current one)"`
}

// proofLine is a result with the place of its waveform.
type proofLine struct {
	proof.Result
	File string `json:"waveform,omitempty"`
}

type proofSummary struct {
	Proved     int         `json:"proved"`
	Bounded    int         `json:"bounded"` // of those proved
	Failed     int         `json:"failed"`  // or undecided
	Properties []proofLine `json:"properties"`
}

func (o *proveOptions) run(ctx context.Context, c *call) error {
	claims, err := proof.OfFabric(ctx, c.description, o.Whole)
	if err != nil {
		return c.place(err)
	}
	patience := time.Duration(o.Patience) * time.Second
	results, err := proof.Check(ctx, claims, yosys.Effort{Induction: patience, Cycles: o.Bound, Search: 3 * patience})
	if err != nil {
		return failed(err)
	}
	summary := proofSummary{Properties: []proofLine{}}
	for i, r := range results {
		line := proofLine{Result: r}
		switch {
		case !r.Holds():
			summary.Failed++
		case r.Outcome == yosys.Bounded:
			summary.Bounded++
		}
		if r.Waveform != nil {
			line.File = filepath.Join(o.Waves, fmt.Sprintf("weft_proof_%d_%s.vcd", i+1, r.Property))
			if err := c.write(line.File, func(w io.Writer) error { _, err := w.Write(r.Waveform); return err }); err != nil {
				return err
			}
		}
		summary.Properties = append(summary.Properties, line)
	}
	summary.Proved = len(results) - summary.Failed
	if c.JSON {
		err = c.print(summary)
	} else {
		err = summary.print(c.stdout)
	}
	if err == nil && summary.Failed > 0 {
		return failed(fmt.Errorf("%d of %d properties were not proved", summary.Failed, len(results)))
	}
	return err
}

func (s proofSummary) print(w io.Writer) error {
	table := newTable(w)
	for i, line := range s.Properties {
		if i == 0 || line.Subject != s.Properties[i-1].Subject {
			fmt.Fprintln(table, line.Subject)
		}
		fmt.Fprintf(table, "  %s\t%s\n", strings.ReplaceAll(line.Property, "_", " "), line.verdict())
	}
	if len(s.Properties) == 0 {
		fmt.Fprintln(table, "The cells of this fabric state no properties.")
	}
	fmt.Fprintf(table, "\n%d proved (%d by induction, %d to a depth), %d failed\n", s.Proved, s.Proved-s.Bounded, s.Bounded, s.Failed)
	return table.Flush()
}

func (l proofLine) verdict() string {
	switch l.Outcome {
	case yosys.Proved:
		return "proved by induction"
	case yosys.Bounded:
		return fmt.Sprintf("proved to a depth of %d cycles", l.Cycles)
	case yosys.Failed:
		return fmt.Sprintf("FAILED in cycle %d at %s; see %s", l.Cycles, strings.Join(l.Broken, ", "), l.File)
	}
	return "UNDECIDED; raise --patience"
}
