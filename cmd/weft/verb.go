package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/weft-hdl/weft/netlist"
	"github.com/weft-hdl/weft/netlist/keys"
	"github.com/weft-hdl/weft/tb"
)

// verbs lists what weft does, in the order of its help.
func verbs() []verb {
	return []verb{
		genVerb,
		simVerb,
		sweepVerb,
		areaVerb,
		cosimVerb,
		regressVerb,
		infoVerb,
		routeVerb,
		proveVerb,
		reportVerb,
		vetVerb,
	}
}

// ownCommands are about the program itself, and take no flags.
var ownCommands = []string{"help", "version", "completion"}

// verb is one job of the command.
type verb struct {
	name, summary string
	examples      []string // without "weft VERB"
	// needs holds flags, after a space, without which the verb does nothing.
	needs string
	// operand names the plain argument of a verb that takes no fabric, such as FILE.
	operand string
	// compares allows several -f files.
	compares bool
	// traffic gives the verb the traffic flags.
	traffic bool
	// options returns a pointer to a new struct whose keys are the verb's own
	// flags. A flag whose arg is "[FILE]" stands for standard output when it has no value.
	options func() action
}

// action runs a verb once its own flags are stored in it. An error means bad
// input, unless it comes from failed or from an outside program.
type action interface {
	run(ctx context.Context, c *call) error
}

func verbNamed(name string) (verb, error) {
	for _, v := range verbs() {
		if v.name == name {
			return v, nil
		}
	}
	return verb{}, unknownVerb(name)
}

func verbNames() []string {
	var names []string
	for _, v := range verbs() {
		names = append(names, v.name)
	}
	return names
}

func unknownVerb(name string) error {
	if _, err := netlist.KindNamed(name); err == nil {
		return fmt.Errorf("the verb comes first, as in: weft gen %s. The verbs are %s", name, strings.Join(verbNames(), ", "))
	}
	return fmt.Errorf("unknown verb %.40q; did you mean %q? Run \"weft help\" for a list",
		name, keys.Nearest(name, append(verbNames(), ownCommands...)))
}

// common holds the flags of every verb.
type common struct {
	File string `key:"f" arg:"FILE" help:"read the fabric from a YAML file; flags override it"`
	JSON bool   `key:"json" help:"print the results as JSON"`
	Help bool   `key:"help" help:"show this help; after a kind, only what applies to it"`
}

// longNames are other spellings of flags.
var longNames = map[string]string{"file": "f", "output": "o", "out": "o", "h": "help"}

// flagGroup is a heading of a verb's help.
type flagGroup struct {
	title string
	keys  []keys.Key
}

// fabricFlags is the title of the group of which each kind takes only some.
const fabricFlags = "Fabric"

// flagGroups returns the verb's flags. One of its own hides any other of that name.
func (v verb) flagGroups() []flagGroup {
	groups := []flagGroup{{"Flags", append(keys.Of(v.options()), keys.Of(&common{})...)}}
	if v.traffic {
		groups = append(groups, flagGroup{"Traffic", keys.Of(&tb.Workload{})})
	}
	seen := map[string]bool{"kind": true, "f": v.operand != ""}
	if v.operand == "" {
		groups = append(groups, flagGroup{fabricFlags, keys.Of(&netlist.Description{})})
	}
	for i, group := range groups {
		groups[i].keys = nil
		for _, key := range group.keys {
			if !seen[key.Name] {
				seen[key.Name], groups[i].keys = true, append(groups[i].keys, key)
			}
		}
	}
	return groups
}

func (v verb) flags() map[string]keys.Key {
	flags := map[string]keys.Key{}
	for _, group := range v.flagGroups() {
		for _, key := range group.keys {
			flags[key.Name] = key
		}
	}
	return flags
}
