package regress

import (
	"slices"
	"strings"

	"github.com/weft-hdl/weft/netlist/keys"
)

// An exclusion takes away the cases that have one of its values for each of its keys.
type exclusion struct {
	values map[string][]string
	origin keys.Origin
	used   bool
}

func (r *reader) exclusions(list keys.Setting) []*exclusion {
	var exclusions []*exclusion
	for _, settings := range r.mappings(list) {
		e := &exclusion{values: map[string][]string{}, origin: settings[0].Origin}
		for _, s := range settings {
			for _, choice := range r.choices(s) {
				value, err := canonical(choice)
				r.fail(err)
				e.values[s.Key] = append(e.values[s.Key], value)
			}
		}
		exclusions = append(exclusions, e)
	}
	r.all = append(r.all, exclusions...)
	return exclusions
}

func (e *exclusion) matches(settings []keys.Setting) bool {
	for key, values := range e.values {
		var value string
		if i := slices.IndexFunc(settings, func(s keys.Setting) bool { return s.Key == key }); i >= 0 {
			value, _ = canonical(settings[i]) // a case with a bad value is reported when it is made
		}
		if !slices.Contains(values, value) {
			return false
		}
	}
	return true
}

// canonical spells a setting in one way, so that 2X2 excludes 2x2, and 0.50 excludes 0.5.
func canonical(s keys.Setting) (string, error) {
	var c Case
	err := keys.Apply([]keys.Setting{s}, c.targets()...)
	return strings.ToLower(c.Name()), err
}
