package multistage

import (
	"math/big"
	"math/rand/v2"
	"slices"
)

// The search for fewer passes stops after so many rounds, or so many needs looked at.
const (
	maxRounds = 500
	maxWork   = 3_000_000
)

// demands holds what each pair needs of shared resources, such as lines or ctrl
// bits. Two pairs can pass together unless they put one resource to different uses.
type demands struct {
	ofPair [][]need
	uses   [][]int // of each resource, the first pair to ask for each use
	claims map[[2]int]int
	count  int
}

// need is a use of a resource. Claims number the uses of all resources.
type need struct{ resource, claim int }

// add records a need of the latest pair, or of the next.
func (d *demands) add(pair, resource, use int) {
	if d.claims == nil {
		d.claims = map[[2]int]int{}
	}
	if pair == len(d.ofPair) {
		d.ofPair = append(d.ofPair, nil)
	}
	for resource >= len(d.uses) {
		d.uses = append(d.uses, nil)
	}
	claim, known := d.claims[[2]int{resource, use}]
	if !known {
		claim = len(d.claims)
		d.claims[[2]int{resource, use}] = claim
		d.uses[resource] = append(d.uses[resource], pair)
	}
	d.ofPair[pair] = append(d.ofPair[pair], need{resource, claim})
	d.count++
}

// mostRivals returns the most uses of any one resource, each of which needs a pass.
func (d *demands) mostRivals() int {
	most := 0
	for _, uses := range d.uses {
		most = max(most, len(uses))
	}
	return most
}

// clashes returns the first need of each pair that an earlier pair contradicts.
// A clash's Stage is the index of that need, which is the same for both.
func (d *demands) clashes() []Conflict {
	var clashes []Conflict
	for later, needs := range d.ofPair {
		for k, n := range needs {
			uses := d.uses[n.resource]
			rival := slices.IndexFunc(uses, func(pair int) bool { return d.ofPair[pair][k] != n })
			if rival >= 0 && uses[rival] < later {
				clashes = append(clashes, Conflict{Earlier: uses[rival], Later: later, Stage: k})
				break
			}
		}
	}
	return clashes
}

// split sorts the pairs into few groups that pass together. Finding the fewest
// is graph colouring; this is Culberson's iterated greedy, in which refitting
// the pairs group by group, in any order of groups, never takes more of them.
func (d *demands) split() [][]int {
	order := make([]int, len(d.ofPair))
	for i := range order {
		order[i] = i
	}
	groups, least := d.firstFit(order), d.mostRivals()
	random := rand.New(rand.NewPCG(1, 1))
	for round := 0; len(groups) > least && round < min(maxRounds, maxWork/d.count); round++ {
		random.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
		groups = d.firstFit(slices.Concat(groups...))
	}
	for _, group := range groups {
		slices.Sort(group)
	}
	slices.SortFunc(groups, func(a, b []int) int { return a[0] - b[0] })
	return groups
}

// firstFit puts each pair in turn into the first group that can take it.
func (d *demands) firstFit(order []int) [][]int {
	var groups [][]int
	taken, shared := make([]big.Int, len(d.uses)), make([]big.Int, len(d.claims)) // sets of groups
	var closed, others big.Int
	for _, pair := range order {
		closed.SetUint64(0)
		for _, n := range d.ofPair[pair] {
			closed.Or(&closed, others.AndNot(&taken[n.resource], &shared[n.claim]))
		}
		group := int(closed.Add(&closed, big.NewInt(1)).TrailingZeroBits())
		if group == len(groups) {
			groups = append(groups, nil)
		}
		groups[group] = append(groups[group], pair)
		for _, n := range d.ofPair[pair] {
			taken[n.resource].SetBit(&taken[n.resource], group, 1)
			shared[n.claim].SetBit(&shared[n.claim], group, 1)
		}
	}
	return groups
}
