package route

import "math/bits"

// A set has a bit for each endpoint.
type set []uint64

func words(endpoints int) int { return (endpoints + 63) / 64 }

// A sparse set lists the words that are not zero. Most channels carry packets for few endpoints.
type sparse []part

type part struct {
	word int
	bits uint64
}

// parts appends the set to list.
func (s set) parts(list sparse) sparse {
	for w, word := range s {
		if word != 0 {
			list = append(list, part{w, word})
		}
	}
	return list
}

// add puts more into the set, and reports whether any of that was there before, and any not.
func (s set) add(more sparse) (old, fresh bool) {
	var both, only uint64
	for _, p := range more {
		word := s[p.word]
		both, only, s[p.word] = both|word&p.bits, only|p.bits&^word, word|p.bits
	}
	return both != 0, only != 0
}

// outside returns the lowest endpoint of some that the set lacks, or -1.
func (s set) outside(some sparse) int {
	for _, p := range some {
		if p.bits &^= s[p.word]; p.bits != 0 {
			return p.first()
		}
	}
	return -1
}

// besides returns the lowest endpoint other than e, or -1.
func (s sparse) besides(e int) int {
	for _, p := range s {
		if p.word == e/64 {
			p.bits &^= 1 << (e % 64)
		}
		if p.bits != 0 {
			return p.first()
		}
	}
	return -1
}

func (p part) first() int { return 64*p.word + bits.TrailingZeros64(p.bits) }
