/* What the vendor's library aborts on, or cannot do: runtime [DAMAGED_MODEL...]
 *
 * It runs in testvectors/models. A damaged model's name starts with its fault. */
#define _POSIX_C_SOURCE 200809L
#include <pthread.h>
#include <unistd.h>

#include "check.h"
#include "cviruntime_extra.h"
#include "qdmsim.h"

#define ALIGNED "preprocess_aligned.cv181x/model.cvimodel"
#define TWO_INPUTS "add_mul.cv183x/model.cvimodel"
#define FLOATS "residual_batch4.cv181x/model.cvimodel"

static int errors, warnings;
static char warning[512];

static void record(int is_error, const char *message, void *context) {
    CHECK(context == &errors);
    ++*(is_error ? &errors : &warnings);
    if (!is_error) snprintf(warning, sizeof warning, "%s", message);
}

static void null_pointers(void) {
    Net net = open_net(ALIGNED);
    CVI_MODEL_HANDLE model = &model;
    const int bad = CVI_RC_INVALID_ARG;
    int before = errors;
    REFUSED(CVI_NN_RegisterModel(NULL, &model), bad, "CVI_NN_RegisterModel: `path` is NULL");
    CHECK(model == NULL && errors == before + 1);
    REFUSED(CVI_NN_RegisterModel(ALIGNED, NULL), bad, "`model` is NULL");
    REFUSED(CVI_NN_RegisterModelFromBuffer(NULL, 9, &model), bad, "`bytes` is NULL");
    REFUSED(CVI_NN_CloneModel(NULL, &model), bad, "handle is NULL");
    REFUSED(CVI_NN_GetModelVersion(net.model, NULL, NULL), bad, "`major` is NULL");
    REFUSED(CVI_NN_Forward(net.model, NULL, 1, net.out, 1), bad, "`inputs` is NULL");
    REFUSED(CVI_NN_ForwardAsync(net.model, net.in, 1, net.out, 1, NULL), bad, "`task` is NULL");
    REFUSED(CVI_NN_ForwardWait(net.model, NULL), bad, "task");
    REFUSED(CVI_NN_SetTensorPtr(net.in, NULL), bad, "`memory` is NULL");
    REFUSED(CVI_NN_SetTensorPhysicalAddr(NULL, 0), bad, "`tensor` is NULL");
    REFUSED(CVI_NN_SetTensorWithVideoFrame(net.model, net.in, NULL), bad, "`frame` is NULL");
    REFUSED(CVI_NN_SetTensorWithAlignedFrames(net.in, NULL, 1, 2), bad, "`frames` is NULL");
    REFUSED(CVI_RT_Init(NULL), bad, "`context` is NULL");
    CHECK(!CVI_NN_TensorPtr(NULL) && !CVI_NN_TensorName(NULL) && !CVI_NN_TensorShape(NULL).dim_size);
    CHECK(!CVI_NN_GetTensorByName("x", NULL, 1) && !CVI_NN_GetTensorByName("", net.in, 1));
    CHECK(!CVI_NN_GetTensorByName(NULL, net.in, -1) && !CVI_NN_GetModelTarget(NULL));
    OK(CVI_NN_GetInputOutputTensors(net.model, NULL, NULL, NULL, NULL));
    net.out->sys_mem = NULL;
    REFUSED(forward(net), bad, "output `conv7_Conv` i8 [1, 8, 8, 10]: `sys_mem` is NULL");
    OK(CVI_NN_CleanupModel(net.model));
    OK(CVI_NN_CleanupModel(NULL));
}

