package netlist

import (
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-hdl/weft/netlist/keys"
)

func describeYAML(text string) (Description, error) {
	settings, err := keys.Read("f.yaml", strings.NewReader(text))
	if err != nil {
		return Description{}, err
	}
	return Describe(settings)
}

func TestLimitsAreNamed(t *testing.T) {
	for text, want := range map[string]string{
		"kind: line, size: 4097":                                  "limit of 4,096 endpoints",
		"kind: mesh, size: 65x64":                                 "limit of 4,096 endpoints",
		"kind: mesh, size: 4096x4096x4096x4096x4096x4096":         "limit of 4,096 endpoints",
		"kind: custom, links: [[0, 9223372036854775807]]":         "limit of 4,096 endpoints",
		"kind: mesh, size: 33x32, routing: table":                 "limit of 1,024 endpoints with table routing",
		"kind: mesh, size: 17x16, multicast: true":                "limit of 256 endpoints with multicast",
		"kind: mesh, size: 2x2, width: 1025":                      "limit of 1,024",
		"kind: mesh, size: 2x2, vcs: 17":                          "limit of 16",
		"kind: mesh, size: 2x2, depth: 1025":                      "limit of 1,024",
		"kind: barrier, size: 2x2, layers: 65, virtual: 64":       "limit of 4,096 barriers",
		"kind: star, size: 300":                                   "256",
		"kind: mesh, size: 8x8, width: 1024, depth: 1024, vcs: 4": "limit of 2^30",
	} {
		d, err := describeYAML("{" + text + "}")
		if err == nil {
			_, err = Build(t.Context(), d)
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}

func TestEveryProblemIsNamedOnce(t *testing.T) {
	_, err := describeYAML("kind: hypercube\nsize: 12\nwidht: 8\nvcs: 0\nfolded: false\nname: module\nrouting: ada\n")
	var got []string
	for _, problem := range keys.Split(err) {
		got = append(got, problem.Error())
	}
	want := []string{
		`line 3: unknown key "widht"; did you mean "width"?`, "line 4: vcs: 0 is too small", `did you mean "adaptive"?`,
		"line 5: folded means nothing for hypercube", `line 6: name: "module"`, "12",
	}
	if diff := cmp.Diff(want, got, cmp.Comparer(func(a, b string) bool { return strings.Contains(a, b) || strings.Contains(b, a) })); diff != "" {
		t.Error(diff)
	}
}

func TestPlanChecksDescriptionsFromGo(t *testing.T) {
	for want, d := range map[string]Description{
		"kind of fabric is missing":      {},
		`did you mean "torus"`:           {Kind: "tours"},
		"mesh needs a size":              {Kind: "mesh"},
		"size: 4x0 is too small":         {Kind: "mesh", Size: Size{4, 0}},
		"depth: -1 is too small":         {Kind: "mesh", Size: Size{2}, Depth: -1},
		"router: -1 is too small":        {Kind: "mesh", Size: Size{2}, Router: new(-1)},
		`"zigzag" is not one of`:         {Kind: "mesh", Size: Size{2}, Routing: "zigzag"},
		"chord means nothing for mesh":   {Kind: "mesh", Size: Size{2}, Chord: 3},
		"keep needs a width of whole by": {Kind: "mesh", Size: Size{2}, Keep: true, Width: 12},
	} {
		if _, err := Plan(t.Context(), d); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCommandDoesNotDependOnSpelling(t *testing.T) {
	const want = "weft gen torus --size 4x3 --vcs 4 --routing dor --pipeline 1 --forwards 1:2,2:3 --folded -o 'my rtl'"
	for _, text := range []string{
		"{kind: torus, size: 4x3, vcs: 4, routing: dor, pipeline: 1, forwards: [[1, 2], [2, 3]], folded: true}",
		"{Folded: yes, forwards: '1:2, 2:3', pipeline: 1.0, routing: DOR, VCs: '4', size: 4 × 3, kind: Torus}",
		"{kind: torus, size: [4, 3], vcs: 4, routing: dor, pipeline: 1, forwards: ['1:2', '2:3'], folded: on, keep: off}",
	} {
		if d, err := describeYAML(text); err != nil || d.Command("gen", "-o", "my rtl") != want {
			t.Errorf("%s: got %s, %v", text, d.Command("gen"), err)
		}
	}
}

func TestKindsAndKeysMatch(t *testing.T) {
	known := map[string]bool{}
	for _, key := range keys.Of(&Description{}) {
		if known[key.Name] = true; KindsTaking(key.Name) == nil {
			t.Errorf("no kind takes %s", key.Name)
		}
	}
	for _, kind := range Kinds() {
		for _, key := range kind.Keys {
			if !known[key] {
				t.Errorf("%s lists %s, which is no key", kind.Name, key)
			}
		}
	}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Description]()) {
		if field.Type.Kind() == reflect.Int && field.Tag.Get("min") == "" {
			t.Errorf("%s has no min tag, so it would take a negative number", field.Name)
		}
	}
}

func FuzzDescribe(f *testing.F) {
	f.Add("kind: torus\nsize: 3x2\nvcs: 2\nrouting: dor\nforwards: [[0, 1]]\nrouter: 1")
	f.Add("kind: custom\nlinks: [[0, 1], [1, 2]]\nswitching: circuit")
	f.Add("kind: barrier\nsize: 2x2\nlayers: 2\nprogram: [{barrier: a, group: [0, 1]}]")
	f.Fuzz(func(t *testing.T, text string) {
		d, err := describeYAML(text)
		if err != nil || d.Size.Count() > 64 || d.Radix > 6 || d.Exhaustive {
			return
		}
		if fabric, err := Plan(t.Context(), d); err == nil && fabric.Ports().Endpoints < 1 {
			t.Errorf("%s has no endpoints", d.Command("info"))
		}
	})
}
