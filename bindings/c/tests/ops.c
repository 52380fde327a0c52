/* The arithmetic ops. Expected values are worked out by hand from docs/semantics.md. */
#include <fenv.h>
#include <math.h>

#include "check.h"
#include "qdmsim.h"

static double eval(qdmsim_call *call, const char *output) {
    double value;
    OK(qdmsim_eval(call, output, &value));
    return value;
}

static void whole_tensors(void) {
    int32_t x[] = {100, -100, 12, -12};
    const int8_t shifts[] = {7, 3}, right[] = {1, -1, 1, -1};
    int8_t y[4];
    qdmsim_tensor input = {QDMSIM_I32, 3, {1, 2, 2}, x};
    qdmsim_buffer output = {QDMSIM_I8, 4, y};
    qdmsim_call *call = qdmsim_new("requantize", NULL);
    REFUSED(qdmsim_run(call, &input, 1, &output, 1), QDMSIM_INVALID, "multiplier");
    OK(qdmsim_set(call, "multiplier", "1518500250,0x40000000"));
    OK(qdmsim_set_tensor(call, "rshift", &(qdmsim_tensor){QDMSIM_I8, 1, {2}, shifts}));
    REFUSED(qdmsim_set_number(call, "rshift", 0.5), QDMSIM_INVALID, "`rshift`");
    OK(qdmsim_run(call, &input, 1, &output, 1));
    CHECK(!memcmp(y, right, 4));

#define RUN(inputs, outputs, words) REFUSED(qdmsim_run(call, inputs, 1, outputs, 1), QDMSIM_INVALID, words)
    RUN(NULL, &output, "`inputs` is NULL");
    RUN(&input, NULL, "`outputs` is NULL");
    RUN(&input, (&(qdmsim_buffer){QDMSIM_I8, 3, y}), "is 4 of i8, but its buffer is for 3 of i8");
    RUN(&input, (&(qdmsim_buffer){QDMSIM_U8, 4, y}), "4 of u8");
    RUN(&input, (&(qdmsim_buffer){QDMSIM_I8, 4, NULL}), "output `y`: `data` is NULL");
    RUN((&(qdmsim_tensor){QDMSIM_I32, 1, {4}, NULL}), &output, "input `x`: `data` is NULL");
    RUN((&(qdmsim_tensor){-1, 1, {4}, x}), &output, "no qdmsim_dtype");
    RUN((&(qdmsim_tensor){QDMSIM_I32, 9, {4}, x}), &output, "rank");
    RUN((&(qdmsim_tensor){QDMSIM_I32, 2, {SIZE_MAX, 2}, x}), &output, "larger than memory");
    RUN((&(qdmsim_tensor){QDMSIM_I32, 1, {2}, (char *)x + 1}), &output, "aligned");
    REFUSED(qdmsim_run(call, &input, 2, &output, 1), QDMSIM_INVALID, "takes x and gives y");

    OK(qdmsim_run(call, &input, 1, &(qdmsim_buffer){QDMSIM_I8, 4, x}, 1));
    CHECK(!memcmp(x, right, 4));
    OK(qdmsim_free(call));
    REFUSED(qdmsim_set(call, "relu", "true"), QDMSIM_INVALID, "freed already");
}

static void layers(void) {
    const uint8_t x[] = {11, 12, 13, 14};
    const int8_t w[] = {1, 2, 3, 4}, right[] = {2, 6, 7, 15};
    int8_t y[4];
    const qdmsim_tensor inputs[] = {{QDMSIM_U8, 4, {1, 1, 2, 2}, x}, {QDMSIM_I8, 4, {1, 1, 2, 2}, w}};
    qdmsim_buffer output = {QDMSIM_I8, 4, y};
    qdmsim_call *call = qdmsim_new("conv2d", NULL);
    OK(qdmsim_set(call, "scale", "0.5"));
    OK(qdmsim_set(call, "x_zero_point", "10"));
    REFUSED(qdmsim_run(call, inputs, 2, &output, 1), QDMSIM_INVALID, "is 1 of i8");
    OK(qdmsim_set(call, "pad", "1,1,0,0"));
    OK(qdmsim_run(call, inputs, 2, &output, 1));
    CHECK(!memcmp(y, right, 4)); /* the sums are 4, 11, 14 and 30 */
    OK(qdmsim_free(call));

    call = qdmsim_new("matmul", NULL);
    OK(qdmsim_set(call, "scale", "0.5"));
    const qdmsim_tensor matrices[] = {{QDMSIM_U8, 2, {2, 2}, x}, {QDMSIM_I8, 2, {2, 2}, w}};
    OK(qdmsim_run(call, matrices, 2, &output, 1));
    CHECK(!memcmp(y, (int8_t[]){24, 35, 28, 41}, 4)); /* the sums are 47, 70, 55 and 82 */
    OK(qdmsim_free(call));
}

