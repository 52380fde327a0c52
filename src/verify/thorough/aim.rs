//! Choosing one channel's parameters and inputs.
//!
//! An error deep in the arithmetic shows only where the result is about to change. So a channel
//! starts from a *level*, the value before saturation, and works back: by bisection to the inputs on
//! both sides of it, and by factoring to a multiplier that puts the product right on its edge.

use super::factor::{divisor, near_divisor};
use super::patterns::{any_length, length, one_in, pattern, pick};
use super::plan::{Blueprint, Content};
use super::space::Space;
use super::taps::Monotone;
use crate::Result;
use crate::num::{Limits, Rng, wrap};
use crate::ops::Bound;

/// A longer row repeats this many inputs, in another order.
const MAX_SOLVED: usize = 600;
const EXTREME_SUMS: [i64; 7] =
    [Limits::I32.min, Limits::I32.max, Limits::I32.min + 1, Limits::I32.max - 1, 0, -1, 1];

/// One channel of a case.
#[derive(Clone)]
pub(super) struct Lane {
    pub channel: usize,
    pub multiplier: i64,
    pub rshift: i64,
    pub bias: i64,
    pub addend: i64,
    pub inputs: Vec<i32>,
}

/// What a channel's multiplier is chosen for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Aim {
    /// A product this far from the first that gives some level.
    Product(i64),
    /// A product near that, by any order of magnitude.
    NearProduct,
    /// A sum with a pattern of bits lies where the result changes.
    PatternedSum,
    Pattern,
    /// Few bits are set, so that many products are ties.
    Sparse,
    /// An end of the range, 0 or 1, with sums of that kind.
    Extreme,
    /// In the top octave.
    Normalized,
}

/// The first number of `low..=high` that `holds` for, or `high`. It must hold for all later ones.
fn first_where(mut low: i128, mut high: i128, holds: impl Fn(i128) -> bool) -> i128 {
    while low < high {
        let middle = low + (high - low) / 2;
        if holds(middle) { high = middle } else { low = middle + 1 }
    }
    low
}

/// The levels that a channel can reach, and those that are not saturated.
#[derive(Clone, Copy)]
struct Reach {
    low: i128,
    high: i128,
    limits: Limits,
}

impl Reach {
    /// A level at which the result changes, or starts to saturate.
    fn step(self, rng: &mut Rng) -> i128 {
        let Limits { min, max } = self.limits;
        let low = (self.low + 1).clamp(min.into(), max.into()) as i64;
        let high = self.high.clamp(low.into(), (max + 1).into()) as i64;
        let level = match rng.between(0, 7) {
            0 => pick(&[min, min + 1, max, max + 1], rng),
            1 => rng.between(-1, 2),
            2 | 3 => pattern(Limits { min: low, max: high }, rng),
            _ => rng.between(low, high),
        };
        level.clamp(low, high).into()
    }

    /// A level that differs from one within the limits by a single bit above them.
    fn overflow(self, rng: &mut Rng) -> i128 {
        let (kept, negative) = (length(self.limits.max.into()), one_in(2, rng));
        let reached = length(if negative { self.low.min(0) } else { self.high.max(0) }).min(126);
        if reached <= kept {
            return self.step(rng);
        }
        let power = 1 << rng.between(kept.into(), i64::from(reached) - 1);
        let rest = if one_in(3, rng) { 0 } else { rng.between(0, self.limits.max.max(0)).into() };
        if negative { -power - rest } else { power + rest }
    }
}

/// A lane's reference as a function of the sum, which is the input before any first bias.
struct Solver {
    bound: Bound,
    falling: bool,
    reach: Reach,
}

impl Solver {
    fn new(space: &Space, blueprint: &Blueprint, lane: &Lane) -> Result<Self> {
        let bias = if space.bias_first { 0 } else { lane.bias };
        let bound = space.bind(&blueprint.settings, &Lane { bias, ..lane.clone() })?;
        let limits = Monotone::of(&bound, 0, None).and_then(|it| it.limits).unwrap_or(Limits::I8);
        let reach = Reach { low: 0, high: 0, limits };
        let mut solver = Self { bound, falling: lane.multiplier < 0, reach };
        let [a, b] = [Limits::I32.min, Limits::I32.max].map(|sum| solver.level(sum));
        (solver.reach.low, solver.reach.high) = (a.min(b), a.max(b));
        Ok(solver)
    }

