//go:build unix

package tool

import (
	"os/exec"
	"syscall"
)

// cancelWithChildren gives the command a process group of its own, and has cancellation kill the group.
func cancelWithChildren(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
