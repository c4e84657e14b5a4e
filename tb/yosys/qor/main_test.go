package main

import (
	"regexp"
	"strings"
	"testing"
)

func run(t *testing.T, args ...string) (string, error) {
	var out strings.Builder
	a := app()
	a.Writer = &out
	err := a.RunContext(t.Context(), append([]string{"qor"}, args...))
	return out.String(), err
}

func TestOneRowIsMeasuredBesideItsPeer(t *testing.T) {
	out, err := run(t, "--rows", "router-1x2", "--columns", "lut4")
	if row := regexp.MustCompile(`router-1x2 +- +\d+ \(855\) \S+ +- +1 \(1\)`); err != nil || !row.MatchString(out) {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestAFilterThatMatchesNothingIsAnError(t *testing.T) {
	if _, err := run(t, "estimates", "--rows", "no such row"); err == nil {
		t.Error("no error")
	}
}

func TestEveryFabricIsValid(t *testing.T) {
	fabrics := unseen
	for _, r := range rows {
		fabrics = append(fabrics, r.fabric)
	}
	for _, words := range fabrics {
		if _, err := build(t.Context(), words); err != nil {
			t.Errorf("%s: %v", words, err)
		}
	}
}
