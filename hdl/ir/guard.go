package ir

import "strings"

// GuardNames returns the names that a port's valid signal may have, nearest
// first: out_data_x goes with out_data_valid or out_valid, m0_axis_tlast with
// m0_axis_tvalid, and n0_error with n0_done.
func GuardNames(port string) []string {
	if strings.HasSuffix(port, "valid") || strings.HasSuffix(port, "ready") || strings.Contains(port, "credit") {
		return nil
	}
	var names []string
	if stem, ok := strings.CutSuffix(port, "error"); ok {
		names = append(names, stem+"done")
	}
	for end := len(port); end > 0; end-- {
		if port[end-1] == '_' {
			names = append(names, port[:end]+"valid", port[:end]+"tvalid")
		}
	}
	if strings.HasPrefix(port, "data") {
		names = append(names, "valid")
	}
	return names
}