/* x / 4, which the chip rounds twice. */
static double quarter(const char *semantics, double x) {
    qdmsim_call *call = qdmsim_new("requantize", semantics);
    OK(qdmsim_set_number(call, "multiplier", 1 << 30));
    OK(qdmsim_set_number(call, "rshift", 1));
    OK(qdmsim_set_number(call, "x", x));
    double y = eval(call, "y");
    OK(qdmsim_free(call));
    return y;
}

static void single_elements(void) {
    CHECK(quarter("cv183x", 1) == 1 && quarter("single-rounding", 1) == 0 && quarter("", -1e6) == -128);

    qdmsim_call *call = qdmsim_new("derive_multiplier", NULL);
    double value;
    REFUSED(qdmsim_eval(call, "rshift", &value), QDMSIM_INVALID, "`scale` has no value");
    OK(qdmsim_set_number(call, "scale", 0.1875));
    CHECK(eval(call, "multiplier") == 0x60000000 && eval(call, "rshift") == 2);
    REFUSED(qdmsim_eval(call, "y", &value), QDMSIM_INVALID, "multiplier and rshift");
    REFUSED(qdmsim_eval(call, "rshift", NULL), QDMSIM_INVALID, "`value` is NULL");
    OK(qdmsim_free(call));

    call = qdmsim_new("qlinear_mul", "mlas-sse2");
    const char *ones[] = {"a_scale", "b_scale", "y_scale"};
    for (int i = 0; i < 3; i++) OK(qdmsim_set(call, ones[i], "1"));
    OK(qdmsim_set_number(call, "a", 20));
    OK(qdmsim_set_number(call, "b", 10));
    REFUSED(qdmsim_eval(call, "y", &value), QDMSIM_INVALID, "u8 or i8");
    OK(qdmsim_set(call, "dtype", "u8"));
    CHECK(eval(call, "y") == 200);
    OK(qdmsim_set(call, "dtype", "i8"));
    CHECK(eval(call, "y") == 127);
    OK(qdmsim_free(call));

    call = qdmsim_new("saturate", NULL);
    OK(qdmsim_set_number(call, "x", NAN));
    CHECK(qdmsim_eval(call, "y", &value) == QDMSIM_UNDEFINED);
    OK(qdmsim_free(call));
}

/* NVDLA's converter: 1001 * -3 / 2 is -1501.5, which rounds away from zero. */
static void a_semantics_file(void) {
    CHECK(!qdmsim_new("requantize", "none.semantics.yaml") && SAID("none.semantics.yaml"));
    qdmsim_call *call = qdmsim_new("requantize", "examples/semantics/nvdla.semantics.yaml");
    OK(qdmsim_set_number(call, "multiplier", -3));
    OK(qdmsim_set_number(call, "rshift", 1));
    OK(qdmsim_set(call, "output", "i16"));
    OK(qdmsim_set_number(call, "x", 1001));
    CHECK(eval(call, "y") == -1502);
    OK(qdmsim_free(call));
}

static void names(void) {
    CHECK(!qdmsim_new("requantise", NULL) && SAID("requantize"));
    CHECK(!qdmsim_new("requantize", "gemlowp") && SAID("gemmlowp"));
    CHECK(!qdmsim_new(NULL, NULL) && SAID("`op` is NULL"));
    CHECK(!qdmsim_new("\xff", NULL) && SAID("UTF-8"));
    qdmsim_call *call = qdmsim_new("requantize", NULL);
    REFUSED(qdmsim_set(call, "rshfit", "1"), QDMSIM_INVALID, "rshift");
    REFUSED(qdmsim_set(call, "x", "1"), QDMSIM_INVALID, "is an input");
    REFUSED(qdmsim_set_tensor(call, "bias", NULL), QDMSIM_INVALID, "`values` is NULL");
    OK(qdmsim_free(call));
    OK(qdmsim_free(NULL));
}

/* The f32 of 2^24 + 1 is 2^24, so the product is the tie 0.5. Rounding upward would give 1. */
static void the_callers_float_mode_stays_outside(void) {
    qdmsim_call *call = qdmsim_new("requantize", "float-even");
    OK(qdmsim_set_number(call, "scale", 0x1p-25));
    OK(qdmsim_set_number(call, "x", 0x1000001));
    OK(fesetround(FE_UPWARD));
    CHECK(eval(call, "y") == 0 && fegetround() == FE_UPWARD);
    OK(fesetround(FE_TONEAREST));
    OK(qdmsim_free(call));
}

int main(void) {
    whole_tensors();
    layers();
    single_elements();
    a_semantics_file();
    names();
    the_callers_float_mode_stays_outside();
    return 0;
}
