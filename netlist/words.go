package netlist

import (
	"strings"

	"github.com/weft-hdl/weft/netlist/keys"
)

// FromWords reads a kind and its flags, such as "mesh --size 4x4 --speedup".
// It is for fabrics that are written out in a program, and knows no quoting.
func FromWords(text string) (Description, error) {
	var settings []keys.Setting
	for flag := range strings.SplitSeq("kind "+text, " --") {
		key, value, valued := strings.Cut(flag, " ")
		if !valued {
			value = "true"
		}
		settings = append(settings, keys.Flag(key, value))
	}
	return Describe(settings)
}
