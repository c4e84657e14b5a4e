package main

import "context"

var infoVerb = verb{
	name:     "info",
	summary:  "Print the properties of the topology and its routing",
	examples: []string{"torus --size 4x4", "blockdesign --radix 4 --json"},
	options:  func() action { return new(infoOptions) },
}

type infoOptions struct{}

func (o *infoOptions) run(ctx context.Context, c *call) error {
	f, err := c.plan(ctx)
	if err != nil {
		return err
	}
	info := f.Info()
	return c.print(info, info.Facts...)
}
