package survey

import (
	"bytes"
	"encoding/json"
	"html"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/weft-hdl/weft/emit/report"
	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/tb"
	"github.com/weft-hdl/weft/tb/tool"
)

func surveyed(t *testing.T, d netlist.Description, w tb.Workload) report.Fabric {
	t.Helper()
	f, err := netlist.Build(t.Context(), d)
	if err != nil {
		t.Fatal(err)
	}
	fabric, err := Of(t.Context(), f, w)
	if err != nil {
		t.Fatal(err)
	}
	return fabric
}

// On a line of N nodes, link i carries the traffic from i+1 nodes to the N-i-1 beyond it.
func TestLinkUseFollowsTheory(t *testing.T) {
	const n, load = 5, 0.3
	fabric := surveyed(t, netlist.Description{Kind: "line", Size: netlist.Size{n}}, tb.Workload{Load: new(load)})
	if len(fabric.Use) != n-1 {
		t.Fatalf("got %v, want %d links", fabric.Use, n-1)
	}
	for wire, use := range fabric.Use {
		i := min(fabric.Drawing.Wires[wire].From, fabric.Drawing.Wires[wire].To)
		if want := load * float64((i+1)*(n-i-1)) / n; math.Abs(use-want) > 0.03 {
			t.Errorf("link %d is %.3f busy, want %.3f", i, use, want)
		}
	}
}

// inspector is added to the page, and writes down what the browser made of it.
const inspector = `<script>
const all = selector => [...document.querySelectorAll(selector)];
const big = svg => svg.getBoundingClientRect().width > 200 && svg.getBoundingClientRect().height > 40;
const seen = {
	Titles: all('#fabrics h3').map(h => h.textContent),
	Parts: all('#fabrics svg').filter(big).map(svg => svg.querySelectorAll('rect').length),
	Charts: all('#latency svg').filter(big).length,
	HeatMaps: all('#links svg').filter(big).length,
	Command: all('#commands pre')[0].textContent.split('\n')[0],
	Foreign: all('[src], [href], link, iframe, object, script').length - 1,
	Overflows: document.documentElement.scrollWidth > innerWidth,
};
document.title = JSON.stringify(seen);
</script>`

type seen struct {
	Titles           []string
	Parts            []int
	Charts, HeatMaps int
	Command          string
	Foreign          int
	Overflows        bool
}

func TestPageInABrowser(t *testing.T) {
	const hostile = `</svg><img src=x>&"`
	brief := tb.Workload{Cycles: 1000}
	fabrics := []report.Fabric{
		surveyed(t, netlist.Description{Kind: "mesh", Size: netlist.Size{3, 2}}, brief),
		surveyed(t, netlist.Description{Kind: "mesh", Size: netlist.Size{3, 2}, VCs: 1}, brief),
		surveyed(t, netlist.Description{Kind: "barrier", Size: netlist.Size{3, 3}}, brief),
	}
	TellApart(fabrics)
	fabrics[1].Title += hostile
	fabrics[1].Drawing.Parts[0].Label, fabrics[1].Commands[0], fabrics[1].Settings[0].Value = hostile, hostile, hostile

	var page bytes.Buffer
	if err := report.Write(&page, fabrics); err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	path := filepath.Join(dir, "report.html")
	if err := os.WriteFile(path, append(page.Bytes(), inspector...), 0o666); err != nil {
		t.Fatal(err)
	}
	dom, err := tool.Chromium.Run(t.Context(), dir, "--headless", "--no-sandbox", "--disable-gpu", "--user-data-dir="+dir,
		"--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND", "--window-size=1280,900", "--dump-dom", "file://"+path)
	title := regexp.MustCompile(`<title>(.*?)</title>`).FindStringSubmatch(dom)
	if err != nil || title == nil {
		t.Fatalf("%v\n%.2000s", err, dom)
	}
	var got seen
	if err := json.Unmarshal([]byte(html.UnescapeString(title[1])), &got); err != nil {
		t.Fatal(title[1], err)
	}
	want := seen{
		Titles: []string{"mesh 3x2, vcs 2", "mesh 3x2, vcs 1" + hostile, "barrier 3x3"}, Parts: []int{6, 6, 9},
		Charts: 3, HeatMaps: 2, Command: "weft gen mesh --size 3x2",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
