/* The loop that `qdmsim harness` calls. */
#include <stddef.h>

#include "requantize.h"

void kernel(const int32_t *x, int8_t *y, size_t outer, size_t channels, size_t run,
            const int32_t *multiplier, const int32_t *rshift, const int32_t *bias, int relu) {
    for (size_t i = 0; i < outer * channels * run; i++) {
        const size_t c = i / run % channels;
        y[i] = (int8_t)requantize(x[i], bias[c], (uint32_t)multiplier[c], rshift[c], relu ? 0 : -128, 127);
    }
}
