// Weft generates, simulates, checks and measures on-chip interconnects.
//
//	weft VERB KIND [flags]
//	weft VERB -f fabric.yaml [flags]
//
// Run "weft help" for the verbs and kinds.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/weft-hdl/weft/netlist/keys"
	"github.com/weft-hdl/weft/tb/sweep"
	"github.com/weft-hdl/weft/tb/tool"
)

// The exit statuses besides 0.
const (
	exitFailed      = 1
	exitBadInput    = 2
	exitInterrupted = 130
)

// grace is how long an interrupted verb has to end its child processes.
const grace = 3 * time.Second

func main() {
	serveGoVet(os.Args[1:])
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	done := make(chan error, 1)
	go func() {
		defer func() {
			if bug := recover(); bug != nil { // Go's own exit status would blame the input
				done <- failed(fmt.Errorf("internal error; please report it with the command: %v\n%s", bug, debug.Stack()))
			}
		}()
		done <- newApp().RunContext(ctx, os.Args)
	}()
	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		select {
		case <-done:
		case <-time.After(grace):
		}
	}
	discardOutputs()
	if ctx.Err() != nil {
		fmt.Fprintln(os.Stderr, "weft: interrupted")
		os.Exit(exitInterrupted)
	}
	os.Exit(explain(os.Stderr, err))
}

func newApp() *cli.App {
	cli.HelpPrinter = func(w io.Writer, _ string, _ any) { _ = printOverview(w) }
	app := &cli.App{
		Name:            "weft",
		HideHelpCommand: true,
		Commands:        []*cli.Command{helpCommand(), versionCommand(), completionCommand(), completeCommand()},
		Flags:           []cli.Flag{cli.HelpFlag, cli.VersionFlag},
		Action:          noVerb,
		ExitErrHandler:  func(*cli.Context, error) {},
		OnUsageError: func(*cli.Context, error, bool) error {
			return errors.New("the verb comes first, as in: weft gen mesh --size 4x4")
		},
	}
	for _, v := range verbs() {
		app.Commands = append(app.Commands, v.command())
	}
	return app
}

func noVerb(c *cli.Context) error {
	switch {
	case c.Bool("version"):
		return printVersion(c)
	case c.Args().Present():
		return unknownVerb(c.Args().First())
	}
	return printOverview(c.App.Writer)
}

// failedCheck is the error of a verb that had good input and found a fault.
type failedCheck struct{ error }

// failed marks an error, which may be nil, as a failed check.
func failed(err error) error {
	if err == nil {
		return nil
	}
	return failedCheck{err}
}

// explain prints an error and returns the exit status for it.
func explain(w io.Writer, err error) int {
	if err == nil {
		return 0
	}
	check, isCheck := errors.AsType[failedCheck](err)
	if isCheck {
		err = check.error
	}
	for _, problem := range keys.Split(err) {
		fmt.Fprintln(w, "weft:", problem)
	}
	_, isMissing := errors.AsType[*tool.MissingError](err)
	_, hasFailed := errors.AsType[*tool.FailedError](err)
	_, isFault := errors.AsType[*sweep.Failure](err)
	if isCheck || isFault || isMissing || hasFailed {
		return exitFailed
	}
	return exitBadInput
}
