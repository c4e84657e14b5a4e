package hdl

import (
	"reflect"
	"sync"
)

// Bundles and fields are followed through structs, arrays and slices only: a
// map has no order, and a pointer may lead anywhere. This file finds what lies
// behind those two, so that it is refused and not silently left out.

// indirect searches behind maps and behind pointers to anything but cells.
type indirect struct {
	found func(v reflect.Value) // is given each Signal, Assertion and cell
	seen  map[visit]bool
}

type visit struct {
	address uintptr
	t       reflect.Type
}

func searchIndirect(v reflect.Value, found func(reflect.Value)) {
	if hides(v.Type(), false) {
		indirect{found, map[visit]bool{}}.search(v, false)
	}
}

func (in indirect) search(v reflect.Value, behind bool) {
	t := v.Type()
	if !hides(t, behind) || v.IsZero() {
		return
	}
	if isHardware(t) {
		in.found(v)
		return
	}
	switch t.Kind() {
	case reflect.Struct:
		for i := range t.NumField() {
			if t.Field(i).Tag.Get("hdl") != "-" {
				in.search(field(v, i), behind)
			}
		}
	case reflect.Slice, reflect.Array:
		for i := range v.Len() {
			in.search(v.Index(i), behind)
		}
	case reflect.Pointer, reflect.Map:
		if in.seen[visit{v.Pointer(), t}] {
			return
		}
		in.seen[visit{v.Pointer(), t}] = true
		if t.Kind() == reflect.Pointer {
			in.search(v.Elem(), true)
			return
		}
		for entry := v.MapRange(); entry.Next(); {
			in.search(copyOf(entry.Value()), true)
		}
	}
}

func isHardware(t reflect.Type) bool {
	return t == signalType || t == assertionType || t.Implements(cellType)
}

type reach struct {
	t      reflect.Type
	behind bool
}

var hidingTypes sync.Map // reach to bool

// hides reports whether a type can hold hardware behind a map or a pointer, or
// at all if it is itself behind one.
func hides(t reflect.Type, behind bool) bool {
	known, ok := hidingTypes.Load(reach{t, behind})
	if !ok {
		known = reach{t, behind}.hides(map[reach]bool{})
		hidingTypes.Store(reach{t, behind}, known)
	}
	return known.(bool)
}

func (r reach) hides(seen map[reach]bool) bool {
	if seen[r] || r.t == memoryType {
		return false
	}
	seen[r] = true
	if isHardware(r.t) {
		return r.behind
	}
	switch r.t.Kind() {
	case reflect.Pointer, reflect.Map:
		return reach{r.t.Elem(), true}.hides(seen)
	case reflect.Slice, reflect.Array:
		return reach{r.t.Elem(), r.behind}.hides(seen)
	case reflect.Struct:
		for f := range r.t.Fields() {
			if (reach{f.Type, r.behind}).hides(seen) {
				return true
			}
		}
	}
	return false
}

// refuseIndirect marks each signal that a bundle holds behind a map or a pointer.
func refuseIndirect(bundle reflect.Value) {
	searchIndirect(bundle, func(v reflect.Value) {
		if s, ok := v.Interface().(Signal); ok {
			s.n.mistakes = append(s.n.mistakes, mistake{here(),
				"%v is no bundle, as it holds signals behind a map or a pointer; use structs, arrays and slices", []any{bundle.Type()}})
		}
	})
}

// reportStrays names the fields of a cell behind which a port, a child or an
// assertion was left out of the design.
func (s *scope) reportStrays() {
	for i := range s.cell.NumField() {
		f := s.cell.Type().Field(i)
		if f.Tag.Get("hdl") == "-" {
			continue
		}
		searchIndirect(field(s.cell, i), func(v reflect.Value) {
			if what := s.stray(v.Interface()); what != "" {
				s.errorf(nil, "field %s holds %s behind a map or a pointer, which is not followed; use structs, arrays and slices", f.Name, what)
			}
		})
	}
}

func (e *elaboration) stray(hardware any) string {
	switch h := hardware.(type) {
	case Signal:
		if h.n.isPort() && h.n.owner == nil {
			return "a port"
		}
	case Assertion:
		if !e.asserted[h] {
			return "an assertion"
		}
	case Cell:
		if !isCell(h) || e.scopes[h] == nil {
			return "a cell"
		}
	}
	return ""
}
