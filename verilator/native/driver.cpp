// Serves a Verilated model over a pipe: a frame of inputs in and a frame of
// outputs out for each clock cycle, a batch of cycles at a time. The frames'
// layout precedes this text, as INPUTS, OUTPUTS and their sizes in bytes.
//
//   model CYCLES_PER_BATCH [+verilator+...]
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <unistd.h>

#include "Vtop.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

#define APPLY(port, offset) memcpy(&top.port, frame + offset, sizeof top.port);
#define SAMPLE(port, offset) memcpy(frame + offset, &top.port, sizeof top.port);

static void apply_inputs(Vtop &top, const char *frame) { INPUTS(APPLY) }
static void sample_outputs(Vtop &top, char *frame) { OUTPUTS(SAMPLE) }

int main(int argc, char **argv) {
    const size_t batch = atoi(argv[1]);
    char *inputs = new char[batch * INPUT_BYTES], *outputs = new char[batch * OUTPUT_BYTES]();
    // What the Verilog prints must stay out of the frames.
    FILE *reply = fdopen(dup(1), "wb");
    dup2(2, 1);
    setvbuf(reply, nullptr, _IONBF, 0);

    VerilatedContext context;
    context.commandArgs(argc, argv);
    context.fatalOnError(false);
    context.threads(1);
    context.traceEverOn(VM_TRACE);
    Vtop top(&context);
#if VM_TRACE
    VerilatedVcdC trace;
    top.trace(&trace, 99);
    trace.open("trace.vcd");
#endif
    auto drive_clock = [&](bool level) {
        top.aclk = level;
        context.timeInc(5);
        top.eval();
#if VM_TRACE
        trace.dump(context.time());
#endif
    };

    size_t cycles;
    while (!context.gotFinish() && (cycles = fread(inputs, INPUT_BYTES, batch, stdin))) {
        size_t done = 0;
        for (; done < cycles && !context.gotFinish(); done++) {
            apply_inputs(top, inputs + done * INPUT_BYTES);
            drive_clock(0);
            sample_outputs(top, outputs + done * OUTPUT_BYTES);
            drive_clock(1);
        }
        fwrite(outputs, OUTPUT_BYTES, done, reply);
    }
    top.final();
#if VM_TRACE
    trace.close();
#endif
#if VM_COVERAGE
    context.coveragep()->write("coverage.dat");
#endif
    return context.gotFinish();
}
