/* Runs the kernel on every case of golden.h, which `qdmsim export --to c` wrote. */
#include <stdio.h>
#include <string.h>

#include "golden.h"
#include "requantize.h"

static size_t count_wrong(const struct golden_requantize_case *test) {
    const int is_unsigned = strcmp(test->output, "u8") == 0;
    const int32_t lowest = test->relu || is_unsigned ? 0 : -128, highest = is_unsigned ? 255 : 127;
    const int32_t *x = test->x;
    const uint8_t *expected = test->expected_y;
    size_t wrong = 0;
    for (size_t i = 0; i < test->elements; i++) {
        const size_t c = i / test->run % test->channels;
        const int32_t y =
            requantize(x[i], test->bias[c], test->multiplier[c], test->rshift[c], lowest, highest);
        wrong += (uint8_t)y != expected[i];
    }
    return wrong;
}

int main(void) {
    int failed = 0;
    for (int i = 0; i < GOLDEN_REQUANTIZE_CASE_COUNT; i++) {
        const struct golden_requantize_case *test = &golden_requantize_cases[i];
        const size_t wrong = count_wrong(test);
        if (wrong > 0) {
            printf("%s: %zu of %zu elements are wrong\n", test->name, wrong, test->elements);
            failed++;
        }
    }
    printf("C kernel: right on %d cases, wrong on %d\n", GOLDEN_REQUANTIZE_CASE_COUNT - failed, failed);
    return failed > 0;
}
