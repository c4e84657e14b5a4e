package barrier

import "slices"

// layout is what holds at one point of a program, whichever way it was reached.
type layout struct {
	// tenants lists for each ID the barriers that can have been the last to use it.
	tenants [][]*site
	// passed lists barriers that are surely behind, less those that a later one covers.
	passed []*site
}

// assign gives each barrier an ID, in the order of the program. It gives up once no medium has enough.
func (l *layout) assign(sites []*site) {
	for _, s := range sites {
		if len(l.tenants) > MaxBarriers {
			return
		}
		if s.group == nil {
			l.branch(s)
			continue
		}
		s.id, s.parent = l.vacancy(s)
		if s.id == len(l.tenants) {
			l.tenants = append(l.tenants, nil)
		}
		l.tenants[s.id] = []*site{s}
		l.passed = append(slices.DeleteFunc(l.passed, func(old *site) bool { return old.group.within(s.group) }), s)
	}
}

// branch starts both arms of a choice from the same layout, so that they share IDs.
func (l *layout) branch(choice *site) {
	var merged [][]*site
	for _, sites := range choice.arms {
		arm := layout{slices.Clone(l.tenants), slices.Clone(l.passed)}
		arm.assign(sites)
		for id, tenants := range arm.tenants {
			if id == len(merged) {
				merged = append(merged, nil)
			}
			merged[id] = union(merged[id], tenants)
		}
	}
	l.tenants = merged
}

// The ways to come by an ID that has been used, the best first.
const (
	sameGroup = iota // no commands at all
	inherit          // the other members leave
	refill           // the members leave, and ours join
	evict            // likewise, though the group will need an ID again
	taken
)

// vacancy returns the best ID for a barrier, and the barrier after which its members join.
func (l *layout) vacancy(s *site) (id int, parent *site) {
	parents := slices.DeleteFunc(slices.Clone(l.passed), func(p *site) bool { return !s.group.within(p.group) })
	id, best := len(l.tenants), taken
	for candidate, tenants := range l.tenants {
		if way, p := wayIn(s, tenants, parents); way < best {
			id, parent, best = candidate, p, way
		}
	}
	return id, parent
}

func wayIn(s *site, tenants, parents []*site) (way int, parent *site) {
	returns := slices.ContainsFunc(tenants, func(t *site) bool { return t.group != s.group && t.group.lastUse > s.order })
	switch {
	case len(tenants) > 0 && every(tenants, func(t *site) bool { return t.group == s.group }):
		return sameGroup, nil
	case !every(tenants, func(t *site) bool { return s.group.within(t.group) }):
	case returns && slices.ContainsFunc(tenants, func(t *site) bool { return s.strands(t.group) }):
		return taken, nil
	default:
		return inherit, nil
	}
	// A join would hold the tenant back, so it must follow a barrier that proves the tenant released.
	for _, p := range slices.Backward(parents) {
		if !every(tenants, func(t *site) bool { return t.order < p.order && t.group.meets(p.group) }) {
			continue
		}
		if returns {
			return evict, p
		}
		return refill, p
	}
	return taken, nil
}

// strands reports whether a larger group meets again after a barrier, with no
// parent in between to order its joins. Such a group must keep its ID.
func (s *site) strands(g *nodeSet) bool {
	for later := s.next; g != s.group && later != nil && later.order <= g.lastUse; later = later.next {
		if g.within(later.group) {
			return g == later.group
		}
	}
	return false
}

func every(sites []*site, holds func(*site) bool) bool {
	return !slices.ContainsFunc(sites, func(s *site) bool { return !holds(s) })
}

func union(a, b []*site) []*site {
	return slices.Concat(a, slices.DeleteFunc(slices.Clone(b), func(s *site) bool { return slices.Contains(a, s) }))
}
