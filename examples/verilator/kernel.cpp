// The design as the kernel that `qdmsim harness` calls. It gets new operands in every cycle.
#include "Vnpu.h"

extern "C" void kernel_with(const int32_t *x, void *y, size_t outer, size_t channels, size_t run,
                            const int32_t *multiplier, const int32_t *rshift, const int32_t *bias,
                            int relu, const int32_t *zero_point, const int32_t *, int32_t, int32_t,
                            int, int) {
    static Vnpu npu;
    const size_t count = outer * channels * run;
    for (size_t i = 0; i <= count; i++) {
        if (i < count) {
            const size_t c = i / run % channels;
            npu.acc = x[i];
            npu.bias = bias[c];
            npu.scale = multiplier[c];
            npu.shift = rshift[c];
            npu.relu = relu;
            npu.offset = zero_point[c];
        }
        npu.clk = 0;
        npu.eval();
        npu.clk = 1;
        npu.eval();
        if (i > 0) static_cast<int8_t *>(y)[i - 1] = npu.y;
    }
}
