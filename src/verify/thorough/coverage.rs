//! The coverage model: the bins that a suite should hit, and how often its cases do.

use std::collections::HashMap;

use rayon::prelude::*;
use serde::Serialize;

use super::aim::Lane;
use super::space::Space;
use super::taps::{Nearness, Recorder, Wire};
use super::{Stimulus, ThoroughSuite};
use crate::num::{Limits, Rounding};
use crate::ops::{Bound, Params, Point, RowPart, Value};
use crate::{Control, Result};

/// Tails are told apart by what is left after whole vectors of this width.
pub(super) const WIDTH: usize = 32;
const DIMENSIONS: [&str; 3] = ["batch", "channel", "column"];
/// The positions along each dimension that should be passed.
pub(super) const FAR: [&[usize]; 3] =
    [&[1, 256, 65_536], &[8, 64, 256, 1024, 4096], &[256, 4096, 65_536]];
pub(super) const SETTINGS: [&str; 4] = ["zero_point", "addend", "qmin", "qmax"];
const OUTPUTS: [&str; 4] = ["i8", "u8", "i16", "i32"];

/// One thing that a suite should try.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CoverageBin {
    /// Its name: the group, then the details, between slashes.
    pub bin: String,
    /// The elements that try it. The bins of bits are counted on one element of each channel.
    pub hits: u64,
    /// Why none does.
    pub why_empty: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Bin {
    Tie {
        shift_mode: bool,
        shift: i64,
        rounding: usize,
        at: Nearness,
        negative: bool,
        relu: bool,
    },
    /// An operand's bit is `set` or clear, and matters. `None` is the input.
    OperandBit {
        wire: Option<Wire>,
        bit: u32,
        set: bool,
    },
    /// An error of this bit's weight matters.
    InnerBit(Wire, u32),
    /// A carry runs through this many bits, and the last one matters.
    Carry(Wire, u32),
    /// Above the output's bits, this one alone differs from the sign.
    Overflow {
        bit: u32,
        negative: bool,
    },
    /// The last level within the limits, or the first `past` them.
    Limit {
        upper: bool,
        past: bool,
    },
    SumPast32Bits {
        negative: bool,
    },
    Tail {
        channel_last: bool,
        length: usize,
    },
    Far {
        dimension: usize,
        from: usize,
    },
    Setting(&'static str),
    Output(&'static str),
}

pub(super) type Hits = HashMap<Bin, u64>;

/// A bin with its name and, if it is known that the suite cannot hit it, the reason.
type Named = (Bin, String, Option<&'static str>);

/// Every bin of the suite's semantics, with its hits in `cases`.
pub(crate) fn measure(
    suite: &ThoroughSuite,
    cases: &[(Stimulus, Bound)],
    control: Control,
) -> Result<Vec<CoverageBin>> {
    let model = Model::new(suite)?;
    let count =
        |(case, bound): &(Stimulus, Bound)| control.check().map(|()| model.hits(case, bound));
    let hits = cases.par_iter().map(count).try_reduce(Hits::new, |mut all, more| {
        more.into_iter().for_each(|(bin, hits)| *all.entry(bin).or_default() += hits);
        Ok(all)
    })?;
    let report = |(bin, name, why): Named| {
        let hits = hits.get(&bin).copied().unwrap_or(0);
        let why_empty =
            (hits == 0).then(|| why.unwrap_or_else(|| model.why_missed(bin)).to_owned());
        CoverageBin { bin: name, hits, why_empty }
    };
    Ok(model.bins()?.into_iter().map(report).collect())
}

pub(super) struct Model<'a> {
    pub suite: &'a ThoroughSuite,
    /// The least and the greatest value of each wire, and of the level.
    pub spans: [Option<(i128, i128)>; Wire::COUNT],
    levels: (i128, i128),
    limits: Limits,
    /// The name and rule of each rounding.
    roundings: Vec<(String, Rounding)>,
}

/// The bits of a number's magnitude, as two's complement has them.
pub(super) fn width(value: i128) -> u32 {
    128 - (if value < 0 { !value } else { value }).leading_zeros()
}

fn sign(negative: bool) -> &'static str {
    if negative { "negative" } else { "positive" }
}

/// What the reference does with the largest and smallest operands at one shift.
fn corners(space: &Space, rshift: i64, relu: bool) -> Result<Vec<Recorder>> {
    let ends = |name, limits: Option<Limits>| match limits {
        Some(Limits { min, max }) if space.is_free(name) => {
            vec![min, max, (max / 2).clamp(min, max)]
        }
        _ => vec![],
    };
    let mut lanes: Vec<_> = (0..space.channels.unwrap_or(1)).map(|it| space.plain(it)).collect();
    lanes.retain(|lane| space.is_free("rshift") || lane.rshift == rshift);
    for multiplier in ends("multiplier", space.multipliers) {
        lanes.push(Lane { multiplier, ..lanes[0].clone() });
    }
    let (settings, mut seen) = (Params::default().with("relu", Value::Flag(relu)), Vec::new());
    for lane in lanes {
        let bound = space.bind(&settings, &Lane { rshift, ..lane })?;
        let moved = if space.bias_first { lane.bias as i32 } else { 0 };
        for sum in [0, i32::MIN, i32::MAX, i32::MIN / 2, i32::MAX / 2, -1, 1] {
            let mut steps = Recorder::default();
            let at = Point::new([sum.wrapping_sub(moved).into(), 0.0, 0.0], 0, RowPart::Body);
            seen.extend(bound.value(&at, &mut steps).ok().map(|_| steps));
        }
    }
    Ok(seen)
}

fn span(values: impl Iterator<Item = i128> + Clone) -> Option<(i128, i128)> {
    values.clone().min().zip(values.max())
}

impl<'a> Model<'a> {
    fn new(suite: &'a ThoroughSuite) -> Result<Self> {
        let (space, mut seen) = (&suite.spaces[0], Vec::new());
        for shift in space.shift_values() {
            seen.extend(corners(space, shift, space.pinned.flag("relu"))?);
        }
        let mut spans = [None; Wire::COUNT];
        for wire in Wire::all() {
            let limits = match wire {
                Wire::Bias => space.biases,
                Wire::Addend => space.addends,
                Wire::Multiplier if seen.iter().any(|it| it.value(wire).is_some()) => {
                    space.multipliers
                }
                Wire::ZeroPoint => {
                    seen.first().and_then(|it| it.limits).filter(|_| space.has_zero_point)
                }
                _ => {
                    spans[wire.number()] = span(seen.iter().filter_map(|it| it.value(wire)));
                    continue;
                }
            };
            spans[wire.number()] = limits.map(|limits| (limits.min.into(), limits.max.into()));
        }
        let roundings = seen.iter().take(1).flat_map(|it| it.roundings).flatten();
        Ok(Self {
            suite,
            spans,
            levels: span(seen.iter().map(|it| it.level)).unwrap_or_default(),
            limits: seen.first().and_then(|it| it.limits).unwrap_or(Limits::I8),
            roundings: roundings
                .map(|it| (it.step.to_string().replace(' ', "-"), it.rule))
                .collect(),
        })
    }

    /// The bits of a wire, with a sign bit if it needs one.
    pub fn bits(&self, wire: Wire) -> u32 {
        let bits = |(low, high): (i128, i128)| width(low).max(width(high)) + u32::from(low < 0);
        self.spans[wire.number()].map_or(0, bits).min(120)
    }

    fn name(&self, wire: Wire) -> &str {
        match wire {
            Wire::Bias => "bias",
            Wire::Multiplier => "multiplier",
            Wire::ZeroPoint => "zero_point",
            Wire::Addend => "addend",
            Wire::Sum => "sum",
            Wire::Product => "product",
            Wire::Rounded(earlier) => self.roundings.get(earlier).map_or("rounded", |it| &it.0),
        }
    }

    fn bins(&self) -> Result<Vec<Named>> {
        let (space, mut bins) = (&self.suite.spaces[0], Vec::new());
        for space in &self.suite.spaces {
            for shift in space.shift_values() {
                for relu in space.relu_values() {
                    tie_bins(space, shift, relu, &mut bins)?;
                }
            }
        }
        let pinned = |name| (!space.is_free(name)).then_some("that parameter is pinned");
        for wire in [None].into_iter().chain(Wire::all().take(Wire::Sum.number()).map(Some)) {
            let (name, bits) = wire.map_or(("x", 32), |wire| (self.name(wire), self.bits(wire)));
            for (bit, set) in (0..bits).flat_map(|bit| [(bit, false), (bit, true)]) {
                let text = format!("bits/{name}/{bit}/{}", if set { "set" } else { "clear" });
                bins.push((Bin::OperandBit { wire, bit, set }, text, pinned(name)));
            }
        }
        for wire in Wire::all().skip(Wire::Sum.number()) {
            let (name, bits) = (self.name(wire), self.bits(wire));
            bins.extend(
                (0..bits).map(|bit| (Bin::InnerBit(wire, bit), format!("bits/{name}/{bit}"), None)),
            );
        }
        for wire in Wire::all().filter(|wire| matches!(wire, Wire::Sum | Wire::Rounded(_))) {
            let (name, bits) = (self.name(wire), self.bits(wire));
            let (lengths, why) = match wire {
                Wire::Sum if space.biases.is_none() || !space.bias_first => continue,
                Wire::Rounded(earlier)
                    if self.roundings.get(earlier).is_some_and(|it| it.1 == Rounding::Floor) =>
                {
                    continue;
                }
                Wire::Sum => (1..32, pinned("bias")),
                _ => (1..bits.saturating_sub(1).min(32), None),
            };
            bins.extend(
                lengths.map(|it| (Bin::Carry(wire, it), format!("carries/{name}/{it}"), why)),
            );
        }
        for (negative, end) in [(false, self.levels.1), (true, self.levels.0)] {
            let relu = (negative && space.pinned.flag("relu")).then_some("ReLU is pinned");
            for bit in width(self.limits.max.into())..width(end).min(64) {
                let name = format!("overflow/bit-{bit}/{}", sign(negative));
                bins.push((Bin::Overflow { bit, negative }, name, relu));
            }
            for past in [false, true] {
                let (place, end) =
                    (["at", "past"][usize::from(past)], ["max", "min"][usize::from(negative)]);
                bins.push((
                    Bin::Limit { upper: !negative, past },
                    format!("overflow/{place}-{end}"),
                    relu,
                ));
            }
            if space.biases.is_some() && space.bias_first {
                let name = format!("overflow/sum/{}", sign(negative));
                bins.push((Bin::SumPast32Bits { negative }, name, pinned("bias")));
            }
        }
        self.layout_bins(&mut bins);
        Ok(bins)
    }

    fn layout_bins(&self, bins: &mut Vec<Named>) {
        let space = &self.suite.spaces[0];
        let lists = space.channels.map(|_| "the pinned lists fix the number of channels");
        for (channel_last, layout) in [(false, "row"), (true, "channel-last")] {
            for length in 0..WIDTH {
                let (bin, name) =
                    (Bin::Tail { channel_last, length }, format!("tails/{layout}/{length}"));
                bins.push((bin, name, lists.filter(|_| channel_last)));
            }
        }
        for (dimension, far) in FAR.into_iter().enumerate() {
            for &from in far {
                let name = format!("sizes/{}-{from}-and-on", DIMENSIONS[dimension]);
                bins.push((Bin::Far { dimension, from }, name, lists.filter(|_| dimension == 1)));
            }
        }
        let unpinned = Some("it is tried only if it is given as a parameter");
        let why =
            |name| if space.is_free(name) { unpinned } else { Some("that parameter is pinned") };
        for name in SETTINGS {
            let takes =
                space.bind(&Params::default().with_number(name, 1), &space.plain(0)).is_ok();
            if takes && (name != "addend" || space.addends.is_some()) {
                bins.push((Bin::Setting(name), format!("settings/{name}"), why(name)));
            }
        }
        for name in OUTPUTS {
            let output = Params::default().with("output", Value::Word(name));
            if space.bind(&output, &space.plain(0)).is_ok() {
                bins.push((Bin::Output(name), format!("settings/output-{name}"), why("output")));
            }
        }
    }

    fn why_missed(&self, bin: Bin) -> &'static str {
        let space = &self.suite.spaces[0];
        let pinned = ["multiplier", "rshift", "scale"].iter().any(|name| !space.is_free(name));
        match bin {
            Bin::Tail { .. } | Bin::Far { .. } => "the limit on elements leaves no room for it",
            _ if self.suite.thinned => "none was found within the limit on elements",
            _ if pinned => "none was found with the pinned parameters",
            Bin::Tie { .. } => {
                "no operands were found that come this close where it decides the result"
            }
            _ => "no operands were found for which it decides the result",
        }
    }
}

