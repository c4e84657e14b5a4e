package sim

import "github.com/weft-hdl/weft/hdl/ir"

// CompilePortable compiles as for a processor without AVX2.
func CompilePortable(design *ir.Design) (*Model, error) { return compile(design, false) }