    /// Only large sums are undefined, so those count as past either end.
    fn level(&self, sum: i64) -> i128 {
        let beyond = if (sum < 0) == self.falling { 1 << 31 } else { -(1 << 31) };
        Monotone::of(&self.bound, sum, None).map_or(beyond, |it| it.level)
    }

    /// The first sum that is on the other side of `level` than the one before it.
    fn edge(&self, level: i128) -> i64 {
        let crossed = |sum| (self.level(sum as i64) >= level) != self.falling;
        first_where(Limits::I32.min.into(), Limits::I32.max.into(), crossed) as i64
    }

    fn operand(&self, sum: i64) -> Option<i128> {
        Monotone::of(&self.bound, sum, None)?.operand
    }

    /// Adds a few sums that belong together.
    fn draw(&self, sums: &mut Vec<i64>, multiplier: i64, rng: &mut Rng) {
        match rng.between(0, 19) {
            0..=7 => {
                let edge = self.edge(self.reach.step(rng));
                sums.extend([edge, edge - 1]);
                sums.extend([edge + 1, edge - 2].into_iter().filter(|_| one_in(4, rng)));
            }
            8..=11 => {
                let edge = self.edge(self.reach.overflow(rng));
                sums.extend([edge, edge - 1]);
            }
            12..=15 => {
                // Between two steps, with low bits that are all set, all clear or anything.
                let level = self.reach.step(rng);
                let [a, b] = [level, level + 1].map(|level| self.edge(level));
                let sum = rng.between(a.min(b), a.max(b));
                let low_bits = (1 << rng.between(0, length(sum.into()).into())) - 1;
                sums.extend([sum, if one_in(2, rng) { sum | low_bits } else { sum & !low_bits }]);
            }
            16 => {
                // The product passes a power of two.
                let power = pick(&[1, -1], rng) << rng.between(0, 62);
                let sum = i64::checked_div(power, multiplier).unwrap_or(0);
                sums.extend([sum, sum + sum.signum()]);
            }
            17 => sums.push(pick(&EXTREME_SUMS, rng)),
            _ => sums.push(pattern(Limits::I32, rng)),
        }
    }

    /// A multiplier for `aim`, with the sum that it is meant for.
    fn aim(&self, aim: Aim, multipliers: Limits, rng: &mut Rng) -> Option<(i64, i64)> {
        // A left shift makes operands a multiple of the sum. Undefined sums are those near the ends.
        let unit = (self.operand(1)? - self.operand(0)?).max(1);
        let end = |sum: i64| self.operand(sum).or_else(|| self.operand(sum / 2));
        let (lowest, highest) = (end(Limits::I32.min)?, end(Limits::I32.max)?);
        let negative = multipliers.max <= 0 || multipliers.min < 0 && one_in(4, rng);
        let (sign, least, most) = if negative {
            (-1, -multipliers.max, -multipliers.min)
        } else {
            (1, multipliers.min, multipliers.max)
        };
        let [a, b] = [lowest, highest].map(|operand| operand * i128::from(sign * most));
        let level = |product| Monotone::of(&self.bound, 0, Some(product)).map(|it| it.level);
        let beyond = |product: i128| level(product).unwrap_or(product.signum() << 31);
        let reach = Reach { low: beyond(a.min(b)), high: beyond(a.max(b)), ..self.reach };
        let target = if one_in(6, rng) { reach.overflow(rng) } else { reach.step(rng) };
        let edge = first_where(a.min(b), a.max(b), |product| beyond(product) >= target);
        let edge = (edge + unit - 1).div_euclid(unit);

        let offset = if let Aim::Product(offset) = aim { offset } else { -rng.between(0, 1) };
        let product = edge + i128::from(offset);
        let magnitude = u64::try_from(product.abs()).ok().filter(|&it| it > 0)?;
        let room = (if (product < 0) == negative { highest } else { -lowest }) / unit;
        let needed = magnitude.div_ceil(u64::try_from(room).ok().filter(|&it| it > 0)?);
        let among = needed.max(least.max(1) as u64)..=most as u64;
        if among.is_empty() {
            return None;
        }
        let outward = (offset >= 0) == (product > 0);
        let factor = match aim {
            Aim::Product(_) => divisor(magnitude, &among, rng)?,
            Aim::PatternedSum => {
                let sum = pattern(Limits::I32, rng).unsigned_abs().max(1);
                Some(magnitude / sum + u64::from(outward)).filter(|it| among.contains(it))?
            }
            _ => near_divisor(magnitude, outward, &among, 1 << rng.between(0, 8), rng),
        };
        let times = if outward { magnitude.div_ceil(factor) } else { magnitude / factor };
        let operand = i128::from(times) * product.signum() * i128::from(sign) * unit;
        let reached = |sum: i128| self.operand(sum as i64).map_or(sum > 0, |it| it >= operand);
        let sum = first_where(Limits::I32.min.into(), Limits::I32.max.into(), reached);
        Some((sign * factor as i64, sum as i64))
    }
}

