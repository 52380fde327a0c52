//! Sums over one layer's instructions, and what they say about its time.

use std::collections::{BTreeMap, HashSet};

use super::report::{Bottleneck, amount};
use crate::formats::cvimodel::WEIGHTS;
use crate::hw::machine::timing::{ComputeCost, Cost, Handicap, Timed, TransferCost, peak_macs};
use crate::hw::machine::{Direction, InstructionKind, Opcode};
use crate::runtime::layers::start;
use crate::{Chip, Model};

/// An engine bounds a layer if it is busy for this share of the layer's time.
const BOUNDS: f64 = 2.0 / 3.0;
/// The share of the multipliers from which a sum of products needs no explaining.
const WELL_USED: f64 = 0.7;
/// From this many loads of each byte on, loading again is named as a reason.
const OFTEN: f64 = 1.75;

/// Times are in cycles.
#[derive(Default)]
pub(super) struct Tally {
    /// While the TIU works for the layer, or else the TDMA alone.
    pub time: f64,
    pub tiu: f64,
    pub tdma: f64,
    pub macs: u64,
    pub ddr_bytes: u64,
    pub bf16: f64,
    operations: BTreeMap<Opcode, f64>,
    handicaps: BTreeMap<Handicap, f64>,
    transfers: usize,
    starting: f64,
    /// In transfers that local memory slows.
    narrow: f64,
    wanted_bytes: u64,
    weights: Loads,
    inputs: Loads,
}

/// Bytes that were loaded.
#[derive(Default)]
struct Loads {
    all: u64,
    first: u64,
    /// By memory, address and shape.
    seen: HashSet<(usize, usize, [usize; 4])>,
}

impl Loads {
    /// How often each byte was loaded, if that is often and these loads are much of `total`.
    fn repeats(&self, what: &str, total: u64) -> Option<String> {
        let times = self.all as f64 / self.first as f64;
        (times >= OFTEN && self.all * 3 >= total).then(|| {
            format!("{} of {what} are loaded {times:.0} times over", amount(self.first, "B"))
        })
    }
}

impl Tally {
    pub fn add(&mut self, model: &Model, step: &Timed) {
        match step.cost {
            Cost::Compute(cost) => self.compute(step.instruction.kind(), cost),
            Cost::Transfer(cost) => self.transfer(model, step, cost),
        }
    }

    fn compute(&mut self, kind: InstructionKind, cost: ComputeCost) {
        self.tiu += cost.cycles;
        self.macs += cost.macs;
        if let InstructionKind::Compute { opcode, bf16, .. } = kind {
            *self.operations.entry(opcode).or_default() += cost.cycles;
            self.bf16 += if bf16 { cost.cycles } else { 0.0 };
        }
        if let Some(handicap) = cost.handicap {
            *self.handicaps.entry(handicap).or_default() += cost.cycles;
        }
    }

    fn transfer(&mut self, model: &Model, step: &Timed, cost: TransferCost) {
        self.tdma += cost.cycles;
        self.transfers += 1;
        self.starting += cost.start_cycles;
        self.narrow += if cost.local_is_slower { cost.cycles } else { 0.0 };
        self.ddr_bytes += cost.ddr_bytes;
        self.wanted_bytes += cost.wanted_bytes;
        if step.instruction.direction() == Some(Direction::Load)
            && let Some([source, _]) = step.instruction.sides()
            && let Some(memory) = model.memory_of(source)
        {
            let loads = if memory == WEIGHTS { &mut self.weights } else { &mut self.inputs };
            loads.all += cost.wanted_bytes;
            if loads.seen.insert((memory, start(source), source.shape())) {
                loads.first += cost.wanted_bytes;
            }
        }
    }

