package verilator

import (
	"fmt"
	"math/big"
	"strings"
)

// A Mismatch is the first cycle in which the two models disagree.
type Mismatch struct {
	Cycle       int // counted from 0, the cycles of reset included
	Differences []Difference
}

// A Difference is an output with its value in each model.
type Difference struct {
	Port           string
	Model, Verilog *big.Int
}

func (d Difference) String() string {
	return fmt.Sprintf("%s is %#x in the Go model and %#x in the Verilog", d.Port, d.Model, d.Verilog)
}

func (m *Mismatch) Error() string {
	const most = 5
	var text strings.Builder
	fmt.Fprintf(&text, "mismatch in cycle %d: %v", m.Cycle, m.Differences[0])
	for i, d := range m.Differences[1:] {
		if i == most {
			fmt.Fprintf(&text, "\n  and %d more ports", len(m.Differences)-1-most)
			break
		}
		fmt.Fprintf(&text, "\n  %v", d)
	}
	return text.String()
}
