package verilator

import (
	"bytes"
	"cmp"
	"strings"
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
		for _, name := range guardNames(s.Name) {
			guards[i] = cmp.Or(guards[i], flags[name])
		}
	}
	return guards
}

// guardNames returns the names that a port's valid signal may have, nearest
// first: out_data_x goes with out_data_valid or out_valid, m0_axis_tlast with
// m0_axis_tvalid, and n0_error with n0_done.
func guardNames(port string) []string {
	if strings.HasSuffix(port, "valid") || strings.HasSuffix(port, "ready") || strings.Contains(port, "credit") {
		return nil
	}
	var names []string
	if stem, ok := strings.CutSuffix(port, "error"); ok {
		names = append(names, stem+"done")
	}
	for end := len(port); end > 0; end-- {
		if port[end-1] == '_' {
			names = append(names, port[:end]+"valid", port[:end]+"tvalid")
		}
	}
	if strings.HasPrefix(port, "data") {
		names = append(names, "valid")
	}
	return names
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
