package keys

import (
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

type step struct {
	Name  string `key:"name"`
	Group []int  `key:"group"`
	Then  []step `key:"then"`
}

type sample struct {
	Width    int      `key:"width" min:"1" max:"1024"`
	Stages   *int     `key:"link-stages" min:"0"`
	Load     float64  `key:"load" min:"0" max:"1"`
	Seed     uint64   `key:"seed"`
	Keep     bool     `key:"keep"`
	Arbiter  string   `key:"arbiter" values:"round-robin|fixed"`
	Trace    string   `key:"trace" arg:"FILE"`
	Offsets  []int    `key:"offsets"`
	Links    [][2]int `key:"links" min:"0"`
	Program  []step   `key:"program"`
	Untagged int
}

func load(text string) (s sample, err error) {
	settings, err := Read("dir/f.yaml", strings.NewReader(text))
	if err != nil {
		return s, err
	}
	return s, Apply(settings, &s)
}

const clean = "width: 10\nlink-stages: 0\nload: 1.0\nkeep: true\narbiter: round-robin\nlinks:\n  - [0, 1]\n  - [1, 2]\n"

func savedForms() map[string]string {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	return map[string]string{
		"clean":           clean,
		"byte-order mark": "\ufeff" + clean,
		"UTF-16":          utf16,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"capitals":        strings.ToUpper(clean),
		"document marks":  "# title\n---\n" + clean + "---\n",
		"JSON":            `{"width": 10, "link-stages": 0, "load": 1, "keep": true, "arbiter": "round-robin", "links": [[0,1],[1,2]]}`,
		"as typed":        "--width: 010\nLink Stages: 0.0\nload: 1\nkeep: yes\narbiter: Round_Robin\nlinks: 0:1, 1:2\n",
		"merged":          "<<: {width: 3, load: 1e0}\nwidth: '1e1'\nlink_stages: &none 0\nkeep: On\narbiter: round robin\nlinks: [[*none, 1], '1:2']",
	}
}

func TestSavedFormsReadAlike(t *testing.T) {
	want := sample{Width: 10, Stages: new(0), Load: 1, Keep: true, Arbiter: "round-robin", Links: [][2]int{{0, 1}, {1, 2}}}
	for name, text := range savedForms() {
		got, err := load(text)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestProblemsNameTheirLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                                     "it is empty",
		"keep: no\nwidht: 3":                   `line 2: unknown key "widht"; did you mean "width"?`,
		"stages: 3":                            `did you mean "link-stages"?`,
		"width: 0":                             "line 1: width: 0 is too small; the least is 1",
		"width: -4":                            "-4 is too small",
		"width: 1025":                          "above the limit of 1,024",
		"width: 1.5":                           "not a whole number",
		"width: 1e999999999":                   "not a number",
		"width: [1, 2]":                        "takes a single value",
		"width:":                               "has no value",
		"width:3":                              "with a space after the colon",
		"width: 3\nWidth: 4":                   "line 2: width is also set on line 1",
		"width: 3\n---\nwidth: 4":              "a second document",
		"load: 0,5":                            "use a point for decimals",
		"load: NaN":                            "not a number",
		"seed: -1":                             "the least is 0",
		"seed: 18446744073709551616":           "does not fit in 64 bits",
		"keep: maybe":                          "neither true nor false",
		"arbiter: fxed":                        `did you mean "fixed"?`,
		"links:\n- [0, 1]\n- [1, 2, 3]":        `line 3: links: "[1, 2, 3]" is not a pair`,
		"links:\n\t- [0, 1]":                   "indent with spaces",
		"program:\n- name: a\n  gruop: [1]":    `line 3: unknown key "gruop"; did you mean "group"?`,
		"program: &a [{then: *a}]":             "nest too deeply",
		strings.Repeat("#", MaxFileSize) + "#": "above the limit of 16 MiB",
	} {
		if _, err := load(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestAllProblemsComeTogether(t *testing.T) {
	got, err := load("width: 0\nload: 2\nkeep: yes\ncolour: red")
	if len(Split(err)) != 3 || !got.Keep {
		t.Errorf("got %+v and %v, want three problems and keep set", got, err)
	}
	if err := Check(&sample{Width: -1, Load: 2, Arbiter: "lottery"}); len(Split(err)) != 3 {
		t.Errorf("Check: got %v, want three problems", err)
	}
}

func TestAForeignFileGetsAShortAnswer(t *testing.T) {
	var text strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&text, "key%d: 1\n", i)
	}
	if _, err := load(text.String()); len(Split(err)) != maxProblems+1 {
		t.Errorf("got %d problems", len(Split(err)))
	}
}

func TestFlagsOverrideAndPathsFollowTheirFile(t *testing.T) {
	settings, _ := Read("dir/f.yaml", strings.NewReader("width: 0\nkeep: yes\ntrace: t.csv"))
	var got sample
	err := Apply(append(settings, Flag("width", "8"), Flag("keep", "false")), &got)
	if diff := cmp.Diff(sample{Width: 8, Trace: "dir/t.csv"}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func throughFlags(s sample) (back sample, err error) {
	var settings []Setting
	for args := Flags(&s); len(args) > 0; {
		if args[0] == "--keep" {
			settings, args = append(settings, Flag("keep", "true")), args[1:]
		} else {
			settings, args = append(settings, Flag(args[0], args[1])), args[2:]
		}
	}
	return back, Apply(settings, &back)
}

func TestFlagsReproduceTheirStruct(t *testing.T) {
	numbers := rapid.SliceOfN(rapid.IntRange(0, 99), 0, 3)
	names := rapid.OneOf(rapid.Just("null"), rapid.StringMatching(`[!-~é]([ -~\n]{0,6}[!-~])?`))
	rapid.Check(t, func(t *rapid.T) {
		want := sample{
			Stages: rapid.Ptr(rapid.IntRange(0, 2), true).Draw(t, "stages"), Load: rapid.Float64Range(0, 1).Draw(t, "load"),
			Seed: rapid.Uint64().Draw(t, "seed"), Keep: rapid.Bool().Draw(t, "keep"), Trace: names.Draw(t, "trace"),
			Offsets: numbers.Draw(t, "offsets"),
			Program: []step{{Name: names.Draw(t, "name"), Then: []step{{Group: numbers.Draw(t, "group")}}}},
		}
		for i, n := range want.Offsets {
			want.Links = append(want.Links, [2]int{i, n})
		}
		got, err := throughFlags(want)
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" {
			t.Fatal(Flags(&want), err, diff)
		}
	})
}

func TestAShellUndoesQuote(t *testing.T) {
	words := []string{"plain", "", "two words", "it's", `"$HOME"`, "`true`", "a;b", "*", "~", "line\nbreak", `back\slash`}
	out, err := exec.Command("sh", "-c", `printf '<%s>' `+Quote(words...)).Output()
	if want := "<" + strings.Join(words, "><") + ">"; err != nil || string(out) != want {
		t.Errorf("got %q, %v; want %q", out, err, want)
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range savedForms() {
		f.Add(text)
	}
	f.Add("program: [{name: a, then: [{group: [1]}]}]")
	f.Fuzz(func(t *testing.T, text string) {
		want, err := load(text)
		if err != nil {
			return
		}
		got, err := throughFlags(want)
		if err != nil || fmt.Sprint(Flags(&got)) != fmt.Sprint(Flags(&want)) {
			t.Fatalf("%q came back as %q, %v", Flags(&want), Flags(&got), err)
		}
	})
}
