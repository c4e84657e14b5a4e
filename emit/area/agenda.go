package area

import "context"

// agenda is the cohorts with gates of which something new is known.
type agenda struct{ cohorts []*cohort }

func (a *agenda) add(c *cohort, at int, where set) {
	if c.waiting == nil {
		a.cohorts = append(a.cohorts, c)
	}
	if c.news[at] == 0 {
		c.waiting = append(c.waiting, int32(at))
	}
	c.news[at] |= where
}

// drain follows up news until there is none. It takes the oldest first, which
// gives the news of a cohort's other members the time to join it.
func (a *agenda) drain(ctx context.Context, follow func(c *cohort, at int, where set)) error {
	for ; len(a.cohorts) > 0 && ctx.Err() == nil; a.cohorts = a.cohorts[1:] {
		c := a.cohorts[0]
		for i := 0; i < len(c.waiting); i++ {
			at := int(c.waiting[i])
			where := c.news[at]
			c.news[at] = 0
			follow(c, at, where)
		}
		c.waiting = nil
	}
	return context.Cause(ctx)
}