fn tie_bins(space: &Space, shift: i64, relu: bool, bins: &mut Vec<Named>) -> Result<()> {
    let (seen, shift_mode) = (corners(space, shift, relu)?, space.is_shift_mode());
    let mode = if shift_mode { "shift-mode/" } else { "" };
    let places = [
        (Nearness::JustBelow, "just-below"),
        (Nearness::Tie, "tie"),
        (Nearness::JustAbove, "just-above"),
    ];
    let roundings = seen.iter().take(1).flat_map(|it| it.roundings).flatten();
    // After a left shift, equal results at the extremes say nothing of those between.
    let constant = shift >= 0 && seen.iter().all(|it| it.level == seen[0].level);
    for (rounding, step) in roundings.enumerate() {
        let name = step.step.to_string().replace(' ', "-");
        let has_negatives =
            seen.iter().filter_map(|it| it.roundings[rounding]).any(|it| it.floor < 0);
        // With one bit dropped, what is just above a tie is just below the next.
        for &(at, place) in &places[..step.bits.map_or(3, |bits| (2 * bits as usize).min(3))] {
            for negative in [false, true] {
                let why = match negative && relu && !has_negatives {
                    true => Some("ReLU comes before this rounding"),
                    false => constant
                        .then_some("at this shift even the extreme operands give one result"),
                };
                let bin = Bin::Tie { shift_mode, shift, rounding, at, negative, relu };
                let (sign, relu) = (sign(negative), if relu { "/relu" } else { "" });
                let name = format!("ties/{mode}rshift={shift}/{name}/{place}/{sign}{relu}");
                bins.push((bin, name, why));
            }
        }
    }
    Ok(())
}
