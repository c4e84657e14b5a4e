package hdl

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/hashicorp/go-multierror"

	"github.com/weft-hdl/weft/hdl/ir"
)

// Cell is a pointer to a struct that describes hardware.
type Cell interface {
	// Build drives the cell's outputs, wires, registers and children. Elaborate
	// calls it once; nothing else should.
	Build()
}

// Elaborate builds a cell and all it holds into a checked design. Name is that
// of the top module, and the prefix of every other. A cell can be elaborated
// once; use the design as often as you like. The error lists every mistake found.
func Elaborate(name string, top Cell) (*ir.Design, error) {
	e := &elaboration{
		name:     name,
		design:   &ir.Design{},
		scopes:   map[Cell]*scope{},
		distinct: map[string]*ir.Module{},
		taken:    map[string]bool{},
		depends:  map[*ir.Module][][]int{},
		asserted: map[Assertion]bool{},
		reported: map[Error]bool{},
		atLine:   map[ir.Pos]int{},
	}
	if err := ir.CheckName(name); err != nil {
		e.report(nil, "top", err.Error())
	}
	if s := e.build(top, nil, "top"); s != nil {
		s.checkTop()
		s.module.Name = name
		e.design.Modules = append(e.design.Modules, s.module)
	}
	for _, s := range e.built {
		s.reportStrays()
	}
	if e.errors != nil {
		return nil, e.errors
	}
	return e.design, nil
}

type elaboration struct {
	name     string
	design   *ir.Design // apart, so that whoever keeps it does not keep all the signals too
	scopes   map[Cell]*scope
	built    []*scope // without the replicas
	asserted map[Assertion]bool
	distinct map[string]*ir.Module  // by printed form
	taken    map[string]bool        // module names
	depends  map[*ir.Module][][]int // for each port, the inputs it depends on
	errors   *multierror.Error
	reported map[Error]bool
	atLine   map[ir.Pos]int
}

// maxAtLine keeps one slip in a large array from burying the other mistakes.
const maxAtLine = 8

// report records a mistake, once for all the cells that make it.
func (e *elaboration) report(at *site, cell, message string) {
	key := Error{Pos: at.pos(), Message: message}
	if e.reported[key] {
		return
	}
	e.reported[key] = true
	if e.atLine[key.Pos]++; at != nil && e.atLine[key.Pos] > maxAtLine {
		if e.atLine[key.Pos] > maxAtLine+1 {
			return
		}
		message = "this line has further mistakes, which are not listed"
	}
	e.errors = multierror.Append(e.errors, &Error{key.Pos, cell, message})
}

// build elaborates a cell, or returns nil if it is none.
func (e *elaboration) build(cell Cell, parent *scope, name string) *scope {
	s := &scope{elaboration: e, parent: parent, name: name, instance: -1}
	if !isCell(cell) {
		if v := reflect.ValueOf(cell); !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil() {
			s.errorf(nil, "this cell is nil; make it with its constructor")
		} else {
			s.errorf(nil, "a cell must be a pointer to a struct, not this %T", cell)
		}
		return nil
	}
	if known := e.scopes[cell]; known != nil {
		return known
	}
	e.scopes[cell] = s
	s.cell = reflect.ValueOf(cell).Elem()
	ports := portsOf(s.cell)
	switch {
	case len(ports) > 0 && ports[0].original != nil && parent != nil:
		return s.share(ports)
	case len(ports) > 0 && (ports[0].owner != nil || ports[0].original != nil):
		s.errorf(ports[0].declared, "this cell, or its first port, is in use elsewhere; make a new one")
		return nil
	}
	s.unbuilt, e.built = copyOf(s.cell), append(e.built, s)
	cell.Build()
	s.collect()
	for _, n := range ports {
		if n.owner == nil {
			s.errorf(n.declared, "Build took this port out of its field; give it a value with Drive, not with =")
			n.kind, n.mistakes = mistaken, nil
		}
	}
	s.lower()
	if parent != nil {
		s.module = e.intern(s.module, moduleName(cell), s)
	}
	return s
}

func isCell(cell Cell) bool {
	v := reflect.ValueOf(cell)
	return v.Kind() == reflect.Pointer && v.Elem().Kind() == reflect.Struct
}

// portsOf returns the ports in the exported fields of a cell.
func portsOf(cell reflect.Value) []*node {
	var ports []*node
	for _, f := range fieldsOf(cell.Type()) {
		switch {
		case f.embedded:
			ports = append(ports, portsOf(field(cell, f.index))...)
		case f.exported:
			w := walker{unnamed: true, signal: func(s *Signal, _ path) {
				if s.n.isPort() {
					ports = append(ports, s.n)
				}
			}}
			w.walk(field(cell, f.index), path{})
		}
	}
	return ports
}

// intern returns the one module of the design that equals m.
func (e *elaboration) intern(m *ir.Module, base string, s *scope) *ir.Module {
	m.Name = base
	key := m.String()
	if known := e.distinct[key]; known != nil {
		return known
	}
	m.Name = e.name + "_" + base
	for count := 2; e.taken[m.Name] || ir.Reserved(m.Name); count++ {
		m.Name = fmt.Sprintf("%s_%s_%d", e.name, base, count)
	}
	if err := ir.CheckSpelling(base); err != nil {
		s.errorf(nil, "module: %v", err)
	}
	e.taken[m.Name] = true
	e.distinct[key] = m
	e.design.Modules = append(e.design.Modules, m)
	e.depends[m] = m.PortDepends()
	return m
}

func moduleName(cell Cell) string {
	if named, ok := cell.(interface{ ModuleName() string }); ok {
		return named.ModuleName()
	}
	base, _, _ := strings.Cut(reflect.TypeOf(cell).Elem().Name(), "[")
	return snakeCase(base)
}

// Place returns where Elaborate put a signal that a cell's field holds. It
// reports false for any other signal, and for one that is not part of design d.
func (s Signal) Place(d *ir.Design) (ir.Place, bool) {
	if s.n == nil || s.n.owner == nil || s.n.owner.design != d {
		return ir.Place{}, false
	}
	var place ir.Place
	owner := s.n.owner
	if s.n.isPort() {
		place.Node = owner.module.Ports[s.n.port].Node
	} else {
		place.Node = owner.ids[s.n]
	}
	for ; owner.parent != nil; owner = owner.parent {
		if owner.instance < 0 {
			return ir.Place{}, false
		}
		place.Path = append(place.Path, owner.instance)
	}
	slices.Reverse(place.Path)
	return place, true
}
