package main

import (
	"strings"
	"testing"
)

func TestFortyBarriersOnFourLayers(t *testing.T) {
	var out strings.Builder
	if err := run(t.Context(), &out); err != nil {
		t.Fatal(err)
	}
	if want := "40 barriers share 4 virtual layers\n0 mismatches and 0 errors"; !strings.HasPrefix(out.String(), want) {
		t.Errorf("got %q, want %q", &out, want)
	}
}
