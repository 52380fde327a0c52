/* qdmsim's arithmetic ops, for C, C++ and DPI-C. Link with -lcviruntime.
 *
 * Ops, semantics, inputs and parameters have the names of vector files; `qdmsim list` shows them.
 * Any thread may call any function. */
#ifndef QDMSIM_H
#define QDMSIM_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What a function returns. The numbers are those of CVI_RC. */
#define QDMSIM_OK 0
#define QDMSIM_FAILED (-1)
#define QDMSIM_INVALID ((int)0xC0778003)
#define QDMSIM_UNSUPPORTED ((int)0xC0778008)
#define QDMSIM_TOO_LARGE ((int)0xC077800C)
#define QDMSIM_UNDEFINED ((int)0xC0778016) /* the semantics has no result for an element */

/* Why this thread's latest failed call failed, in any of the library's headers; "" before the
 * first. The string lasts until the thread's next failure. */
const char *qdmsim_last_error(void);

/* Sends to `log` what otherwise goes to standard error: warnings, and the failures of CVI_*
 * functions. It is called on the thread that they concern. NULL restores standard error. */
void qdmsim_set_log(void (*log)(int is_error, const char *message, void *context), void *context);

typedef enum {
    QDMSIM_F32,
    QDMSIM_I32,
    QDMSIM_U32,
    QDMSIM_BF16,
    QDMSIM_I16,
    QDMSIM_U16,
    QDMSIM_I8,
    QDMSIM_U8,
    QDMSIM_F64
} qdmsim_dtype;

/* Dense and row-major. */
typedef struct {
    qdmsim_dtype dtype;
    size_t rank;
    size_t shape[8];
    const void *data;
} qdmsim_tensor;

/* Room for `count` elements. */
typedef struct {
    qdmsim_dtype dtype;
    size_t count;
    void *data;
} qdmsim_buffer;

/* An op with its semantics and parameters. */
typedef struct qdmsim_call qdmsim_call;

/* NULL if it fails. A semantics is a name, the path of a .semantics.yaml file, or NULL or "" for the
 * op's default. */
qdmsim_call *qdmsim_new(const char *op, const char *semantics);
int qdmsim_free(qdmsim_call *call);

/* Each replaces a parameter's value with a copy of the one given, or fails and changes nothing.
 * `text` is as on the command line: "u8", "true", "0x40000000" or "7,3". */
int qdmsim_set(qdmsim_call *call, const char *name, const char *text);
int qdmsim_set_number(qdmsim_call *call, const char *name, double value);
int qdmsim_set_tensor(qdmsim_call *call, const char *name, const qdmsim_tensor *values);

/* Computes whole tensors. Inputs and outputs are in the op's order, and each buffer has exactly its
 * output's type and count. An output may overwrite an input. After a failure they hold no result. */
int qdmsim_run(qdmsim_call *call, const qdmsim_tensor *inputs, size_t input_count,
               const qdmsim_buffer *outputs, size_t output_count);

/* Computes one element of the named output, from inputs that were given to qdmsim_set_number. They
 * are never rounded, so an f32 input takes 0.1f and refuses 0.1. Where the numbers leave the inputs'
 * type open, name it: qdmsim_set(call, "dtype", "u8"). */
int qdmsim_eval(qdmsim_call *call, const char *output, double *value);

#ifdef __cplusplus
}
#endif

#endif
