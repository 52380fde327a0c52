//! The cycles of a TIU instruction. Formulas and constants are V's unless they name another source.

use super::WORD;
use crate::hw::Chip;
use crate::hw::machine::tiu::{Compute, Output, Task, Window};
use crate::hw::machine::{ElementFormat, LANE_BYTES, Opcode};

/// Before the first result of a convolution or a matrix multiply.
const PRODUCT_START: f64 = 41.0;
/// Before the first result of elementwise arithmetic.
const ELEMENTWISE_START: f64 = 26.0;
/// After the last result.
const DRAIN: f64 = 12.0;
const QDM_DRAIN: f64 = 31.0;
/// The fewest cycles of a group in QDM mode.
const QDM_LEAST: f64 = 16.0;
/// For each group: to add a bias outside QDM mode, and to add a matrix's old result.
const ADDEND: f64 = 2.0;
/// For each group: to read 32-bit partial sums, and again to write them.
const PARTIAL_SUMS: f64 = 4.0;
/// For each group: to write the results of maximum pooling.
const SELECT: f64 = 2.0;
/// The words that an input touches beyond its length, on average, if it starts anywhere in a word.
const STRADDLE: f64 = 15.0 / 16.0;
/// How much slower elementwise arithmetic is if its results' channels do not start on words.
const UNALIGNED: f64 = 30.0 / 16.0;

/// The input channels that a convolution with `double_conv` takes in one cycle. No document gives
/// cv180x's: with 2, the estimates of its published times (E among them) are 21% low.
fn channels_a_cycle(chip: Chip) -> usize {
    if chip == Chip::Cv180x { 1 } else { 2 }
}

/// The most int8 multiply-adds in one cycle.
pub fn peak_macs(chip: Chip) -> usize {
    chip.lanes() * WORD * channels_a_cycle(chip)
}

/// The chief thing that keeps a sum of products from using all the multipliers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Handicap {
    Bf16,
    /// Each input serves one output channel.
    Depthwise,
    /// A matrix multiply takes one term a cycle.
    Matrix,
    /// With this many input channels, a sum is done sooner than its input is fetched or its result
    /// written.
    FewInputs(usize),
    /// This many input channels are not taken two at a time.
    UnpairedInputs(usize),
    /// This many output channels do not fill the lanes.
    FewOutputs(usize),
    /// This many results in a channel do not fill a lane's multipliers.
    SmallPlane(usize),
    /// The instruction is short beside its start and its drain.
    Short,
}

/// What a TIU instruction takes.
#[derive(Clone, Copy, Debug)]
pub struct ComputeCost {
    pub cycles: f64,
    /// Those of convolutions and matrix multiplies.
    pub macs: u64,
    /// `None` if there are no `macs`.
    pub handicap: Option<Handicap>,
}

impl ComputeCost {
    pub(super) fn of(chip: Chip, compute: &Compute, double: bool) -> Self {
        let work = Work::of(chip, compute, double);
        let (start, each, drain) = work.cycles();
        let cycles = start + work.groups() as f64 * each + drain;
        let handicap = work.handicap(each, cycles);
        Self { cycles, macs: handicap.map_or(0, |_| compute.work() as u64), handicap }
    }
}

/// An instruction as groups of results: a word in each lane, all computed at once.
struct Work<'c> {
    chip: Chip,
    compute: &'c Compute,
    /// The results in a word.
    width: usize,
    /// The input channels that a convolution takes in a cycle.
    depth: usize,
    qdm: bool,
}

impl<'c> Work<'c> {
    fn of(chip: Chip, compute: &'c Compute, double: bool) -> Self {
        Self {
            chip,
            compute,
            width: WORD / compute.input.element.width(),
            depth: if double { channels_a_cycle(chip) } else { 1 },
            qdm: matches!(compute.output, Output::Qdm { .. } | Output::PerChannel { .. }),
        }
    }

    /// How often the result's channels go round the lanes.
    fn rounds(&self) -> usize {
        let result = &self.compute.result;
        (result.place.start() / LANE_BYTES + result.shape[1]).div_ceil(self.chip.lanes())
    }

    fn plane(&self) -> usize {
        self.compute.result.shape[2] * self.compute.result.shape[3]
    }

    fn groups(&self) -> usize {
        self.compute.result.shape[0] * self.rounds() * self.plane().div_ceil(self.width)
    }

