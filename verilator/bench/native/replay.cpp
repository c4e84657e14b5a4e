// Replays recorded changes of a Verilated model's inputs, over and over, and
// looks at no output. INPUTS precedes this text.
//
//   model CYCLES FILE
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "Vtop.h"

struct Change {
    char *at; // null for a clock edge
    uint32_t bytes, value;
};

#define INPUT(name) {reinterpret_cast<char *>(&top.name), sizeof top.name},

int main(int, char **argv) {
    VerilatedContext context;
    context.threads(1);
    Vtop top(&context);
    static const Change inputs[] = {INPUTS(INPUT)};

    std::vector<Change> changes;
    FILE *file = fopen(argv[2], "rb");
    for (uint32_t record[3]; file && fread(record, sizeof record, 1, file);) {
        if (record[0] == UINT32_MAX) changes.push_back({});
        else changes.push_back({inputs[record[0]].at + record[1], inputs[record[0]].bytes, record[2]});
    }
    if (changes.empty()) return 1;

    for (long cycles = atol(argv[1]);;) {
        for (const Change &c : changes) {
            if (c.bytes == 1) *c.at = c.value;
            else if (c.bytes == 2) memcpy(c.at, &c.value, 2);
            else if (c.at) memcpy(c.at, &c.value, 4);
            else {
                top.aclk = 0;
                top.eval();
                top.aclk = 1;
                top.eval();
                if (--cycles == 0) return 0;
            }
        }
    }
}
