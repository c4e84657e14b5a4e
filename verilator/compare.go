package verilator

import (
	"bytes"
	"cmp"

	"github.com/weft-hdl/weft/hdl/ir"
)

// flags returns the one-bit ports by name.
func (f frame) flags() map[string]*slot {
	flags := map[string]*slot{}
	for i, s := range f.slots {
		if s.Width == 1 {
			flags[s.Name] = &f.slots[i]
		}
	}
	return flags
}

// guards returns, for each output, the one that says when it means something,
// or nil if it always does.
func (f frame) guards() []*slot {
	flags := f.flags()
	guards := make([]*slot, len(f.slots))
	for i, s := range f.slots {
		for _, name := range ir.GuardNames(s.Name) {
			guards[i] = cmp.Or(guards[i], flags[name])
		}
	}
	return guards
}

// differences returns the outputs on which two frames disagree. Payload counts
// only where both say that it is valid.
func (m *Model) differences(want, got []byte) []Difference {
	if bytes.Equal(want, got) {
		return nil
	}
	var found []Difference
	for i := range m.outputs.slots {
		if guard := m.guards[i]; guard != nil && want[guard.offset]&got[guard.offset] == 0 {
			continue
		}
		if s := &m.outputs.slots[i]; !bytes.Equal(s.of(want), s.of(got)) {
			found = append(found, Difference{s.Name, s.value(want), s.value(got)})
		}
	}
	return found
}
