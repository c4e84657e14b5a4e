package hdl

import (
	"reflect"
	"runtime"
	"strings"
	"sync"

	"github.com/weft-hdl/weft/hdl/ir"
)

// site is the line outside this package that made a call into it.
type site ir.Pos

func (s *site) pos() ir.Pos {
	if s == nil {
		return ir.Pos{}
	}
	return ir.Pos(*s)
}

// nearCallers is as much of a stack as it usually takes to leave this package.
type nearCallers [3]uintptr

var (
	knownSites  sync.Map // nearCallers to *site; walking whole stacks would be a third of all the work
	thisPackage = reflect.TypeFor[Signal]().PkgPath() + "."
)

// here returns the site of the call that is under way.
func here() *site {
	const skipped = 3 // Callers, here and its caller
	var near nearCallers
	runtime.Callers(skipped, near[:])
	if known, ok := knownSites.Load(near); ok {
		return known.(*site)
	}
	stack := make([]uintptr, 64) // deep enough to climb out of this package's own recursion
	frames := runtime.CallersFrames(stack[:runtime.Callers(skipped, stack)])
	for depth := 0; ; depth++ {
		if frame, more := frames.Next(); !more || !strings.HasPrefix(frame.Function, thisPackage) {
			found := &site{File: frame.File, Line: frame.Line}
			if depth < len(near) {
				knownSites.Store(near, found)
			}
			return found
		}
	}
}