    /// The cycles before the first group, of each group, and after the last.
    fn cycles(&self) -> (f64, f64, f64) {
        let (compute, float) = (self.compute, self.compute.is_float());
        let (least, drain) = if self.qdm { (QDM_LEAST, QDM_DRAIN) } else { (0.0, DRAIN) };
        let bias = if compute.bias.is_some() && !self.qdm { ADDEND } else { 0.0 };
        let finish = match (float, self.qdm) {
            (true, _) => 2.0,
            (false, true) => 1.0,
            (false, false) => 4.0,
        };
        let start = compute.start.map_or(0.0, |start| match start.view.element {
            ElementFormat::I32 | ElementFormat::F32 => PARTIAL_SUMS,
            _ => ADDEND,
        });
        let keep = if compute.output == Output::PartialSums { PARTIAL_SUMS } else { 0.0 };
        let ending = start + bias + finish + keep;
        match &compute.task {
            Task::Convolution(window) => {
                // V counts the fetch only where it outlasts the channels. T's first layer, with
                // 2.8 cycles a tap for four channels, shows that it is a floor.
                let fetch = (span(window, WORD) / WORD as f64).ceil() + 1.0;
                let tap = (compute.input.shape[1].div_ceil(self.depth) as f64).max(fetch);
                (PRODUCT_START, (window.taps() as f64 * tap + ending).max(least), drain)
            }
            Task::MaxPool(window) | Task::MinPool(window) => {
                let tap = self.words_a_tap(window).unwrap_or(self.pooling_tap(window, WORD));
                (0.0, window.taps() as f64 * tap + SELECT, 0.0)
            }
            Task::Average(window) => {
                let taps = window.taps() as f64 * self.pooling_tap(window, self.width);
                (0.0, taps.floor() + finish, drain)
            }
            Task::Depthwise(window) => {
                let (taps, k) = (window.taps() as f64, compute.result.shape[3].min(WORD));
                let tap = span(window, k) / k as f64 + STRADDLE;
                let all = if taps > 1.0 { (taps * tap).floor() } else { 1.0 };
                (0.0, all.max(least) + bias + if float && taps > 1.0 { 2.0 } else { 3.0 }, drain)
            }
            Task::Matmul => (PRODUCT_START, self.terms() as f64 + ending, drain),
            Task::Lookup { .. } => {
                // A table has 256 entries, and one word of them is searched in a cycle.
                (ELEMENTWISE_START, (256 / self.width) as f64 + 3.0, drain)
            }
            Task::ChannelSum => (ELEMENTWISE_START, 3.0, drain),
            Task::Elementwise(_) => (ELEMENTWISE_START, self.elementwise(), drain),
        }
    }

    /// The products in one result.
    fn terms(&self) -> usize {
        self.compute.work() / self.compute.result.count()
    }

    /// The cycles in which pooling reads one tap for `k` results, wherever in a word they start.
    fn pooling_tap(&self, window: &Window, k: usize) -> f64 {
        let (span, k) = (span(window, k), k as f64);
        if self.plane() == 1 { 1.0 } else { ((span + span.min(k) - 1.0) / k).max(1.0) }
    }

    /// The words that a tap of int8 maximum pooling touches on average, from where in a word its
    /// groups really start. If they start anywhere this is V's figure. The pooling in T has rows of
    /// whole words: there V is 34% high, and this 11%.
    fn words_a_tap(&self, window: &Window) -> Option<f64> {
        let (axis, Compute { input, result, .. }) = (window.axes[1], self.compute);
        if self.compute.is_float() || self.plane() == 1 {
            return None;
        }
        // Groups start this many bytes apart, or a multiple of it.
        let grain = 1 << (input.strides[2] | (result.shape[3] * axis.step) | WORD).trailing_zeros();
        let first = input.place.start().wrapping_sub(axis.pad_before);
        let bytes = |tap| {
            let offset = first.wrapping_add(tap) % grain;
            (offset + span(window, WORD) as usize).next_multiple_of(grain) + WORD - grain
        };
        Some((0..axis.kernel).map(bytes).sum::<usize>() as f64 / (axis.kernel * WORD) as f64)
    }

    /// The cycles of a group of elementwise arithmetic. On the later chips V takes any wide result
    /// for bf16, and reads no operand's width; this reads them on all.
    fn elementwise(&self) -> f64 {
        let Compute { opcode, input, other, result, .. } = self.compute;
        let is_wide = |element| matches!(element, ElementFormat::I16 | ElementFormat::U16);
        let constant = other.is_some_and(|other| other.space().is_none());
        let [narrow, wide] = match opcode {
            Opcode::Multiply => [2.5, 4.5],
            Opcode::MultiplyAdd => [9.0, 11.0],
            Opcode::Add | Opcode::Subtract => [5.0, if constant { 6.5 } else { 7.0 }],
            Opcode::Shift => [4.0, 4.0],
            Opcode::Copy => [2.0, 4.0],
            _ => [3.0, 5.0],
        };
        let write = match (is_wide(result.element), opcode) {
            (true, _) => 1.0,
            (false, Opcode::Multiply) => 3.0,
            (false, _) => 0.0,
        };
        let cycles = if is_wide(input.element) { wide } else { narrow } + write;
        if result.strides[1].is_multiple_of(WORD) { cycles } else { cycles * UNALIGNED }
    }

    /// The use of the multipliers is a product of shares; this names the smallest.
    fn handicap(&self, each: f64, cycles: f64) -> Option<Handicap> {
        let (inputs, outputs) = (self.compute.input.shape[1], self.compute.result.shape[1]);
        let most = channels_a_cycle(self.chip);
        let (sum, columns) = match self.compute.task {
            Task::Convolution(_) if inputs >= WORD && self.depth < most => {
                (Handicap::UnpairedInputs(inputs), false)
            }
            Task::Convolution(_) => (Handicap::FewInputs(inputs), false),
            Task::Depthwise(_) => (Handicap::Depthwise, false),
            Task::Matmul => (Handicap::Matrix, true),
            _ => return None,
        };
        if self.compute.is_float() {
            return Some(Handicap::Bf16);
        }
        let share = |used: usize, of: usize| used as f64 / of as f64;
        let plane = self.plane();
        let shares = [
            (self.terms() as f64 / most as f64 / each, sum),
            (
                share(outputs, self.rounds() * self.chip.lanes()),
                Handicap::FewOutputs(if columns { outputs * plane } else { outputs }),
            ),
            (share(plane, plane.next_multiple_of(self.width)), Handicap::SmallPlane(plane)),
            (self.groups() as f64 * each / cycles, Handicap::Short),
        ];
        shares.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, handicap)| handicap)
    }
}

/// The input columns under `k` neighbouring results.
fn span(window: &Window, k: usize) -> f64 {
    let axis = window.axes[1];
    ((k - 1) * axis.step) as f64 / axis.spacing as f64 + 1.0
}
