//! The fast executor. It may decline any instruction, which the plain executor then runs.
//!
//! An instruction first becomes a [`Kernel`] or a [`Route`], which holds all that follows from its
//! descriptor and its output stage, and then runs. A single step makes these and drops them;
//! [`prepared`] keeps them for a program that runs again.

mod buffer;
mod coverage;
pub(super) mod inherited;
mod map;
mod output;
pub(super) mod prepared;
mod products;
mod strided;
mod transfer;
mod zip;

use std::ops::Range;

use buffer::Buffer;
use map::Map;
use prepared::Store;
use products::{Depthwise, Pool, Products, Winograd};
pub(super) use transfer::Route;
use zip::Zip;

use super::tiu::stage::Stage;
use super::tiu::{Compute, Output, Task};
use super::{Role, View};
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
    Winograd(Box<Winograd>),
    Depthwise(Box<Depthwise>),
    Pool(Box<Pool>),
    Zip(Box<Zip>),
    Map(Box<Map>),
}

impl Kernel {
    /// Of local memory it reads the bias. With `traced`, it is one that can give its sums.
    pub fn new(
        fast: &Fast,
        compute: &Compute,
        stage: Option<&Stage>,
        local: &[u8],
        traced: bool,
    ) -> Option<Self> {
        if matches!(compute.output, Output::Shift(shift) if shift.bits >= 32)
            || stage.and_then(Stage::shift_out_of_range).is_some()
        {
            return None;
        }
        let may_skip_sums = !traced || stage.is_none();
        match compute.task {
            Task::ChannelSum => None,
            Task::Elementwise(_) | Task::Lookup { .. } => {
                if may_skip_sums && let Some(zip) = Zip::new(compute, stage) {
                    return Some(Self::Zip(zip.into()));
                }
                Some(Self::Map(Map::computing(compute, stage)?.into()))
            }
            _ => {
                if may_skip_sums && let Some(it) = Winograd::new(fast, compute, stage, local) {
                    return Some(Self::Winograd(it.into()));
                }
                if may_skip_sums && let Some(it) = Depthwise::new(fast, compute, stage, local) {
                    return Some(Self::Depthwise(it.into()));
                }
                if let Some(pool) = Pool::new(fast.level, compute) {
                    return Some(Self::Pool(pool.into()));
                }
                Some(Self::Products(Products::new(fast, compute, stage, local)?.into()))
            }
        }
    }

    /// Keeps whichever of its operands are constant, and names those that it no longer reads.
    ///
    /// `None` if the store has no room.
    fn keep(
        &mut self,
        fast: &mut Fast,
        compute: &Compute,
        local: &[u8],
        is_constant: impl Fn(&View) -> bool,
        store: &mut Store<'_>,
    ) -> Option<&'static [Role]> {
        let bytes = match self {
            Self::Products(it) => return it.keep(fast, compute, local, is_constant, store),
            Self::Winograd(it) => return it.keep(fast, local, is_constant, store),
            Self::Depthwise(it) => return it.keep(fast, local, is_constant, store),
            Self::Pool(pool) => pool.bytes(),
            Self::Zip(zip) => zip.bytes(),
            Self::Map(_) => 0,
        };
        store.reserve(bytes).map(|()| &[][..])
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
            Self::Winograd(winograd) => winograd.run(fast, &compute.result, local),
            Self::Depthwise(depthwise) => depthwise.run(fast, compute, local),
            Self::Pool(pool) => pool.run(fast, compute, local),
            Self::Zip(zip) => zip.run(fast, local),
            Self::Map(map) => map.run(fast, local, keep),
        }
    }
}
