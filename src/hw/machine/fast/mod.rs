//! The fast executor. It may decline any instruction, which the plain executor then runs.
//!
//! An instruction first becomes a [`Kernel`] or a [`Route`], which holds all that follows from its
//! descriptor and its output stage, and then runs. A single step makes these and drops them;
//! [`prepared`] keeps them for a program that runs again.

mod buffer;
mod coverage;
mod map;
mod output;
pub(super) mod prepared;
mod products;
mod strided;
mod transfer;

use std::ops::Range;

use buffer::Buffer;
use map::Map;
use products::Products;
pub(super) use transfer::Route;

use super::tiu::stage::Stage;
use super::tiu::{Compute, Output, Task};
use crate::simd::Level;
use crate::simd::tpu::Dot;

/// The instructions to compute with, and buffers that live from one instruction to the next.
#[derive(Debug)]
pub(super) struct Fast {
    pub level: Level,
    pub dot: Dot,
    /// Operands that had to be packed.
    operands: [Buffer<u8>; 5],
    /// Results on their way to memory.
    results: Buffer<u8>,
    sums: Buffer<i32>,
    products: products::Scratch,
}

impl Fast {
    pub fn new(level: Level) -> Self {
        Self {
            level,
            dot: Dot::of(level),
            operands: Default::default(),
            results: Buffer::default(),
            sums: Buffer::default(),
            products: Default::default(),
        }
    }

    /// Must hear of every write to local memory, as offsets within any lane.
    pub fn forget(&mut self, written: &Range<usize>) {
        self.products.forget(written);
    }
}

/// A computation, ready to run.
#[derive(Debug)]
pub(super) enum Kernel {
    Products(Box<Products>),
    Map(Box<Map>),
}

impl Kernel {
    /// Of local memory it reads the bias.
    pub fn new(
        fast: &Fast,
        compute: &Compute,
        stage: Option<&Stage>,
        local: &[u8],
    ) -> Option<Self> {
        if matches!(compute.output, Output::Shift(shift) if shift.bits >= 32)
            || stage.and_then(Stage::shift_out_of_range).is_some()
        {
            return None;
        }
        match compute.task {
            Task::ChannelSum => None,
            Task::Elementwise(_) | Task::Lookup { .. } => {
                Some(Self::Map(Map::computing(compute, stage)?.into()))
            }
            _ => Some(Self::Products(Products::new(fast, compute, stage, local)?.into())),
        }
    }

    /// Runs the instruction that it was made from, in a `local` with slack.
    ///
    /// `keep` receives the sums that go into the output stage, as from the plain executor.
    pub fn run(
        &self,
        fast: &mut Fast,
        compute: &Compute,
        local: &mut [u8],
        keep: Option<&mut Vec<i32>>,
    ) {
        match self {
            Self::Products(products) => products.run(fast, compute, local, keep),
            Self::Map(map) => map.run(fast, local, keep),
        }
    }
}
