//! The inputs and outputs of one handle: their memory, and the structs that C gets for them.

use std::cell::UnsafeCell;
use std::ffi::CString;

use qdmsim::{Model, TensorSpec};

use crate::boundary::{Result, fail};
use crate::device::{Block, Span};
use crate::foreign::{self, c_string};
use crate::handles::Handle;
use crate::tensor::{DEVICE, RawTensor, SYSTEM};

/// One input or output.
pub struct Port {
    pub spec: TensorSpec,
    pub name: CString,
    pub block: Block,
    /// How much device memory it needs. The compiler oversizes some images, which a frame from a
    /// camera would not fill.
    device_bytes: usize,
}

impl Port {
    fn new(model: &Model, spec: &TensorSpec) -> Result<Self> {
        let size = spec.shape().iter().product::<usize>() * spec.dtype().size();
        let is_frame = spec.aligned_shape().is_some() && model.inputs().contains(spec);
        let layout = is_frame.then(|| model.frame_layout(spec).ok()).flatten();
        Ok(Self {
            spec: spec.clone(),
            name: c_string(spec.name()),
            block: Block::new(size as u64)?,
            device_bytes: layout.map_or(size, |layout| layout.frames * layout.row_bytes),
        })
    }

    /// Its bytes, if it is bound to this physical address.
    pub fn at(&self, address: u64) -> Result<Span> {
        Span::physical(address, self.device_bytes)
    }

    /// The memory that `tensor` names for it.
    ///
    /// # Safety
    /// `sys_mem`, if it is in use, is null or has the port's size for as long as the span is used.
    unsafe fn memory(&self, tensor: &RawTensor) -> Result<Span> {
        let size = self.block.host.len();
        // A struct that the application made may leave the size out.
        if (1..size).contains(&tensor.mem_size) {
            fail!(InvalidArg: "it takes {size} bytes, but `mem_size` is {}", tensor.mem_size);
        }
        match tensor.mem_type {
            // SAFETY: as the caller promises.
            SYSTEM => unsafe { Span::callers(tensor.sys_mem, size, "sys_mem") },
            DEVICE => self.at(tensor.paddr),
            other => {
                fail!(InvalidArg: "`mem_type` is {other}, not CVI_MEM_SYSTEM or CVI_MEM_DEVICE")
            }
        }
    }
}

/// All inputs, or all outputs.
pub struct Ports {
    role: &'static str,
    pub list: Vec<Port>,
    array: Vec<UnsafeCell<RawTensor>>,
}

// SAFETY: the pointers in `array` lead into `list`, which moves between threads with it.
unsafe impl Send for Ports {}
// SAFETY: `array` is only handed to C, and read again only through the pointers that C passes.
unsafe impl Sync for Ports {}

impl Ports {
    pub fn new<'a>(
        role: &'static str,
        model: &Model,
        specs: impl IntoIterator<Item = &'a TensorSpec>,
        owner: Handle,
    ) -> Result<Self> {
        let list: Vec<_> =
            specs.into_iter().map(|spec| Port::new(model, spec)).collect::<Result<_>>()?;
        let array = list.iter().map(|port| RawTensor::of(port, owner).into()).collect();
        Ok(Self { role, list, array })
    }

    pub fn array(&self) -> *mut RawTensor {
        UnsafeCell::raw_get(self.array.as_ptr())
    }

    /// The memory that the caller's structs name for each port. They are matched by position.
    ///
    /// # Safety
    /// `tensors` is null or has `count` elements, whose memory lasts as long as the spans are used.
    pub unsafe fn memories(&self, tensors: *const RawTensor, count: i32) -> Result<Vec<Span>> {
        let (role, own) = (self.role, self.list.len());
        if usize::try_from(count) != Ok(own) {
            fail!(InvalidArg: "the number of {role}s is {count}, but the model has {own}");
        }
        // SAFETY: as the caller promises.
        let tensors = unsafe { foreign::slice(tensors, own, &format!("{role}s")) }?;
        let memory = |(port, tensor): (&Port, _)| {
            // SAFETY: as the caller promises.
            let memory = unsafe { port.memory(tensor) };
            memory.map_err(|failure| failure.about(format_args!("{role} {}", port.spec)))
        };
        self.list.iter().zip(tensors).map(memory).collect()
    }
}
