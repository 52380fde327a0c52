//! The requantization of each layer and channel, from the parameters that instructions really read.

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use serde::Serialize;

use super::finding::{Finding, FindingKind, number_runs};
use super::replay::Replay;
use crate::Channel;
use crate::formats::cvimodel::WEIGHTS;
use crate::hw::machine::{Accumulators, Direction, Instruction, Mode, Opcode, Stage};
use crate::num::{Limits, wrap};
use crate::runtime::layers::start;
use crate::runtime::memory::LOCAL;
use crate::runtime::{Moment, Needs, Observer};

/// Above this an f32, through which the compiler's helper takes accumulators, drops bits.
const EXACT_IN_F32: i64 = 1 << 24;
/// A layer is noted if this share of its outputs saturates, or half of one channel's.
const SUSPICIOUS_SHARE: f64 = 0.05;
/// Fewer outputs than this say too little about a channel.
const ENOUGH_OUTPUTS: usize = 16;

/// The instructions of one kind in one layer.
#[derive(Serialize)]
pub(crate) struct StageAudit {
    /// The layer's name, or `#` and its number.
    pub layer: String,
    /// Such as `conv.i8.qdm`.
    pub operation: String,
    pub outputs: usize,
    pub saturated: usize,
    pub channels: Vec<ChannelAudit>,
    #[serde(skip)]
    pub(super) mode: Mode,
    #[serde(skip)]
    pub(super) limits: Limits,
    /// Where in the weights the record of channel 0 lies.
    #[serde(skip)]
    first_record: Option<usize>,
    #[serde(skip)]
    rows: BTreeMap<(Option<usize>, i32, u32, i8), ChannelAudit>,
}

/// One set of parameters, and what went through it.
#[derive(Default, Serialize)]
pub(crate) struct ChannelAudit {
    /// `None` if the parameters hold for the whole instruction.
    pub channel: Option<usize>,
    /// 0 without a channel; the bias then counts as part of each accumulator.
    pub bias: i32,
    /// `None` in shift mode.
    pub multiplier: Option<u32>,
    pub rshift: i8,
    pub scale: f64,
    pub outputs: usize,
    pub saturated: usize,
    /// Accumulators that leave 32 bits when the bias or a left shift is applied.
    pub wrapped: usize,
    pub beyond_2_24: usize,
    /// The largest magnitude, with the bias.
    pub max_accumulator: u64,
    /// The record's last byte, if the chip does not take it as a shift.
    pub bad_shift: Option<i8>,
    /// The first step that used these parameters.
    #[serde(skip)]
    position: usize,
    /// Only for the layer that is to be saved.
    #[serde(skip)]
    pub(super) sums: Vec<i32>,
}

pub(super) struct Audit<'a> {
    replay: &'a Replay<'a>,
    /// The layer whose accumulators are kept.
    keep: Option<&'a str>,
    stages: Vec<StageAudit>,
    numbers: HashMap<(String, String), usize>,
    /// For each record in local memory, where in the weights it came from.
    origins: HashMap<usize, usize>,
}

impl<'a> Audit<'a> {
    pub fn new(replay: &'a Replay, keep: Option<&'a str>) -> Self {
        Self { replay, keep, stages: Vec::new(), numbers: HashMap::new(), origins: HashMap::new() }
    }

    pub fn finish(mut self) -> Vec<StageAudit> {
        for stage in &mut self.stages {
            stage.channels = std::mem::take(&mut stage.rows).into_values().collect();
            stage.outputs = stage.channels.iter().map(|it| it.outputs).sum();
            stage.saturated = stage.channels.iter().map(|it| it.saturated).sum();
        }
        self.stages
    }

    /// An instruction knows only its own slice of the channels. Where its records came from tells
    /// which slice that is.
    fn follow_load(&mut self, load: &Instruction) -> Option<()> {
        let (to, (_, from)) = (load.destination()?, load.sources().pop()?);
        let size = to.shape()[2] * to.shape()[3];
        let memories = [from, to].map(|view| self.replay.model.memory_of(view));
        if matches!(size, 5 | 9) && memories == [Some(WEIGHTS), Some(LOCAL)] {
            self.origins.extend(to.addresses().zip(from.addresses()).step_by(size));
        }
        Some(())
    }

