package tool

import (
	"os/exec"
	"strconv"
)

// cancelWithChildren has cancellation kill the command's whole process tree.
func cancelWithChildren(cmd *exec.Cmd) {
	cmd.Cancel = func() error {
		return exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(cmd.Process.Pid)).Run()
	}
}
