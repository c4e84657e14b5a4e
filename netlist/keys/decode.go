package keys

import (
	"encoding"
	"errors"
	"fmt"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// decoder reads the value of one key.
type decoder struct {
	Key
	file string
}

func (d decoder) errorf(n *yaml.Node, format string, args ...any) error {
	return &Problem{Key: d.Name, Origin: Origin{d.file, n.Line}, Err: fmt.Errorf(d.Name+": "+format, args...)}
}

func (d decoder) decode(n *yaml.Node, v reflect.Value) error {
	n = Resolve(n)
	t := v.Type()
	switch {
	case n.Tag == "!!null":
		return d.errorf(n, "has no value; give one or remove the key")
	case t.Kind() == reflect.Pointer:
		v.Set(reflect.New(t.Elem()))
		return d.decode(n, v.Elem())
	case isList(t):
		return d.list(n, v)
	case t.Kind() == reflect.Struct && !isText(t):
		n, err := d.inline(n)
		if err != nil {
			return err
		}
		settings, err := Settings(d.file, n)
		if err != nil {
			return err
		}
		return apply(settings, v)
	case t.Kind() == reflect.Slice && n.Kind == yaml.SequenceNode: // a size such as [4, 4]
		return d.list(n, v)
	case n.Kind != yaml.ScalarNode:
		return d.errorf(n, "takes a single value here, not a list or a mapping")
	}
	if err := d.scalar(strings.TrimSpace(n.Value), v); err != nil {
		return d.errorf(n, "%w", err)
	}
	return nil
}

// inline parses a text that holds YAML's one-line form, and returns any other node as it is.
func (d decoder) inline(n *yaml.Node) (*yaml.Node, error) {
	text := strings.TrimSpace(n.Value)
	if n.Kind != yaml.ScalarNode || !strings.HasPrefix(text, "[") && !strings.HasPrefix(text, "{") {
		return n, nil
	}
	parsed, err := parse([]byte(text))
	if err != nil {
		return nil, d.errorf(n, "%w", err)
	}
	return parsed, nil
}

func (d decoder) list(n *yaml.Node, v reflect.Value) error {
	n, err := d.inline(n)
	if err != nil {
		return err
	}
	count, item := len(n.Content), func(i int) *yaml.Node { return n.Content[i] }
	switch n.Kind {
	case yaml.MappingNode:
		return d.errorf(n, "takes a list here, not a mapping")
	case yaml.ScalarNode:
		parts := split(n.Value, v.Type())
		if len(parts) == 0 {
			return d.errorf(n, "has no value")
		}
		count, item = len(parts), func(i int) *yaml.Node { return &yaml.Node{Kind: yaml.ScalarNode, Value: parts[i], Line: n.Line} }
	}
	if v.Kind() == reflect.Slice {
		v.Set(reflect.MakeSlice(v.Type(), count, count))
	} else if count != v.Len() {
		return d.errorf(n, "%.40q is not a pair; write it as 0:1, or as [0, 1] in a file", flow(n))
	}
	for i := range count {
		if err := d.decode(item(i), v.Index(i)); err != nil {
			return err
		}
	}
	return nil
}

// split cuts the text of a list at commas and spaces, and that of a pair at its colon.
func split(text string, list reflect.Type) []string {
	if list.Kind() == reflect.Array {
		return strings.Split(text, ":")
	}
	text = strings.NewReplacer(" : ", ":", ": ", ":", " :", ":").Replace(text)
	return strings.FieldsFunc(text, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) })
}

func (d decoder) scalar(text string, v reflect.Value) error {
	if text == "" {
		return errors.New("has no value")
	}
	if custom, ok := v.Addr().Interface().(encoding.TextUnmarshaler); ok {
		return custom.UnmarshalText([]byte(text))
	}
	switch v.Kind() {
	case reflect.String:
		return d.word(text, v)
	case reflect.Bool:
		i := slices.Index([]string{"false", "true", "no", "yes", "off", "on", "0", "1"}, Normal(text))
		if i < 0 {
			return fmt.Errorf("%.40q is neither true nor false", text)
		}
		v.SetBool(i%2 == 1)
		return nil
	}
	return d.number(text, v)
}

func (d decoder) word(text string, v reflect.Value) error {
	if d.Values != nil {
		if !slices.Contains(d.Values, Normal(text)) {
			return fmt.Errorf("%.40q is not one of %s; did you mean %q?", text, strings.Join(d.Values, ", "), Nearest(text, d.Values))
		}
		text = Normal(text)
	}
	if d.Path() && d.file != "" && text != "-" && !filepath.IsAbs(text) {
		text = filepath.Join(filepath.Dir(d.file), text)
	}
	v.SetString(text)
	return nil
}
