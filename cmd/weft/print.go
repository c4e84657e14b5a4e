package main

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/weft-hdl/weft/netlist"
)

// print writes a result and further facts: as one JSON object under --json, and else one to a line.
func (c *call) print(result any, facts ...netlist.Fact) error {
	all, err := netlist.FactsOf(result, facts...)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(c.stdout, all)
	}
	table := newTable(c.stdout)
	for _, fact := range all {
		fmt.Fprintf(table, "%s\t%s\n", fact.Label(), strings.ReplaceAll(fact.Text(), "\n", "\n\t"))
	}
	return table.Flush()
}

// printFiles names the files that a verb wrote.
func (c *call) printFiles(paths ...string) error {
	if c.JSON {
		return c.print(map[string][]string{"files": paths})
	}
	_, err := fmt.Fprintln(c.stdout, strings.Join(paths, "\n"))
	return err
}

// printJSON writes an object with one member to a line.
func printJSON(w io.Writer, facts []netlist.Fact) error {
	var lines []string
	for _, fact := range facts {
		value, err := json.Marshal(fact.Value)
		if err != nil {
			return err
		}
		lines = append(lines, fmt.Sprintf("  %q: %s", fact.Key, value))
	}
	_, err := fmt.Fprintf(w, "{\n%s\n}\n", strings.Join(lines, ",\n"))
	return err
}

// newTable aligns columns that are separated by tabs.
func newTable(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 2, ' ', 0) }
