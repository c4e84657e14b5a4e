package hdl

import (
	"bytes"
	"reflect"
	"slices"
	"unsafe"
)

// Replicate returns n instances of one cell, the first being the cell itself.
// The cell is built once for all of them, so their plain data must stay equal.
// The others have ports of their own, but only the first leads to the
// registers, wires and children inside.
func Replicate[C Cell](cell C, n int) []C {
	if n < 1 {
		return nil
	}
	copies := slices.Repeat([]C{cell}, n)
	if !isCell(cell) { // for Elaborate to report
		return copies
	}
	shell := copyOf(reflect.ValueOf(cell).Elem())
	if hollow(shell) == 0 {
		return copies
	}
	for i := 1; i < n; i++ {
		replica := copyOf(shell)
		renewPorts(replica, cell)
		copies[i] = replica.Addr().Interface().(C)
	}
	return copies
}

func copyOf(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}

// hollow takes all hardware but the ports out of a copied cell, and returns
// their number. The other signals turn into mistakes, lest they read as absent.
func hollow(v reflect.Value) (ports int) {
	inner := wrong(1, "only the first of the cells from Replicate holds more than ports").n.mistakes
	for _, f := range fieldsOf(v.Type()) {
		value, signals := field(v, f.index), 0
		if f.embedded {
			ports += hollow(value)
			continue
		}
		visitSignals(value, true, func(s *Signal) {
			switch signals++; {
			case s.n == nil || s.n.kind == layoutOnly:
			case s.n.isPort() && f.exported:
				ports++
			default:
				s.n = &node{kind: mistaken, width: s.n.width, mistakes: inner}
			}
		})
		if signals == 0 {
			value.SetZero()
		}
	}
	return ports
}

func renewPorts(v reflect.Value, original Cell) {
	for _, f := range fieldsOf(v.Type()) {
		switch {
		case f.embedded:
			renewPorts(field(v, f.index), original)
		case f.exported:
			visitSignals(field(v, f.index), true, func(s *Signal) { *s = s.freshPort(original) })
		}
	}
}

func (s Signal) freshPort(original Cell) Signal {
	if s.n == nil || !s.n.isPort() {
		return s
	}
	if s.n.original != nil {
		original = s.n.original
	}
	return Signal{&node{kind: s.n.kind, width: s.n.width, declared: s.n.declared, original: original}}
}

func (n *node) isPort() bool { return n.kind == input || n.kind == output }

// share makes s a further instance of the cell that it replicates.
func (s *scope) share(ports []*node) *scope {
	original := s.build(ports[0].original, s.parent, s.name)
	if original == nil || original.module == nil {
		return nil
	}
	if len(ports) != len(original.ports) {
		s.errorf(ports[0].declared, "a replica has %d ports, its original %d; declare each port once, in the constructor",
			len(ports), len(original.ports))
		return nil
	}
	if name := differingField(s.cell, original.unbuilt); name != "" {
		original.errorf(ports[0].declared, "field %s differs between the replicas, which are built once for all; "+
			"tell them apart through an input driven with a constant", name)
	}
	s.module, s.ports = original.module, ports
	for i, n := range ports {
		n.owner, n.port = s, i
	}
	return s
}

// differingField names a field of plain data in which two cells differ, if there is one.
func differingField(a, b reflect.Value) string {
	if a.Type() != b.Type() {
		return ""
	}
	memory := func(v reflect.Value) []byte {
		return unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size())
	}
	for i := range a.NumField() {
		x, y := field(a, i), field(b, i)
		// Comparing the memory is quick, and the only way to compare functions.
		if bytes.Equal(memory(x), memory(y)) || holdsHardware(x.Type()) || reflect.DeepEqual(x.Interface(), y.Interface()) {
			continue
		}
		if f := a.Type().Field(i); f.Tag.Get("hdl") != "-" {
			return f.Name
		}
	}
	return ""
}
