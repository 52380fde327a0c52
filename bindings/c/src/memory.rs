//! `CVI_RT_*`: contexts, and the application's own device memory.

use std::ffi::c_int;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicI32, Ordering};

use crate::boundary::{Result, fail, logged, status};
use crate::device::{Block, Span};
use crate::foreign::{Out, required};
use crate::handles::{Handle, Registry};

static CONTEXTS: Registry<()> = Registry::new("runtime handle");
static MEMORIES: Registry<Memory> = Registry::new("memory handle");

/// A block, or a window into one.
struct Memory {
    address: u64,
    size: u64,
    /// A window does not keep its block alive.
    block: Option<Block>,
    /// Only the application gives this a meaning.
    references: AtomicI32,
}

impl Memory {
    fn register(address: u64, size: u64, block: Option<Block>) -> Handle {
        MEMORIES.add(Self { address, size, block, references: AtomicI32::new(0) })
    }

    fn part(&self, offset: u64, size: u64) -> Result<Span> {
        if offset.checked_add(size).is_none_or(|end| end > self.size) {
            fail!(InvalidArg: "{size} bytes at offset {offset} do not fit in memory of {}", self.size);
        }
        Span::physical(self.address + offset, size as usize)
    }
}

/// `size` bytes of `memory`, or else all of it, for a function that takes a context.
fn part(context: Handle, memory: Handle, offset: u64, size: Option<u64>) -> Result<Span> {
    CONTEXTS.get(context)?;
    let memory = MEMORIES.get(memory)?;
    memory.part(offset, size.unwrap_or(memory.size))
}