impl Aim {
    fn of(content: Content, channel: usize, channels: usize, rng: &mut Rng) -> Self {
        if matches!(content, Content::Ordinary | Content::Realistic) {
            return if one_in(3, rng) && content == Content::Ordinary {
                Self::Sparse
            } else {
                Self::Normalized
            };
        }
        // Where there are enough channels, each aim gets its share for certain.
        match if channels >= 32 { channel as i64 % 32 } else { rng.between(0, 31) } {
            0 | 5 | 10 | 15 | 20 => Self::Product(0),
            1 | 11 | 21 => Self::Product(-1),
            6 | 16 => Self::Product(1),
            25 => Self::Product(-2),
            26 => Self::Product(pick(&[1, -1], rng) * any_length(10, rng)),
            2 | 12 | 22 | 27 => Self::NearProduct,
            7 | 17 => Self::PatternedSum,
            3 | 13 | 23 | 28 => Self::Pattern,
            8 | 18 => Self::Sparse,
            4 | 14 | 24 | 30 => Self::Extreme,
            _ => Self::Normalized,
        }
    }

    /// The multiplier of an aim that needs no solving, or whose solving failed.
    fn multiplier(self, limits: Limits, ordinary: bool, rng: &mut Rng) -> i64 {
        let Limits { min, max } = limits;
        let top = length(max.into()).max(1) - 1;
        let value = match self {
            Self::Extreme => pick(&[max, max, min, min, min + 1, max - 1, 0, 1, -1], rng),
            Self::Pattern => pattern(limits, rng),
            Self::Sparse if ordinary => rng.between(4, 7) << top >> 2,
            Self::Sparse => (pick(&[1, 1, 3, 5, -1, -3], rng) << top) >> rng.between(0, 4),
            _ => rng.between(max / 2, max.max(max / 2)),
        };
        (if min < 0 { value } else { value.abs() }).clamp(min, max)
    }
}

