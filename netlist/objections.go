package netlist

import (
	"fmt"
	"slices"

	"github.com/hashicorp/go-multierror"

	"github.com/weft-hdl/weft/netlist/keys"
)

// objections collects what a kind has against a description.
type objections struct {
	*Description
	found *multierror.Error
}

// add records err, unless it is nil.
func (o *objections) add(err error) {
	if err != nil {
		o.found = multierror.Append(o.found, err)
	}
}

func (o *objections) refuse(bad bool, format string, args ...any) {
	if bad {
		o.add(fmt.Errorf(format, args...))
	}
}

// refuseKeys objects to each of the keys that is in use.
func (o *objections) refuseKeys(where string, names ...string) {
	for _, key := range keys.Used(o.Description) {
		o.refuse(slices.Contains(names, key), "%s means nothing %s; remove it", key, where)
	}
}

// limitForwards refuses the forwards that no fabric of that many endpoints can carry.
func (o *objections) limitForwards(endpoints int) {
	err := checkPairs(o.Forwards, endpoints)
	o.refuse(err != nil, "forwards: %w; change forwards or size", err)
	o.refuse(o.Multicast && len(o.Forwards) > 0,
		"forwards cannot be kept free of deadlock with multicast, where one packet waits for several endpoints; remove one of the two")
}

func (r RouteRequest) check(endpoints int) error {
	if err := checkPairs(r.Pairs, endpoints); err != nil {
		return fmt.Errorf("pairs: %w", err)
	}
	return nil
}

func checkPairs(pairs []Pair, endpoints int) error {
	for _, pair := range pairs {
		for _, e := range pair {
			if e < 0 || e >= endpoints {
				return fmt.Errorf("%d:%d names endpoint %d, but the endpoints are 0 to %d", pair[0], pair[1], e, endpoints-1)
			}
		}
	}
	return nil
}
