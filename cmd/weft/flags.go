package main

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/go-multierror"
	"github.com/urfave/cli/v2"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/netlist/keys"
)

// command hands the verb its arguments unparsed: the library would stop at
// KIND, and at the first bad flag.
func (v verb) command() *cli.Command {
	return &cli.Command{
		Name:            v.name,
		HideHelp:        true,
		SkipFlagParsing: true,
		Action: func(c *cli.Context) error {
			line := v.split(c.Args().Slice())
			if line.has("help") {
				return v.printHelp(c.App.Writer, line.plain)
			}
			return v.run(c.Context, line, c.App.Writer)
		},
	}
}

// commandLine is a verb's arguments, sorted out.
type commandLine struct {
	plain    []string
	files    []string
	settings []keys.Setting
	problems *multierror.Error
}

func (l *commandLine) has(key string) bool {
	return slices.ContainsFunc(l.settings, func(s keys.Setting) bool { return s.Key == key })
}

func (l *commandLine) failf(format string, args ...any) {
	l.problems = multierror.Append(l.problems, fmt.Errorf(format, args...))
}

func (v verb) split(args []string) *commandLine {
	line, flags := &commandLine{}, v.flags()
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if arg == "--" {
			line.plain = append(line.plain, args...)
			break
		}
		if !isFlag(arg) {
			line.plain = append(line.plain, arg)
			continue
		}
		name, value, joined := strings.Cut(arg, "=")
		name = flagName(name)
		key, known := flags[name]
		follows := len(args) > 0 && !isFlag(args[0])
		optional := !known || key.Arg == "[FILE]"
		switch {
		case joined:
		case known && key.Switch() && (!follows || args[0] != "true" && args[0] != "false"):
			value = "true"
		case follows && (!optional || !isKind(args[0])):
			value, args = args[0], args[1:]
		case optional:
			value = "-"
		default:
			line.failf("%s needs a value: %s", dashed(name), key.Help)
			continue
		}
		switch {
		case !known:
			line.failf("%s", v.unknownFlag(name))
		case name == "f":
			line.files = append(line.files, value)
		default:
			line.settings = append(line.settings, keys.Flag(name, value))
		}
	}
	return line
}

func (v verb) unknownFlag(name string) string {
	var takers []string
	for _, other := range verbs() {
		if _, ok := other.flags()[name]; ok {
			takers = append(takers, other.name)
		}
	}
	switch {
	case name == "kind":
		return fmt.Sprintf("the kind takes no flag: write it after the verb, as in: weft %s %s", v.name, v.examples[0])
	case takers != nil:
		return fmt.Sprintf("%s means nothing for %s; remove it. It is for %s", dashed(name), v.name, strings.Join(takers, ", "))
	}
	return fmt.Sprintf("unknown flag %.40s; did you mean %s?", dashed(name), dashed(keys.Nearest(name, slices.Sorted(maps.Keys(v.flags())))))
}

// isFlag tells a flag from a plain argument or a negative number.
func isFlag(arg string) bool {
	return len(arg) > 1 && arg[0] == '-' && !strings.ContainsAny(arg[1:2], "0123456789.")
}

func isKind(arg string) bool {
	_, err := netlist.KindNamed(arg)
	return err == nil
}

func flagName(arg string) string {
	name := keys.Normal(arg)
	return cmp.Or(longNames[name], name)
}

func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}
