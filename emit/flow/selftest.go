package flow

import (
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/hdl/ir"
)

// Run is a recorded simulation: what changed before each clock edge. Inputs start
// at zero, and outputs as of no interest.
type Run struct{ Cycles []Cycle }

// Cycle is one clock edge.
type Cycle struct {
	Reset   bool
	Changes []Change
}

// Change is a new value of a port. For an output, nil means that it is of no interest.
type Change struct {
	Port  int // an index into the top module's ports
	Value *big.Int
}

// selfTest holds every port in 32-bit words, and a run as events on those words.
type selfTest struct {
	Inputs, Outputs, Events int
	Connections             []connection
	Names                   []string // of the port in each word of outputs
	events                  []byte
}

type connection struct{ Port, Words string }

// The first digit of an event, as the test bench decodes it.
const (
	drive = iota
	expect
	ignore
	edge
)

const wordBits = 32

func newSelfTest(ports []ir.Port, run *Run) *selfTest {
	t := &selfTest{}
	first := make([]int, len(ports))
	for i, port := range ports {
		array, next := "driven", &t.Inputs
		if port.Dir == ir.Out {
			array, next = "got", &t.Outputs
		}
		first[i] = *next
		var words []string
		for low := 0; low < port.Width; low += wordBits {
			words = append(words, fmt.Sprintf("%s[%d][%d:0]", array, *next, min(wordBits, port.Width-low)-1))
			if *next++; port.Dir == ir.Out {
				t.Names = append(t.Names, port.Name)
			}
		}
		if slices.Reverse(words); len(words) > 1 {
			words = []string{"{" + strings.Join(words, ", ") + "}"}
		}
		t.Connections = append(t.Connections, connection{port.Name, words[0]})
	}
	for _, cycle := range run.Cycles {
		for _, change := range cycle.Changes {
			t.addChange(ports[change.Port], first[change.Port], change.Value)
		}
		if cycle.Reset {
			t.add(edge, 0, 0, 0)
		} else {
			t.add(edge, 0, 0, 1)
		}
	}
	return t
}

func (t *selfTest) addChange(port ir.Port, word int, value *big.Int) {
	for low := 0; low < port.Width; low, word = low+wordBits, word+1 {
		if value == nil {
			t.add(ignore, 0, word, 0)
			continue
		}
		kind := drive
		if port.Dir == ir.Out {
			kind = expect
		}
		t.add(kind, min(wordBits, port.Width-low), word, uint32(new(big.Int).Rsh(value, uint(low)).Uint64()))
	}
}

func (t *selfTest) add(kind, width, word int, value uint32) {
	t.events = fmt.Appendf(t.events, "%x%02x%05x%08x\n", kind, width, word, value)
	t.Events++
}
