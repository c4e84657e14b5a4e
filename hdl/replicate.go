package hdl

import "reflect"

// Replicate returns n instances of one cell, the first being the cell itself.
// The others have ports of their own and share its plain data, but hold no
// further hardware: the cell is built once for all of them.
func Replicate[C Cell](cell C, n int) []C {
	if n < 1 {
		return nil
	}
	copies := []C{cell}
	original := reflect.ValueOf(cell).Elem()
	for range n - 1 {
		replica := reflect.New(original.Type())
		replica.Elem().Set(original)
		if keepPorts(replica.Elem(), cell) == 0 {
			replica = original.Addr()
		}
		copies = append(copies, replica.Interface().(C))
	}
	return copies
}

// keepPorts gives a copied cell fresh ports, empties its other hardware fields,
// and returns the number of ports.
func keepPorts(v reflect.Value, original Cell) int {
	total := 0
	for _, f := range fieldsOf(v.Type()) {
		value, ports := field(v, f.index), 0
		switch {
		case f.embedded:
			total += keepPorts(value, original)
			continue
		case f.exported:
			visitSignals(value, true, func(s *Signal) {
				if *s = s.freshPort(original); s.n != nil {
					ports++
				}
			})
		}
		if ports == 0 {
			value.SetZero()
		}
		total += ports
	}
	return total
}

func (s Signal) freshPort(original Cell) Signal {
	if s.n == nil || !s.n.isPort() {
		return Signal{}
	}
	if s.n.original != nil {
		original = s.n.original
	}
	return Signal{&node{kind: s.n.kind, width: s.n.width, declared: s.n.declared, original: original}}
}

func (n *node) isPort() bool { return n.kind == input || n.kind == output }
