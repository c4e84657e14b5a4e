package main

import (
	"context"
	"errors"
	"os"
	"strings"

	"golang.org/x/tools/go/analysis/unitchecker"

	"github.com/weft-hdl/weft/hdl/vet"
	"github.com/weft-hdl/weft/tb/tool"
)

var vetVerb = verb{
	name:     "vet",
	summary:  "Find mistakes in your cells' Go code that the compiler lets through",
	examples: []string{"./..."},
	operand:  "PACKAGES",
	options:  func() action { return &vetOptions{} },
}

type vetOptions struct{}

// run has the go command load the packages and call this program back for each.
func (*vetOptions) run(ctx context.Context, c *call) error {
	if c.JSON {
		return errors.New("vet has no JSON form; use go vet -json -vettool=$(which weft)")
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	findings, err := tool.Go.Run(ctx, "", "vet", "-vettool="+self, c.operand)
	if _, found := errors.AsType[*tool.FailedError](err); found {
		return failed(errors.New(strings.TrimSpace(findings)))
	}
	return err
}

// serveGoVet does not return if the arguments are those that go vet gives its -vettool.
func serveGoVet(args []string) {
	if len(args) == 0 {
		return
	}
	if last := args[len(args)-1]; last == "-V=full" || last == "-flags" || strings.HasSuffix(last, "vet.cfg") {
		unitchecker.Main(vet.Analyzer)
	}
}
