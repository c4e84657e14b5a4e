package perm

import (
	"errors"
	"fmt"
	"math/bits"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Names lists, for help texts, the functions that Parse knows.
const Names = "identity, exchange, cube:I, shuffle, unshuffle, butterfly, bitrev, bitcomp, transpose, " +
	"shift:K, shift:K:BLOCK, pm2+I, pm2-I, and sub or super forms such as subshuffle:K"

// ErrUnknown is wrapped by the error for a name that is no interconnection function.
var ErrUnknown = errors.New("unknown interconnection function")

// Parse reads a permutation of size lines in one of three forms:
//
//	shuffle,exchange   names, applied from left to right; "inverse-" may stand before any
//	3,2,1,0            a table of images
//	(0 1)(2 5 3)       cycles; lines left out stay where they are
//
// The sub and super forms take the number of bits that they work on. Letter case is ignored.
func Parse(text string, size int) (Perm, error) {
	if size < 1 {
		return nil, fmt.Errorf("cannot permute %d lines: use 1 or more", size)
	}
	text = strings.ToLower(strings.Trim(text, "[] \t\r\n"))
	switch {
	case strings.HasPrefix(text, "("):
		return parseCycles(text, size)
	case strings.IndexAny(text, "-0123456789") == 0:
		return parseTable(text, size)
	case len(fields(text)) == 0:
		return nil, fmt.Errorf("%w %q: use %s", ErrUnknown, text, Names)
	}
	p := Identity(size)
	for _, name := range fields(text) {
		q, err := parseName(name, size)
		if err != nil {
			return nil, err
		}
		p = p.Then(q)
	}
	return p, nil
}

func fields(text string) []string { return strings.Fields(strings.ReplaceAll(text, ",", " ")) }

// parseLines reads line numbers that are not yet seen, and marks them.
func parseLines(text string, seen []bool) ([]int, error) {
	var lines []int
	for _, field := range fields(text) {
		x, err := strconv.Atoi(field)
		if err != nil || x < 0 || x >= len(seen) {
			return nil, fmt.Errorf("permutation holds %q: use numbers from 0 to %d", field, len(seen)-1)
		}
		if seen[x] {
			return nil, fmt.Errorf("permutation holds %d twice: name each number once", x)
		}
		seen[x], lines = true, append(lines, x)
	}
	return lines, nil
}

func parseTable(text string, size int) (Perm, error) {
	if count := len(fields(text)); count != size {
		return nil, fmt.Errorf("permutation has %d entries: give one for each of the %d inputs", count, size)
	}
	return parseLines(text, make([]bool, size))
}

var cycleSyntax = regexp.MustCompile(`^\(([^()]*)\)[\s,]*`)

func parseCycles(text string, size int) (Perm, error) {
	p, seen := Identity(size), make([]bool, size)
	for text != "" {
		match := cycleSyntax.FindStringSubmatch(text)
		if match == nil {
			return nil, fmt.Errorf("permutation has %.20q where a cycle should be: write cycles as (0 1)(2 5 3)", text)
		}
		cycle, err := parseLines(match[1], seen)
		if err != nil {
			return nil, err
		}
		for i, x := range cycle {
			p[x] = cycle[(i+1)%len(cycle)]
		}
		text = text[len(match[0]):]
	}
	return p, nil
}

// ofBits holds the functions that need nothing but the number of address bits.
var ofBits = map[string]func(n int) Perm{
	"shuffle": Shuffle, "unshuffle": Unshuffle, "butterfly": Butterfly, "bitrev": Reversal,
	"reversal": Reversal, "bitcomp": Complement, "transpose": Transpose, "exchange": Exchange,
}

var nameSyntax = regexp.MustCompile(`^(inverse-?)?(sub|super)?-?(pm2:?[+-]|[a-z]+):?([+-]?\d{1,9})?(?::(\d{1,9}))?$`)

func parseName(text string, size int) (Perm, error) {
	match := nameSyntax.FindStringSubmatch(text)
	if match == nil {
		return nil, fmt.Errorf("%w %q: use %s", ErrUnknown, text, Names)
	}
	var args []int
	for _, digits := range match[4:] {
		if arg, err := strconv.Atoi(digits); err == nil {
			args = append(args, arg)
		}
	}
	p, err := build(match[2], strings.Replace(match[3], ":", "", 1), args, size)
	switch {
	case errors.Is(err, ErrUnknown):
		return nil, fmt.Errorf("%w %q: use %s", err, text, Names)
	case err != nil:
		return nil, fmt.Errorf("%s on %d endpoints: %w", text, size, err)
	case match[1] != "":
		return p.Inverse(), nil
	}
	return p, nil
}

func build(form, name string, args []int, size int) (Perm, error) {
	n := bits.Len(uint(size - 1))
	f := ofBits[name]
	if f == nil && (form != "" || !slices.Contains([]string{"identity", "shift", "pm2+", "pm2-", "cube"}, name)) {
		return nil, ErrUnknown
	}
	if (f != nil || name == "cube") && size != 1<<n {
		return nil, fmt.Errorf("it works on address bits: use a power of two, such as %d or %d", 1<<(n-1), 1<<n)
	}
	within := func(low, high int) bool { return len(args) == 1 && low <= args[0] && args[0] <= high }
	switch name {
	case "shift":
		return shiftWithin(args, size)
	case "cube", "pm2+", "pm2-":
		if !within(0, n-1) {
			return nil, fmt.Errorf("name one of the %d address bits, counted from 0, as in cube:0 or pm2+0", n)
		}
		return map[string]Perm{"cube": Cube(n, args[0]), "pm2+": Shift(size, 1<<args[0]), "pm2-": Shift(size, -1<<args[0])}[name], nil
	}
	used := n
	switch {
	case form != "" && !within(1, n):
		return nil, fmt.Errorf("say how many of the %d address bits it works on, as in %s%s:%[1]d", n, form, name)
	case form != "":
		used = args[0]
	case args != nil:
		return nil, fmt.Errorf("it takes no number: write %s", name)
	}
	switch {
	case name == "identity" || size == 1:
		return Identity(size), nil
	case name == "transpose" && used%2 != 0:
		return nil, errors.New("it needs an even number of address bits: use a power of four, such as 16 or 64")
	case form == "super":
		return f(used).Super(n), nil
	}
	return f(used).Sub(n), nil
}

func shiftWithin(args []int, size int) (Perm, error) {
	if len(args) == 0 {
		return nil, errors.New("say how far, as in shift:1")
	}
	block := append(args, size)[1]
	if block == 0 || size%block != 0 {
		return nil, fmt.Errorf("blocks of %d do not fit: use a block size that divides %d", block, size)
	}
	inner := Shift(block, args[0])
	return tabulate(size, func(x int) int { return x - x%block + inner[x%block] }), nil
}