impl Lane {
    pub fn new(
        space: &Space,
        blueprint: &Blueprint,
        channel: usize,
        rng: &mut Rng,
    ) -> Result<Self> {
        let (content, [outer, channels, run]) = (blueprint.content, blueprint.sizes);
        let ordinary = matches!(content, Content::Ordinary | Content::Realistic);
        let free = |name, limits: Option<Limits>| limits.filter(|_| space.is_free(name));
        let biases = free("bias", space.biases).filter(|_| content != Content::Unbiased);
        let offset = |limits, rng: &mut Rng| match rng.between(0, 3) {
            _ if ordinary => rng.between(-20_000, 20_000),
            0 => 0,
            1 => pick(&[1, -1], rng) * any_length(15, rng),
            _ => pattern(limits, rng),
        };

        let mut lane = space.plain(channel);
        if let Some(shifts) = free("rshift", space.shifts) {
            lane.rshift = blueprint.shift.unwrap_or_else(|| any_shift(shifts, ordinary, rng));
        }
        lane.bias = biases.map_or(lane.bias, |limits| offset(limits, rng));
        if let Some(limits) = free("addend", space.addends).filter(|_| blueprint.with_addend) {
            lane.addend = offset(limits, rng);
        }
        let (aim, mut sums) = (Aim::of(content, channel, channels, rng), Vec::new());
        if let Some(limits) = free("multiplier", space.multipliers) {
            let solved = match aim {
                Aim::Product(_) | Aim::NearProduct | Aim::PatternedSum => {
                    let solver = Solver::new(space, blueprint, &lane)?;
                    let aims = [aim, aim, aim, aim, Aim::NearProduct];
                    aims.into_iter().find_map(|aim| solver.aim(aim, limits, rng))
                }
                _ => None,
            };
            sums.extend(solved.map(|(_, sum)| sum));
            lane.multiplier =
                solved.map_or_else(|| aim.multiplier(limits, ordinary, rng), |it| it.0);
        }
        if aim == Aim::Extreme {
            sums.extend(EXTREME_SUMS);
        }

        let (solver, count) = (Solver::new(space, blueprint, &lane)?, outer * run);
        // A small case has the solved sum again and again, so that it comes to lie in a tail.
        let again = sums.first().copied().filter(|_| blueprint.shift.is_none());
        while sums.len() < count.min(MAX_SOLVED) {
            match again {
                _ if content == Content::Realistic => {
                    sums.push(solver.bound.typical(0, [rng.normal(), 0.0, 0.0])[0] as i64);
                }
                Some(sum) if one_in(6, rng) => sums.push(sum),
                _ => solver.draw(&mut sums, lane.multiplier, rng),
            }
        }
        sums.iter_mut().for_each(|sum| *sum = (*sum).clamp(Limits::I32.min, Limits::I32.max));
        if let Some(limits) = biases.filter(|_| space.bias_first && !ordinary && one_in(4, rng)) {
            // The input itself is the pattern, or an extreme, where the first sum was aimed.
            let x = if one_in(3, rng) { pick(&EXTREME_SUMS, rng) } else { pattern(limits, rng) };
            lane.bias = Some(wrap(sums[0] - x)).filter(|&it| limits.contains(it)).unwrap_or(0);
        }
        sums.truncate(count);
        let (solved, moved) = (sums.len(), if space.bias_first { lane.bias } else { 0 });
        for _ in solved..count {
            sums.push(pick(&sums[..solved], rng));
        }
        lane.inputs = sums.iter().map(|sum| (sum - moved) as i32).collect();
        if count >= 16 && content != Content::Realistic {
            lane.inputs[count - 1] = pick(&EXTREME_SUMS, rng) as i32;
        }
        rng.shuffle(&mut lane.inputs);
        Ok(lane)
    }
}

/// Mostly one that leaves many different results.
fn any_shift(shifts: Limits, ordinary: bool, rng: &mut Rng) -> i64 {
    let (min, max) = match rng.between(0, 3) {
        _ if ordinary => (1, 14),
        0 => (0, 8),
        1 => (0, shifts.max),
        _ => (shifts.min, shifts.max),
    };
    let [min, max] = [min, max.max(min)].map(|shift| shift.clamp(shifts.min, shifts.max));
    rng.between(min, max)
}

/// Gives each lane the parameters of the one before it, but for one at most, and inputs that tell.
pub(super) fn make_twins(lanes: &mut [Lane], rng: &mut Rng) {
    for next in (1..lanes.len()).filter(|next| next % 4 != 0) {
        let mut twin = Lane { channel: next, ..lanes[next - 1].clone() };
        match rng.between(0, 4) {
            0 => twin.multiplier = lanes[next].multiplier,
            1 => twin.rshift = lanes[next].rshift,
            2 => twin.bias = lanes[next].bias,
            3 => twin.addend = lanes[next].addend,
            _ => {}
        }
        lanes[next] = twin;
    }
}
