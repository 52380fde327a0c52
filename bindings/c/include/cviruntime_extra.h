/* The vendor's generated kernels, so that programs link. Each call gives CVI_RC_UNSUPPORT or NULL,
 * and says why. */
#ifndef QDMSIM_CVIRUNTIME_EXTRA_H
#define QDMSIM_CVIRUNTIME_EXTRA_H

#include "cviruntime_context.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef void *CVI_KFUNC_HANDLE;

CVI_KFUNC_HANDLE CVI_NN_PrepareMatrixMulKernelFunc(CVI_RT_HANDLE, CVI_FMT, uint32_t, uint32_t,
                                                   uint32_t);
CVI_KFUNC_HANDLE CVI_NN_PrepareGrayImageLightKernelFunc(CVI_RT_HANDLE, uint32_t, uint32_t, uint32_t);
CVI_RC CVI_NN_RunKernelFunc(CVI_KFUNC_HANDLE, int32_t, ...);
CVI_RC CVI_NN_DestroyKernelFunc(CVI_KFUNC_HANDLE);

#ifdef __cplusplus
}
#endif

#endif
