package regress

import (
	"errors"
	"fmt"
)

// A Shard is one of some equal parts of a matrix, counted from 1. The zero Shard is the whole.
type Shard struct{ Part, Of int }

// UnmarshalText reads a shard such as 2/8.
func (s *Shard) UnmarshalText(text []byte) error {
	_, err := fmt.Sscanf(string(text)+"\n", "%d/%d\n", &s.Part, &s.Of)
	if err != nil || s.Part < 1 || s.Part > s.Of || s.Of > MaxCases {
		return errors.New("a shard is written I/N, with I from 1 to N, as in 1/4")
	}
	return nil
}

func (s Shard) String() string { return fmt.Sprintf("%d/%d", s.Part, s.Of) }

// pick returns the shard's cases. They are neighbours, so few fabrics are built on two machines.
func (s Shard) pick(cases []Case) []Case {
	if s.Of == 0 {
		return cases
	}
	return cases[(s.Part-1)*len(cases)/s.Of : s.Part*len(cases)/s.Of]
}
