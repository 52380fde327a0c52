/* cv183x as a small core or RTL has it: partial products of 16 bits, explicit carries, and
 * rounding on the magnitude. An assert states what a function is called with. */
#include <assert.h>
#include <stddef.h>
#include <stdint.h>

static inline uint32_t add(uint32_t a, uint32_t b) {
    uint32_t low = (a & 0xffff) + (b & 0xffff);
    uint32_t high = (a >> 16) + (b >> 16) + (low >> 16);
    return (high << 16) | (low & 0xffff);
}

static inline uint32_t scale(uint32_t a, uint32_t b) {
    uint32_t lowest = (a & 0xffff) * (b & 0xffff);
    uint32_t left = (a >> 16) * (b & 0xffff);
    uint32_t right = (a & 0xffff) * (b >> 16);
    uint32_t middle = (lowest >> 16) + (left & 0xffff) + (right & 0xffff) + 0x4000;
    uint32_t top = (a >> 16) * (b >> 16) + (left >> 16) + (right >> 16) + (middle >> 16);
    if (a >> 31) {
        top -= b;
    }
    if (b >> 31) {
        top -= a;
    }
    return (top << 1) | ((middle >> 15) & 1);
}

static inline uint32_t divide(uint32_t magnitude, uint32_t shift) {
    assert(magnitude <= 0x80000000 && shift < 32);
    uint32_t half = shift ? (magnitude >> (shift - 1)) & 1 : 0;
    return (magnitude >> shift) + half;
}

static inline int8_t finish(uint32_t value, uint32_t shift, int relu) {
    assert(shift < 32 && (relu == 0 || relu == 1));
    uint32_t negative = value >> 31;
    uint32_t magnitude = divide(negative ? ~value + 1 : value, shift);
    if (negative && relu) {
        return 0;
    }
    if (magnitude >> 7) {
        return negative ? -128 : 127;
    }
    return (int8_t)(negative ? -magnitude : magnitude);
}

void kernel(const int32_t *x, int8_t *y, size_t outer, size_t channels, size_t run,
            const int32_t *multiplier, const int32_t *rshift, const int32_t *bias, int relu) {
    size_t column = 0;
    size_t c = 0;
    for (size_t i = 0; i < outer * channels * run; i++) {
        y[i] = finish(scale(add(x[i], bias[c]), multiplier[c]), rshift[c], relu);
        column += 1;
        if (column == run) {
            column = 0;
            c = (c + 1) % channels;
        }
    }
}
