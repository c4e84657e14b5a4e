package vet_test

import (
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis/analysistest"

	"github.com/weft-hdl/weft/hdl/vet"
)

func TestFindsEachMistakeAndNothingElse(t *testing.T) {
	module, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	analysistest.Run(t, module, vet.Analyzer, "./hdl/vet/testdata/cells")
}
