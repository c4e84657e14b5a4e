package barrier

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

var roomy = Config{Shape: []int{8}, Layers: 64, Virtual: 64}

func meet(name string, nodes ...int) Step { return Step{Barrier: name, Group: nodes} }

func TestMapNeedsWhatCanBeActiveTogether(t *testing.T) {
	left, right, even, odd := Span(0, 3, 1), Span(4, 7, 1), Span(0, 7, 2), Span(1, 7, 2)
	for name, c := range map[string]struct {
		program Program
		needed  int
	}{
		"one group":        {Program{meet("a"), meet("b"), meet("c")}, 1},
		"shrinking groups": {Program{meet("a"), meet("b", left...), meet("c", 0, 1)}, 1},
		"disjoint groups":  {Program{meet("a", left...), meet("b", right...)}, 2},
		"a chain":          {Program{meet("a", 0, 1), meet("b", 1, 2), meet("c", 2, 3)}, 3},
		"split and freed": {Program{
			meet("a"), meet("b", left...), meet("c", right...), meet("d"), meet("e", even...), meet("f", odd...), meet("g"),
		}, 3},
		"a group that returns": {Program{meet("a"), meet("b", left...), meet("c", 0, 1), meet("d"), meet("e", left...), meet("f")}, 2},
		"alternatives":         {Program{{If: "x", Then: Program{meet("a", left...)}, Else: Program{meet("b", odd...)}}}, 1},
		"nested alternatives": {Program{{If: "x", Then: Program{meet("a", left...), meet("b", right...)}, Else: Program{
			{If: "y", Then: Program{meet("c", even...), meet("d", odd...)}, Else: Program{meet("e", 1, 6)}},
		}}}, 2},
	} {
		m, err := Map(c.program, roomy)
		if err != nil || m.Needed != c.needed {
			t.Errorf("%s: got %+v, %v; want %d IDs", name, m, err, c.needed)
		}
	}
}

func TestMapListing(t *testing.T) {
	m, err := Map(Program{
		meet("low", 0, 1), meet("all"),
		{If: "wide", Then: Program{meet("high", Span(2, 7, 1)...)}, Else: Program{meet("top", 6, 7)}},
		meet("end"),
	}, roomy)
	if err != nil {
		t.Fatal(err)
	}
	want := `setup:
  join 0 by 0,1
  join 1 by 0-7
run:
  arrive 0 by 0,1 (low)
  leave 0 by 0,1
  arrive 1 by 0-7 (all)
  join 0 by 2-7
  arrive 1 by 0-7 (all)
  if wide:
    arrive 0 by 2-7 (high)
    leave 0 by 2-7
  else:
    leave 0 by 2-5
    arrive 0 by 6,7 (top)
    leave 0 by 6,7
  arrive 1 by 0-7 (end)
  leave 1 by 0-7`
	if diff := cmp.Diff(strings.Split(want, "\n"), m.Listing()); diff != "" {
		t.Error(diff)
	}
}

