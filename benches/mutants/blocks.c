/* cv183x as for a CPU with vectors: blocks of 16 with a tail, and a path for each layout.
 * An assert states what a function is called with. */
#include <assert.h>
#include <stddef.h>
#include <stdint.h>

static inline int32_t scale(int32_t x, int32_t bias, int32_t multiplier) {
    int32_t sum = (int32_t)((uint32_t)x + (uint32_t)bias);
    int64_t product = (int64_t)sum * multiplier;
    return (int32_t)((product + 0x40000000) >> 31);
}

static inline int32_t divide(int32_t value, int32_t shift) {
    assert(shift >= 0 && shift < 32);
    int32_t mask = (int32_t)((1u << shift) - 1);
    int32_t threshold = (mask >> 1) + (value < 0);
    return (value >> shift) + ((value & mask) > threshold);
}

static inline int8_t narrow(int32_t value, int relu) {
    assert(relu == 0 || relu == 1);
    int32_t lowest = relu ? 0 : -128;
    int32_t raised = value < lowest ? lowest : value;
    return (int8_t)(raised > 127 ? 127 : raised);
}

static void row(const int32_t *restrict x, int8_t *restrict y, size_t run, int32_t multiplier,
                int32_t shift, int32_t bias, int relu) {
    size_t body = run & ~(size_t)15;
    for (size_t at = 0; at < body; at += 16) {
        for (size_t i = 0; i < 16; i++) {
            y[at + i] = narrow(divide(scale(x[at + i], bias, multiplier), shift), relu);
        }
    }
    for (size_t i = body; i < run; i++) {
        y[i] = narrow(divide(scale(x[i], bias, multiplier), shift), relu);
    }
}

void kernel(const int32_t *x, int8_t *y, size_t outer, size_t channels, size_t run,
            const int32_t *multiplier, const int32_t *rshift, const int32_t *bias, int relu) {
    for (size_t item = 0; item < outer; item++) {
        size_t start = item * channels * run;
        if (run == 1) {
            for (size_t c = 0; c < channels; c++) {
                y[start + c] = narrow(divide(scale(x[start + c], bias[c], multiplier[c]), rshift[c]), relu);
            }
        } else {
            for (size_t c = 0; c < channels; c++) {
                row(x + start + c * run, y + start + c * run, run, multiplier[c], rshift[c], bias[c], relu);
            }
        }
    }
}
