package ir

import (
	"fmt"
	"strings"
)

// The names of the implicit ports of every module with state.
const (
	Clock = "aclk"
	Reset = "aresetn" // synchronous, active low
)

// maxNameLength leaves room for suffixes below Verilog's limit of 1,024.
const maxNameLength = 200

// CheckSpelling returns an error unless name has the form of an identifier.
func CheckSpelling(name string) error {
	if len(name) > maxNameLength {
		return fmt.Errorf("name %.20q... is longer than %d characters; shorten it", name, maxNameLength)
	}
	legal := name != ""
	for i := 0; i < len(name) && legal; i++ {
		c := name[i]
		legal = c == '_' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || i > 0 && '0' <= c && c <= '9'
	}
	if !legal {
		return fmt.Errorf("%q is not a legal name: use ASCII letters, digits and _, and start with a letter", name)
	}
	return nil
}

// CheckName returns an error unless name can stand for a port or a module.
func CheckName(name string) error {
	if Reserved(name) {
		return fmt.Errorf("%q is not a legal name: it is reserved in Verilog or by its tools; choose another", name)
	}
	return CheckSpelling(name)
}

// Reserved reports whether name is a keyword of Verilog or SystemVerilog, a
// word that Verilator or Icarus refuses, or one of the implicit ports.
func Reserved(name string) bool { return reserved[name] }

var reserved = func() map[string]bool {
	set := map[string]bool{Clock: true, Reset: true}
	for word := range strings.FieldsSeq(verilogWords + toolWords) {
		set[word] = true
	}
	return set
}()

const verilogWords = `
accept_on alias always always_comb always_ff always_latch and assert assign assume automatic before
begin bind bins binsof bit break buf bufif0 bufif1 byte case casex casez cell chandle checker class
clocking cmos config const constraint context continue cover covergroup coverpoint cross deassign
default defparam design disable dist do edge else end endcase endchecker endclass endclocking
endconfig endfunction endgenerate endgroup endinterface endmodule endpackage endprimitive endprogram
endproperty endsequence endspecify endtable endtask enum event eventually expect export extends
extern final first_match for force foreach forever fork forkjoin function generate genvar global
highz0 highz1 if iff ifnone ignore_bins illegal_bins implements implies import incdir include
initial inout input inside instance int integer interconnect interface intersect join join_any
join_none large let liblist library local localparam logic longint macromodule matches medium
modport module nand negedge nettype new nexttime nmos nor noshowcancelled not notif0 notif1 null or
output package packed parameter pmos posedge primitive priority program property protected pull0
pull1 pulldown pullup pulsestyle_ondetect pulsestyle_onevent pure rand randc randcase randsequence
rcmos real realtime ref reg reject_on release repeat restrict return rnmos rpmos rtran rtranif0
rtranif1 s_always s_eventually s_nexttime s_until s_until_with scalared sequence shortint shortreal
showcancelled signed small soft solve specify specparam static string strong strong0 strong1 struct
super supply0 supply1 sync_accept_on sync_reject_on table tagged task this throughout time
timeprecision timeunit tran tranif0 tranif1 tri tri0 tri1 triand trior trireg type typedef union
unique unique0 unsigned until until_with untyped use uwire var vectored virtual void wait wait_order
wand weak weak0 weak1 while wildcard wire with within wor xnor xor
`

// Verilator warns of C++ words; Icarus and SystemVerilog's std package add a few.
const toolWords = `
abort alignas alignof and_eq asm atomic_cancel atomic_commit atomic_noexcept auto bit_vector bitand
bitor bool catch cdecl char char16_t char32_t compl complex concept const_cast const_iterator
constexpr decltype delete deque double dynamic_cast explicit false far float friend goto huge inline
interrupt iterator list long mailbox map mutable namespace near noexcept not_eq nullptr operator
or_eq override pascal private process public queue reference register reinterpret_cast requires
semaphore sensitive sensitive_neg sensitive_pos set short sizeof stack static_assert static_cast std
switch synchronized template thread_local throw transaction_safe transaction_safe_dynamic true try
type_info typeid typename uint16_t uint32_t uint8_t using vector volatile wchar_t wone wreal xor_eq
`
