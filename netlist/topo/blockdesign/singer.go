package blockdesign

import "slices"

// fromPlane returns a design with one path from the projective plane whose lines have radix
// points, or one fewer. The offset added then may be any but the midpoint of two others; a
// second could not be added, since it would repeat a difference of the first.
func fromPlane(radix int) Design {
	for q := radix - 1; q >= max(radix-2, 2); q-- {
		offsets, p := singer(q), &problem{n: q*q + q + 1, radix: radix, paths: 1}
		if len(offsets) == radix {
			return p.design(offsets)
		}
		for x := 0; offsets != nil && x < p.n; x++ {
			if d := (Design{Points: p.n, Paths: 1, Offsets: append(offsets, x)}); d.Verify() == nil {
				return p.design(d.Offsets)
			}
		}
	}
	return Design{}
}

// singer returns the perfect difference set modulo q²+q+1, or nil if q is no prime power: the
// exponents of a generator of GF(q³) whose trace over GF(q) is zero.
func singer(q int) []int {
	prime, degree := 2, 0
	for q%prime != 0 {
		prime++
	}
	for rest := q; rest > 1; rest /= prime {
		if rest%prime != 0 {
			return nil
		}
		degree += 3
	}
	powers, order := fieldPowers(prime, degree, q*q*q), q*q*q-1
	var set []int
	for i := range q*q + q + 1 {
		zero := true
		for digit := range degree {
			at := func(exponent int) int { return int(powers[exponent%order*degree+digit]) }
			zero = zero && (at(i)+at(i*q)+at(i*q*q))%prime == 0
		}
		if zero {
			set = append(set, i)
		}
	}
	return set
}

// fieldPowers returns the successive powers of a generator x of the field with size =
// prime^degree elements, each as degree coefficients. It tries each rule for reducing x^degree
// until one takes x through every element.
func fieldPowers(prime, degree, size int) []uint8 {
	one, rule := make([]uint8, degree), make([]int, degree)
	one[0] = 1
	powers := make([]uint8, 0, size*degree)
	for code := 1; ; code++ {
		for digit, rest := 0, code; digit < degree; digit, rest = digit+1, rest/prime {
			rule[digit] = rest % prime
		}
		if rule[0] == 0 {
			continue
		}
		powers = append(powers[:0], one...)
		for len(powers) == degree || !slices.Equal(powers[len(powers)-degree:], one) {
			last, lower := powers[len(powers)-degree:], 0
			for digit, weight := range rule {
				powers = append(powers, uint8((lower+int(last[degree-1])*weight)%prime))
				lower = int(last[digit])
			}
		}
		if len(powers) == size*degree {
			return powers
		}
	}
}
