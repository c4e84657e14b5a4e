//go:build !amd64 || !(unix || windows) || purego

package plane

func compile(steps []Step, _ int) []Step { return steps }
