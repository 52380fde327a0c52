/* Layouts, device memory, physical addresses and frames: device MODEL
 *
 * The model's first input has 8 bits. Each way of feeding it must give what filling its buffer
 * gives. This also builds with the vendor's headers, and passes with the vendor's x86 library. */
#include "check.h"
#include "cviruntime_context.h"

/* The numbers are those of the vendor's headers, on a 64-bit target. */
#define AT(type, field, offset) _Static_assert(offsetof(type, field) == offset, #field)
AT(CVI_SHAPE, dim_size, 24);
AT(CVI_TENSOR, shape, 8);
AT(CVI_TENSOR, fmt, 40);
AT(CVI_TENSOR, count, 48);
AT(CVI_TENSOR, mem_size, 56);
AT(CVI_TENSOR, sys_mem, 64);
AT(CVI_TENSOR, paddr, 72);
AT(CVI_TENSOR, mem_type, 80);
AT(CVI_TENSOR, qscale, 84);
AT(CVI_TENSOR, zero_point, 88);
AT(CVI_TENSOR, pixel_format, 92);
AT(CVI_TENSOR, aligned, 96);
AT(CVI_TENSOR, mean, 100);
AT(CVI_TENSOR, scale, 112);
AT(CVI_TENSOR, owner, 128);
AT(CVI_VIDEO_FRAME_INFO, shape, 8);
AT(CVI_VIDEO_FRAME_INFO, fmt, 40);
AT(CVI_VIDEO_FRAME_INFO, stride, 44);
AT(CVI_VIDEO_FRAME_INFO, pyaddr, 56);
_Static_assert(sizeof(CVI_TENSOR) == 168 && sizeof(CVI_VIDEO_FRAME_INFO) == 80, "sizes");
_Static_assert(CVI_FMT_BF16 == 3 && CVI_FMT_UINT8 == 7 && CVI_MEM_DEVICE == 2, "types");
_Static_assert(CVI_NN_PIXEL_BGR_PLANAR == 3 && CVI_NN_PIXEL_YUV_420_PLANAR == 13 &&
                   CVI_NN_PIXEL_PACKED == 102, "pixel formats");
_Static_assert((unsigned)CVI_RC_INVALID_ARG == 0xC0778003 && (unsigned)CVI_RC_UNINIT == 0xC0778007 &&
                   (unsigned)CVI_RC_UNSUPPORT == 0xC0778008 && (unsigned)CVI_RC_NOMEM == 0xC077800C &&
                   (unsigned)CVI_RC_DATA_ERR == 0xC0778016, "codes");

static CVI_RT_HANDLE context;
/* It has run from its own buffers. */
static Net plain;

static void windows_share_their_block(void) {
    uint8_t bytes[256], back[16];
    scramble(bytes, sizeof bytes);
    CVI_RT_MEM block = CVI_RT_MemAlloc(context, sizeof bytes);
    CVI_RT_MEM window = CVI_RT_MemPreAlloc(block, 32, sizeof back);
    CHECK(CVI_RT_MemGetSize(window) == sizeof back);
    CHECK(CVI_RT_MemGetPAddr(window) == CVI_RT_MemGetPAddr(block) + 32);
    CHECK(CVI_RT_MemGetVAddr(window) == CVI_RT_MemGetVAddr(block) + 32);
    OK(CVI_RT_MemCopyS2D(context, block, bytes));
    OK(CVI_RT_MemCopyS2DEx(context, window, 12, 4, bytes));
    OK(CVI_RT_MemInvld(context, window));
    OK(CVI_RT_MemCopyD2S(context, back, window));
    CHECK(!memcmp(back, bytes + 32, 12) && !memcmp(back + 12, bytes, 4));
    CHECK(CVI_RT_MemIncRef(window) == 1 && CVI_RT_MemDecRef(window) == 0);
    CVI_RT_MemFree(context, window);
    CVI_RT_MemFree(context, block);
}

/* A new handle with all inputs but the first. */
static Net twin(void) {
    CVI_MODEL_HANDLE clone;
    OK(CVI_NN_CloneModel(plain.model, &clone));
    Net net = prepared(clone);
    memset(net.in->sys_mem, 0, net.in->mem_size);
    for (int i = 1; i < net.ins; i++) memcpy(net.in[i].sys_mem, plain.in[i].sys_mem, net.in[i].mem_size);
    return net;
}

