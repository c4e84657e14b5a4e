// Package keys fills structs from flags and YAML files, and writes them back
// as flags. One key serves as both a flag's name and a key of a file.
//
// A field takes part through its tags:
//
//	key     its name
//	help    a line of help
//	arg     what help calls the value, such as FILE; a file's own FILE and DIR are relative to it
//	values  the words it may hold, separated by |
//	min     the least number it may be given; a field that is left alone may still be zero
//	max     the greatest
//
// Fields are numbers, strings, booleans, types with UnmarshalText, or pointers,
// lists and tagged structs of these. Letter case does not matter in keys and
// words, _ is as good as -, and 1.0 as good as 1.
package keys

import (
	"encoding"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/xrash/smetrics"
)

// Key describes a tagged field.
type Key struct {
	Name, Help, Arg string
	Values          []string

	min, max float64 // infinite where the tags give none
	field    reflect.StructField
}

// Of lists the keys of the struct that target points to, those of embedded structs included.
func Of(target any) []Key { return slices.Clone(ofType(reflect.TypeOf(target).Elem())) }

var knownTypes sync.Map // reflect.Type to []Key, as a list may hold many structs

func ofType(t reflect.Type) []Key {
	if known, ok := knownTypes.Load(t); ok {
		return known.([]Key)
	}
	var all []Key
	for _, f := range reflect.VisibleFields(t) {
		k := Key{Name: f.Tag.Get("key"), Help: f.Tag.Get("help"), Arg: f.Tag.Get("arg"),
			min: bound(f.Tag.Get("min"), -1), max: bound(f.Tag.Get("max"), 1), field: f}
		if values := f.Tag.Get("values"); values != "" {
			k.Values = strings.Split(values, "|")
		}
		if k.Name != "" {
			all = append(all, k)
		}
	}
	knownTypes.Store(t, all)
	return all
}

func bound(tag string, sign int) float64 {
	if x, err := strconv.ParseFloat(tag, 64); err == nil {
		return x
	}
	return math.Inf(sign)
}

// Switch reports whether the key is on or off, so that its flag takes no value.
func (k Key) Switch() bool { return pointee(k.field.Type).Kind() == reflect.Bool }

// Path reports whether the key names a file or a folder.
func (k Key) Path() bool { return strings.Contains(k.Arg, "FILE") || k.Arg == "DIR" }

// ListDepth returns how deeply lists nest in the key's value: 0 for a number
// or a size, 1 for a list of numbers, 2 for a list of pairs.
func (k Key) ListDepth() int {
	depth := 0
	for t := pointee(k.field.Type); isList(t); t = t.Elem() {
		depth++
	}
	return depth
}

func (k Key) in(v reflect.Value) reflect.Value { return v.FieldByIndex(k.field.Index) }

// Used returns the names of the keys whose fields are not zero.
func Used(target any) []string {
	var names []string
	for _, k := range Of(target) {
		if !empty(k.in(reflect.ValueOf(target).Elem())) {
			names = append(names, k.Name)
		}
	}
	return names
}

// Clear sets a key's field to zero.
func Clear(target any, name string) {
	for _, k := range Of(target) {
		if k.Name == name {
			k.in(reflect.ValueOf(target).Elem()).SetZero()
		}
	}
}

// Normal returns a key or a word as this package spells it.
func Normal(word string) string {
	word = strings.ToLower(strings.Join(strings.Fields(word), "-"))
	return strings.TrimLeft(strings.ReplaceAll(word, "_", "-"), "-")
}

// Nearest returns the choice that is spelled most like word.
func Nearest(word string, choices []string) string {
	word = Normal(word)
	distance := func(choice string) int {
		edits := smetrics.WagnerFischer(word[:min(len(word), 64)], choice, 2, 2, 2)
		if len(choice) > 2 && len(word) > 2 && (strings.Contains(choice, word) || strings.Contains(word, choice)) {
			return min(edits, 3)
		}
		if sorted(word) == sorted(choice) { // swapped letters
			return 1
		}
		return edits
	}
	return slices.MinFunc(choices, func(a, b string) int { return distance(a) - distance(b) })
}

func sorted(word string) string { return string(slices.Sorted(slices.Values([]byte(word)))) }

// Problem is something wrong with one key.
type Problem struct {
	Key    string
	Origin Origin
	Err    error
}

func (p *Problem) Error() string { return p.Origin.String() + p.Err.Error() }

func (p *Problem) Unwrap() error { return p.Err }

// Origin is a line of a file, or zero for a flag or a field set from Go.
type Origin struct {
	File string
	Line int
}

// String returns a prefix for a message, such as "fabric.yaml: line 3: ".
func (o Origin) String() string {
	if o.File == "" {
		return ""
	}
	return fmt.Sprintf("%s: line %d: ", o.File, o.Line)
}

func pointee(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t.Elem()
	}
	return t
}

func isText(t reflect.Type) bool {
	return reflect.PointerTo(t).Implements(reflect.TypeFor[encoding.TextUnmarshaler]())
}

func isList(t reflect.Type) bool {
	return (t.Kind() == reflect.Slice || t.Kind() == reflect.Array) && !isText(t)
}

func empty(v reflect.Value) bool { return v.IsZero() || isList(v.Type()) && v.Len() == 0 }
