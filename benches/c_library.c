/* The C side of c_library.py: c_library MODEL REPEAT FOLDER
 *
 * FOLDER holds the bytes of each input as in0, in1, ..., and gets the outputs as out0, out1, ... */
#include <stdlib.h>

#include "cviruntime.h"

static void transfer(const char *folder, bool is_output, CVI_TENSOR *tensors, int32_t count) {
    for (int i = 0; i < count; i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s%d", folder, is_output ? "out" : "in", i);
        FILE *file = fopen(path, is_output ? "wb" : "rb");
        void *data = CVI_NN_TensorPtr(&tensors[i]);
        size_t size = CVI_NN_TensorSize(&tensors[i]);
        if (!file || (is_output ? fwrite(data, 1, size, file) : fread(data, 1, size, file)) != size) {
            fprintf(stderr, "%s: %zu bytes could not be transferred\n", path, size);
            exit(2);
        }
        fclose(file);
    }
}

int main(int argc, char **argv) {
    CVI_MODEL_HANDLE model;
    CVI_TENSOR *inputs, *outputs;
    int32_t input_count, output_count;
    if (argc != 4 || CVI_NN_RegisterModel(argv[1], &model) ||
        CVI_NN_GetInputOutputTensors(model, &inputs, &input_count, &outputs, &output_count))
        return 2;
    transfer(argv[3], false, inputs, input_count);
    for (int left = atoi(argv[2]); left > 0; left--)
        if (CVI_NN_Forward(model, inputs, input_count, outputs, output_count)) return 2;
    transfer(argv[3], true, outputs, output_count);
    return CVI_NN_CleanupModel(model) ? 2 : 0;
}
