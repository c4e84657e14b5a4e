// Package tool runs outside programs. It is the one place that finds them, says what to install
// when they are missing, and ends them, with all that they started, when a context is cancelled.
package tool

import (
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"
)

// A Program is an outside program, found on PATH.
type Program struct {
	Name    string // the executable, or a path to it
	Install string // completes the sentence "install it with ..."
}

// The programs that Weft knows.
var (
	Verilator    = Program{"verilator", packaged("verilator")}
	Go           = Program{"go", "the instructions at https://go.dev/doc/install"}
	Make         = Program{"make", packaged("make")}
	Icarus       = Program{"iverilog", "`apt-get install iverilog` or `brew install icarus-verilog`"}
	VVP          = Program{"vvp", Icarus.Install}
	Yosys        = Program{"yosys", packaged("yosys")}
	NextpnrICE40 = Program{"nextpnr-ice40", packaged("nextpnr-ice40")}
	Chromium     = Program{"chromium", packaged("chromium")}
)

func packaged(name string) string {
	return fmt.Sprintf("`apt-get install %[1]s` or `brew install %[1]s`", name)
}

// A MissingError says that a program is not installed, and how to install it.
type MissingError struct{ Program Program }

func (e *MissingError) Error() string {
	if e.Program.Install == "" {
		return e.Program.Name + " is missing or cannot be run"
	}
	return fmt.Sprintf("%s is not on PATH: install it with %s", e.Program.Name, e.Program.Install)
}

// A FailedError says that a program ran and failed.
type FailedError struct {
	Program Program
	Output  string // all that it printed; the message quotes the end
	Err     error  // how it ended
}

// quotedLines is how much of a failed program's output its error shows.
const quotedLines = 25

func (e *FailedError) Error() string {
	lines := strings.Split(strings.TrimSpace(e.Output), "\n")
	end := strings.Join(lines[max(0, len(lines)-quotedLines):], "\n")
	return strings.TrimSpace(fmt.Sprintf("%s failed (%v)\n%s", e.Program.Name, e.Err, end))
}

func (e *FailedError) Unwrap() error { return e.Err }

// Find returns the program's path, or a *MissingError.
func (p Program) Find() (string, error) {
	path, err := exec.LookPath(p.Name)
	if err != nil {
		return "", &MissingError{p}
	}
	return path, nil
}

// Command prepares the program to run in dir, for callers that need its pipes.
// Cancelling ctx kills it and every process that it started. Pass the result of Wait to Explain.
func (p Program) Command(ctx context.Context, dir string, args ...string) (*exec.Cmd, error) {
	path, err := p.Find()
	if err != nil {
		return nil, err
	}
	cmd := exec.CommandContext(ctx, path, args...)
	cmd.Dir = dir
	cmd.WaitDelay = 5 * time.Second // an orphan that holds the output open must not hang Wait
	cancelWithChildren(cmd)
	return cmd, nil
}

// Run runs the program in dir and returns what it printed on both streams, also when it fails.
// The error is a *MissingError, a *FailedError, or the cause of ctx's end.
func (p Program) Run(ctx context.Context, dir string, args ...string) (string, error) {
	return p.RunWith(ctx, dir, nil, args...)
}

// TempInDir is a variable for RunWith. The program's temporary files then go
// with the folder in which it ran, even if it was killed.
const TempInDir = "TMPDIR=."

// RunWith is Run with further environment variables, each written NAME=VALUE.
func (p Program) RunWith(ctx context.Context, dir string, env []string, args ...string) (string, error) {
	cmd, err := p.Command(ctx, dir, args...)
	if err != nil {
		return "", err
	}
	cmd.Env = append(cmd.Environ(), env...)
	output, err := cmd.CombinedOutput()
	return string(output), p.Explain(ctx, string(output), err)
}

// Explain turns the way a command ended into nil, the cause of ctx's end, or a *FailedError.
func (p Program) Explain(ctx context.Context, output string, err error) error {
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	}
	return &FailedError{p, output, err}
}