static void agrees(Net net) {
    CHECK(net.in->mem_type == CVI_MEM_DEVICE);
    OK(forward(net));
    for (int i = 0; i < net.outs; i++)
        CHECK(!memcmp(net.out[i].sys_mem, plain.out[i].sys_mem, net.out[i].mem_size));
    OK(CVI_NN_CleanupModel(net.model));
}

static void physical_addresses(void) {
    Net net = twin();
    OK(CVI_NN_SetTensorPhysicalAddr(net.in, plain.in->paddr));
    agrees(net);

    /* Bound first and filled later, with the output in the same block. */
    net = twin();
    size_t in = net.in->mem_size, out = net.out->mem_size, gap = (in + 63) / 64 * 64;
    CVI_RT_MEM block = CVI_RT_MemAlloc(context, gap + out);
    OK(CVI_NN_SetTensorPhysicalAddr(net.in, CVI_RT_MemGetPAddr(block)));
    OK(CVI_NN_SetTensorPhysicalAddr(net.out, CVI_RT_MemGetPAddr(block) + gap));
    memcpy(CVI_RT_MemGetVAddr(block), plain.in->sys_mem, in);
    OK(CVI_RT_MemFlush(context, block));
    OK(forward(net));
    CHECK(!memcmp(CVI_RT_MemGetVAddr(block) + gap, plain.out->sys_mem, out));
    OK(CVI_NN_CleanupModel(net.model));
    CVI_RT_MemFree(context, block);
}

static void frames(void) {
    const CVI_TENSOR *input = plain.in;
    const int32_t *dim = input->shape.dim;
    bool packed = dim[3] == 3;
    int batch = dim[0], height = dim[packed ? 1 : 2], width = dim[packed ? 2 : 3];
    int planes = packed || input->aligned ? 1 : dim[1];
    size_t rows = input->aligned ? 1 : height, row = input->mem_size / batch / planes / rows;
    size_t unit = strcmp(CVI_NN_GetModelTarget(plain.model), "cv183x") ? 64 : 32;
    size_t pitch = (row + unit - 1) / unit * unit, all_rows = batch * planes * rows;

    CVI_RT_MEM block = CVI_RT_MemAlloc(context, all_rows * pitch);
    uint8_t *pixels = CVI_RT_MemGetVAddr(block);
    scramble(pixels, all_rows * pitch);
    for (size_t i = 0; i < all_rows; i++) memcpy(pixels + i * pitch, input->sys_mem + i * row, row);
    enum { MOST = 1024 };
    uint64_t frame_at[MOST], plane_at[MOST];
    CHECK(batch <= MOST && planes <= MOST);
    for (int i = 0; i < MOST; i++) {
        plane_at[i] = CVI_RT_MemGetPAddr(block) + i * rows * pitch;
        frame_at[i] = CVI_RT_MemGetPAddr(block) + i * planes * rows * pitch;
    }

    Net net = twin();
    OK(CVI_NN_SetTensorWithAlignedFrames(net.in, frame_at, batch, input->pixel_format));
    agrees(net);
    if (batch == 1) {
        net = twin();
        CHECK(CVI_NN_FeedTensorWithFrames(net.model, net.in, input->pixel_format, input->fmt, planes,
                                          plane_at, height + 1, width, pitch) == CVI_RC_DATA_ERR);
        OK(CVI_NN_FeedTensorWithFrames(net.model, net.in, input->pixel_format, input->fmt, planes,
                                       plane_at, height, width, pitch));
        agrees(net);
    }
    if (batch == 1 && planes <= 3) {
        CVI_VIDEO_FRAME_INFO frame = {input->pixel_format, input->shape, input->fmt, {pitch}, {0}};
        memcpy(frame.pyaddr, plane_at, sizeof frame.pyaddr);
        net = twin();
        OK(CVI_NN_SetTensorWithVideoFrame(net.model, net.in, &frame));
        frame.shape.dim[2]++;
        CHECK(CVI_NN_SetTensorWithVideoFrame(net.model, net.in, &frame) == CVI_RC_DATA_ERR);
        agrees(net);
    }
    CVI_RT_MemFree(context, block);
}

int main(int argc, char **argv) {
    CHECK(argc == 2);
    plain = open_net(argv[1]);
    for (int i = 0; i < plain.ins; i++) scramble(plain.in[i].sys_mem, plain.in[i].mem_size);
    OK(forward(plain));
    OK(CVI_RT_Init(&context));
    windows_share_their_block();
    physical_addresses();
    frames();
    OK(CVI_RT_DeInit(context));
    OK(CVI_NN_CleanupModel(plain.model));
    return 0;
}
