#ifndef REQUANTIZE_H
#define REQUANTIZE_H

#include <stdint.h>

/* One accumulator to lowest..highest. The shift lies in 0..31. */
int32_t requantize(int32_t sum, int32_t bias, uint32_t multiplier, int shift, int32_t lowest,
                   int32_t highest);

#endif
