//! What `profile` gives.

use serde::Serialize;

use super::MemoryFit;
use crate::hw::machine::{Engine, InstructionKind};
use crate::runtime::input::three_digits;
use crate::verify::MemorySummary;
use crate::{Chip, Judged, Verdict, Warning};

/// An estimate of what models take on a board. Its verdict is `Differs` if they do not fit the
/// memory that was given.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ProfileReport {
    /// The estimated time of one call, without CPU routines. With several models, of one call each.
    pub ms: f64,
    /// The share of that by which a board's time usually differs at most. Each model's `caveats`
    /// say where it may be more.
    pub expected_error: f64,
    /// What the board must allocate when the models are loaded in the order given.
    pub ion_bytes: usize,
    /// The best order, and whether they fit.
    pub fit: MemoryFit,
    /// In the order given.
    pub models: Vec<ModelProfile>,
    /// Those of each model in turn, as they start. They add up to the models' `tpu_ms`.
    pub layers: Vec<LayerProfile>,
    pub(super) warnings: Vec<Warning>,
}

/// The estimate for one model.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ModelProfile {
    /// Its file, or else the network's name.
    pub name: String,
    /// The chip that it was compiled for.
    pub chip: Chip,
    /// The TPU clock that was assumed.
    pub mhz: f64,
    /// That clock and the DDR's, and where they come from, in words.
    pub assumed: String,
    /// `tpu_ms` and the runtime's own cost of a call.
    pub ms: f64,
    /// From the first instruction to the last.
    pub tpu_ms: f64,
    /// The same in cycles.
    pub cycles: f64,
    /// The part of `tpu_ms` in which the TIU computes.
    pub compute_ms: f64,
    /// The part in which the TDMA transfers. The two overlap.
    pub transfer_ms: f64,
    /// The sum over its layers.
    pub macs: u64,
    /// Those as a share of what the chip could do in `tpu_ms`.
    pub multiplier_use: f64,
    /// The sum over its layers.
    pub ddr_bytes: u64,
    /// What it takes when loaded alone.
    pub memory: MemorySummary,
    /// The CPU routines, which `ms` leaves out.
    pub not_timed: Vec<UntimedRoutine>,
    /// Why the error may be greater than usual.
    pub caveats: Vec<String>,
    #[serde(skip)]
    pub(crate) spans: Vec<Span>,
}

/// A CPU routine.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct UntimedRoutine {
    /// Such as `quant`.
    pub function: String,
    /// The compiler's name for what it computes.
    pub layer: String,
    /// The TPU's time before it.
    pub after_ms: f64,
}

/// The estimate for one layer, with all its tiles, loads and stores.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct LayerProfile {
    /// The compiler's name for its output where that is known, or else `layer` and its first number.
    pub name: String,
    /// The position of its model.
    pub model: usize,
    /// The instruction that takes most of its computing, such as `conv`; or `transfer`.
    pub operation: &'static str,
    /// While the TIU computes it, or the TIU waits and the TDMA works for it.
    pub ms: f64,
    /// The TIU's time for it.
    pub compute_ms: f64,
    /// The TDMA's time for it, some of which may pass while another layer is computed.
    pub transfer_ms: f64,
    /// The multiply-adds of its convolutions and matrix multiplies, as executed.
    pub macs: u64,
    /// Those as a share of the int8 multiply-adds that the chip could do in `ms`.
    pub multiplier_use: f64,
    /// Read and written, in whole lines of 64 bytes.
    pub ddr_bytes: u64,
    /// What decides its time.
    pub bound: Bottleneck,
    /// Why, in words.
    pub reason: String,
}

/// What decides a layer's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Bottleneck {
    /// The TIU is busy for at least two thirds of it.
    Compute,
    /// The TIU is not, but the TDMA is.
    Transfer,
    /// Neither is: each waits for the other.
    Waiting,
}

impl Bottleneck {
    /// `compute`, `transfer` or `waiting`, as JSON has it.
    pub fn name(self) -> &'static str {
        ["compute", "transfer", "waiting"][self as usize]
    }
}

/// When one instruction runs, in cycles from the model's first.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub engine: Engine,
    pub start: f64,
    pub end: f64,
    /// An index into [`ProfileReport::layers`].
    pub layer: usize,
    pub kind: InstructionKind,
    /// Its position in its section.
    pub instruction: usize,
}

impl Judged for ProfileReport {
    fn verdict(&self) -> Verdict {
        Verdict::agreed_if(self.fit.fits != Some(false))
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// Such as `1.25 MB` for the unit `B`.
pub(crate) fn amount(count: u64, unit: &str) -> String {
    let steps = [(1e9, "G"), (1e6, "M"), (1e3, "k")];
    let (step, prefix) =
        steps.into_iter().find(|(step, _)| count as f64 >= step * 0.9995).unwrap_or((1.0, ""));
    format!("{} {prefix}{unit}", three_digits(count as f64 / step)).trim_end().to_owned()
}
