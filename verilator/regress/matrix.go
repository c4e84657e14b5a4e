// Package regress runs a matrix of co-simulations. [Read] multiplies a YAML
// file out into cases, and [Run] builds each fabric once and runs its cases in
// parallel.
package regress

import (
	"fmt"
	"slices"

	"github.com/hashicorp/go-multierror"
	"go.yaml.in/yaml/v3"

	"github.com/weft-hdl/weft/netlist/keys"
)

// MaxCases is the limit on the combinations in one file, excluded ones included.
const MaxCases = 100_000

// A Matrix is the cases of a file.
type Matrix struct {
	File string
	// Cases are in the file's order, but that those of one fabric are together.
	Cases []Case
	// Idle holds the place of each exclusion that takes no case away.
	Idle []keys.Origin
}

// Read reads a matrix, and reports all its problems at once.
func Read(path string) (*Matrix, error) {
	top, err := keys.ReadFile(path)
	if err != nil {
		return nil, err
	}
	r := reader{file: path, seen: map[string]bool{}}
	var entries [][]keys.Setting
	var everywhere []*exclusion
	for _, s := range top {
		switch s.Key {
		case "cases":
			entries = r.mappings(s)
		case "exclude":
			everywhere = r.exclusions(s)
		default:
			r.fail(s.Problemf("unknown key %.40q; a matrix has the lists \"cases\" and \"exclude\"", s.Key))
		}
	}
	for _, entry := range entries {
		r.expand(entry, everywhere)
	}
	if len(r.cases) == 0 && r.problems == nil {
		r.fail(fmt.Errorf("%s has no case to run; list some under \"cases\", such as: - {kind: mesh, size: 2x2}", path))
	}
	m := &Matrix{File: path, Cases: slices.Concat(byFabric(r.cases)...)}
	for _, e := range r.all {
		if !e.used {
			m.Idle = append(m.Idle, e.origin)
		}
	}
	return m, r.problems.ErrorOrNil()
}

type reader struct {
	file         string
	cases        []Case
	combinations int
	all          []*exclusion
	problems     *multierror.Error
	seen         map[string]bool
}

// fail records problems, each once however many combinations have it.
func (r *reader) fail(err error) {
	for _, problem := range keys.Split(err) {
		if problem != nil && !r.seen[problem.Error()] {
			r.seen[problem.Error()] = true
			r.problems = multierror.Append(r.problems, problem)
		}
	}
}

// mappings reads a list of mappings, or one alone.
func (r *reader) mappings(s keys.Setting) [][]keys.Setting {
	var all [][]keys.Setting
	for _, item := range items(s.Value) {
		settings, err := keys.Settings(r.file, item)
		r.fail(err)
		if len(settings) > 0 {
			all = append(all, settings)
		} else if err == nil {
			r.fail(s.Problemf("%s has an empty entry; give it keys, such as kind: mesh", s.Key))
		}
	}
	return all
}

func items(n *yaml.Node) []*yaml.Node {
	if n = keys.Resolve(n); n.Kind == yaml.SequenceNode {
		return n.Content
	}
	return []*yaml.Node{n}
}

// choices returns a setting for each value in a list where one value is expected.
func (r *reader) choices(s keys.Setting) []keys.Setting {
	depth := 0
	for n := keys.Resolve(s.Value); n.Kind == yaml.SequenceNode && depth <= listDepths[s.Key]; n = keys.Resolve(n.Content[0]) {
		if depth++; len(n.Content) == 0 {
			break
		}
	}
	if depth <= listDepths[s.Key] {
		return []keys.Setting{s}
	}
	var choices []keys.Setting
	for _, item := range items(s.Value) {
		choices = append(choices, keys.Setting{Key: s.Key, Value: item, Origin: s.Origin})
	}
	if choices == nil {
		r.fail(s.Problemf("%s is an empty list, which would leave no case; give it a value", s.Key))
	}
	return choices
}

// expand adds the combinations of one entry of the list of cases.
func (r *reader) expand(entry []keys.Setting, exclusions []*exclusion) {
	combinations := [][]keys.Setting{nil}
	for _, s := range entry {
		if s.Key == "exclude" {
			exclusions = slices.Concat(exclusions, r.exclusions(s))
			continue
		}
		choices := r.choices(s)
		if r.combinations+len(combinations)*len(choices) > MaxCases {
			r.fail(s.Problemf("the matrix has more than %s cases, which is the limit; split the file", keys.Grouped(MaxCases)))
			return
		}
		var longer [][]keys.Setting
		for _, before := range combinations {
			for _, choice := range choices {
				longer = append(longer, append(slices.Clip(before), choice))
			}
		}
		combinations = longer
	}
	r.combinations += len(combinations)
	for _, settings := range combinations {
		excluded := false
		for _, e := range exclusions {
			if e.matches(settings) {
				excluded, e.used = true, true
			}
		}
		if !excluded {
			c, err := newCase(settings, entry[0].Origin)
			r.fail(err)
			r.cases = append(r.cases, c)
		}
	}
}

// byFabric gathers the cases that can share a build.
func byFabric(cases []Case) [][]Case {
	var groups [][]Case
	index := map[string]int{}
	for _, c := range cases {
		i, ok := index[c.Fabric()]
		if !ok {
			i, groups = len(groups), append(groups, nil)
			index[c.Fabric()] = i
		}
		groups[i] = append(groups[i], c)
	}
	return groups
}
