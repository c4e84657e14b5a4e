package barrier

import (
	"maps"
	"slices"
)

// claims lists for each ID the barriers that may use it next and whose members
// have joined by now. Commands follow from how that changes, going backwards.
type claims [][]*site

// actions moves the claims from the end of a list of steps to its start.
func (c claims) actions(sites []*site, ids map[string]int) []Action {
	var steps [][]Action
	for _, s := range slices.Backward(sites) {
		if s.group == nil {
			steps = append(steps, []Action{{Choice: c.choice(s, ids)}})
		} else {
			steps, ids[s.name] = append(steps, c.barrier(s)), s.id
		}
	}
	slices.Reverse(steps)
	return slices.Concat(steps...)
}

func (c claims) barrier(s *site) []Action {
	arrive := Action{Op: Arrive, ID: s.id, Nodes: s.group.nodes, Barrier: s.name}
	actions := []Action{arrive}
	isChild := func(next *site) bool { return next.parent == s }
	for id, next := range c {
		if slices.ContainsFunc(next, isChild) {
			c[id] = slices.DeleteFunc(slices.Clone(next), isChild)
			actions = command(actions, Join, id, next, c[id])
		}
	}
	if len(actions) > 1 {
		actions = append(actions, arrive)
	}
	actions = command(actions, Leave, s.id, []*site{s}, c[s.id])
	c[s.id] = []*site{s}
	return actions
}

// choice has the members of both arms join ahead, and those of the arm not taken leave.
func (c claims) choice(s *site, ids map[string]int) *Choice {
	var needs [2]claims
	var arms [2][]Action
	for i, sites := range s.arms {
		needs[i] = slices.Clone(c)
		arms[i] = needs[i].actions(sites, ids)
	}
	var leaves [2][]Action
	for id := range c {
		c[id] = union(needs[0][id], needs[1][id])
		for i := range leaves {
			if len(needs[i][id]) < len(c[id]) {
				leaves[i] = command(leaves[i], Leave, id, c[id], needs[i][id])
			}
		}
	}
	return &Choice{s.name, append(leaves[0], arms[0]...), append(leaves[1], arms[1]...)}
}

// command appends an action for the nodes, if any, that are members of some sites and not of others.
func command(actions []Action, op Op, id int, of, except []*site) []Action {
	nodes := map[int]bool{}
	for _, s := range of {
		for _, node := range s.group.nodes {
			if every(except, func(e *site) bool { return !e.group.has(node) }) {
				nodes[node] = true
			}
		}
	}
	if len(nodes) == 0 {
		return actions
	}
	return append(actions, Action{Op: op, ID: id, Nodes: slices.Sorted(maps.Keys(nodes))})
}
