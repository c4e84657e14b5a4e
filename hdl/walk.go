package hdl

import (
	"reflect"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

var (
	cellType      = reflect.TypeFor[Cell]()
	memoryType    = reflect.TypeFor[*memory]()
	assertionType = reflect.TypeFor[Assertion]()
)

// path is how a walk came to a value.
type path struct {
	name     string
	array    string // name with %d for the outermost index; empty outside a slice
	index    int
	exported bool // whether the cell's own field is
}

func (p path) field(name string) path {
	switch {
	case name == "":
	case p.name == "":
		p.name = name
	default:
		p.name += "_" + name
		if p.array != "" {
			p.array += "_" + name
		}
	}
	return p
}

func (p path) element(i int) path {
	separator := ""
	if p.name != "" && unicode.IsDigit(rune(p.name[len(p.name)-1])) {
		separator = "_"
	}
	suffix := separator + strconv.Itoa(i)
	if p.array == "" {
		p.array, p.index = p.name+separator+"%d", i
	} else {
		p.array += suffix
	}
	p.name += suffix
	return p
}

// walker finds and names what the fields of a cell hold. Any callback but signal may be nil.
type walker struct {
	signal    func(*Signal, path)
	memory    func(*memory, path)
	assertion func(Assertion, path)
	cell      func(Cell, path)
	unnamed   bool // skip the making of names, which is most of the work
}

func (w walker) walk(v reflect.Value, at path) {
	t := v.Type()
	switch {
	case t == signalType:
		if s := v.Addr().Interface().(*Signal); s.n != nil {
			w.signal(s, at)
		}
	case t == assertionType:
		if a := v.Interface().(Assertion); a.at != nil && w.assertion != nil {
			w.assertion(a, at)
		}
	case t.Kind() == reflect.Struct && reflect.PointerTo(t).Implements(cellType):
		w.walk(v.Addr(), at)
	case t.Kind() == reflect.Struct:
		w.fields(v, at)
	case t.Kind() == reflect.Slice || t.Kind() == reflect.Array:
		for i := range v.Len() {
			if w.unnamed {
				w.walk(v.Index(i), at)
			} else {
				w.walk(v.Index(i), at.element(i))
			}
		}
	case v.IsZero():
	case t == memoryType && w.memory != nil:
		w.memory(v.Interface().(*memory), at)
	case w.cell != nil:
		if child, ok := v.Interface().(Cell); ok {
			w.cell(child, at)
		}
	}
}

func (w walker) fields(v reflect.Value, at path) {
	for _, f := range fieldsOf(v.Type()) {
		inner := at
		if !w.unnamed {
			inner = at.field(f.name)
		}
		if at.name == "" {
			inner.exported = f.exported
		}
		if f.embedded {
			w.fields(field(v, f.index), inner)
		} else {
			w.walk(field(v, f.index), inner)
		}
	}
}

type hardwareField struct {
	index              int
	name               string
	exported, embedded bool
}

var structFields sync.Map // reflect.Type to []hardwareField

func fieldsOf(t reflect.Type) []hardwareField {
	if known, ok := structFields.Load(t); ok {
		return known.([]hardwareField)
	}
	var fields []hardwareField
	for f := range t.Fields() {
		name := f.Tag.Get("hdl")
		if name == "-" || !holdsHardware(f.Type) {
			continue
		}
		embedded := f.Anonymous && f.Type.Kind() == reflect.Struct && f.Type != signalType && f.Type != assertionType
		if name == ",inline" {
			name = ""
		} else if name == "" && !embedded {
			name = snakeCase(f.Name)
		}
		fields = append(fields, hardwareField{f.Index[0], name, f.IsExported() || embedded, embedded})
	}
	structFields.Store(t, fields)
	return fields
}

// snakeCase turns NextVC into next_vc, VCMux into vc_mux and VCs into vcs.
func snakeCase(name string) string {
	var b strings.Builder
	letters := []rune(name)
	lower := func(i int) bool { return i < len(letters) && unicode.IsLower(letters[i]) }
	for i, r := range letters {
		if i > 0 && unicode.IsUpper(r) && letters[i-1] != '_' {
			plural := lower(i+1) && letters[i+1] == 's' && !lower(i+2)
			if !unicode.IsUpper(letters[i-1]) || lower(i+1) && !plural {
				b.WriteByte('_')
			}
		}
		b.WriteRune(unicode.ToLower(r))
	}
	return b.String()
}
