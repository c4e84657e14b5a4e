package hdl_test

import (
	"runtime"
	"testing"
	"weak"

	"github.com/weft-hdl/weft/hdl"
	"github.com/weft-hdl/weft/hdl/hdltest"
)

func TestADesignDoesNotKeepItsCells(t *testing.T) {
	cell := hdltest.NewFormula(4, 4, func(c *hdltest.Formula) hdl.Signal { return c.X.Not() })
	design, err := hdl.Elaborate("inverter", cell)
	if err != nil {
		t.Fatal(err)
	}
	left := weak.Make(cell)
	if runtime.GC(); left.Value() != nil {
		t.Error("the cell is still reachable")
	}
	runtime.KeepAlive(design)
}
