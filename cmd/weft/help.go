package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/netlist/keys"
)

func helpCommand() *cli.Command {
	return &cli.Command{Name: "help", HideHelp: true, SkipFlagParsing: true, Action: func(c *cli.Context) error {
		topic := c.Args().First()
		if kind, err := netlist.KindNamed(topic); err == nil {
			return printKind(c.App.Writer, kind)
		}
		if topic == "" || isFlag(topic) || slices.Contains(ownCommands, topic) {
			return printOverview(c.App.Writer)
		}
		v, err := verbNamed(topic)
		if err != nil {
			return err
		}
		return v.printHelp(c.App.Writer, c.Args().Tail())
	}}
}

func printOverview(w io.Writer) error {
	table := newTable(w)
	fmt.Fprint(table, "Weft generates, simulates, checks and measures on-chip interconnects.\n\n",
		"Usage:\n  weft VERB KIND [flags]\n  weft VERB -f fabric.yaml [flags]\n\nVerbs:\n")
	for _, v := range verbs() {
		fmt.Fprintf(table, "  %s\t%s\n", v.name, v.summary)
	}
	fmt.Fprint(table, "  help\tExplain a verb or a kind: weft help sim, weft help torus\n",
		"  version\tPrint the version\n", "  completion\tPrint the completion script for bash, zsh or fish\n\nKinds:\n")
	for _, kind := range netlist.Kinds() {
		fmt.Fprintf(table, "  %s\t%s\n", kind.Name, kind.Summary)
	}
	fmt.Fprint(table, "\nExamples:\n")
	for _, v := range verbs() {
		fmt.Fprintf(table, "  weft %s %s\n", v.name, v.examples[0])
	}
	fmt.Fprint(table, "\nExit status: 0 success; 1 a check or an outside program failed; 2 bad input.\n")
	return table.Flush()
}

// printHelp explains a verb, for one kind if the arguments start with one.
func (v verb) printHelp(w io.Writer, args []string) error {
	operand, examples := cmp.Or(v.operand, "KIND"), v.examples
	applies := func(string) bool { return true }
	if len(args) > 0 && v.operand == "" {
		kind, err := netlist.KindNamed(args[0])
		if err != nil {
			return err
		}
		operand, applies, examples = kind.Name, kind.Takes, []string{kind.Name + " " + kind.Example + v.needs}
	}
	fmt.Fprintf(w, "%s.\n\nUsage:\n  weft %s %s [flags]\n", v.summary, v.name, operand)
	if v.operand == "" {
		fmt.Fprintf(w, "  weft %s -f fabric.yaml [flags]\n", v.name)
	}
	fmt.Fprint(w, "\nExamples:\n")
	for _, example := range examples {
		fmt.Fprintf(w, "  weft %s %s\n", v.name, example)
	}
	for _, group := range v.flagGroups() {
		printFlags(w, group, func(key string) bool { return group.title != fabricFlags || applies(key) })
	}
	if operand == "KIND" {
		fmt.Fprintf(w, "\nKinds:\n  %s\n", wrap(strings.Join(netlist.KindsTaking("kind"), ", "), 2))
	}
	return nil
}

func printKind(w io.Writer, kind netlist.Kind) error {
	fmt.Fprintf(w, "%s: %s.\n\nExamples:\n", kind.Name, kind.Summary)
	for _, name := range []string{"info", "gen", "sim"} {
		fmt.Fprintf(w, "  weft %s %s %s\n", name, kind.Name, kind.Example)
	}
	printFlags(w, flagGroup{"Flags", keys.Of(&netlist.Description{})}, func(key string) bool { return key != "kind" && kind.Takes(key) })
	return nil
}

// The column at which the text about a flag starts, and the one at which it wraps.
const helpColumn, helpWidth = 24, 100

func printFlags(w io.Writer, group flagGroup, applies func(key string) bool) {
	fmt.Fprintf(w, "\n%s:\n", group.title)
	for _, key := range group.keys {
		if !applies(key.Name) {
			continue
		}
		usage, text := dashed(key.Name), key.Help
		switch {
		case key.Values != nil:
			usage, text = usage+" WORD", strings.Join(key.Values, "|")+": "+text
		case !key.Switch():
			usage += " " + cmp.Or(key.Arg, "N")
		}
		fmt.Fprintf(w, "  %-*s %s\n", helpColumn-3, usage, wrap(text, helpColumn))
	}
}

// wrap breaks a text that starts at a column into lines that all start there.
func wrap(text string, column int) string {
	var lines []string
	for _, word := range strings.Fields(text) {
		if last := len(lines) - 1; last >= 0 && column+len(lines[last])+len(word) < helpWidth {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return strings.Join(lines, "\n"+strings.Repeat(" ", column))
}
