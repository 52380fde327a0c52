//! How often one case hits each bin.

use super::Stimulus;
use super::coverage::{Bin, FAR, Hits, Model, SETTINGS, WIDTH};
use super::examine::Examined;
use super::taps::Wire;
use crate::ops::{Bound, Point};

impl Model<'_> {
    pub fn hits(&self, case: &Stimulus, bound: &Bound) -> Hits {
        let (mut hits, [outer, channels, run]) = (Hits::new(), case.sizes);
        let mut add = |bin, count: usize| *hits.entry(bin).or_default() += count as u64;
        let elements = case.x.len();
        let (channel_last, size) = if run == 1 { (true, channels) } else { (false, run) };
        let length = size % WIDTH;
        add(
            Bin::Tail { channel_last, length },
            if length == 0 { elements } else { elements / size * length },
        );
        for (dimension, far) in FAR.into_iter().enumerate() {
            let size = case.sizes[dimension];
            for &from in far {
                add(Bin::Far { dimension, from }, elements / size * size.saturating_sub(from));
            }
        }
        for name in SETTINGS
            .into_iter()
            .filter(|name| case.params.numbers(name).iter().any(|&it| it != 0.0))
        {
            add(Bin::Setting(name), elements);
        }
        add(Bin::Output(bound.output_types[0].name()), elements);

        let built_in = self.suite.spaces[0].semantics.file().is_none();
        let shift_mode = built_in && case.params.word("mode") == Some("shift");
        let relu = case.params.flag("relu");
        let own_mode = shift_mode == self.suite.spaces[0].is_shift_mode();
        let shifts = case.params.numbers("rshift");
        let mut bits = [[[0; 2]; 128]; Wire::COUNT + 1];
        for index in 0..elements {
            let element = Examined::new(bound, case.point(bound, index));
            let shift =
                shifts.get(element.at.channel).or(shifts.first()).map_or(0, |&it| it as i64);
            element.ties(|rounding, at, negative| {
                add(Bin::Tie { shift_mode, shift, rounding, at, negative, relu }, 1);
            });
            if own_mode {
                element.carries(|bin| add(bin, 1));
                element.overflows(|bin| add(bin, 1));
                if matches!(case.position(index), [item, _, 0] if item + 1 == outer) {
                    self.count_bits(&element, &mut bits);
                }
            }
        }
        for (wire, counts) in Wire::all().map(Some).chain([None]).zip(bits) {
            for (bit, [clear, set]) in (0..).zip(counts).filter(|(_, counts)| *counts != [0; 2]) {
                match wire {
                    Some(wire) if wire.number() >= Wire::Sum.number() => {
                        add(Bin::InnerBit(wire, bit), clear)
                    }
                    _ => {
                        add(Bin::OperandBit { wire, bit, set: false }, clear);
                        add(Bin::OperandBit { wire, bit, set: true }, set);
                    }
                }
            }
        }
        hits
    }

    /// `counts` is by wire, with the input last, then by bit, then by that bit's value.
    fn count_bits(&self, element: &Examined, counts: &mut [[[usize; 2]; 128]]) {
        let x = element.at.operands[0] as i32;
        for (bit, count) in counts[Wire::COUNT][..32].iter_mut().enumerate() {
            let flipped = Point { operands: [(x ^ 1 << bit).into(), 0.0, 0.0], ..element.at };
            let result = element.bound.value(&flipped, &mut ());
            count[(x >> bit & 1) as usize] +=
                usize::from(result.is_ok_and(|y| Some(y) != element.y));
        }
        for (wire, counts) in Wire::all().zip(counts) {
            let Some((value, (low, high))) =
                element.seen.value(wire).zip(self.spans[wire.number()])
            else {
                continue;
            };
            let bits = self.bits(wire);
            let matters =
                |error| (low..=high).contains(&(value + error)) && element.changes(wire, error);
            for (bit, count) in (0..bits).zip(counts) {
                let (weight, set) = (1 << bit, value >> bit & 1 == 1);
                if wire.number() >= Wire::Sum.number() {
                    count[0] += usize::from(matters(weight) || matters(-weight));
                } else {
                    let is_sign = low < 0 && bit + 1 == bits;
                    count[usize::from(set)] +=
                        usize::from(matters(if set == is_sign { weight } else { -weight }));
                }
            }
        }
    }
}