    /// The instruction that takes most of its computing, or `transfer` if it computes nothing.
    pub fn operation(&self) -> &'static str {
        greatest(&self.operations).map_or("transfer", Opcode::name)
    }

    /// The share of the multipliers that it uses in `cycles`.
    pub fn use_in(&self, chip: Chip, cycles: f64) -> f64 {
        if self.macs == 0 { 0.0 } else { self.macs as f64 / peak_macs(chip) as f64 / cycles }
    }

    pub fn bound(&self) -> Bottleneck {
        if self.tiu > 0.0 && self.tiu >= BOUNDS * self.time {
            Bottleneck::Compute
        } else if self.tdma >= BOUNDS * self.time {
            Bottleneck::Transfer
        } else {
            Bottleneck::Waiting
        }
    }

    /// Why it takes as long as it does.
    pub fn reason(&self, chip: Chip) -> String {
        let bound = self.bound();
        let turns = if bound == Bottleneck::Waiting { "the engines take turns; " } else { "" };
        let bf16 = if self.bf16 * 2.0 > self.tiu { "a bf16 layer; " } else { "" };
        let reloads = self.weights.repeats("weights", self.wanted_bytes);
        if bound == Bottleneck::Compute || (bound == Bottleneck::Waiting && self.tiu > self.tdma) {
            let also = reloads.map(|reloads| format!("; {reloads}")).unwrap_or_default();
            format!("{turns}{bf16}{}{also}", self.why_computing(chip))
        } else {
            format!("{turns}{bf16}{}", reloads.unwrap_or_else(|| self.why_transferring()))
        }
    }

    fn why_computing(&self, chip: Chip) -> String {
        let has_products = self.handicaps.values().sum::<f64>() * 2.0 > self.tiu;
        let Some(handicap) = greatest(&self.handicaps).filter(|_| has_products) else {
            let work = match greatest(&self.operations) {
                Some(Opcode::MaxPool | Opcode::MinPool | Opcode::AveragePool) => {
                    "pooling reads its input once for each tap"
                }
                Some(Opcode::Lookup) => "a table lookup takes over a cycle an element in each lane",
                _ => "elementwise work takes several cycles for each word",
            };
            return work.to_owned();
        };
        let used = self.use_in(chip, self.tiu);
        let idle = if used <= 0.5 { "most multipliers" } else { "multipliers" };
        let leave = |count, noun| match count {
            1 => format!("1 {noun} leaves"),
            _ => format!("{count} {noun}s leave"),
        };
        match handicap {
            Handicap::Bf16 => {
                let slower = peak_macs(chip) * 2 / (chip.lanes() * 16);
                format!("it multiplies at 1/{slower} of the int8 rate at best")
            }
            _ if used >= WELL_USED => "many multiply-adds, at near the full rate".to_owned(),
            Handicap::Depthwise => "a depthwise convolution waits for each tap's input".to_owned(),
            Handicap::Matrix => "a matrix multiply takes one term a cycle".to_owned(),
            Handicap::FewInputs(count) => format!("{} {idle} idle", leave(count, "input channel")),
            Handicap::UnpairedInputs(count) => {
                format!("{count} input channels are not taken in pairs, which halves the rate")
            }
            Handicap::FewOutputs(count) => {
                format!(
                    "{} some of the {} lanes idle",
                    leave(count, "output channel"),
                    chip.lanes()
                )
            }
            Handicap::SmallPlane(count) => {
                format!("{} {idle} idle: a lane computes 16 at once", leave(count, "position"))
            }
            Handicap::Short => "short instructions, which mostly start and drain".to_owned(),
        }
    }

    fn why_transferring(&self) -> String {
        let size = |bytes: u64| amount(bytes, "B");
        if let Some(reloads) = self.inputs.repeats("input", self.wanted_bytes) {
            reloads
        } else if self.starting * 2.0 > self.tdma {
            match self.transfers {
                1 => "a small transfer, which takes longer to start than to run".to_owned(),
                count => format!("{count} small transfers take longer to start than to run"),
            }
        } else if self.narrow * 2.0 > self.tdma {
            "short rows fill little of each 16-byte word of local memory".to_owned()
        } else if self.ddr_bytes >= 2 * self.wanted_bytes && self.ddr_bytes > 0 {
            let share = 100.0 * self.wanted_bytes as f64 / self.ddr_bytes as f64;
            format!("short rows use {share:.0}% of each 64-byte line of DDR")
        } else if self.weights.all * 2 > self.wanted_bytes {
            format!("it loads {} of weights", size(self.weights.all))
        } else if self.ddr_bytes > 0 {
            format!("{} of tensors pass through DDR", size(self.wanted_bytes - self.weights.all))
        } else {
            "it copies within local memory".to_owned()
        }
    }
}

fn greatest<K: Copy>(cycles: &BTreeMap<K, f64>) -> Option<K> {
    cycles.iter().max_by(|a, b| a.1.total_cmp(b.1)).map(|(key, _)| *key)
}
