//! An estimate of how long instructions take on a chip. Nothing is executed.
//!
//! Each constant names its source by a letter:
//!
//! - **V**: the cost model of the vendor's compiler, `lib/Backend/CV18xx/CV18xx_profiling.cpp` in
//!   sophgo/tpu-mlir at `784fd6e`.
//! - **T**: the performance counters of a cv183x running ResNet-50, with the start and end of 2,985
//!   instructions: `resnet50_des.csv` in sophgo/tpu_compiler at `6299ea0`.
//! - **E**: the vendor's times and clocks for standard networks, `scripts/evb/best_performance_*.csv`
//!   in sophgo/cviruntime at `3f49386`.

mod tdma;
mod tiu;

pub use tdma::TransferCost;
pub use tiu::{ComputeCost, Handicap, peak_macs};

use super::program::Operation;
use super::{Instruction, Program, RunError, Space};
use crate::hw::Chip;

/// What one `CVI_NN_Forward` takes besides the TPU's time. It was fitted to published cv181x times,
/// chiefly one of 0.255 ms of which the TPU's part is 0.02.
pub const CALL_MS: f64 = 0.24;

/// The bytes of a lane that either engine reaches in one cycle (V).
const WORD: usize = 16;

/// The speeds of a TPU and of its memory.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clocks {
    pub mhz: f64,
    /// Millions of transfers a second.
    pub ddr_mts: u32,
    pub ddr_bits: u32,
}

impl Clocks {
    /// The share of the DDR's peak rate that a long transfer reaches (T).
    const DDR_EFFICIENCY: f64 = 0.885;

    /// The TPU's clock is the vendor's (V, E). The DDR of cv181x and cv180x lies in the package.
    /// That of the others depends on the board: their rate is assumed, as is cv182x's width.
    pub fn of(chip: Chip) -> Self {
        let (mhz, ddr_mts, ddr_bits) = match chip {
            Chip::Cv183x => (650.0, 1866, 32),
            Chip::Cv182x => (750.0, 1866, 16),
            Chip::Cv181x => (500.0, 1866, 16),
            Chip::Cv180x => (500.0, 1333, 16),
        };
        Self { mhz, ddr_mts, ddr_bits }
    }

    pub fn ms(self, cycles: f64) -> f64 {
        cycles / self.mhz / 1e3
    }

    fn ddr_bytes_a_cycle(self) -> f64 {
        f64::from(self.ddr_mts * self.ddr_bits / 8) * Self::DDR_EFFICIENCY / self.mhz
    }
}

/// What an instruction's time is made of.
#[derive(Clone, Copy, Debug)]
pub enum Cost {
    Compute(ComputeCost),
    Transfer(TransferCost),
}

/// An instruction, and when it runs, in cycles from the start of its program.
#[derive(Clone, Copy, Debug)]
pub struct Timed<'p> {
    pub instruction: &'p Instruction,
    pub start: f64,
    pub end: f64,
    pub cost: Cost,
}

/// Times a program, in the order of its schedule. `weights` are the contents of `weight_space`,
/// which tell how long its compressed streams are.
///
/// Each engine takes its instructions in order, and starts one when the one before it and the one
/// that it waits for have ended. In T it then starts within 4 cycles, which are left out.
pub fn time<'p>(
    program: &'p Program,
    clocks: Clocks,
    (weight_space, weights): (Space, &[u8]),
) -> Result<Vec<Timed<'p>>, RunError> {
    program.check()?;
    // For each engine: when it is free, and when each id of this segment ended.
    let (mut free, mut ends) = ([0f64; 2], [Vec::<(u16, f64)>::new(), Vec::new()]);
    let mut segment = 0;
    let mut timeline = Vec::with_capacity(program.instructions().len());
    for it in program.schedule() {
        if it.segment() != segment {
            (segment, free) = (it.segment(), [free[0].max(free[1]); 2]);
            ends.iter_mut().for_each(Vec::clear);
        }
        let (cycles, cost) =
            match it.operation.as_ref().map_err(|fault| it.locate(fault.clone()))? {
                Operation::Compute(compute) => {
                    let cost = ComputeCost::of(it.chip, compute, it.double);
                    (cost.cycles, Cost::Compute(cost))
                }
                Operation::Transfer(transfer) => {
                    let known = (transfer.source.space() == Some(weight_space)).then_some(weights);
                    let cost = TransferCost::of(transfer, clocks, known);
                    (cost.cycles, Cost::Transfer(cost))
                }
            };
        let (own, others) = (it.engine() as usize, &ends[it.engine().other() as usize]);
        let awaited = others.get(others.partition_point(|&(id, _)| id < it.wait()));
        let start = awaited.filter(|_| it.wait() > 0).map_or(0.0, |&(_, end)| end).max(free[own]);
        free[own] = start + cycles;
        ends[own].push((it.id(), free[own]));
        timeline.push(Timed { instruction: it, start, end: free[own], cost });
    }
    Ok(timeline)
}
