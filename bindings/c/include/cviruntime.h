/* Running compiled models: the vendor's CVI_NN_* functions, as qdmsim provides them on a PC.
 *
 * Names, numbers and layouts are the vendor's, so a program may use either header with either
 * library. A function that fails says why on standard error; see also qdmsim_last_error and
 * qdmsim_set_log in qdmsim.h. Any thread may call any function. */
#ifndef QDMSIM_CVIRUNTIME_H
#define QDMSIM_CVIRUNTIME_H

/* Applications count on getting all of these from here. */
#include <assert.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef int CVI_RC;

#ifndef CVI_SUCCESS
#define CVI_SUCCESS 0
#endif
#ifndef CVI_FAILURE
#define CVI_FAILURE (-1)
#endif

#define CVI_RC_SUCCESS 0
#define CVI_RC_FAILURE (-1)                  /* the model broke a rule of the chip as it ran */
#define CVI_RC_INVALID_ARG ((int)0xC0778003) /* also a stale handle, or a damaged model */
#define CVI_RC_UNINIT ((int)0xC0778007)      /* the tensors were not asked for yet */
#define CVI_RC_UNSUPPORT ((int)0xC0778008)   /* it needs a board, or is not modelled */
#define CVI_RC_NOMEM ((int)0xC077800C)       /* past a limit on size */
#define CVI_RC_DATA_ERR ((int)0xC0778016)    /* a frame does not fit, or a result is undefined */
/* qdmsim never returns these. */
#define CVI_RC_AGAIN ((int)0xC0778010)
#define CVI_RC_BUSY ((int)0xC0778012)
#define CVI_RC_TIMEOUT ((int)0xC0778015)

/* Tensors */

typedef enum {
    CVI_FMT_FP32,
    CVI_FMT_INT32,
    CVI_FMT_UINT32,
    CVI_FMT_BF16,
    CVI_FMT_INT16,
    CVI_FMT_UINT16,
    CVI_FMT_INT8,
    CVI_FMT_UINT8
} CVI_FMT;

typedef enum { CVI_MEM_SYSTEM = 1, CVI_MEM_DEVICE } CVI_MEM_TYPE_E;

typedef enum {
    CVI_NN_PIXEL_RGB_PACKED,
    CVI_NN_PIXEL_BGR_PACKED,
    CVI_NN_PIXEL_RGB_PLANAR,
    CVI_NN_PIXEL_BGR_PLANAR,
    CVI_NN_PIXEL_YUV_NV12 = 11,
    CVI_NN_PIXEL_YUV_NV21,
    CVI_NN_PIXEL_YUV_420_PLANAR,
    CVI_NN_PIXEL_GRAYSCALE = 15,
    CVI_NN_PIXEL_TENSOR = 100, /* no image */
    CVI_NN_PIXEL_PLANAR,
    CVI_NN_PIXEL_PACKED,
    CVI_NN_PIXEL_RGBA_PLANAR = 1000
} CVI_NN_PIXEL_FORMAT_E;

#define CVI_DIM_MAX 6

typedef struct {
    int32_t dim[CVI_DIM_MAX];
    size_t dim_size; /* always 4 */
} CVI_SHAPE;

typedef struct {
    char *name;
    CVI_SHAPE shape;
    CVI_FMT fmt;
    size_t count;            /* the product of the shape */
    size_t mem_size;         /* bytes, with the padding of an aligned image */
    uint8_t *sys_mem;        /* where the data is if mem_type is CVI_MEM_SYSTEM */
    uint64_t paddr;          /* where it is if mem_type is CVI_MEM_DEVICE */
    CVI_MEM_TYPE_E mem_type;
    float qscale;            /* an input's step is x * qscale; an output's value is step * qscale */
    int zero_point;
    CVI_NN_PIXEL_FORMAT_E pixel_format;
    bool aligned;            /* rows are padded, as in a camera's frame */
    float mean[3], scale[3]; /* for the camera pipeline; 0 and 1 if the model has none */
    void *owner;
    char reserved[32];
} CVI_TENSOR;

/* Each gives zeros for NULL. */
char *CVI_NN_TensorName(CVI_TENSOR *tensor);
CVI_SHAPE CVI_NN_TensorShape(CVI_TENSOR *tensor);
size_t CVI_NN_TensorCount(CVI_TENSOR *tensor);
size_t CVI_NN_TensorSize(CVI_TENSOR *tensor);
float CVI_NN_TensorQuantScale(CVI_TENSOR *tensor);
int CVI_NN_TensorQuantZeroPoint(CVI_TENSOR *tensor);
/* NULL while the tensor is in device memory. */
void *CVI_NN_TensorPtr(CVI_TENSOR *tensor);

/* The first tensor of that name, or NULL. A last `*` matches any rest. CVI_NN_DEFAULT_TENSOR
 * matches only if there is just one tensor. */
CVI_TENSOR *CVI_NN_GetTensorByName(const char *name, CVI_TENSOR *tensors, int32_t count);
#define CVI_NN_DEFAULT_TENSOR NULL

/* From now on, inferences use mem_size bytes of the caller's. */
CVI_RC CVI_NN_SetTensorPtr(CVI_TENSOR *tensor, void *memory);
/* Likewise for device memory: a place in a block of CVI_RT_MemAlloc, or any tensor's paddr. */
CVI_RC CVI_NN_SetTensorPhysicalAddr(CVI_TENSOR *tensor, uint64_t address);

/* Models */

