package keys

import (
	"fmt"
	"iter"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Texts yields the keys whose fields are not zero, with their values as flags give them.
func Texts(target any) iter.Seq2[Key, string] {
	return func(yield func(Key, string) bool) {
		v := reflect.ValueOf(target).Elem()
		for _, k := range ofType(v.Type()) {
			if !empty(k.in(v)) && !yield(k, flow(encode(k.in(v)))) {
				return
			}
		}
	}
}

// Flags returns the flags that reproduce the struct that target points to.
func Flags(target any) []string {
	var args []string
	for k, text := range Texts(target) {
		switch {
		case !k.Switch():
			args = append(args, "--"+k.Name, text)
		case text == "true":
			args = append(args, "--"+k.Name)
		default:
			args = append(args, "--"+k.Name+"="+text)
		}
	}
	return args
}

var plain = regexp.MustCompile(`^[\w@%+=:,./-]+$`)

// Quote joins words into a line that a POSIX shell splits into the same words.
func Quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if !plain.MatchString(word) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

func settingsOf(v reflect.Value) []Setting {
	var settings []Setting
	for _, k := range ofType(v.Type()) {
		if !empty(k.in(v)) {
			settings = append(settings, Setting{Key: k.Name, Value: encode(k.in(v))})
		}
	}
	return settings
}

// encode undoes decode. A type with UnmarshalText needs a String method to match.
func encode(v reflect.Value) *yaml.Node {
	v = reflect.Indirect(v)
	n := &yaml.Node{}
	switch {
	case isList(v.Type()) && isShort(v.Type().Elem()):
		n.Kind, n.Value = yaml.ScalarNode, string(appendShort(nil, v))
	case isList(v.Type()):
		n.Kind = yaml.SequenceNode
		for i := range v.Len() {
			n.Content = append(n.Content, encode(v.Index(i)))
		}
	case v.Kind() == reflect.Struct && !isText(v.Type()):
		n.Kind = yaml.MappingNode
		for _, s := range settingsOf(v) {
			n.Content = append(n.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: s.Key}, s.Value)
		}
	default:
		n.Kind, n.Value = yaml.ScalarNode, fmt.Sprint(v)
	}
	return n
}

// isShort reports whether a list of items has a short form: if they are numbers or pairs.
func isShort(item reflect.Type) bool {
	if item.Kind() == reflect.Array {
		item = item.Elem()
	}
	zero := reflect.Zero(item)
	return !isText(item) && (zero.CanInt() || zero.CanUint() || zero.CanFloat())
}

// appendShort writes a list as 0,1,3 or 0:1,2:3.
func appendShort(text []byte, v reflect.Value) []byte {
	separator := byte(',')
	switch v.Kind() {
	case reflect.Array:
		separator = ':'
	case reflect.Slice:
	default:
		return fmt.Append(text, v)
	}
	for i := range v.Len() {
		if i > 0 {
			text = append(text, separator)
		}
		text = appendShort(text, v.Index(i))
	}
	return text
}

var bareWord = regexp.MustCompile(`^\w[\w.-]*$`)

// flow writes a node as one line of YAML. A scalar at the top stays as it is.
func flow(n *yaml.Node) string {
	n = Resolve(n)
	if n.Kind == yaml.ScalarNode {
		return n.Value
	}
	var items []string
	for i, child := range n.Content {
		text := flow(child)
		if Resolve(child).Kind == yaml.ScalarNode && (!bareWord.MatchString(text) || strings.EqualFold(text, "null")) {
			text = strconv.Quote(text)
		}
		if n.Kind == yaml.MappingNode && i%2 == 1 {
			items[len(items)-1] += ": " + text
		} else {
			items = append(items, text)
		}
	}
	if n.Kind == yaml.MappingNode {
		return "{" + strings.Join(items, ", ") + "}"
	}
	return "[" + strings.Join(items, ", ") + "]"
}
