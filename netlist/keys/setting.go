package keys

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/hashicorp/go-multierror"
	"go.yaml.in/yaml/v3"
)

// Setting gives a key a value.
type Setting struct {
	Key    string
	Value  *yaml.Node
	Origin Origin
}

// Flag returns the setting that a flag makes. Lists are written 0,1,3, pairs
// 0:1,2:3, and anything else in YAML's one-line form.
func Flag(key, text string) Setting {
	return Setting{Key: Normal(key), Value: &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text}}
}

// Problemf returns a problem that is placed where the setting was made.
func (s Setting) Problemf(format string, args ...any) *Problem {
	return &Problem{Key: s.Key, Origin: s.Origin, Err: fmt.Errorf(format, args...)}
}

// Apply stores each setting in the first of the targets, pointers to structs,
// that has its key. Of two settings of one key only the later counts. It
// reports all problems at once, each a *Problem, and leaves their fields alone.
func Apply(settings []Setting, targets ...any) error {
	values := make([]reflect.Value, len(targets))
	for i, target := range targets {
		values[i] = reflect.ValueOf(target).Elem()
	}
	return apply(settings, values...)
}

// maxProblems keeps the answer short and quick when a file is of another sort altogether.
const maxProblems = 50

func apply(settings []Setting, targets ...reflect.Value) error {
	var known []Key
	var names []string
	var fields []reflect.Value
	for _, target := range targets {
		for _, k := range ofType(target.Type()) {
			known, names, fields = append(known, k), append(names, k.Name), append(fields, k.in(target))
		}
	}
	var problems *multierror.Error
	for _, s := range Latest(settings) {
		if problems != nil && problems.Len() >= maxProblems {
			return multierror.Append(problems, s.Problemf("too many problems; the rest is unchecked"))
		}
		i := slices.Index(names, s.Key)
		if i < 0 {
			problems = multierror.Append(problems, s.Problemf("unknown key %.40q; did you mean %q?", s.Key, Nearest(s.Key, names)))
			continue
		}
		value := reflect.New(fields[i].Type()).Elem()
		err := decoder{known[i], s.Origin.File}.decode(s.Value, value)
		if err == nil {
			fields[i].Set(value)
		}
		for _, err := range Split(err) {
			problem, placed := errors.AsType[*Problem](err)
			if !placed {
				problem = s.Problemf("%w", err)
			}
			problems = multierror.Append(problems, &Problem{Key: s.Key, Origin: problem.Origin, Err: problem.Err})
		}
	}
	return problems.ErrorOrNil()
}

// Latest returns the settings that no later one overrides.
func Latest(settings []Setting) []Setting {
	last := map[string]int{}
	for i, s := range settings {
		last[s.Key] = i
	}
	var kept []Setting
	for i, s := range settings {
		if last[s.Key] == i {
			kept = append(kept, s)
		}
	}
	return kept
}

// Check holds fields that were set from Go to the rules of their tags, by
// writing them out and reading them back.
func Check(target any) error {
	v := reflect.ValueOf(target).Elem()
	return apply(settingsOf(v), v)
}

// Split returns the errors that err holds, or err alone.
func Split(err error) []error {
	switch many := err.(type) { //nolint:errorlint // a wrapper's own words would be lost
	case nil:
		return nil
	case *multierror.Error:
		var all []error
		for _, one := range many.Errors {
			all = append(all, Split(one)...)
		}
		return all
	}
	return []error{err}
}
