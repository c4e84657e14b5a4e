package regress

import (
	"encoding/xml"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/netlist/keys"
)

func read(t *testing.T, text string) (*Matrix, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "m.yaml")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return Read(path)
}

func names(cases []Case) []string {
	var all []string
	for _, c := range cases {
		all = append(all, c.Name())
	}
	return all
}

func TestListsMultiplyOutAndExclusionsTakeAway(t *testing.T) {
	m, err := read(t, `
cases:
  - {kind: mesh, seed: [1, 2], size: [2x2, 3x2], vcs: [1, 2], exclude: [{size: 3X2, vcs: 1.0}]}
  - {kind: [Hypercube, mesh], size: 4, multicast: [false, true]}
  - {kind: custom, links: [[0, 1]]}
  - {kind: blockdesign, radix: 3, offsets: [[0, 1, 3], [0, 2, 3]]}
exclude:
  - {size: 2x2, vcs: [2, 3], seed: 2}
  - {kind: mesh, multicast: true}
  - {kind: hypercube, multicast: false}
  - {kind: torus}
`)
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"mesh --size 2x2 --vcs 1 --seed 1", "mesh --size 2x2 --vcs 1 --seed 2", "mesh --size 2x2 --vcs 2 --seed 1",
		"mesh --size 3x2 --vcs 2 --seed 1", "mesh --size 3x2 --vcs 2 --seed 2",
		"hypercube --size 4 --multicast", "mesh --size 4", "custom --links 0:1",
		"blockdesign --radix 3 --offsets 0,1,3", "blockdesign --radix 3 --offsets 0,2,3",
	}
	if diff := cmp.Diff(want, names(m.Cases)); diff != "" {
		t.Error(diff)
	}
	if len(m.Idle) != 1 || m.Idle[0].Line != 11 {
		t.Errorf("idle exclusions: %v, want that of line 11", m.Idle)
	}
}

func TestBadMatricesNameTheCause(t *testing.T) {
	ten := "[1,2,3,4,5,6,7,8,9,10]"
	for text, want := range map[string]string{
		"cases: []":     "no case",
		"kind: mesh":    `line 1: unknown key "kind"`,
		"cases: [mesh]": "line 1",
		"cases: [{}]":   "empty entry",
		"cases:\n- kind: mesh\n  size: 2x2\n  vsc: [1, 2]":        `line 4: unknown key "vsc"`,
		"cases: [{kind: mesh, size: []}]":                         "size is an empty list",
		"cases: [{kind: mesh, size: 2, vcs: [1, 17]}]":            "16",
		"cases: [{kind: mesh, size: 2}]\nexclude: [{sise: 2}]":    `line 2: unknown key "sise"`,
		"cases: [{kind: mesh, size: 2}]\nexclude: [{kind: mesh}]": "no case",
		fmt.Sprintf("cases: [{kind: mesh, size: %[1]s, vcs: %[1]s, depth: %[1]s, width: %[1]s, seed: %[1]s, cycles: %[1]s}]", ten): "100,000 cases",
	} {
		if _, err := read(t, text); err == nil || !strings.Contains(err.Error(), want) || len(keys.Split(err)) != 1 {
			t.Errorf("%q: got %v, want only %q", text, err, want)
		}
	}
}

func TestShardsSplitTheCasesExactly(t *testing.T) {
	m, err := read(t, "cases: [{kind: line, size: [2, 3, 4], seed: [1, 2, 3, 4, 5]}]")
	if err != nil {
		t.Fatal(err)
	}
	for n := 1; n <= 20; n++ {
		var joined []Case
		for i := 1; i <= n; i++ {
			part := Shard{i, n}.pick(m.Cases)
			if joined = append(joined, part...); len(part) > (15+n-1)/n {
				t.Errorf("shard %d/%d has %d of 15 cases", i, n, len(part))
			}
		}
		if !slices.Equal(names(joined), names(m.Cases)) {
			t.Errorf("%d shards hold %v", n, names(joined))
		}
	}
	for _, text := range []string{"0/2", "3/2", "1", "1/2/3", "1/2x", "-1/-1", ""} {
		if new(Shard).UnmarshalText([]byte(text)) == nil {
			t.Errorf("accepted the shard %q", text)
		}
	}
}

func TestFreshSeedsAllDiffer(t *testing.T) {
	seen := map[uint64]bool{}
	for run := range uint64(30) {
		for own := range uint64(30) {
			var c Case
			c.Workload.Seed = &own
			c.reseed(run)
			seen[*c.Workload.Seed] = true
		}
	}
	if len(seen) != 900 {
		t.Errorf("%d seeds for 900 pairs", len(seen))
	}
}

func TestJUnitKeepsTextAsText(t *testing.T) {
	const name = `mesh --rtl '<a>&"b"'`
	var text strings.Builder
	if err := (&Report{Failed: 1, Outcomes: []Outcome{{Name: name, Failure: "]]></failure>\n\x1b\x00"}}}).WriteJUnit(&text); err != nil {
		t.Fatal(err)
	}
	var got struct {
		Suite junitSuite `xml:"testsuite"`
	}
	if err := xml.Unmarshal([]byte(text.String()), &got); err != nil {
		t.Fatal(err)
	}
	if c := got.Suite.Cases[0]; c.Name != name || c.Failure.Message != "]]></failure>" {
		t.Errorf("read back %+v", c)
	}
}

func TestTheProjectsMatrixHasEveryKindAndMode(t *testing.T) {
	m, err := Read("all.yaml")
	if err != nil || m.Idle != nil {
		t.Fatal(err, m)
	}
	all := " " + strings.Join(names(m.Cases), " ") + " "
	var wanted, meaningful []string
	for _, kind := range netlist.Kinds() {
		wanted, meaningful = append(wanted, kind.Name), append(meaningful, kind.Keys...)
	}
	for _, key := range keys.Of(&netlist.Description{}) {
		// A router alone has no bench, and a longer search finds no other hardware.
		if !slices.Contains(meaningful, key.Name) || key.Name == "router" || key.Name == "exhaustive" {
			continue
		}
		wanted = append(wanted, "--"+key.Name)
		for _, value := range key.Values {
			wanted = append(wanted, "--"+key.Name+" "+value)
		}
	}
	for _, word := range wanted {
		if !strings.Contains(all, " "+word+" ") {
			t.Errorf("no case has %s", word)
		}
	}
}
