package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"strconv"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"weft": main}) }

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:  "testdata",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "within": within},
	})
}

// status runs a command that must end with a given exit status: status 2 weft gen
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("exit status %d, want %s", got, args[0])
	}
}

// within checks a number in the JSON object last printed: within accepted 0.19 0.21
func within(ts *testscript.TestScript, _ bool, args []string) {
	var object map[string]any
	ts.Check(json.Unmarshal([]byte(ts.ReadFile("stdout")), &object))
	var low, high float64
	_, err := fmt.Sscan(args[1]+" "+args[2], &low, &high)
	ts.Check(err)
	if got, ok := object[args[0]].(float64); !ok || got < low || got > high {
		ts.Fatalf("%s is %v, want %v to %v", args[0], object[args[0]], low, high)
	}
}
