package main

import (
	"strings"
	"testing"
)

func TestPlotHasBothRoots(t *testing.T) {
	small := panels[1]
	small.values = []int{2, 4}
	var svg strings.Builder
	if err := write(&svg, []panel{small}); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"<svg", "corner, worst", "center, mean"} {
		if !strings.Contains(svg.String(), want) {
			t.Errorf("the plot lacks %q", want)
		}
	}
}
