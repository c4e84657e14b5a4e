package hdl

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/weft-hdl/weft/hdl/ir"
)

// scope is one cell during elaboration.
type scope struct {
	*elaboration
	parent   *scope
	name     string
	instance int // among the parent's children, or -1 while no field of it holds this cell
	module   *ir.Module

	cell    reflect.Value // the struct
	unbuilt reflect.Value // a copy of it from before Build

	ports    []*node
	held     []*node // the other signals in fields
	asserts  []Assertion
	children []*scope

	ids     map[*node]ir.ID // of all but ports
	trail   []*node         // the signals being lowered, for showing a loop
	pending []func()        // what can wait, since it is no part of a combinational path
}

func (s *scope) path() string {
	if s.parent == nil {
		return s.name
	}
	return s.parent.path() + "." + s.name
}

func (s *scope) errorf(at *site, format string, args ...any) {
	s.report(at, s.path(), fmt.Sprintf(format, args...))
}

func (s *scope) reportMistakes(n *node) {
	for _, m := range n.mistakes {
		s.errorf(m.at, "%s", m.message())
	}
}

// collect takes in what the cell's fields hold, and builds its children.
func (s *scope) collect() {
	s.module = &ir.Module{}
	type found struct {
		cell Cell
		name string
	}
	var children []found
	var hidden []*node
	portNames := map[string]bool{}
	walker{
		signal: func(signal *Signal, at path) {
			switch n := signal.n; {
			case n.isPort() && at.exported:
				s.addPort(n, at, portNames)
			case n.isPort():
				hidden = append(hidden, n)
			case n.kind == layoutOnly:
				s.reportMistakes(n)
			case n.owner == nil && (n.kind != operator || n.op != ir.Const):
				n.owner, n.name = s, s.spelled(n.declared, at.name)
				s.held = append(s.held, n)
			}
		},
		memory: func(m *memory, at path) {
			if m.owner == nil {
				m.owner, m.name = s, s.spelled(m.declared, at.name)
			}
		},
		assertion: func(a Assertion, at path) {
			s.asserts, s.asserted[a] = append(s.asserts, a), true
			s.module.Asserts = append(s.module.Asserts,
				ir.Assert{Name: s.spelled(a.at, at.name), Assumed: a.assumed, Pos: a.at.pos()})
		},
		cell: func(c Cell, at path) { children = append(children, found{c, s.spelled(nil, at.name)}) },
	}.fields(s.cell, path{})

	for _, child := range children {
		s.adopt(s.build(child.cell, s, child.name), child.name)
	}
	for _, n := range hidden {
		if n.owner == nil {
			s.errorf(n.declared, "this port is in an unexported field; export the field")
			n.kind, n.mistakes = mistaken, nil
		}
	}
}

func (s *scope) spelled(at *site, name string) string {
	if err := ir.CheckSpelling(name); err != nil {
		s.errorf(at, "%v", err)
	}
	return name
}

func (s *scope) addPort(n *node, at path, taken map[string]bool) {
	if n.owner != nil {
		s.errorf(n.declared, "port %s is also port %s of %s; give each its own In or Out and join them with Drive",
			at.name, n.describe(), n.owner.path())
		return
	}
	if err := ir.CheckName(at.name); err != nil {
		s.errorf(n.declared, "port: %v", err)
	} else if taken[at.name] {
		s.errorf(n.declared, "two ports are named %s; rename one", at.name)
	}
	taken[at.name] = true
	n.owner, n.name, n.port = s, at.name, len(s.ports)
	s.ports = append(s.ports, n)
	port := ir.Port{Name: at.name, Width: n.width, Node: ir.None, Array: cmp.Or(at.array, at.name), Index: at.index}
	if n.kind == output {
		port.Dir = ir.Out
	}
	s.module.Ports = append(s.module.Ports, port)
}

// adopt makes an instance of a child, unless a field has led to it before.
func (s *scope) adopt(child *scope, name string) {
	if child == nil || child.instance >= 0 {
		return
	}
	for ancestor := s; ancestor != nil; ancestor = ancestor.parent {
		if ancestor == child {
			return
		}
	}
	child.parent, child.name, child.instance = s, name, len(s.children)
	s.children = append(s.children, child)
	s.module.Instances = append(s.module.Instances,
		ir.Instance{Name: name, Module: child.module, Ports: slices.Repeat([]ir.ID{ir.None}, len(child.ports))})
}

// checkTop reports what a parent would have.
func (s *scope) checkTop() {
	for _, n := range s.ports {
		if n.kind == input && n.driver != nil {
			s.errorf(n.driven, "Drive: %s is an input, which only a parent can drive", n.name)
		}
		if n.name == s.elaboration.name {
			s.errorf(n.declared, "port %s has the name of the top module; rename one", n.name)
		}
	}
}
