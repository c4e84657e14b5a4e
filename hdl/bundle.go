package hdl

import (
	"reflect"
	"sync"
)

// Signals returns the signals of a bundle in declaration order, absent ones included.
func Signals[T any](bundle T) []Signal {
	if s, ok := any(&bundle).(*Signal); ok {
		return []Signal{*s}
	}
	all, copied := make([]Signal, 0, 8), bundle // only the copy has to be on the heap
	v := reflect.ValueOf(&copied).Elem()
	refuseIndirect(v)
	visitSignals(v, false, func(s *Signal) { all = append(all, *s) })
	return all
}

// Map returns a bundle of the same shape with f applied to each signal, in order.
func Map[T any](bundle T, f func(Signal) Signal) T {
	v := reflect.ValueOf(&bundle).Elem()
	refuseIndirect(v)
	visitSignals(v, true, func(s *Signal) { *s = f(*s) })
	return bundle
}

// WidthOf returns the number of bits in a bundle.
func WidthOf[T any](bundle T) int {
	width := 0
	for _, s := range Signals(bundle) {
		width += s.Width()
	}
	return width
}

// Zero returns a bundle of zeros in a layout.
func Zero[T any](layout T) T {
	return Map(layout, func(s Signal) Signal { return Const(s.Width(), 0) })
}

// Pack joins a bundle into one signal, its first field in the least significant place.
func Pack[T any](bundle T) Signal { return Cat(Signals(bundle)...) }

// Unpack undoes Pack.
func Unpack[T any](layout T, packed Signal) T {
	if need := WidthOf(layout); need != packed.Width() {
		return spoil(layout, "Unpack: %v has %d bits, the layout has %d", packed, packed.Width(), need)
	}
	high := 0
	return Map(layout, func(s Signal) Signal {
		high += s.Width()
		return packed.Slice(high-s.Width(), high)
	})
}

// NameAll gives the signals of a local bundle a name, with their fields' names appended.
func NameAll[T any](name string, bundle T) T {
	named := Map(bundle, func(s Signal) Signal { return s })
	w := walker{signal: func(s *Signal, at path) { *s = s.Named(at.name) }}
	w.walk(reflect.ValueOf(&named).Elem(), path{name: name})
	return named
}

// combine applies f to the corresponding signals of two bundles.
func combine[T any](call string, a, b T, f func(x, y Signal) Signal) T {
	others := Signals(b)
	if len(Signals(a)) != len(others) {
		return unlike(call, a, others)
	}
	return Map(a, func(x Signal) Signal {
		y := others[0]
		others = others[1:]
		return f(x, y)
	})
}

// unlike stands in for the result of a call on a bundle and on another number of signals.
func unlike[T any](call string, bundle T, others []Signal) T {
	const format = "%s: one bundle has %d signals, the other %d"
	count := len(Signals(bundle))
	if count == 0 { // so that the result cannot carry the mistake
		blame(Cat(others...), Signal{}, format, call, count, len(others))
	}
	return spoil(bundle, format, call, count, len(others))
}

var signalType = reflect.TypeFor[Signal]()

// visitSignals calls f on each signal in the addressable value v. With own set
// it first copies each slice, so that f can write without touching the original.
func visitSignals(v reflect.Value, own bool, f func(*Signal)) {
	if v.Type() == signalType {
		f(v.Addr().Interface().(*Signal))
		return
	}
	if !holdsHardware(v.Type()) {
		return
	}
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			visitSignals(field(v, i), own, f)
		}
	case reflect.Slice, reflect.Array:
		if own && v.Kind() == reflect.Slice {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		}
		for i := range v.Len() {
			visitSignals(v.Index(i), own, f)
		}
	}
}

// field returns field i of an addressable struct, usable even if it is unexported.
func field(v reflect.Value, i int) reflect.Value {
	f := v.Field(i)
	if f.CanSet() {
		return f
	}
	return reflect.NewAt(f.Type(), f.Addr().UnsafePointer()).Elem()
}

var hardwareTypes sync.Map // reflect.Type to bool

// holdsHardware reports whether values of a type can hold signals, memories or
// cells, so that walks skip plain data such as a routing table.
func holdsHardware(t reflect.Type) bool {
	if known, ok := hardwareTypes.Load(t); ok {
		return known.(bool)
	}
	holds := reachesHardware(t, map[reflect.Type]bool{})
	hardwareTypes.Store(t, holds)
	return holds
}

func reachesHardware(t reflect.Type, seen map[reflect.Type]bool) bool {
	if seen[t] {
		return false
	}
	seen[t] = true
	switch t.Kind() {
	case reflect.Interface:
		return true
	case reflect.Pointer:
		return t == memoryType || t.Implements(cellType)
	case reflect.Slice, reflect.Array:
		return reachesHardware(t.Elem(), seen)
	case reflect.Struct:
		for f := range t.Fields() {
			if t == signalType || reachesHardware(f.Type, seen) {
				return true
			}
		}
	}
	return false
}
