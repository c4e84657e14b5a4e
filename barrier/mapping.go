package barrier

import (
	"fmt"
)

// Mapping is a program as commands to a medium. It leaves every group empty.
type Mapping struct {
	// Needed is the number of IDs in use, from 0.
	Needed int `json:"needed"`
	// IDs gives that of each barrier.
	IDs map[string]int `json:"ids"`
	// Setup holds the joins that must all be done before any node starts on Actions.
	Setup   []Action `json:"setup"`
	Actions []Action `json:"actions"`
}

// Action is a command that each of some nodes gives, or a choice.
type Action struct {
	Op      Op     `json:"op"`
	ID      int    `json:"id"`
	Nodes   Group  `json:"nodes"`             // ascending; treat as read-only
	Barrier string `json:"barrier,omitempty"` // of an arrival

	Choice *Choice `json:"choice,omitempty"` // if set, the other fields are unused
}

// Choice is the two arms of an if.
type Choice struct {
	If   string   `json:"if"`
	Then []Action `json:"then"`
	Else []Action `json:"else"`
}

// TooFewError says that a program does not fit a medium.
type TooFewError struct {
	Needed int // counted up to MaxBarriers + 1
	Config Config
}

func (e *TooFewError) Error() string {
	if e.Needed > MaxBarriers {
		return fmt.Sprintf("the program needs more virtual layers than the limit of %d: "+
			"add barriers of larger groups, after which layers are reused", MaxBarriers)
	}
	return fmt.Sprintf("the program needs %d virtual layers and the medium has %d × %d = %d: raise layers × virtual to %[1]d or more",
		e.Needed, e.Config.Layers, e.Config.Virtual, e.Config.Barriers())
}

// Map gives each barrier of a program an ID, and adds the joins and leaves.
//
// A barrier takes over an ID in one of two ways. If its group lies within that
// of the ID's last barrier, the other members just leave. Otherwise its members
// join after a barrier of a parent group, which then runs a second time to
// order the joins before any arrival. The arms of an if share IDs. If the
// medium has too few, the error is a [*TooFewError].
func Map(p Program, c Config) (*Mapping, error) {
	if err := c.Check(); err != nil {
		return nil, err
	}
	check := checker{groups: nodeSets{Span(0, c.Nodes()-1, 1), map[string]*nodeSet{}}, named: map[string]bool{}}
	sites := check.sites(p)
	if check.errors != nil {
		return nil, check.errors
	}
	var l layout
	l.assign(sites)
	m := &Mapping{Needed: len(l.tenants), IDs: map[string]int{}}
	if m.Needed > c.Barriers() {
		return nil, &TooFewError{m.Needed, c}
	}
	first := make(claims, m.Needed)
	m.Actions = first.actions(sites, m.IDs)
	for id, sites := range first {
		m.Setup = command(m.Setup, Join, id, sites, nil)
	}
	return m, nil
}

// Path returns the actions of one run, with each choice replaced by the arm taken.
func (m *Mapping) Path(holds func(condition string) bool) []Action {
	return follow(nil, m.Actions, holds)
}

func follow(path, actions []Action, holds func(string) bool) []Action {
	for _, a := range actions {
		switch {
		case a.Choice == nil:
			path = append(path, a)
		case holds(a.Choice.If):
			path = follow(path, a.Choice.Then, holds)
		default:
			path = follow(path, a.Choice.Else, holds)
		}
	}
	return path
}

// Listing returns the commands as text, one line for each action.
func (m *Mapping) Listing() []string {
	return list(append(list([]string{"setup:"}, m.Setup, "  "), "run:"), m.Actions, "  ")
}

func list(lines []string, actions []Action, indent string) []string {
	for _, a := range actions {
		switch {
		case a.Choice != nil:
			lines = list(append(lines, indent+"if "+a.Choice.If+":"), a.Choice.Then, indent+"  ")
			lines = list(append(lines, indent+"else:"), a.Choice.Else, indent+"  ")
		case a.Op == Arrive:
			lines = append(lines, fmt.Sprintf("%s%v %d by %v (%s)", indent, a.Op, a.ID, a.Nodes, a.Barrier))
		default:
			lines = append(lines, fmt.Sprintf("%s%v %d by %v", indent, a.Op, a.ID, a.Nodes))
		}
	}
	return lines
}
