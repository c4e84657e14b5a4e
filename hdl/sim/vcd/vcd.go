// Package vcd writes value change dumps of a clocked design. A cycle is 10 ns.
package vcd

import (
	"bufio"
	"bytes"
	"fmt"
	"io"

	"github.com/weft-hdl/weft/hdl/ir"
)

// A Writer takes the declarations of all signals, then Start, and then cycles.
type Writer struct {
	out     *bufio.Writer
	signals []signal
	digits  []byte
}

type signal struct {
	code string
	last []byte
}

// The codes of the two signals that every design has.
const clockCode, resetCode = "!", "\""

// NewWriter opens the scope of the top module, and declares the clock and the reset in it.
func NewWriter(w io.Writer, top string) *Writer {
	v := &Writer{out: bufio.NewWriter(w)}
	fmt.Fprintf(v.out, "$version Weft $end\n$timescale 1ns $end\n$scope module %s $end\n", top)
	fmt.Fprintf(v.out, "$var wire 1 %s %s $end\n$var wire 1 %s %s $end\n", clockCode, ir.Clock, resetCode, ir.Reset)
	return v
}

// Scope puts what declare declares in a scope of its own.
func (v *Writer) Scope(name string, declare func()) {
	fmt.Fprintf(v.out, "$scope module %s $end\n", name)
	declare()
	fmt.Fprint(v.out, "$upscope $end\n")
}

// Declare adds a signal. Signals are numbered from 0 in the order of their declarations.
func (v *Writer) Declare(name string, width int) {
	s := signal{code: code(len(v.signals) + 2)}
	v.signals = append(v.signals, s)
	fmt.Fprintf(v.out, "$var wire %d %s %s $end\n", width, s.code, name)
}

// code counts in the printable characters.
func code(n int) string {
	const first, base = '!', '~' - '!' + 1
	digits := []byte{byte(first + n%base)}
	for n /= base; n > 0; n /= base {
		digits = append(digits, byte(first+n%base))
	}
	return string(digits)
}

// Start ends the declarations.
func (v *Writer) Start() { fmt.Fprint(v.out, "$upscope $end\n$enddefinitions $end\n") }

// Cycle records a cycle. Value appends a signal's binary digits, the highest first.
func (v *Writer) Cycle(cycle int, inReset bool, value func(signal int, digits []byte) []byte) {
	released := '1'
	if inReset {
		released = '0'
	}
	fmt.Fprintf(v.out, "#%d\n1%s\n%c%s\n", 10*cycle, clockCode, released, resetCode)
	for i := range v.signals {
		s := &v.signals[i]
		if v.digits = value(i, v.digits[:0]); bytes.Equal(v.digits, s.last) {
			continue
		}
		s.last = append(s.last[:0], v.digits...)
		if len(v.digits) == 1 {
			fmt.Fprintf(v.out, "%s%s\n", v.digits, s.code)
		} else {
			fmt.Fprintf(v.out, "b%s %s\n", v.digits, s.code)
		}
	}
	fmt.Fprintf(v.out, "#%d\n0%s\n", 10*cycle+5, clockCode)
}

// Flush writes what is buffered, and returns the first error of any write.
func (v *Writer) Flush() error { return v.out.Flush() }
