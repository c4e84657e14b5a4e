package netlist

var directKinds []Kind
