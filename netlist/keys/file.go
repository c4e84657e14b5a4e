package keys

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/hashicorp/go-multierror"
	"go.yaml.in/yaml/v3"
)

// MaxFileSize is the limit on a YAML file, in bytes.
const MaxFileSize = 16 << 20

// ReadFile returns the settings of a YAML file.
func ReadFile(path string) ([]Setting, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return Read(path, file)
}

// Read returns the settings of a YAML text, which messages call name.
func Read(name string, r io.Reader) ([]Setting, error) {
	text, err := io.ReadAll(io.LimitReader(r, MaxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(text) > MaxFileSize {
		return nil, fmt.Errorf("%s is above the limit of 16 MiB", name)
	}
	root, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return Settings(name, root)
}

// parse returns the one document of a text.
func parse(text []byte) (*yaml.Node, error) {
	var root *yaml.Node
	for documents := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document yaml.Node
		switch err := documents.Decode(&document); {
		case errors.Is(err, io.EOF) && root == nil:
			return nil, errors.New("it is empty; write a key and its value on each line, such as \"kind: mesh\"")
		case errors.Is(err, io.EOF):
			budget := 4*len(text) + 1<<20
			return root, checkAliases(root, 0, &budget)
		case err != nil:
			return nil, explain(err)
		case document.Content[0].Tag == "!!null":
		case root != nil:
			return nil, fmt.Errorf("line %d: a second document starts here; a file holds one", document.Line)
		default:
			root = document.Content[0]
		}
	}
}

// explain adds the usual cause to the YAML library's messages.
func explain(err error) error {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	switch {
	case strings.Contains(message, "UTF-"), strings.Contains(message, "control characters"):
		message += "; save the file as UTF-8 text"
	case strings.Contains(message, "cannot start any token"), strings.Contains(message, "tab character"):
		message += "; indent with spaces, not tabs, and start no line or value with `, @ or %"
	case strings.Contains(message, "mapping values"), strings.Contains(message, "expected ':'"):
		message += `; here or just above, write "key: value" with a space after the colon, or start a comment with #`
	}
	return errors.New(message)
}

// checkAliases refuses aliases that hold themselves or multiply out of all proportion.
func checkAliases(n *yaml.Node, depth int, budget *int) error {
	if *budget--; *budget < 0 || depth > 200 {
		return fmt.Errorf("line %d: lists or aliases nest too deeply; write the values out", n.Line)
	}
	for _, child := range Resolve(n).Content {
		if err := checkAliases(child, depth+1, budget); err != nil {
			return err
		}
	}
	return nil
}

// Resolve returns what an alias stands for, and any other node as it is.
func Resolve(n *yaml.Node) *yaml.Node {
	if n.Kind == yaml.AliasNode {
		return n.Alias
	}
	return n
}

// Settings returns the entries of a YAML mapping in a file, those merged in by << included.
func Settings(file string, mapping *yaml.Node) ([]Setting, error) {
	mapping = Resolve(mapping)
	if mapping.Kind != yaml.MappingNode {
		return nil, Setting{Origin: Origin{file, mapping.Line}}.Problemf(
			"expected \"key: value\", with a space after the colon, but found %.40q", flow(mapping))
	}
	var merged, own []Setting
	var problems *multierror.Error
	lines := map[string]int{}
	for i := 0; i < len(mapping.Content); i += 2 {
		key, value := Resolve(mapping.Content[i]), Resolve(mapping.Content[i+1])
		if key.Tag == "!!merge" {
			more, err := Settings(file, value)
			merged, problems = append(merged, more...), multierror.Append(problems, err)
			continue
		}
		s := Setting{Normal(key.Value), value, Origin{file, key.Line}}
		if first, twice := lines[s.Key]; twice {
			problems = multierror.Append(problems, s.Problemf("%.40s is also set on line %d; keep one", s.Key, first))
		}
		lines[s.Key], own = key.Line, append(own, s)
	}
	return Latest(append(merged, own...)), problems.ErrorOrNil()
}
