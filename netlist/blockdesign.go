package netlist

var blockDesignKinds []Kind
