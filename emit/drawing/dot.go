package drawing

import (
	"fmt"
	"io"
	"strings"
)

// WriteDot writes the drawing for Graphviz, each part pinned to its place.
func (d Drawing) WriteDot(w io.Writer, name string) error {
	var text strings.Builder
	fmt.Fprintf(&text, "digraph %q {\n  layout=neato;\n", name)
	for i, part := range d.Parts {
		middle, _ := part.box()
		shape := "circle"
		if part.Kind == SwitchPart || part.Kind == BusPart {
			shape = "box"
		}
		fmt.Fprintf(&text, "  %d [label=%q, shape=%s, pos=\"%.2f,%.2f!\"];\n", i, part.Label, shape, middle.x, 0-middle.y)
	}
	for _, wire := range d.Wires {
		direction := " [dir=none]"
		if wire.OneWay {
			direction = ""
		}
		fmt.Fprintf(&text, "  %d -> %d%s;\n", wire.From, wire.To, direction)
	}
	_, err := io.WriteString(w, text.String()+"}\n")
	return err
}