    fn add(&mut self, position: usize, instruction: &Instruction, found: &Accumulators) {
        let (Accumulators { sums, stage }, operation) = (found, instruction.kind().to_string());
        let opcode = instruction.opcode();
        // Comparisons and 16-bit intermediates pass through the stage too, but rescale nothing.
        let compares =
            matches!(opcode, Some(Opcode::Max | Opcode::Min | Opcode::MaxPool | Opcode::MinPool));
        let rescales = !compares && stage.limits.max < 256;
        if !rescales && matches!(stage.mode, Mode::Shift(_)) {
            return;
        }
        let width = sums.len() / instruction.destination().map_or(1, |to| to.shape()[0]);
        let useful = (opcode == Some(Opcode::Matmul))
            .then(|| useful_columns(self.replay, position, instruction))
            .flatten();
        let layer = self.replay.label(position);
        let keep = self.keep == Some(&layer);
        let number =
            *self.numbers.entry((layer.clone(), operation.clone())).or_insert(self.stages.len());
        if number == self.stages.len() {
            self.stages.push(StageAudit::new(layer, operation, stage));
        }
        let audit = &mut self.stages[number];
        let first_channel = stage.records.map(|records| {
            let origin = self.origins.get(&start(&records)).copied();
            audit.first_record = audit.first_record.or(origin);
            let offset =
                origin.zip(audit.first_record).and_then(|(own, first)| own.checked_sub(first));
            offset.unwrap_or(0) / records.shape()[3]
        });

        let unlimited = Stage { limits: Limits::I32, channels: Vec::new(), ..*stage };
        for (number, run) in sums.chunks(stage.run).enumerate() {
            let (own, start) = (number % stage.channels.len(), number * stage.run);
            let used = stage.channels[own];
            let row = audit.row(position, first_channel.map(|first| first + own), used);
            if !Stage::defines_shift(used) {
                row.bad_shift = Some(used.rshift);
            }
            let meant = |&(index, _): &(usize, &i32)| useful.is_none_or(|it| index % width < it);
            for (_, &sum) in (start..).zip(run).filter(meant) {
                row.count(sum, used, &unlimited, stage.limits);
                if keep {
                    row.sums.push(sum.wrapping_add(used.bias).wrapping_sub(row.bias));
                }
            }
        }
    }
}

/// A matrix product fills whole channels, but only the columns that are stored mean anything.
pub(super) fn useful_columns(
    replay: &Replay,
    position: usize,
    product: &Instruction,
) -> Option<usize> {
    const LOOKAHEAD: usize = 32;
    let result = product.destination()?;
    let later = replay.steps[position + 1..].iter().take(LOOKAHEAD);
    let mut stores = later
        .filter_map(|step| step.instruction())
        .filter(|it| it.direction() == Some(Direction::Store));
    stores.find_map(|store| {
        let (_, from) = store.sources().pop()?;
        let same = start(from) == start(result) && from.shape()[0] == result.shape()[0];
        same.then(|| from.count() / from.shape()[0])
    })
}

impl Observer for Audit<'_> {
    fn needs(&self, _: usize) -> Needs {
        Needs::ACCUMULATORS
    }

    fn stepped(&mut self, now: &Moment) {
        let Some(instruction) = self.replay.steps[now.position].instruction() else { return };
        match now.accumulators {
            Some(found) => self.add(now.position, instruction, found),
            None => drop(self.follow_load(instruction)),
        }
    }
}

impl ChannelAudit {
    #[inline]
    fn count(&mut self, sum: i32, used: Channel, unlimited: &Stage, limits: Limits) {
        let biased = i64::from(sum) + i64::from(used.bias);
        let shifted = biased << used.shifts().0;
        self.outputs += 1;
        self.saturated += usize::from(!limits.contains(unlimited.apply(sum, used, &mut ()).into()));
        self.wrapped += usize::from(wrap(shifted) != shifted);
        self.beyond_2_24 += usize::from(biased.abs() > EXACT_IN_F32);
        self.max_accumulator = self.max_accumulator.max(biased.unsigned_abs());
    }
}

impl StageAudit {
    fn new(layer: String, operation: String, stage: &Stage) -> Self {
        Self {
            layer,
            operation,
            outputs: 0,
            saturated: 0,
            channels: Vec::new(),
            mode: stage.mode,
            limits: stage.limits,
            first_record: None,
            rows: BTreeMap::new(),
        }
    }

