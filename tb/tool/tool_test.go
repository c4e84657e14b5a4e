//go:build unix

package tool_test

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/weft-hdl/weft/tb/tool"
)

var shell = tool.Program{Name: "sh"}

func TestMissingProgramSaysWhatToInstall(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := tool.Verilator.Run(t.Context(), "", "--version")
	if _, ok := errors.AsType[*tool.MissingError](err); !ok || !strings.Contains(err.Error(), "apt-get install verilator") {
		t.Fatalf("got %v", err)
	}
}

func TestFailureQuotesTheEndOfTheOutput(t *testing.T) {
	output, err := shell.Run(t.Context(), "", "-c", "echo first; seq 100; echo cause >&2; exit 3")
	if _, ok := errors.AsType[*tool.FailedError](err); !ok {
		t.Fatalf("got %v", err)
	}
	if text := err.Error(); !strings.Contains(text, "exit status 3") || !strings.HasSuffix(text, "cause") || strings.Contains(text, "first") {
		t.Errorf("message: %s", text)
	}
	if !strings.HasPrefix(output, "first\n") {
		t.Errorf("output: %s", output)
	}
}

func TestCancellingKillsGrandchildren(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cmd, err := shell.Command(ctx, "", "-c", "sleep 60 & echo started; wait")
	if err != nil {
		t.Fatal(err)
	}
	// The pipe ends only when the sleep, which holds it too, is gone.
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	cmd.Stdout = w
	if err := errors.Join(cmd.Start(), w.Close(), r.SetReadDeadline(time.Now().Add(30*time.Second))); err != nil {
		t.Fatal(err)
	}
	if _, err := bufio.NewReader(r).ReadString('\n'); err != nil {
		t.Fatal(err)
	}
	cancel()
	if err := shell.Explain(ctx, "", cmd.Wait()); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the cancellation", err)
	}
	if _, err := io.ReadAll(r); err != nil {
		t.Errorf("the grandchild lives on: %v", err)
	}
}
