# Verilator's makefile knows the compiler and its options.
include Vtop.mk

ifeq ($(shell command -v $(firstword $(CXX))),)
$(error Verilator needs the C++ compiler $(CXX), which is not on PATH: install it with `apt-get install g++` or `xcode-select --install`)
endif

units = $(patsubst %.cpp,%.o,$(wildcard unit_*.cpp))

model: $(units)
	$(LINK) $(LDFLAGS) $^ runtime.a $(LDLIBS) -o $@

unit_fast%.o: unit_fast%.cpp
	$(CXX) $(CPPFLAGS) $(OPTIMIZE) -w -c $<

unit_slow%.o: unit_slow%.cpp
	$(CXX) $(CPPFLAGS) -O0 -w -c $<

runtime: OPT_GLOBAL = -O1
runtime: $(VK_GLOBAL_OBJS)
	$(AR) -rcs runtime.a $^
