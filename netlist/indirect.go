package netlist

var indirectKinds []Kind
