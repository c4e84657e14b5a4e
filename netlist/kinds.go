// Package netlist checks the description of a fabric and composes cells into it.
package netlist

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weft-hdl/weft/netlist/keys"
)

// Kinds returns the table of fabrics, from which the flags, the YAML keys, the
// help and the validation all follow.
func Kinds() []Kind {
	return slices.Concat(directKinds, indirectKinds, blockDesignKinds, barrierKinds)
}

// KindNamed returns a row of the table of fabrics. Letter case does not matter.
func KindNamed(name string) (Kind, error) {
	for _, kind := range Kinds() {
		if kind.Name == strings.ReplaceAll(keys.Normal(name), "-", "") {
			return kind, nil
		}
	}
	names := KindsTaking("kind")
	if name == "" {
		return Kind{}, fmt.Errorf("the kind of fabric is missing; it is one of %s", strings.Join(names, ", "))
	}
	return Kind{}, fmt.Errorf("unknown kind %.40q; did you mean %q? The kinds are %s",
		name, keys.Nearest(name, names), strings.Join(names, ", "))
}

// KindsTaking returns the names of the kinds for which a key means something.
func KindsTaking(key string) []string {
	var names []string
	for _, kind := range Kinds() {
		if kind.Takes(key) {
			names = append(names, kind.Name)
		}
	}
	return names
}

// Takes reports whether a key of Description means something for the kind.
func (k Kind) Takes(key string) bool {
	return key == "kind" || key == "name" || key == "target" || slices.Contains(k.Keys, key)
}
