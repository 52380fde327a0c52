//! Which bins one element hits.
//!
//! A value that merely occurs proves little. So an element hits a bin of the arithmetic only if an
//! error in that very place would change its result, which is tried.

use super::coverage::{Bin, width};
use super::taps::{Disturbed, Nearness, Recorder, Wire};
use crate::ops::{Bound, Point};

/// One element's way through the reference.
pub(super) struct Examined<'a> {
    pub bound: &'a Bound,
    pub at: Point,
    pub seen: Recorder,
    pub y: Option<[f64; 2]>,
}

impl<'a> Examined<'a> {
    pub fn new(bound: &'a Bound, at: Point) -> Self {
        let mut seen = Recorder::default();
        let y = bound.value(&at, &mut seen).ok();
        Self { bound, at, seen, y }
    }

    pub fn changes(&self, wire: Wire, error: i128) -> bool {
        let result = self.bound.value(&self.at, &mut Disturbed::new(wire, error, true));
        result.is_ok_and(|y| Some(y) != self.y)
    }

    /// The roundings that are at or near a tie, and where going the other way would matter. ReLU is
    /// left out for that, since it would hide every negative tie from a correct design alone.
    pub fn ties(&self, mut hit: impl FnMut(usize, Nearness, bool)) {
        for (earlier, seen) in self.seen.roundings.iter().flatten().enumerate() {
            let (wire, Some(at)) = (Wire::Rounded(earlier), seen.nearness) else { continue };
            let with = |error| self.bound.value(&self.at, &mut Disturbed::new(wire, error, false));
            let went_up = self.seen.value(wire) != Some(seen.floor);
            let others: &[i128] = match (went_up, seen.is_integer) {
                (_, true) => &[-1, 1],
                (true, _) => &[-1],
                (false, _) => &[1],
            };
            if others.iter().any(|&error| with(error) != with(0)) {
                hit(earlier, at, seen.floor < 0);
            }
        }
    }

    pub fn carries(&self, mut hit: impl FnMut(Bin)) {
        if let Some(bias) = self.seen.value(Wire::Bias) {
            let (x, bias) = (self.at.operands[0] as i32 as u32, bias as u32);
            // Each round shortens every run of carries by one, and leaves the ends of the longest.
            let (mut ends, mut length) = (x ^ bias ^ x.wrapping_add(bias), 1);
            while ends & ends << 1 != 0 {
                (ends, length) = (ends & ends << 1, length + 1);
            }
            // The sum with that carry lost, reduced as its register would.
            let lost = |end: u32| i128::from((x.wrapping_add(bias).wrapping_sub(1 << end)) as i32);
            let sum = self.seen.value(Wire::Sum).unwrap_or_default();
            if ends != 0 && self.changes(Wire::Sum, lost(ends.trailing_zeros()) - sum) {
                hit(Bin::Carry(Wire::Sum, length));
            }
        }
        for (earlier, seen) in self.seen.roundings.iter().flatten().enumerate() {
            let (wire, length) = (Wire::Rounded(earlier), seen.floor.trailing_ones());
            let went_up = self.seen.value(wire) != Some(seen.floor);
            if went_up && (1..32).contains(&length) && self.changes(wire, -(1 << length)) {
                hit(Bin::Carry(wire, length));
            }
        }
    }

    pub fn overflows(&self, mut hit: impl FnMut(Bin)) {
        let (level, Some(limits)) = (self.seen.level, self.seen.limits) else { return };
        let (negative, kept) = (level < 0, width(limits.max.into()));
        let above = (if negative { !level } else { level }) >> kept;
        if above.count_ones() == 1 {
            hit(Bin::Overflow { bit: kept + above.trailing_zeros(), negative });
        }
        for (upper, beyond) in
            [(true, level - i128::from(limits.max)), (false, i128::from(limits.min) - level)]
        {
            if matches!(beyond, 0 | 1) {
                hit(Bin::Limit { upper, past: beyond == 1 });
            }
        }
        if let Some(sum) = self.seen.value(Wire::Sum).filter(|&sum| width(sum) > 31) {
            hit(Bin::SumPast32Bits { negative: sum < 0 });
        }
    }
}
