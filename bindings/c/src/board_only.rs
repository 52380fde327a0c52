//! Functions that are exported so that programs link, and that only say why they cannot work.
//!
//! They read no argument, so they declare none.

use std::ffi::c_int;

use crate::boundary::{fail, status};
use crate::handles::Handle;

fn refuse(function: &str, reason: &str) -> c_int {
    status(function, || fail!(Unsupported: "{reason}"))
}

macro_rules! refused {
    ($($reason:literal: $($function:ident)* $(, giving NULL $($maker:ident)*)?;)*) => {$(
        $(
            #[unsafe(no_mangle)]
            extern "C" fn $function() -> c_int {
                refuse(stringify!($function), $reason)
            }
        )*
        $($(
            #[unsafe(no_mangle)]
            extern "C" fn $maker() -> Handle {
                refuse(stringify!($maker), $reason);
                Handle::NULL
            }
        )*)?
    )*};
}

refused! {
    "generating kernels needs the vendor's runtime, as on a real board; compile the work into a model":
        CVI_NN_RunKernelFunc CVI_NN_DestroyKernelFunc CVI_RT_UnRegisterKernel CVI_RT_Submit
        CVI_RT_SubmitAsync CVI_RT_WaitForAsync,
        giving NULL CVI_NN_PrepareMatrixMulKernelFunc CVI_NN_PrepareGrayImageLightKernelFunc
        CVI_RT_RegisterKernel;
    "submitting commands needs the vendor's runtime, as on a real board; save the buffer, and run \
     it with the qdmsim command":
        CVI_RT_LoadCmdbuf CVI_RT_LoadDmabuf CVI_RT_RunCmdbuf CVI_RT_RunCmdbufEx CVI_RT_SetBaseReg;
    "the trusted execution environment needs a real board":
        CVI_RT_LoadCmdbufTee CVI_RT_RunCmdbufTee;
    "performance counters need a real board":
        CVI_RT_ParsePmuBuf;
    "allocation callbacks need a real board; on a PC, a model's memory comes from the heap":
        CVI_RT_Global_SetMemAllocCallback;
}