func TestMapRefuses(t *testing.T) {
	for want, program := range map[string]Program{
		`no node 8: this size has nodes 0 to 7`: {meet("a", 8)},
		`two barriers are named "a"`:            {meet("a"), {If: "x", Else: Program{meet("a")}}},
		`the group is empty`:                    {{Barrier: "a", Group: Group{}}},
		`step 2 of a list is neither`:           {meet("a"), {Group: Group{1}}},
		`step 1 of a list is neither`:           {{Barrier: "a", If: "x"}},
	} {
		if _, err := Map(program, roomy); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	_, err := Map(Program{meet("a", 0), meet("b", 1), meet("c", 2)}, Config{Shape: []int{3}, Layers: 1, Virtual: 2})
	if few, ok := errors.AsType[*TooFewError](err); !ok || few.Needed != 3 || !strings.Contains(err.Error(), "needs 3") {
		t.Errorf("got %v, want a need of 3", err)
	}
}

func TestMapStopsAtTheLimit(t *testing.T) {
	var p Program
	for i := range 3 * MaxBarriers {
		p = append(p, meet(fmt.Sprint(i), i%128, 128+i/128))
	}
	if _, err := Map(p, Config{Shape: []int{256}, Layers: 1, Virtual: 1}); err == nil || !strings.Contains(err.Error(), "limit of 4096") {
		t.Errorf("got %v", err)
	}
}

func TestGroupText(t *testing.T) {
	var g Group
	if err := g.UnmarshalText([]byte("0 - 2, 9 1-13/4")); err != nil || !slices.Equal(g, Group{0, 1, 2, 9, 1, 5, 9, 13}) {
		t.Errorf("got %d, %v", g, err)
	}
	for _, bad := range []string{"7-3", "-1", "a", "1-4/0", "0-9999", "1.5"} {
		if err := g.UnmarshalText([]byte(bad)); err == nil {
			t.Errorf("%q was read as %v", bad, g)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		want := Group(rapid.SliceOfN(rapid.IntRange(0, 6), 1, 12).Draw(t, "nodes"))
		if err := g.UnmarshalText([]byte(want.String())); err != nil || !slices.Equal(g, want) {
			t.Fatalf("%d came back as %d, %v", want, g, err)
		}
	})
}

func randomProgram(t *rapid.T, groups []Group, depth int, count *int) Program {
	var p Program
	for range rapid.IntRange(0, 8-2*depth).Draw(t, "steps") {
		*count++
		if name := fmt.Sprint(*count); depth < 2 && rapid.IntRange(0, 4).Draw(t, "kind") == 4 {
			p = append(p, Step{If: name, Then: randomProgram(t, groups, depth+1, count), Else: randomProgram(t, groups, depth+1, count)})
		} else {
			p = append(p, Step{Barrier: name, Group: rapid.SampledFrom(groups).Draw(t, "group")})
		}
	}
	return p
}

// runIdeal runs commands on sets, one at a time, always the first node of an
// order that can move. A node late in the order is as slow as a node can be.
func runIdeal(m *Mapping, path []Action, order []int) error {
	members := make([]uint, m.Needed)
	for _, a := range m.Setup {
		for _, node := range a.Nodes {
			members[a.ID] |= 1 << node
		}
	}
	scripts, waiting := make([][]*Action, len(order)), make([]uint, m.Needed)
	for i, a := range path {
		for _, node := range a.Nodes {
			scripts[node] = append(scripts[node], &path[i])
		}
	}
	for {
		i := slices.IndexFunc(order, func(n int) bool { return len(scripts[n]) > 0 && waiting[scripts[n][0].ID]>>n&1 == 0 })
		if i < 0 {
			break
		}
		node := order[i]
		a := scripts[node][0]
		if member := members[a.ID]>>node&1 == 1; member == (a.Op == Join) {
			return fmt.Errorf("node %d: %+v, and member is %t", node, a, member)
		}
		if a.Op == Arrive {
			waiting[a.ID] |= 1 << node
		} else {
			members[a.ID] ^= 1 << node
			scripts[node] = scripts[node][1:]
		}
		if waiting[a.ID] != members[a.ID] {
			continue
		}
		released := slices.DeleteFunc(Span(0, len(order)-1, 1), func(n int) bool { return waiting[a.ID]>>n&1 == 0 })
		for _, n := range released {
			if meant := scripts[n][0]; !slices.Equal(meant.Nodes, released) {
				return fmt.Errorf("%+v released %v", meant, released)
			}
			scripts[n] = scripts[n][1:]
		}
		waiting[a.ID] = 0
	}
	if slices.ContainsFunc(members, func(set uint) bool { return set != 0 }) {
		return fmt.Errorf("deadlock, or members left over: %b", members)
	}
	return nil
}

// barriersOf lists the names of the barriers on one path of a program.
func barriersOf(p Program, holds func(string) bool) (names []string) {
	for _, step := range p {
		switch {
		case step.If == "":
			names = append(names, step.Barrier)
		case holds(step.If):
			names = append(names, barriersOf(step.Then, holds)...)
		default:
			names = append(names, barriersOf(step.Else, holds)...)
		}
	}
	return names
}

func TestMappedProgramsRunUnderAnyTiming(t *testing.T) {
	all := Span(0, 4, 1)
	rapid.Check(t, func(t *rapid.T) {
		group := rapid.SliceOfNDistinct(rapid.SampledFrom(all), 1, 4, rapid.ID)
		groups := []Group{all}
		for range 6 {
			groups = append(groups, group.Draw(t, "nodes"))
		}
		program := randomProgram(t, groups, 0, new(int))
		m, err := Map(program, Config{Shape: []int{len(all)}, Layers: 64, Virtual: 64})
		if err != nil {
			t.Fatal(err)
		}
		for range 20 {
			choices := rapid.Uint64().Draw(t, "choices") * 0x9e3779b97f4a7c15
			holds := func(name string) bool { return choices>>(int(name[len(name)-1])*len(name)%64)&1 == 1 }
			path := m.Path(holds)
			var names []string
			for _, a := range path {
				if a.Op == Arrive {
					names = append(names, a.Barrier)
				}
			}
			if want := barriersOf(program, holds); !slices.Equal(slices.Compact(names), want) {
				t.Fatalf("the path has barriers %v, the program %v", names, want)
			}
			if err := runIdeal(m, path, rapid.Permutation(all).Draw(t, "order")); err != nil {
				t.Fatalf("%v\n%s", err, strings.Join(m.Listing(), "\n"))
			}
		}
	})
}

func TestUnorderedJoinsAreCaught(t *testing.T) {
	m, err := Map(Program{meet("low", 0, 1), meet("all"), meet("high", 1, 2), meet("end")}, Config{Shape: []int{3}, Layers: 2, Virtual: 1})
	if err != nil {
		t.Fatal(err)
	}
	repeat := 1 + slices.IndexFunc(m.Actions, func(a Action) bool { return a.Op == Join })
	if err := runIdeal(m, slices.Delete(m.Actions, repeat, repeat+1), []int{0, 1, 2}); err == nil {
		t.Error("joins that no parent barrier orders went unnoticed")
	}
}
