package main

import (
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/weft-hdl/weft/verilator/verilate"
)

// These scripts share the user's build cache, so that Verilator's library is compiled once.
func TestVerilatorScripts(t *testing.T) {
	cache, err := verilate.DefaultCache()
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:  "testdata/verilator",
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"status": status, "within": within},
		Setup: func(env *testscript.Env) error {
			env.Setenv("WEFT_CACHE", filepath.Dir(cache.Dir))
			return nil
		},
	})
}
