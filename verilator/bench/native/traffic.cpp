// Drives uniform traffic through a Verilated packet fabric, with no scoreboard,
// and prints how many beats arrived. ENDPOINTS precedes this text.
//
//   model CYCLES LOAD FLITS
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "Vtop.h"

struct Endpoint {
    CData *valid, *ready, *last, *arrives, *takes;
    void *data, *dest;
    unsigned waiting, left; // packets in the queue, and beats of the one under way
    bool sent;
};

static uint64_t draw() {
    static uint64_t state = 1;
    return (state = state * 6364136223846793005 + 1442695040888963407) >> 32;
}

#define ENDPOINT(i) {&top.s##i##_axis_tvalid, &top.s##i##_axis_tready, &top.s##i##_axis_tlast, \
    &top.m##i##_axis_tvalid, &top.m##i##_axis_tready, &top.s##i##_axis_tdata, &top.s##i##_axis_tdest},

int main(int, char **argv) {
    const long cycles = atol(argv[1]), flits = atol(argv[3]);
    const uint64_t chance = atof(argv[2]) / flits * 4294967296.0;
    VerilatedContext context;
    context.threads(1);
    Vtop top(&context);
    static Endpoint endpoints[] = {ENDPOINTS(ENDPOINT)};
    const uint64_t count = sizeof endpoints / sizeof *endpoints;

    for (Endpoint &e : endpoints) *e.takes = 1;
    for (int half = 0; half < 4; half++) {
        top.aclk = half % 2;
        top.eval();
    }
    top.aresetn = 1;

    long beats = 0;
    for (long cycle = 0; cycle < cycles; cycle++) {
        for (Endpoint &e : endpoints) {
            e.waiting += draw() < chance;
            e.left -= e.sent;
            if (!e.left && e.waiting) {
                e.waiting--;
                e.left = flits;
                const uint64_t dest = draw() * count >> 32;
                memcpy(e.dest, &dest, sizeof top.s0_axis_tdest);
            }
            *static_cast<CData *>(e.data) ^= e.sent;
            *e.valid = e.left > 0;
            *e.last = e.left == 1;
            // No output depends on an input within a cycle, so these have settled.
            e.sent = *e.valid & *e.ready;
            beats += *e.arrives;
        }
        top.aclk = 0;
        top.eval();
        top.aclk = 1;
        top.eval();
    }
    printf("%ld\n", beats);
}
