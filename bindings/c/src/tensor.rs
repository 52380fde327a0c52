//! `CVI_TENSOR`, and the functions that read and set its fields.

use std::ffi::{CStr, c_char, c_int};
use std::mem::offset_of;
use std::ptr::null_mut;
use std::sync::Arc;

use qdmsim::DType;

use crate::boundary::{Result, fail, logged, status};
use crate::foreign::{self, required};
use crate::handles::Handle;
use crate::model::{Instance, MODELS};
use crate::ports::Port;

/// `CVI_MEM_SYSTEM` and `CVI_MEM_DEVICE`.
pub const SYSTEM: c_int = 1;
pub const DEVICE: c_int = 2;

/// By their numbers in `CVI_FMT`. `qdmsim_dtype` has the same numbers, and also the last.
pub const DTYPES: [DType; 9] = {
    use DType::*;
    [F32, I32, U32, Bf16, I16, U16, I8, U8, F64]
};

/// `CVI_SHAPE`.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct RawShape {
    pub dim: [i32; 6],
    dim_size: usize,
}

impl RawShape {
    /// An aligned input keeps the shape of its image.
    pub fn of(port: &Port) -> Self {
        let image = port.spec.aligned_shape();
        let sizes = image.as_ref().map_or(port.spec.shape(), |image| image);
        let dim = std::array::from_fn(|axis| sizes.get(axis).map_or(0, |&size| size as i32));
        Self { dim, dim_size: sizes.len() }
    }
}

/// `CVI_TENSOR`. C may write anything into it, so every field takes any bits.
#[repr(C)]
pub struct RawTensor {
    name: *const c_char,
    shape: RawShape,
    fmt: c_int,
    count: usize,
    pub mem_size: usize,
    pub sys_mem: *mut u8,
    pub paddr: u64,
    pub mem_type: c_int,
    qscale: f32,
    zero_point: c_int,
    pixel_format: c_int,
    aligned: u8,
    mean: [f32; 3],
    scale: [f32; 3],
    owner: Handle,
    reserved: [u8; 32],
}

const _: () = assert!(size_of::<RawTensor>() == 168 && offset_of!(RawTensor, owner) == 128);

/// The tensor's `CVI_NN_PIXEL_FORMAT_E`.
pub fn pixel_format(port: &Port) -> c_int {
    match port.spec.pixel_format() {
        Some("RGB_PACKED") => 0,
        Some("BGR_PACKED") => 1,
        Some("RGB_PLANAR") => 2,
        Some("BGR_PLANAR") => 3,
        Some("YUV_NV12") => 11,
        Some("YUV_NV21") => 12,
        Some("YUV420_PLANAR") => 13,
        Some("GRAYSCALE") => 15,
        Some("RGBA_PLANAR") => 1000,
        _ => 100,
    }
}

impl RawTensor {
    pub fn of(port: &Port, owner: Handle) -> Self {
        let (spec, advice) = (&port.spec, port.spec.advice());
        let shape = RawShape::of(port);
        Self {
            name: port.name.as_ptr(),
            shape,
            fmt: DTYPES.iter().position(|&it| it == spec.dtype()).map_or(-1, |it| it as c_int),
            count: shape.dim[..shape.dim_size].iter().map(|&size| size as usize).product(),
            mem_size: port.block.host.len(),
            sys_mem: port.block.host.as_ptr(),
            paddr: port.block.address,
            mem_type: SYSTEM,
            qscale: advice.qscale,
            zero_point: advice.zero_point,
            pixel_format: pixel_format(port),
            aligned: spec.aligned_shape().is_some().into(),
            mean: advice.mean,
            scale: advice.scale,
            owner,
            reserved: [0; 32],
        }
    }

    /// Which of its owner's `ports` it describes. It may be a copy of the owner's struct.
    pub fn among<'a>(&self, ports: impl IntoIterator<Item = &'a Port>) -> Option<&'a Port> {
        ports.into_iter().find(|port| port.name.as_ptr() == self.name)
    }
}

