package barrier

import (
	"fmt"

	"github.com/hashicorp/go-multierror"
)

// Program lists barriers in the order of their use. Every node runs through the
// list and waits at those of its own groups, so barriers of disjoint groups can
// be active together.
type Program []Step

// Step is a barrier or a choice.
type Step struct {
	Barrier string `key:"barrier"` // its name, unique in the program
	Group   Group  `key:"group"`   // nil for all nodes

	If   string  `key:"if"` // the name of a condition on which all nodes agree
	Then Program `key:"then"`
	Else Program `key:"else"`
}

// site is a checked step.
type site struct {
	name  string
	group *nodeSet   // nil for a choice
	arms  [2][]*site // of a choice
	next  *site      // the next barrier as written
	order int        // among all barriers, as written

	id     int
	parent *site // the barrier after which the members join; nil if none has to
}

// checker turns a Program into sites.
type checker struct {
	groups nodeSets
	named  map[string]bool
	last   *site
	errors *multierror.Error
}

func (c *checker) errorf(format string, args ...any) {
	c.errors = multierror.Append(c.errors, fmt.Errorf("program: "+format, args...))
}

func (c *checker) sites(p Program) []*site {
	var sites []*site
	for i, step := range p {
		isChoice := step.If != "" || step.Then != nil || step.Else != nil
		switch {
		case isChoice && step.If != "" && step.Barrier == "" && step.Group == nil:
			sites = append(sites, &site{name: step.If, arms: [2][]*site{c.sites(step.Then), c.sites(step.Else)}})
		case !isChoice && step.Barrier != "":
			sites = append(sites, c.barrier(step))
		default:
			c.errorf("step %d of a list is neither a barrier nor a choice: give it barrier and group, or if, then and else", i+1)
		}
	}
	return sites
}

func (c *checker) barrier(step Step) *site {
	if c.named[step.Barrier] {
		c.errorf("two barriers are named %q: rename one", step.Barrier)
	}
	c.named[step.Barrier] = true
	g, err := c.groups.of(step.Group)
	if err != nil {
		c.errorf("barrier %q: %v", step.Barrier, err)
		return nil
	}
	g.lastUse = len(c.named)
	s := &site{name: step.Barrier, group: g, order: len(c.named)}
	if c.last != nil {
		c.last.next = s
	}
	c.last = s
	return s
}
