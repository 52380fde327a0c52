/* The cv183x QDM output stage in portable C.
 * Compile with -DPLANTED_BUG to round once instead of twice. */
#include "requantize.h"

/* value / 2^bits, rounded down. Shifting a negative number is not portable. */
static int64_t floor_shift(int64_t value, int bits) {
    return value >= 0 ? value >> bits : -1 - ((-1 - value) >> bits);
}

static int64_t wrap32(int64_t value) {
    return (int64_t)((uint32_t)value ^ 0x80000000u) - INT64_C(0x80000000);
}

int32_t requantize(int32_t sum, int32_t bias, uint32_t multiplier, int shift, int32_t lowest,
                   int32_t highest) {
    const int64_t product = wrap32((int64_t)sum + bias) * wrap32(multiplier);
#ifdef PLANTED_BUG
    const int64_t scaled = floor_shift(product + (INT64_C(1) << (30 + shift)), 31 + shift);
#else
    const int64_t high = wrap32(floor_shift(product + (INT64_C(1) << 30), 31));
    const int64_t half = (INT64_C(1) << shift) >> 1;
    const int64_t scaled = high >= 0 ? (high + half) >> shift : -((half - high) >> shift);
#endif
    return (int32_t)(scaled < lowest ? lowest : scaled > highest ? highest : scaled);
}