#[unsafe(no_mangle)]
unsafe extern "C" fn CVI_NN_GetTensorByName(
    name: *const c_char,
    tensors: *mut RawTensor,
    count: i32,
) -> *mut RawTensor {
    let found = logged("CVI_NN_GetTensorByName", || {
        // SAFETY: the header asks for `count` tensors.
        let all = unsafe { foreign::slice(tensors, count.max(0) as usize, "tensors") }?;
        // SAFETY: each name is null or a string.
        let text = |name| unsafe { foreign::text(name, "name") }.ok().map(CStr::to_bytes);
        let Some(wanted) = text(name) else { return Ok((all.len() == 1).then_some(0)) };
        let matches = |own: &[u8]| match wanted.strip_suffix(b"*") {
            Some(prefix) => own.starts_with(prefix),
            None => own == wanted,
        };
        Ok(all.iter().position(|tensor| text(tensor.name).is_some_and(matches)))
    });
    found.ok().flatten().map_or(null_mut(), |index| tensors.wrapping_add(index))
}

/// Functions that give a field, or zeros for NULL.
macro_rules! getters {
    ($($function:ident => $field:ident: $type:ty,)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $function(tensor: Option<&RawTensor>) -> $type {
            // Applications call these for each element, so the guard is kept out of their way.
            tensor.map(|tensor| tensor.$field).unwrap_or_else(|| {
                status(stringify!($function), || required(tensor, "tensor").map(drop));
                <$type>::default()
            })
        }
    )*};
}

getters! {
    CVI_NN_TensorName => name: *const c_char,
    CVI_NN_TensorSize => mem_size: usize,
    CVI_NN_TensorCount => count: usize,
    CVI_NN_TensorQuantScale => qscale: f32,
    CVI_NN_TensorQuantZeroPoint => zero_point: c_int,
    CVI_NN_TensorShape => shape: RawShape,
}

#[unsafe(no_mangle)]
extern "C" fn CVI_NN_TensorPtr(tensor: Option<&RawTensor>) -> *mut u8 {
    let pointer = logged("CVI_NN_TensorPtr", || match required(tensor, "tensor")? {
        RawTensor { mem_type: SYSTEM, sys_mem, .. } => Ok(*sys_mem),
        _ => {
            fail!(InvalidArg: "the tensor is not in system memory; CVI_NN_SetTensorPtr puts it there")
        }
    });
    pointer.unwrap_or(null_mut())
}

#[unsafe(no_mangle)]
extern "C" fn CVI_NN_SetTensorPtr(tensor: Option<&mut RawTensor>, memory: *mut u8) -> c_int {
    status("CVI_NN_SetTensorPtr", || {
        let tensor = required(tensor, "tensor")?;
        foreign::check(memory, 1, "memory")?;
        (tensor.sys_mem, tensor.mem_type) = (memory, SYSTEM);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn CVI_NN_SetTensorPhysicalAddr(tensor: Option<&mut RawTensor>, address: u64) -> c_int {
    status("CVI_NN_SetTensorPhysicalAddr", || {
        let tensor = required(tensor, "tensor")?;
        let session = owner(tensor)?.session()?;
        let Some(port) = tensor.among(session.inputs.list.iter().chain(&session.outputs.list))
        else {
            fail!(InvalidArg: "the tensor is no input or output of its model");
        };
        bind(tensor, port, address)
    })
}

/// Makes inferences find `tensor`, which describes `port`, at a physical address.
pub fn bind(tensor: &mut RawTensor, port: &Port, address: u64) -> Result<()> {
    port.at(address).map_err(|failure| failure.about(&port.spec))?;
    (tensor.paddr, tensor.mem_type) = (address, DEVICE);
    Ok(())
}

pub fn owner(tensor: &RawTensor) -> Result<Arc<Instance>> {
    MODELS.get(tensor.owner).map_err(|failure| failure.about("the tensor's `owner`"))
}
