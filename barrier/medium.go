package barrier

import "github.com/weft-hdl/weft/hdl"

// Medium is a mesh of cells with a port for each node.
type Medium struct {
	N []Port

	config Config
	cells  []*Cell `hdl:"node"`
}

// NewMedium returns the medium of a Config that passes Check.
func NewMedium(c Config) *Medium {
	return &Medium{N: c.Ports(), config: c, cells: hdl.Replicate(newCell(c), c.Nodes())}
}

// ModuleName names the Verilog module, where the medium is not the top one.
func (*Medium) ModuleName() string { return "barrier_medium" }

// Build wires each cell to its port and its neighbours.
func (m *Medium) Build() {
	outward, axes := m.config.headings()
	silent := hdl.Zero(m.config.waveLayout())
	willing := Wave{hdl.Ones(m.config.Layers), silent.Pulse}
	for node, cell := range m.cells {
		m.N[node].Feed(cell.Port)
		corner := true
		for i, h := range outward {
			wave := willing
			if neighbour, ok := m.config.farther(node, h); ok {
				wave, corner = m.cells[neighbour].Inward, false
			}
			hdl.Drive(cell.Farther[i], wave)
		}
		for i, axis := range axes {
			wave := silent
			if neighbour, ok := m.config.nearer(node, axis); ok {
				wave = m.cells[neighbour].Outward
			}
			hdl.Drive(cell.Nearer[i], wave)
		}
		hdl.Drive(cell.Place, m.config.place(m.config.Distance(node), corner))
	}
}
