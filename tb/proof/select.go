package proof

import (
	"slices"

	"github.com/weft-hdl/weft/hdl/ir"
)

// Properties returns the distinct names of a design's assertions, the top
// module's first. The top module's assumptions are not among them.
func Properties(design *ir.Design) []string {
	var names []string
	for _, m := range slices.Backward(design.Modules) {
		for _, a := range m.Asserts {
			if given := a.Assumed && m == design.Top(); !given && !slices.Contains(names, a.Name) {
				names = append(names, a.Name)
			}
		}
	}
	return names
}

// Only returns the design with its assumptions, and with only the assertions of some names.
func Only(design *ir.Design, names ...string) *ir.Design {
	only, copies := &ir.Design{}, map[*ir.Module]*ir.Module{}
	for _, m := range design.Modules {
		c := *m
		c.Asserts = slices.DeleteFunc(slices.Clone(m.Asserts), func(a ir.Assert) bool {
			given := a.Assumed && m == design.Top()
			return !given && !slices.Contains(names, a.Name)
		})
		c.Instances = slices.Clone(m.Instances)
		for i, inst := range c.Instances {
			c.Instances[i].Module = copies[inst.Module]
		}
		copies[m], only.Modules = &c, append(only.Modules, &c)
	}
	return only
}
