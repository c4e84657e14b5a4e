package hdl

import (
	"fmt"
	"slices"

	"github.com/weft-hdl/weft/hdl/ir"
)

// Error is one mistake in a design. Elaborate returns all of them in a
// *multierror.Error.
type Error struct {
	Pos     ir.Pos
	Cell    string // such as top.arb
	Message string
}

func (e *Error) Error() string {
	if e.Pos.Line == 0 {
		return e.Cell + ": " + e.Message
	}
	return fmt.Sprintf("%v: %s: %s", e.Pos, e.Cell, e.Message)
}

// mistake is an Error that waits for Elaborate to learn the signals' names.
type mistake struct {
	at     *site
	format string
	args   []any
}

func (m mistake) message() string {
	args := slices.Clone(m.args)
	for i, arg := range args {
		if s, ok := arg.(Signal); ok {
			args[i] = s.n.describe()
		}
	}
	return fmt.Sprintf(m.format, args...)
}

// wrong returns a signal that stands in for the result of a mistaken call.
func wrong(width int, format string, args ...any) Signal {
	if width < 1 || width > MaxWidth {
		width = 1
	}
	n := &node{kind: mistaken, width: width}
	// A mistaken operand is the cause; what follows from it is noise.
	for _, arg := range args {
		if s, ok := arg.(Signal); ok && s.n != nil && s.n.kind == mistaken {
			n.mistakes = s.n.mistakes
			return Signal{n}
		}
	}
	n.mistakes = []mistake{{here(), format, args}}
	return Signal{n}
}

// spoil is wrong for a whole bundle.
func spoil[T any](layout T, format string, args ...any) T {
	return Map(layout, func(s Signal) Signal { return wrong(s.Width(), format, args...) })
}

// blame records the mistake of a call that has no result on a declared signal
// behind either operand, where Elaborate will come across it.
func blame(s, t Signal, format string, args ...any) {
	for _, n := range []*node{s.n, t.n} {
		for n != nil && n.declared == nil && len(n.args) > 0 {
			n = n.args[0]
		}
		if n != nil && n.declared != nil {
			n.mistakes = append(n.mistakes, mistake{here(), format, args})
			return
		}
	}
}

// describe names a signal as well as it can for a message.
func (n *node) describe() string {
	switch {
	case n == nil:
		return "an unset signal"
	case n.original != nil && n.owner != nil:
		return n.owner.name + "." + n.owner.module.Ports[n.port].Name
	case n.name != "":
		return n.name
	case n.kind == layoutOnly:
		return "a layout"
	case n.declared != nil:
		return fmt.Sprintf("the signal declared at %v", n.declared.pos())
	case n.kind == operator && n.op == ir.Const:
		return "the constant " + n.value.String()
	case n.kind == operator && n.op == ir.Slice:
		return fmt.Sprintf("%s[%d:%d]", n.args[0].describe(), n.low, n.low+n.width)
	case n.kind == operator:
		return "the result of " + n.op.String()
	}
	return "a value"
}
