package hdl

// In declares an input port in a layout. Keep it in an exported field.
func In[T any](layout T) T { return declare(input, layout) }

// Out declares an output port in a layout. Keep it in an exported field.
func Out[T any](layout T) T { return declare(output, layout) }

// Wire declares a value that can be used before it is driven.
func Wire[T any](layout T) T { return declare(wire, layout) }

func declare[T any](k kind, layout T) T {
	at := here()
	return Map(layout, func(s Signal) Signal {
		if s.n == nil {
			return s
		}
		n := &node{kind: k, width: s.n.width, declared: at}
		if s.n.kind == mistaken {
			n.mistakes = s.n.mistakes
		}
		return Signal{n}
	})
}

// Drive gives dst its one driver. Dst is an output of this cell, an input of a
// child, or a wire.
func Drive[T any](dst, src T) {
	at := here()
	eachPair("Drive", dst, src, func(d, s Signal) {
		switch d.n.kind {
		case input, output, wire:
			d.n.drive("Drive", s, at)
		case register:
			blame(d, s, "Drive: %v is a register; use Next or NextIf", d)
		case layoutOnly:
			d.n.mistakes = append(d.n.mistakes, mistake{at: at, format: layoutDriven})
			blame(d, s, layoutDriven)
		default:
			blame(d, s, "Drive: %v cannot be driven; drive a whole port or wire, and join its parts with Cat", d)
		}
	})
}

const layoutDriven = "Drive: the target is only a layout; declare it with Out or Wire"

// eachPair calls f on each present signal of dst with its counterpart in src.
func eachPair[T any](call string, dst, src T, f func(d, s Signal)) {
	targets, sources := Signals(dst), Signals(src)
	if len(sources) != len(targets) {
		sources = Signals(unlike(call, dst, sources))
	}
	for i, s := range sources {
		if d := targets[i]; d.n != nil {
			f(d, s)
		} else if s.n != nil {
			blame(d, s, "%s: the target is unset or has 0 bits, %v has %d", call, s, s.Width())
		}
	}
}

func (n *node) drive(call string, src Signal, at *site) {
	dst := Signal{n}
	if n.driver != nil {
		if n.driven.pos() == at.pos() {
			blame(dst, src, "%s: %v has two drivers, both from this line; is it in a loop, or does something besides Elaborate call Build?", call, dst)
		} else {
			blame(dst, src, "%s: %v has two drivers; the other is at %v", call, dst, n.driven.pos())
		}
		return
	}
	if src.Width() != n.width && (src.n == nil || src.n.kind != mistaken) {
		src = unequal(call, n.width, dst, src)
	}
	n.driver, n.driven = src.n, at
}