static void wrong_arguments_and_stale_handles(void) {
    CVI_MODEL_HANDLE model;
    const int bad = CVI_RC_INVALID_ARG;
    OK(CVI_NN_RegisterModel(TWO_INPUTS, &model));
    REFUSED(CVI_NN_Forward(model, NULL, 0, NULL, 0), CVI_RC_UNINIT, "GetInputOutputTensors");
    REFUSED(CVI_NN_SetConfig(model, 77, 0), bad, "no option 77");
    REFUSED(CVI_NN_SetConfig(model, OPTION_PROGRAM_INDEX, 1), bad, "no program 1");
    REFUSED(CVI_NN_SetConfig(model, OPTION_PROGRAM_INDEX, -1), bad, "no program -1");
    Net net = prepared(model);
    OK(CVI_NN_SetConfig(model, OPTION_OUTPUT_ALL_TENSORS, true));
    CHECK(strstr(warning, "no effect") && prepared(model).outs == net.outs);

    REFUSED(CVI_NN_Forward(model, net.in, 1, net.out, net.outs), bad, "inputs is 1, but the model has 2");
    REFUSED(CVI_NN_Forward(model, net.in, 2, net.out, -1), bad, "outputs is -1");
    CVI_TENSOR copies[2] = {net.in[0], net.in[1]};
    copies[1].mem_size--;
    REFUSED(CVI_NN_Forward(model, copies, 2, net.out, net.outs), bad, "`mem_size`");
    copies[0].mem_type = 0;
    REFUSED(CVI_NN_Forward(model, copies, 2, net.out, net.outs), bad, "`mem_type` is 0");

    void *waited, *abandoned;
    OK(CVI_NN_ForwardAsync(model, net.in, 2, net.out, net.outs, &waited));
    OK(CVI_NN_ForwardAsync(model, net.in, 2, net.out, net.outs, &abandoned));
    CHECK(CVI_NN_ForwardWait(model, waited) == 1);
    REFUSED(CVI_NN_ForwardWait(model, waited), bad, "waited for already");
    OK(CVI_NN_CleanupModel(model));
    REFUSED(CVI_NN_CleanupModel(model), bad, "freed already");
    REFUSED(forward(net), bad, "freed already");
    REFUSED(CVI_NN_SetTensorPhysicalAddr(copies, copies->paddr), bad, "`owner`");
    REFUSED(CVI_NN_CleanupModel(&net), bad, "never was one");
}

static void device_memory(void) {
    Net net = open_net(ALIGNED);
    const int bad = CVI_RC_INVALID_ARG;
    CVI_RT_HANDLE context;
    OK(CVI_RT_Init(&context));
    CHECK(!CVI_RT_MemAlloc(context, UINT64_MAX) && SAID("limit"));
    CHECK(!CVI_RT_MemAlloc(net.model, 1) && SAID("runtime handle"));
    CVI_RT_MEM block = CVI_RT_MemAlloc(context, net.in->mem_size);
    CVI_RT_MEM window = CVI_RT_MemPreAlloc(block, 1, 1);
    uint64_t address = CVI_RT_MemGetPAddr(block);
    uint8_t byte = 0;
    CHECK(!CVI_RT_MemPreAlloc(block, UINT64_MAX, 2) && SAID("do not fit"));
    REFUSED(CVI_RT_MemCopyS2DEx(context, window, 1, 1, &byte), bad, "do not fit");
    REFUSED(CVI_RT_MemCopyD2S(context, NULL, window), bad, "`to` is NULL");
    REFUSED(CVI_NN_SetTensorPhysicalAddr(net.in, 0x83000000), CVI_RC_UNSUPPORT, "real board");
    REFUSED(CVI_NN_SetTensorPhysicalAddr(net.in, address + 1), bad, "block ends");
    REFUSED(CVI_NN_SetTensorWithAlignedFrames(net.in, &address, 2, 2), bad, "frames is 2");
    REFUSED(CVI_NN_SetTensorWithAlignedFrames(net.out, &address, 1, 2), bad, "no input");
    REFUSED(CVI_NN_SetTensorWithAlignedFrames(net.in, &address, 1, 3), CVI_RC_DATA_ERR, "format");

    OK(CVI_NN_SetTensorPhysicalAddr(net.in, address));
    CHECK(CVI_NN_TensorPtr(net.in) == NULL);
    CVI_RT_MemFreeEx(address);
    REFUSED(forward(net), bad, "freed");
    REFUSED(CVI_RT_MemCopyD2S(context, &byte, window), bad, "freed");
    CHECK(CVI_RT_MemGetSize(block) == 0);
    CVI_RT_MemFree(context, window);

    CHECK(!CVI_NN_PrepareMatrixMulKernelFunc(context, CVI_FMT_INT8, 1, 1, 1) && SAID("real board"));
    REFUSED(CVI_NN_RunKernelFunc(NULL, 1, address), CVI_RC_UNSUPPORT, "real board");
    REFUSED(CVI_RT_Global_SetMemAllocCallback(NULL, NULL), CVI_RC_UNSUPPORT, "real board");
    OK(CVI_RT_DeInit(context));
    OK(CVI_NN_CleanupModel(net.model));
}

