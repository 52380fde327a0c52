/* Device memory: the vendor's CVI_RT_* functions, as qdmsim provides them on a PC.
 *
 * A block is heap memory with a made-up physical address, which is never used again. */
#ifndef QDMSIM_CVIRUNTIME_CONTEXT_H
#define QDMSIM_CVIRUNTIME_CONTEXT_H

#include "cviruntime.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef void *CVI_RT_HANDLE;
typedef void *CVI_RT_MEM;

CVI_RC CVI_RT_Init(CVI_RT_HANDLE *context);
CVI_RC CVI_RT_DeInit(CVI_RT_HANDLE context);

/* A block of zeros, or NULL. */
CVI_RT_MEM CVI_RT_MemAlloc(CVI_RT_HANDLE context, uint64_t size);
/* A window into `memory`, or NULL. It must be freed too, and does not keep the block alive. */
CVI_RT_MEM CVI_RT_MemPreAlloc(CVI_RT_MEM memory, uint64_t offset, uint64_t size);
void CVI_RT_MemFree(CVI_RT_HANDLE context, CVI_RT_MEM memory);
/* Frees the block that starts at this physical address. */
void CVI_RT_MemFreeEx(uint64_t address);

/* Each gives 0 for NULL, and for a handle that was freed. */
uint64_t CVI_RT_MemGetSize(CVI_RT_MEM memory);
uint64_t CVI_RT_MemGetPAddr(CVI_RT_MEM memory);
uint8_t *CVI_RT_MemGetVAddr(CVI_RT_MEM memory);

/* Step a counter that is the application's own, and give its new value. */
int32_t CVI_RT_MemIncRef(CVI_RT_MEM memory);
int32_t CVI_RT_MemDecRef(CVI_RT_MEM memory);

/* The first two copy as many bytes as the device memory has. */
CVI_RC CVI_RT_MemCopyS2D(CVI_RT_HANDLE context, CVI_RT_MEM to, uint8_t *from);
CVI_RC CVI_RT_MemCopyD2S(CVI_RT_HANDLE context, uint8_t *to, CVI_RT_MEM from);
CVI_RC CVI_RT_MemCopyS2DEx(CVI_RT_HANDLE context, CVI_RT_MEM to, uint64_t offset, uint64_t size,
                           uint8_t *from);

/* These only check their arguments, so a missing call goes unseen on a PC. */
CVI_RC CVI_RT_MemFlush(CVI_RT_HANDLE context, CVI_RT_MEM memory);
CVI_RC CVI_RT_MemInvld(CVI_RT_HANDLE context, CVI_RT_MEM memory);
CVI_RC CVI_RT_MemFlushEx(CVI_RT_HANDLE context, CVI_RT_MEM memory, uint64_t size);
CVI_RC CVI_RT_MemInvldEx(CVI_RT_HANDLE context, CVI_RT_MEM memory, uint64_t size);

/* Has no effect. */
void CVI_RT_Global_ResetMemAllocCallback(void);

/* The rest is here so that programs link. Each call gives CVI_RC_UNSUPPORT or NULL, and says why. */

typedef void *CVI_RT_KHANDLE;
typedef void *CVI_RT_SHANDLE;

typedef struct {
    uint64_t gaddr_base0, gaddr_base1, gaddr_base2, gaddr_base3;
    uint64_t gaddr_base4, gaddr_base5, gaddr_base6, gaddr_base7;
} CVI_RT_ARRAYBASE;

typedef enum {
    CVI_ALLOC_WEIGHT,
    CVI_ALLOC_PROGRAM,
    CVI_ALLOC_NEURON,
    CVI_ALLOC_SHARED,
    CVI_ALLOC_DMABUF,
    CVI_ALLOC_UNKNOWN
} CVI_ALLOC_TYPE;

typedef CVI_RT_MEM (*CVI_MEM_ALLOC_CB)(CVI_RT_HANDLE, uint64_t, CVI_ALLOC_TYPE, const char *);
typedef void (*CVI_MEM_FREE_CB)(CVI_RT_HANDLE, CVI_RT_MEM);

CVI_RC CVI_RT_Global_SetMemAllocCallback(CVI_MEM_ALLOC_CB, CVI_MEM_FREE_CB);
CVI_RT_KHANDLE CVI_RT_RegisterKernel(CVI_RT_HANDLE, uint32_t);
CVI_RC CVI_RT_UnRegisterKernel(CVI_RT_KHANDLE);
CVI_RC CVI_RT_Submit(CVI_RT_KHANDLE);
CVI_RC CVI_RT_SubmitAsync(CVI_RT_KHANDLE, uint8_t);
CVI_RC CVI_RT_WaitForAsync(CVI_RT_KHANDLE);
CVI_RC CVI_RT_SetBaseReg(CVI_RT_HANDLE, uint32_t, uint64_t);
CVI_RC CVI_RT_LoadCmdbuf(CVI_RT_HANDLE, uint8_t *, uint64_t, uint64_t, uint64_t, bool, CVI_RT_MEM *);
CVI_RC CVI_RT_LoadDmabuf(CVI_RT_HANDLE, CVI_RT_MEM, uint64_t, uint64_t, uint64_t, bool, CVI_RT_MEM *);
CVI_RC CVI_RT_LoadCmdbufTee(CVI_RT_HANDLE, uint8_t *, size_t, uint64_t, uint64_t, uint32_t,
                            CVI_RT_MEM *);
CVI_RC CVI_RT_RunCmdbuf(CVI_RT_HANDLE, CVI_RT_MEM, uint64_t, uint64_t);
CVI_RC CVI_RT_RunCmdbufEx(CVI_RT_HANDLE, CVI_RT_MEM, CVI_RT_ARRAYBASE *);
CVI_RC CVI_RT_RunCmdbufTee(CVI_RT_HANDLE, CVI_RT_MEM, CVI_RT_ARRAYBASE *);
CVI_RC CVI_RT_ParsePmuBuf(CVI_RT_MEM, uint8_t **, uint32_t *);

#ifdef __cplusplus
}
#endif

#endif
