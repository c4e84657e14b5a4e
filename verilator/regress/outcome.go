package regress

import "github.com/weft-hdl/weft/verilator"

// An Outcome is how a case went.
type Outcome struct {
	Case     Case    `json:"-"`
	Name     string  `json:"name"`
	Seconds  float64 `json:"seconds"`
	Cycles   int     `json:"cycles"`
	Packets  int     `json:"packets"`
	Resumed  bool    `json:"resumed,omitempty"`  // it passed in an earlier run
	Failure  string  `json:"failure,omitempty"`  // empty if it passed
	Command  string  `json:"command,omitempty"`  // repeats a failure
	Coverage *Reach  `json:"coverage,omitempty"` // of all the fabric's cases together

	key string // in the journal
}

// Verdict returns a word for how the case went.
func (o *Outcome) Verdict() string {
	switch {
	case o.Failure != "":
		return "FAILED"
	case o.Resumed:
		return "resumed"
	}
	return "ok"
}

// Explain returns the cause of a failure, and the command that repeats it.
func (o *Outcome) Explain() string { return o.Failure + "\nrepeat with: " + o.Command }

// Reach is how much of a fabric's Verilog its cases reached.
type Reach struct {
	Lines   verilator.Share `json:"lines"`
	Toggles verilator.Share `json:"toggles"`
}

// A Report holds the outcome of each case, in the matrix's order.
type Report struct {
	Passed   int       `json:"passed"`
	Failed   int       `json:"failed"`
	Outcomes []Outcome `json:"cases"`
}