static void buffers_and_descriptors(void) {
    static int8_t bytes[1 << 13];
    CVI_MODEL_HANDLE model;
    FILE *file = fopen(TWO_INPUTS, "rb"), *bundle = tmpfile();
    CHECK(file && bundle);
    uint32_t size = fread(bytes, 1, sizeof bytes, file);
    fprintf(bundle, "before");
    CHECK(fwrite(bytes, 1, size + 99, bundle) == size + 99 && !fflush(bundle));
    int fd = fileno(bundle);
    OK(CVI_NN_RegisterModelFromFd(fd, 6, &model));
    CHECK(lseek(fd, 0, SEEK_CUR) == 6 + size + 99 && prepared(model).ins == 2);
    OK(CVI_NN_CleanupModel(model));
    REFUSED(CVI_NN_RegisterModelFromFd(fd, 0, &model), CVI_RC_INVALID_ARG, "not a cvimodel");
    REFUSED(CVI_NN_RegisterModelFromFd(fd, SIZE_MAX, &model), CVI_RC_INVALID_ARG, "offset");
    CHECK(!fclose(file) && !fclose(bundle));
    REFUSED(CVI_NN_RegisterModelFromFd(fd, 6, &model), CVI_RC_INVALID_ARG, "cannot be read");
    REFUSED(CVI_NN_RegisterModelFromFd(-1, 0, &model), CVI_RC_INVALID_ARG, "no file descriptor");

    for (uint32_t cut = 0; cut < size; cut += 97)
        CHECK(CVI_NN_RegisterModelFromBuffer(bytes, cut, &model) == CVI_RC_INVALID_ARG && !model);
    bytes[20] ^= 1; /* in the MD5 */
    REFUSED(CVI_NN_RegisterModelFromBuffer(bytes, size, &model), CVI_RC_INVALID_ARG,
            "QDMSIM_IGNORE_CHECKSUM=1");
    setenv("QDMSIM_IGNORE_CHECKSUM", "1", 1);
    OK(CVI_NN_RegisterModelFromBuffer(bytes, size, &model));
    unsetenv("QDMSIM_IGNORE_CHECKSUM");
    OK(CVI_NN_CleanupModel(model));
}

static void warnings_come_once(void) {
    int before = warnings;
    Net net = open_net(FLOATS);
    for (int round = 0; round < 3; round++) {
        for (size_t i = 0; i < net.in->count; i++) ((float *)net.in->sys_mem)[i] = 200 + round;
        OK(forward(net));
    }
    CHECK(warnings == before + 1 && strstr(warning, "saturate"));
    OK(CVI_NN_CleanupModel(net.model));

    net = open_net("container_lz4.cv181x/model.cvimodel");
    CHECK(strstr(warning, "a stock cv181x runtime refuses"));
    OK(CVI_NN_CleanupModel(net.model));
}

static void *run_on_thread(void *net) {
    CHECK(!*qdmsim_last_error());
    OK(forward(*(Net *)net));
    return NULL;
}

static void two_chips_on_two_threads(void) {
    Net nets[] = {open_net(ALIGNED), open_net(TWO_INPUTS)};
    pthread_t threads[2];
    static uint8_t alone[2][1 << 12];
    CHECK(strcmp(CVI_NN_GetModelTarget(nets[0].model), CVI_NN_GetModelTarget(nets[1].model)));
    for (int i = 0; i < 2; i++) {
        CHECK(nets[i].out->mem_size <= sizeof *alone);
        scramble(nets[i].in->sys_mem, nets[i].in->mem_size);
        OK(forward(nets[i]));
        memcpy(alone[i], nets[i].out->sys_mem, nets[i].out->mem_size);
        memset(nets[i].out->sys_mem, 0, nets[i].out->mem_size);
    }
    for (int i = 0; i < 2; i++) OK(pthread_create(&threads[i], NULL, run_on_thread, &nets[i]));
    for (int i = 0; i < 2; i++) {
        OK(pthread_join(threads[i], NULL));
        CHECK(!memcmp(alone[i], nets[i].out->sys_mem, nets[i].out->mem_size));
        OK(CVI_NN_CleanupModel(nets[i].model));
    }
}

static void is_no_success(const char *path) {
    CVI_MODEL_HANDLE model;
    bool is_race = strstr(path, "/race-");
    if (CVI_NN_RegisterModel(path, &model)) {
        CHECK(!is_race && !model && SAID(path));
        return;
    }
    Net net = prepared(model);
    void *task;
    int code = is_race ? CVI_RC_DATA_ERR : CVI_RC_FAILURE;
    REFUSED(forward(net), code, is_race ? "race" : path);
    OK(CVI_NN_ForwardAsync(model, net.in, net.ins, net.out, net.outs, &task));
    REFUSED(CVI_NN_ForwardWait(model, task), code, "CVI_NN_ForwardWait");
    OK(CVI_NN_CleanupModel(model));
}

int main(int argc, char **argv) {
    qdmsim_set_log(record, &errors);
    null_pointers();
    wrong_arguments_and_stale_handles();
    device_memory();
    buffers_and_descriptors();
    warnings_come_once();
    two_chips_on_two_threads();
    for (int i = 1; i < argc; i++) is_no_success(argv[i]);
    return 0;
}
