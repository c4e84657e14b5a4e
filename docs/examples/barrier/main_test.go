package main

import (
	"fmt"
	"strings"
	"testing"
)

func TestMediumBeatsMessages(t *testing.T) {
	var out strings.Builder
	if err := compare(&out, 4); err != nil {
		t.Fatal(err)
	}
	_, row, _ := strings.Cut(out.String(), "4x4")
	var medium, tree, dissemination, counter int
	if _, err := fmt.Sscan(row, &medium, &tree, &dissemination, &counter); err != nil {
		t.Fatal(err)
	}
	// A wave goes 4 links in and 4 out; a counter takes 15 messages in and sends 15.
	if medium < 8 || medium > 2*4+4+4 || min(tree, dissemination) <= medium || counter < 30 {
		t.Errorf("implausible times:\n%s", &out)
	}
}
