//! Working memory for the kernels.

use crate::simd::tpu::SLACK;

const CACHE_LINE: usize = 64;

/// Items that start on a cache line and have slack after them. It only ever grows.
#[derive(Debug, Default)]
pub(super) struct Buffer<T>(Vec<T>);

impl<T: Copy + Default> Buffer<T> {
    /// At least `length` items and their slack. They hold whatever was there, or anything at all
    /// if the buffer had to grow.
    pub fn room(&mut self, length: usize) -> &mut [T] {
        let needed = length + (SLACK + CACHE_LINE) / size_of::<T>();
        if self.0.len() < needed {
            self.0 = Vec::new();
            self.0 = vec![T::default(); needed];
        }
        let start = self.start();
        &mut self.0[start..]
    }

    /// What [`room`](Self::room) last gave.
    pub fn items(&self) -> &[T] {
        &self.0[self.start()..]
    }

    fn start(&self) -> usize {
        self.0.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<T>()
    }
}
