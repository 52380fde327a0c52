/* What the C tests share. They are built and run by .ci/c. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cviruntime.h"

#define CHECK(condition)                                                      \
    do {                                                                      \
        if (!(condition)) {                                                   \
            fprintf(stderr, "%s:%d: not true: %s\n", __FILE__, __LINE__, #condition); \
            exit(1);                                                          \
        }                                                                     \
    } while (0)

#define OK(call) CHECK((call) == 0)

/* For programs that include qdmsim.h. */
#define SAID(words) (strstr(qdmsim_last_error(), words) != NULL)
#define REFUSED(call, code, words) CHECK((call) == (code) && SAID(words))

typedef struct {
    CVI_MODEL_HANDLE model;
    CVI_TENSOR *in, *out;
    int32_t ins, outs;
} Net;

static inline Net prepared(CVI_MODEL_HANDLE model) {
    Net net = {.model = model};
    OK(CVI_NN_GetInputOutputTensors(model, &net.in, &net.ins, &net.out, &net.outs));
    return net;
}

static inline Net open_net(const char *path) {
    CVI_MODEL_HANDLE model;
    OK(CVI_NN_RegisterModel(path, &model));
    return prepared(model);
}

static inline CVI_RC forward(Net net) {
    return CVI_NN_Forward(net.model, net.in, net.ins, net.out, net.outs);
}

static inline void scramble(uint8_t *bytes, size_t size) {
    static uint32_t state = 1;
    for (size_t i = 0; i < size; i++) bytes[i] = (uint8_t)((state = state * 69069 + 1) >> 24);
}