#[unsafe(no_mangle)]
extern "C" fn CVI_RT_Init(context: Out<Handle>) -> c_int {
    status("CVI_RT_Init", || {
        required(context, "context")?.write(CONTEXTS.add(()));
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn CVI_RT_DeInit(context: Handle) -> c_int {
    status("CVI_RT_DeInit", || CONTEXTS.remove(context).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn CVI_RT_MemAlloc(context: Handle, size: u64) -> Handle {
    let allocated = logged("CVI_RT_MemAlloc", || {
        CONTEXTS.get(context)?;
        let block = Block::new(size)?;
        Ok(Memory::register(block.address, size, Some(block)))
    });
    allocated.unwrap_or(Handle::NULL)
}

#[unsafe(no_mangle)]
extern "C" fn CVI_RT_MemPreAlloc(memory: Handle, offset: u64, size: u64) -> Handle {
    let window = logged("CVI_RT_MemPreAlloc", || {
        let memory = MEMORIES.get(memory)?;
        memory.part(offset, size)?;
        Ok(Memory::register(memory.address + offset, size, None))
    });
    window.unwrap_or(Handle::NULL)
}

#[unsafe(no_mangle)]
extern "C" fn CVI_RT_MemFree(_context: Handle, memory: Handle) {
    if memory != Handle::NULL {
        status("CVI_RT_MemFree", || MEMORIES.remove(memory).map(drop));
    }
}

#[unsafe(no_mangle)]
extern "C" fn CVI_RT_MemFreeEx(address: u64) {
    status("CVI_RT_MemFreeEx", || {
        let owner = MEMORIES.find(|memory| memory.block.is_some() && memory.address == address);
        let Some(owner) = owner else {
            fail!(InvalidArg: "no block of CVI_RT_MemAlloc starts at {address:#x}");
        };
        MEMORIES.remove(owner).map(drop)
    });
}

/// A property of `memory`. As with the vendor, NULL gives `none` and is no error.
fn property<T: Copy>(
    function: &str,
    memory: Handle,
    none: T,
    read: impl FnOnce(&Memory) -> Result<T>,
) -> T {
    if memory == Handle::NULL {
        return none;
    }
    logged(function, || read(&*MEMORIES.get(memory)?)).unwrap_or(none)
}

#[unsafe(no_mangle)]
extern "C" fn CVI_RT_MemGetSize(memory: Handle) -> u64 {
    property("CVI_RT_MemGetSize", memory, 0, |memory| Ok(memory.size))
}

#[unsafe(no_mangle)]
extern "C" fn CVI_RT_MemGetPAddr(memory: Handle) -> u64 {
    property("CVI_RT_MemGetPAddr", memory, 0, |memory| Ok(memory.address))
}

#[unsafe(no_mangle)]
extern "C" fn CVI_RT_MemGetVAddr(memory: Handle) -> *mut u8 {
    property("CVI_RT_MemGetVAddr", memory, null_mut(), |it| Ok(it.part(0, it.size)?.as_ptr()))
}

fn count(function: &str, memory: Handle, step: i32) -> i32 {
    let before = logged(function, || {
        Ok(MEMORIES.get(memory)?.references.fetch_add(step, Ordering::Relaxed))
    });
    before.map_or(-1, |before| before.wrapping_add(step))
}

#[unsafe(no_mangle)]
extern "C" fn CVI_RT_MemIncRef(memory: Handle) -> i32 {
    count("CVI_RT_MemIncRef", memory, 1)
}

#[unsafe(no_mangle)]
extern "C" fn CVI_RT_MemDecRef(memory: Handle) -> i32 {
    count("CVI_RT_MemDecRef", memory, -1)
}

/// # Safety
/// `from` is null, or has as many bytes as `to`.
unsafe fn upload(to: &Span, from: *const u8) -> Result<()> {
    // SAFETY: as the caller promises.
    to.write(&unsafe { Span::callers(from, to.len(), "from") }?.to_vec());
    Ok(())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn CVI_RT_MemCopyS2D(context: Handle, to: Handle, from: *const u8) -> c_int {
    // SAFETY: the header asks for as many bytes as the memory has.
    status("CVI_RT_MemCopyS2D", || unsafe { upload(&part(context, to, 0, None)?, from) })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn CVI_RT_MemCopyS2DEx(
    context: Handle,
    to: Handle,
    offset: u64,
    size: u64,
    from: *const u8,
) -> c_int {
    // SAFETY: the header asks for `size` bytes.
    status("CVI_RT_MemCopyS2DEx", || unsafe {
        upload(&part(context, to, offset, Some(size))?, from)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn CVI_RT_MemCopyD2S(context: Handle, to: *mut u8, from: Handle) -> c_int {
    status("CVI_RT_MemCopyD2S", || {
        let from = part(context, from, 0, None)?;
        // SAFETY: the header asks for as many bytes as the memory has.
        unsafe { Span::callers(to, from.len(), "to") }?.write(&from.to_vec());
        Ok(())
    })
}

/// A PC has no cache between the processor and the TPU, so only the arguments are checked.
fn synchronize(function: &str, context: Handle, memory: Handle, size: Option<u64>) -> c_int {
    status(function, || part(context, memory, 0, size).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn CVI_RT_MemFlush(context: Handle, memory: Handle) -> c_int {
    synchronize("CVI_RT_MemFlush", context, memory, None)
}

#[unsafe(no_mangle)]
extern "C" fn CVI_RT_MemInvld(context: Handle, memory: Handle) -> c_int {
    synchronize("CVI_RT_MemInvld", context, memory, None)
}

#[unsafe(no_mangle)]
extern "C" fn CVI_RT_MemFlushEx(context: Handle, memory: Handle, size: u64) -> c_int {
    synchronize("CVI_RT_MemFlushEx", context, memory, Some(size))
}

#[unsafe(no_mangle)]
extern "C" fn CVI_RT_MemInvldEx(context: Handle, memory: Handle, size: u64) -> c_int {
    synchronize("CVI_RT_MemInvldEx", context, memory, Some(size))
}

/// No callback can have been set.
#[unsafe(no_mangle)]
extern "C" fn CVI_RT_Global_ResetMemAllocCallback() {}

/// Every handle has scratch memory of its own, of the size that it needs.
#[unsafe(no_mangle)]
extern "C" fn CVI_NN_Global_SetSharedMemorySize(_size: usize) {}
