package verilator

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Coverage holds how often the runs of a model reached each of Verilator's
// coverage points. A point is reached if any instance of its module reached it.
type Coverage struct {
	mutex  sync.Mutex
	counts map[string]uint64
}

// A Share is a number of coverage points, and how many of them were reached.
type Share struct {
	Reached int `json:"reached"`
	Points  int `json:"points"`
}

func (s Share) String() string {
	if s.Points == 0 {
		return "no points"
	}
	return fmt.Sprintf("%.1f%% of %d", 100*float64(s.Reached)/float64(s.Points), s.Points)
}

// Lines returns the coverage of statements and branches.
func (c *Coverage) Lines() Share { return c.share("v_line", "v_branch") }

// Toggles returns the coverage of signals' bits.
func (c *Coverage) Toggles() Share { return c.share("v_toggle") }

func (c *Coverage) share(pages ...string) Share {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	var s Share
	for point, count := range c.counts {
		if slices.ContainsFunc(pages, func(page string) bool { return strings.Contains(point, "\x01page\x02"+page+"/") }) {
			s.Points++
			s.Reached += int(min(count, 1))
		}
	}
	return s
}

// Data returns the counts in the format that verilator_coverage reads.
func (c *Coverage) Data() []byte {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	text := []byte("# SystemC::Coverage-3\n")
	for _, point := range slices.Sorted(maps.Keys(c.counts)) {
		text = fmt.Appendf(text, "C '%s' %d\n", point, c.counts[point])
	}
	return text
}

var coveragePoint = regexp.MustCompile(`(?m)^C '(.*)' (\d+)$`)

func (c *Coverage) add(path string) error {
	text, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	c.mutex.Lock()
	defer c.mutex.Unlock()
	for _, m := range coveragePoint.FindAllStringSubmatch(string(text), -1) {
		count, err := strconv.ParseUint(m[2], 10, 64)
		if err != nil {
			return err
		}
		c.counts[m[1]] += count
	}
	return nil
}