    fn row(&mut self, position: usize, channel: Option<usize>, used: Channel) -> &mut ChannelAudit {
        let bias = if channel.is_some() { used.bias } else { 0 };
        let (multiplier, rshift, scale) = match self.mode {
            Mode::Qdm { .. } => (Some(used.multiplier), used.rshift, used.scale()),
            Mode::Shift(shift) => (None, shift.bits as i8, 0.5f64.powi(shift.bits as i32)),
        };
        let blank = || ChannelAudit {
            channel,
            bias,
            multiplier,
            rshift,
            scale,
            position,
            ..Default::default()
        };
        self.rows.entry((channel, bias, used.multiplier, rshift)).or_insert_with(blank)
    }

    /// One remark for the channels that `test` picks, if it picks any.
    fn remark(
        &self,
        replay: &Replay,
        kind: FindingKind,
        test: impl Fn(&ChannelAudit) -> bool,
        text: impl FnOnce(&ChannelAudit) -> String,
    ) -> Option<Finding> {
        let picked: Vec<_> = self.channels.iter().filter(|row| test(row)).collect();
        let (first, channels) =
            (picked.first()?, Vec::from_iter(picked.iter().filter_map(|it| it.channel)));
        let subject = match channels.len() {
            0 => self.operation.clone(),
            1 => format!("channel {}", channels[0]),
            _ => format!("channels {}", number_runs(&channels)),
        };
        let finding =
            Finding::at(replay, first.position, kind, format!("{subject}: {}", text(first)));
        Some(Finding { channels, ..finding })
    }

    /// Values that the chip does not take, or that no compiler means.
    pub(super) fn faults(&self, replay: &Replay) -> Vec<Finding> {
        let faults = [
            self.remark(
                replay,
                FindingKind::OutOfRange,
                |it| it.bad_shift.is_some(),
                |it| {
                    let byte = it.bad_shift.unwrap_or_default();
                    format!("the shift is {byte}, and only {} is defined", Stage::SHIFTS)
                },
            ),
            self.multipliers(
                replay,
                1 << 31..=u32::MAX,
                "is 2^31 or more, which the chip reads as negative",
            ),
            self.remark(
                replay,
                FindingKind::Wrap,
                |it| it.wrapped > 0,
                |_| format!("{} accumulators wrap at 32 bits", self.total(|it| it.wrapped)),
            ),
        ];
        faults.into_iter().flatten().collect()
    }

    /// Values that sound models have too, but that are worth a look.
    pub(super) fn notes(&self, replay: &Replay) -> Vec<Finding> {
        let share = |saturated: usize, outputs: usize| saturated as f64 / outputs as f64;
        let overall = share(self.saturated, self.outputs);
        let saturates = |it: &ChannelAudit| {
            let own = share(it.saturated, it.outputs);
            overall >= SUSPICIOUS_SHARE && own >= SUSPICIOUS_SHARE
                || own >= 0.5 && it.outputs >= ENOUGH_OUTPUTS
        };
        let notes = [
            self.multipliers(replay, 0..=0, "makes every output 0"),
            self.multipliers(
                replay,
                1..=(1 << 30) - 1,
                "is below 2^30, so it keeps fewer bits than it could",
            ),
            self.remark(
                replay,
                FindingKind::Shift,
                |it| it.rshift < 0 && it.bad_shift.is_none(),
                |it| {
                    format!(
                        "the shift is {} and goes left, which only the chips after cv183x document",
                        it.rshift
                    )
                },
            ),
            self.remark(replay, FindingKind::Saturation, saturates, |_| {
                format!(
                    "many outputs saturate on this input ({:.1}% of the layer's)",
                    100.0 * overall
                )
            }),
            self.remark(
                replay,
                FindingKind::LargeAccumulator,
                |it| it.beyond_2_24 > 0,
                |_| {
                    let count = self.total(|it| it.beyond_2_24);
                    format!(
                        "{count} accumulators pass 2^24, where the compiler's float helper may \
                         depart from the chip"
                    )
                },
            ),
        ];
        notes.into_iter().flatten().collect()
    }

    fn multipliers(
        &self,
        replay: &Replay,
        range: RangeInclusive<u32>,
        meaning: &str,
    ) -> Option<Finding> {
        self.remark(
            replay,
            FindingKind::Multiplier,
            |it| it.multiplier.is_some_and(|multiplier| range.contains(&multiplier)),
            |it| format!("the multiplier {} {meaning}", it.multiplier.unwrap_or(0)),
        )
    }

    fn total(&self, count: fn(&ChannelAudit) -> usize) -> usize {
        self.channels.iter().map(count).sum()
    }
}
