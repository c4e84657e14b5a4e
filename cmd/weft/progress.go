package main

import (
	"context"
	"io"
	"os"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/weft-hdl/weft/netlist"
)

// patience is how long a job may run before it gets a bar.
const patience = 500 * time.Millisecond

// progressBar shows long work on standard error, if that is a terminal.
type progressBar struct {
	terminal bool
	start    time.Time

	mu    sync.Mutex
	bar   *progressbar.ProgressBar
	total int64
}

func newProgressBar() *progressBar {
	return &progressBar{terminal: term.IsTerminal(int(os.Stderr.Fd())), start: time.Now()}
}

func (b *progressBar) show(p netlist.Progress) {
	if !b.terminal || time.Since(b.start) < patience {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if p.Total <= 0 {
		p.Total = -1 // a spinner
	}
	if b.bar == nil || b.total != p.Total {
		b.erase()
		b.total, b.bar = p.Total, progressbar.NewOptions64(p.Total,
			progressbar.OptionSetWriter(os.Stderr), progressbar.OptionSetWidth(24), progressbar.OptionSetPredictTime(false),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(),
			progressbar.OptionSetSpinnerChangeInterval(0))
	}
	b.bar.Describe(p.Task)
	_ = b.bar.Set64(p.Done)
}

func (b *progressBar) clear() {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.erase()
}

func (b *progressBar) erase() {
	if b.bar != nil {
		_ = b.bar.Clear()
		b.bar = nil
	}
}

// around returns a writer that takes the bar away before each write.
func (b *progressBar) around(w io.Writer) io.Writer { return clearing{w, b} }

type clearing struct {
	io.Writer
	bar *progressBar
}

func (c clearing) Write(p []byte) (int, error) {
	c.bar.clear()
	return c.Writer.Write(p)
}

// countCycles returns a function that shows how far a run is.
func countCycles(ctx context.Context, task string, cycles int) func(cycle int) {
	return func(cycle int) {
		netlist.ReportProgress(ctx, netlist.Progress{Task: task, Done: int64(cycle), Total: int64(cycles)})
	}
}

// spin shows a task of unknown length until stop is called.
func spin(ctx context.Context, task string) (stop func()) {
	done := make(chan struct{})
	go func() {
		for {
			select {
			case <-done:
				return
			case <-time.After(100 * time.Millisecond):
				netlist.ReportProgress(ctx, netlist.Progress{Task: task})
			}
		}
	}()
	return func() { done <- struct{}{} }
}
