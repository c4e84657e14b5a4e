package main

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/urfave/cli/v2"
)

// version is set by the linker in a release; otherwise the module's version serves.
var version string

func versionCommand() *cli.Command {
	return &cli.Command{Name: "version", HideHelp: true, SkipFlagParsing: true, Action: printVersion}
}

func printVersion(c *cli.Context) error {
	built := "(devel)"
	if info, ok := debug.ReadBuildInfo(); ok {
		built = info.Main.Version
	}
	_, err := fmt.Fprintf(c.App.Writer, "weft %s %s %s/%s\n", cmp.Or(version, built), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