typedef void *CVI_MODEL_HANDLE;

/* Each leaves NULL in *model if it fails. None keeps the caller's bytes or descriptor. */
CVI_RC CVI_NN_RegisterModel(const char *path, CVI_MODEL_HANDLE *model);
CVI_RC CVI_NN_RegisterModelFromBuffer(const int8_t *bytes, uint32_t size, CVI_MODEL_HANDLE *model);
CVI_RC CVI_NN_RegisterModelFromFd(int fd, size_t offset, CVI_MODEL_HANDLE *model);
/* The clone shares the weights, has default options and its own tensors, and may outlive `model`. */
CVI_RC CVI_NN_CloneModel(CVI_MODEL_HANDLE model, CVI_MODEL_HANDLE *clone);
/* Frees the handle, with its tensors, their names and their memory. NULL is no error. */
CVI_RC CVI_NN_CleanupModel(CVI_MODEL_HANDLE model);

CVI_RC CVI_NN_GetModelVersion(CVI_MODEL_HANDLE model, int32_t *major, int32_t *minor);
/* The chip, such as "cv181x". The handle owns the string. */
const char *CVI_NN_GetModelTarget(CVI_MODEL_HANDLE model);

typedef enum {
    OPTION_OUTPUT_ALL_TENSORS = 4, /* int: the outputs are all tensors that outlast a run */
    OPTION_PROGRAM_INDEX = 9,      /* int: which network of a merged file */
    OPTION_BATCH_SIZE = 1,         /* selects program 0 */
    /* These have no effect. */
    OPTION_PREPARE_BUF_FOR_INPUTS = 2,
    OPTION_PREPARE_BUF_FOR_OUTPUTS = 3,
    OPTION_SKIP_PREPROCESS = 5,
    OPTION_SKIP_POSTPROCESS = 6,
    OPTION_INPUT_MEM_TYPE = 7,
    OPTION_OUTPUT_MEM_TYPE = 8
} CVI_CONFIG_OPTION;

CVI_RC CVI_NN_SetConfig(CVI_MODEL_HANDLE model, CVI_CONFIG_OPTION option, ...);

/* The first of these calls fixes the options; later ones give the same arrays. Any pointer may be
 * NULL. */
CVI_RC CVI_NN_GetInputOutputTensors(CVI_MODEL_HANDLE model, CVI_TENSOR **inputs,
                                    int32_t *input_count, CVI_TENSOR **outputs,
                                    int32_t *output_count);
CVI_RC CVI_NN_GetInputTensors(CVI_MODEL_HANDLE model, CVI_TENSOR **inputs, int32_t *count);
CVI_RC CVI_NN_GetOutputTensors(CVI_MODEL_HANDLE model, CVI_TENSOR **outputs, int32_t *count);

/* Does one inference. Tensors are matched by position. CVI_RC_DATA_ERR means that the outputs were
 * written, but that a chip does not define them, as after a race. */
CVI_RC CVI_NN_Forward(CVI_MODEL_HANDLE model, CVI_TENSOR *inputs, int32_t input_count,
                      CVI_TENSOR *outputs, int32_t output_count);
/* Reads the inputs and starts an inference. The outputs' memory must last until the wait. */
CVI_RC CVI_NN_ForwardAsync(CVI_MODEL_HANDLE model, CVI_TENSOR *inputs, int32_t input_count,
                           CVI_TENSOR *outputs, int32_t output_count, void **task);
/* Waits and writes the outputs. Success is 1, as with the vendor; a failure is negative. */
CVI_RC CVI_NN_ForwardWait(CVI_MODEL_HANDLE model, void *task);

/* Has no effect. */
void CVI_NN_Global_SetSharedMemorySize(size_t size);

/* Frames
 *
 * A frame lies in device memory, with each row padded to 64 bytes, or to 32 on cv183x. No stride
 * changes that. An aligned input with a batch of one is bound to the frame; for any other, the
 * frame is copied at once. Either way the tensor's mem_type becomes CVI_MEM_DEVICE. */

typedef CVI_NN_PIXEL_FORMAT_E CVI_FRAME_TYPE;
#define CVI_FRAME_PLANAR CVI_NN_PIXEL_PLANAR
#define CVI_FRAME_PACKAGE CVI_NN_PIXEL_PACKED

typedef struct {
    CVI_FRAME_TYPE type;
    CVI_SHAPE shape; /* the input's */
    CVI_FMT fmt;
    uint32_t stride[3];
    uint64_t pyaddr[3]; /* of each plane */
} CVI_VIDEO_FRAME_INFO;

/* One address for each item of the batch. */
CVI_RC CVI_NN_SetTensorWithAlignedFrames(CVI_TENSOR *tensor, uint64_t *frames, int32_t count,
                                         CVI_NN_PIXEL_FORMAT_E pixel_format);
/* One frame, by its planes. An aligned input uses only the first address. */
CVI_RC CVI_NN_SetTensorWithVideoFrame(CVI_MODEL_HANDLE model, CVI_TENSOR *tensor,
                                      CVI_VIDEO_FRAME_INFO *frame);
CVI_RC CVI_NN_FeedTensorWithFrames(CVI_MODEL_HANDLE model, CVI_TENSOR *tensor,
                                   CVI_FRAME_TYPE pixel_format, CVI_FMT fmt, int32_t count,
                                   uint64_t *planes, int32_t height, int32_t width,
                                   uint32_t stride);

#ifdef __cplusplus
}
#endif

#endif
