package verilator

import (
	"context"
	"io"
	"os/exec"
	"strconv"
	"sync"

	"github.com/weft-hdl/weft/tb/tool"
)

// A child is a running Verilated model. Frames go to it through a queue, so
// that neither side can block the other with both pipes full.
type child struct {
	cmd     *exec.Cmd
	queue   chan []byte
	replies io.Reader
	printed tail
	feeder  sync.WaitGroup
}

func startChild(ctx context.Context, program tool.Program, dir string, batchCycles int, args ...string) (*child, error) {
	cmd, err := program.Command(ctx, dir, append([]string{strconv.Itoa(batchCycles)}, args...)...)
	if err != nil {
		return nil, err
	}
	c := &child{cmd: cmd, queue: make(chan []byte, batchesAhead)}
	cmd.Stderr = &c.printed
	requests, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	if c.replies, err = cmd.StdoutPipe(); err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	c.feeder.Go(func() {
		defer requests.Close()
		for frames := range c.queue {
			_, _ = requests.Write(frames) // a model that has died shows in its replies
		}
	})
	return c, nil
}

// wait lets the model finish what was sent, once the queue is closed.
func (c *child) wait(ctx context.Context) error {
	_, _ = io.Copy(io.Discard, c.replies) // how it ended is for Wait to say
	c.feeder.Wait()
	err := c.cmd.Wait()
	return tool.Program{Name: "the Verilated model"}.Explain(ctx, string(c.printed), err)
}

// A tail keeps the end of what is written to it.
type tail []byte

func (t *tail) Write(p []byte) (int, error) {
	const most = 8 << 10
	*t = append(*t, p...)
	*t = (*t)[max(0, len(*t)-most):]
	return len(p), nil
}
