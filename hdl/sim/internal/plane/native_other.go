//go:build !amd64 || !(unix || windows) || purego

package plane

const hasAVX2 = false

func toLanesAVX2(*[64]uint64, int)         {}
func toPlanesAVX2(_, _ *[64]uint64, _ int) {}

func compile([]Step, int) ([]runner, bool) { return nil, false }
