package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/hashicorp/go-multierror"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/netlist/keys"
	"github.com/weft-hdl/weft/tb"
)

// call is one run of a verb, with its input checked.
type call struct {
	common
	subject            // the first of subjects
	subjects []subject // one for each -f file
	operand  string
	flagged  func(key string) bool // tells a flag from a key of a file, which may be meant for another verb
	inputs   []string              // files that must not be overwritten
	stdout   io.Writer             // clears the progress bar before it writes
}

// subject is a fabric to work on, and the traffic for it.
type subject struct {
	file        string // empty if flags alone describe it
	description netlist.Description
	workload    tb.Workload
}

// place names the file that a fabric's problems come from.
func (s subject) place(err error) error {
	if err == nil || s.file == "" {
		return err
	}
	var placed *multierror.Error
	for _, problem := range keys.Split(err) {
		if _, hasOrigin := errors.AsType[*keys.Problem](problem); !hasOrigin && !strings.HasPrefix(problem.Error(), s.file) {
			problem = fmt.Errorf("%s: %w", s.file, problem)
		}
		placed = multierror.Append(placed, problem)
	}
	return placed
}

// plan checks the fabric and makes no hardware.
func (s subject) plan(ctx context.Context) (*netlist.Fabric, error) {
	f, err := netlist.Plan(ctx, s.description)
	return f, s.place(err)
}

// build elaborates the fabric.
func (s subject) build(ctx context.Context) (*netlist.Fabric, error) {
	f, err := netlist.Build(ctx, s.description)
	return f, s.place(err)
}

func (v verb) run(ctx context.Context, line *commandLine, stdout io.Writer) error {
	bar := newProgressBar()
	defer bar.clear()
	c := &call{stdout: bar.around(stdout), inputs: line.files, flagged: line.has}
	options := v.options()
	if v.operand != "" {
		v.readOperand(c, line, options)
	} else {
		v.readSubjects(c, line, options)
	}
	if err := line.problems.ErrorOrNil(); err != nil {
		return err
	}
	return options.run(netlist.WithProgress(ctx, bar.show), c)
}

func (v verb) readOperand(c *call, line *commandLine, options action) {
	if len(line.plain) == 1 {
		c.operand, c.inputs = line.plain[0], line.plain
	} else {
		line.failf("%s takes one %s, as in: weft %s %s", v.name, v.operand, v.name, v.examples[0])
	}
	line.problems = multierror.Append(line.problems, keys.Apply(line.settings, options, &c.common))
}

func (v verb) readSubjects(c *call, line *commandLine, options action) {
	flags := line.settings
	for i, arg := range line.plain {
		switch {
		case strings.HasSuffix(arg, ".yaml") || strings.HasSuffix(arg, ".yml"):
			line.failf("a file needs -f before it: weft %s -f %s", v.name, keys.Quote(arg))
			return
		case i > 0:
			line.failf("unexpected argument %.40q; %s takes one kind, and then only flags", arg, v.name)
		default:
			flags = append(flags, keys.Flag("kind", arg))
		}
	}
	if len(line.files) > 1 && !v.compares {
		line.failf("%s takes one -f file", v.name)
	}
	files := line.files
	if len(files) == 0 {
		files = []string{""}
	}
	for _, file := range files {
		s, err := v.readSubject(c, file, flags, options)
		line.problems = multierror.Append(line.problems, s.place(err))
		c.subjects, c.inputs = append(c.subjects, s), append(c.inputs, s.workload.Trace)
	}
	c.subject = c.subjects[0]
}

func (v verb) readSubject(c *call, file string, flags []keys.Setting, options action) (subject, error) {
	s := subject{file: file}
	if file == "-" {
		s.file = standardInput
	}
	settings, unreadable := readSettings(file)
	if unreadable != nil && settings == nil {
		return subject{}, unreadable
	}
	settings = append(settings, flags...)
	mine := keys.Of(options)
	var own, rest []keys.Setting
	for _, setting := range settings {
		if setting.Key == "json" || slices.ContainsFunc(mine, func(k keys.Key) bool { return k.Name == setting.Key }) {
			own = append(own, setting)
		} else {
			rest = append(rest, setting)
		}
	}
	// One file serves every verb, so the keys of the others are checked and then left unused.
	targets := []any{&s.workload}
	for _, other := range verbs() {
		targets = append(targets, other.options())
	}
	var err error
	s.description, err = netlist.Describe(rest, targets...)
	return s, multierror.Append(unreadable, err, keys.Apply(own, options, &c.common)).ErrorOrNil()
}

const standardInput = "standard input"

func readSettings(file string) ([]keys.Setting, error) {
	switch file {
	case "":
		return nil, nil
	case "-":
		return keys.Read(standardInput, os.Stdin)
	}
	return keys.ReadFile(file)
}
