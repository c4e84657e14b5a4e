package netlist

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Size is a number of endpoints, or the extent of each dimension of a grid.
type Size []int

var times = regexp.MustCompile(`\s*[xX×*]\s*`)

// UnmarshalText reads a size such as 16 or 4x4.
func (s *Size) UnmarshalText(text []byte) error {
	*s = nil
	for _, part := range times.Split(string(text), -1) {
		extent, err := strconv.ParseFloat(part, 64)
		switch {
		case err != nil || extent != math.Trunc(extent):
			return fmt.Errorf("%.40q is neither a number of endpoints nor a shape such as 4x4", text)
		case extent < 1:
			return fmt.Errorf("%.40s is too small; the least is 1, in every dimension", text)
		case extent > MaxEndpoints:
			return fmt.Errorf("%.40s is above the limit of 4,096 endpoints", text)
		}
		*s = append(*s, int(extent))
	}
	return nil
}

// String returns a size as UnmarshalText reads it.
func (s Size) String() string {
	parts := make([]string, len(s))
	for i, extent := range s {
		parts[i] = strconv.Itoa(extent)
	}
	return strings.Join(parts, "x")
}

// Count returns the number of endpoints, or math.MaxInt32 if there are more than that.
func (s Size) Count() int {
	count := 1.0
	for _, extent := range s {
		count = min(count*float64(extent), math.MaxInt32)
	}
	return int(count)
}
