// Package netlist checks the description of a fabric and composes cells into it.
package netlist

import "slices"

// Kinds returns the table of fabrics, from which the flags, the YAML keys, the
// help and the validation all follow.
func Kinds() []Kind {
	return slices.Concat(directKinds, indirectKinds, blockDesignKinds, barrierKinds)
}
