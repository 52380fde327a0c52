//! Device memory: blocks of the heap, each at a made-up physical address.

use std::alloc::{Layout, alloc_zeroed, dealloc};
use std::collections::BTreeMap;
use std::ptr::NonNull;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use crate::boundary::{Result, fail};
use crate::handles::{lock, remove};

/// Far above a board's memory, so that an address from a board is never taken for one of these.
const FIRST_ADDRESS: u64 = 1 << 40;
const PAGE: u64 = 4096;
const ALIGNMENT: usize = 64;
const MAX_BYTES: u64 = 1 << 31;

/// Addresses are never reused.
static NEXT_ADDRESS: AtomicU64 = AtomicU64::new(FIRST_ADDRESS);
static BLOCKS: Mutex<BTreeMap<u64, Arc<Heap>>> = Mutex::new(BTreeMap::new());

/// Bytes that C also reads and writes. They have no slack, so that a sanitizer sees an overrun.
struct Heap {
    start: NonNull<u8>,
    layout: Layout,
}

// SAFETY: it owns its allocation, which any thread may free.
unsafe impl Send for Heap {}
// SAFETY: it gives out only a raw pointer.
unsafe impl Sync for Heap {}

impl Drop for Heap {
    fn drop(&mut self) {
        // SAFETY: `Block::new` allocated it with this layout.
        unsafe { dealloc(self.start.as_ptr(), self.layout) }
    }
}

/// Zeroed device memory. Its addresses are valid until it is dropped.
pub struct Block {
    pub address: u64,
    pub host: Span,
}

impl Block {
    pub fn new(size: u64) -> Result<Self> {
        if size == 0 {
            fail!(InvalidArg: "the size is 0");
        }
        let layout = Layout::from_size_align(size as usize, ALIGNMENT).ok();
        let heap = layout.filter(|_| size <= MAX_BYTES).and_then(|layout| {
            // SAFETY: the size is not 0.
            Some(Heap { start: NonNull::new(unsafe { alloc_zeroed(layout) })?, layout })
        });
        let Some(heap) = heap.map(Arc::new) else {
            fail!(NoMemory: "{size} bytes cannot be allocated; the limit for a block is {MAX_BYTES}");
        };
        let address = NEXT_ADDRESS.fetch_add(size.next_multiple_of(PAGE) + PAGE, Ordering::Relaxed);
        lock(&BLOCKS).insert(address, heap.clone());
        Ok(Self {
            address,
            host: Span { start: heap.start, len: size as usize, _heap: Some(heap) },
        })
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        remove(&BLOCKS, &self.address);
    }
}

/// Bytes in device memory or in the caller's, which may overlap any others.
pub struct Span {
    start: NonNull<u8>,
    len: usize,
    /// Keeps device memory allocated, even if another thread frees its block.
    _heap: Option<Arc<Heap>>,
}

// SAFETY: the bytes belong to no thread. As on a board, the application orders its uses of them.
unsafe impl Send for Span {}
// SAFETY: likewise.
unsafe impl Sync for Span {}

impl Span {
    /// The `len` bytes from a physical address, which must lie in one block.
    pub fn physical(address: u64, len: usize) -> Result<Self> {
        if !(FIRST_ADDRESS..NEXT_ADDRESS.load(Ordering::Relaxed)).contains(&address) {
            fail!(Unsupported: "the physical address {address:#x} needs a real board; on a PC, take \
                one from CVI_RT_MemGetPAddr or from a tensor's `paddr`");
        }
        let blocks = lock(&BLOCKS);
        let below = blocks.range(..=address).next_back();
        let place = below.map(|(start, heap)| ((address - start) as usize, heap));
        let Some((offset, heap)) = place.filter(|(offset, heap)| *offset <= heap.layout.size())
        else {
            fail!(InvalidArg: "the physical address {address:#x} lies past a block, or in one that was freed");
        };
        let left = heap.layout.size() - offset;
        if len > left {
            fail!(InvalidArg: "{len} bytes are needed at the physical address {address:#x}, but its \
                block ends after {left}");
        }
        // SAFETY: the offset is within the allocation.
        Ok(Self { start: unsafe { heap.start.add(offset) }, len, _heap: Some(heap.clone()) })
    }

    /// # Safety
    /// `start` is null, or has `len` bytes for as long as the span is used.
    pub unsafe fn callers(start: *const u8, len: usize, name: &str) -> Result<Self> {
        let start = crate::foreign::required(NonNull::new(start.cast_mut()), name)?;
        Ok(Self { start, len, _heap: None })
    }

    pub fn as_ptr(&self) -> *mut u8 {
        self.start.as_ptr()
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn to_vec(&self) -> Vec<u8> {
        let mut bytes = vec![0; self.len];
        self.read(&mut bytes);
        bytes
    }

    /// Fills the start of `to` with all its bytes.
    pub fn read(&self, to: &mut [u8]) {
        // SAFETY: both have `len` bytes.
        unsafe { self.as_ptr().copy_to(to[..self.len].as_mut_ptr(), self.len) }
    }

    /// Puts `bytes` at its start.
    pub fn write(&self, bytes: &[u8]) {
        assert!(bytes.len() <= self.len);
        // SAFETY: as asserted.
        unsafe { self.as_ptr().copy_from(bytes.as_ptr(), bytes.len()) }
    }
}
