package keys

import (
	"fmt"
	"math"
	"math/big"
	"reflect"
	"strconv"
	"strings"
)

func (d decoder) number(text string, v reflect.Value) error {
	if n, err := strconv.ParseInt(text, 10, 64); err == nil && v.CanInt() { // a list may have millions
		v.SetInt(n)
		return d.inRange(text, float64(n))
	}
	x, err := Number(text)
	if err != nil {
		return err
	}
	value, _ := x.Float64()
	if err := d.inRange(text, value); err != nil {
		return err
	}
	switch {
	case v.CanFloat():
		v.SetFloat(value)
	case !x.IsInt():
		return fmt.Errorf("%.40s is not a whole number", text)
	case v.CanInt() && x.Num().IsInt64():
		v.SetInt(x.Num().Int64())
	case v.CanUint() && x.Num().IsUint64():
		v.SetUint(x.Num().Uint64())
	case v.CanUint() && value < 0:
		return fmt.Errorf("%.40s is too small; the least is 0", text)
	default:
		return fmt.Errorf("%.40s does not fit in 64 bits", text)
	}
	return nil
}

func (k Key) inRange(text string, value float64) error {
	switch {
	case value < k.min:
		return fmt.Errorf("%.40s is too small; the least is %v", text, k.min)
	case value > k.max:
		return fmt.Errorf("%.40s is above the limit of %s", text, Grouped(int(k.max)))
	}
	return nil
}

// Number reads a number exactly, as in 12, 12.0, 1e6, 10_000 or 0x1f. A leading zero does not make it octal.
func Number(text string) (*big.Rat, error) {
	hex := strings.HasPrefix(strings.ToLower(text), "0x")
	// ParseFloat goes first, as a Rat would work out all the digits of 1e999999.
	rough, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	if len(text) <= 40 && (hex && !strings.ContainsAny(text, "pP/") || err == nil && !math.IsInf(rough, 0)) {
		if !hex && rough == 0 {
			return new(big.Rat), nil
		}
		if x, ok := new(big.Rat).SetString(text); ok {
			return x, nil
		}
	}
	if strings.Contains(text, ",") {
		return nil, fmt.Errorf("%.40q is not a number; use a point for decimals, and no commas", text)
	}
	return nil, fmt.Errorf("%.40q is not a number", text)
}

// Grouped writes a count with commas between its thousands.
func Grouped(n int) string {
	text := strconv.Itoa(n)
	for i := len(text) - 3; i > 0 && text[i-1] != '-'; i -= 3 {
		text = text[:i] + "," + text[i:]
	}
	return text
}
