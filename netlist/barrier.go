package netlist

var barrierKinds []Kind
