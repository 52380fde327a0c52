//! Counting differences, and keeping the least examples of them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use super::brute::KernelFault;
use crate::Isa;
use crate::ops::{Bound, Operands, Outcome, RowPart};
use crate::verify::domain::Axis;
use crate::verify::variant::distance;

/// What two semantics make of one input. It differs if it does so in any place.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Agreement {
    Same,
    Differs { steps: u64, place: RowPart },
    Undefined { cause: &'static str, place: RowPart },
}

impl Agreement {
    #[inline]
    pub fn of<'a>(
        bound: &Bound,
        outcomes: impl Iterator<Item = (RowPart, &'a Outcome, &'a Outcome)>,
    ) -> Self {
        let mut verdict = Self::Same;
        for (place, a, b) in outcomes {
            verdict = match (verdict, distance(bound, a, b), a.and(*b)) {
                (Self::Differs { steps: most, .. }, Some(steps), _) if steps <= most => verdict,
                (_, Some(steps @ 1..), _) => Self::Differs { steps, place },
                (Self::Same, _, Err(why)) => Self::Undefined { cause: why.0, place },
                _ => verdict,
            };
        }
        verdict
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub channel: usize,
    pub operands: Operands,
    pub place: RowPart,
}

impl Sample {
    /// Least magnitude first. The rest only makes the order total.
    fn rank(&self) -> (u64, usize, [u64; 3]) {
        let magnitude: f64 = self.operands.iter().map(|operand| operand.abs()).sum();
        let canonical = |value: f64| if value.is_nan() { u64::MAX } else { value.to_bits() };
        (canonical(magnitude), self.channel, self.operands.map(canonical))
    }

    fn least(self, other: Option<Self>) -> Self {
        other.filter(|other| other.rank() <= self.rank()).unwrap_or(self)
    }
}

#[derive(Default)]
pub(super) struct Tally {
    keep: usize,
    pub differing: u64,
    pub undefined: u64,
    pub max_steps: u64,
    pub smallest: Vec<Sample>,
    pub largest: Option<Sample>,
    pub causes: BTreeMap<&'static str, Sample>,
    pub isas: BTreeSet<Isa>,
    /// By side and level.
    pub faults: BTreeMap<(usize, Isa), KernelFault>,
}

impl Tally {
    pub fn new(keep: usize) -> Self {
        Self { keep, ..Self::default() }
    }

    #[inline]
    pub fn add(&mut self, verdict: Agreement, channel: usize, operands: Operands) {
        if verdict != Agreement::Same {
            self.count(verdict, 1);
            self.offer(verdict, channel, operands);
        }
    }

    /// Adds neighbouring inputs of an op that has only one.
    pub fn add_run(
        &mut self,
        verdict: Agreement,
        channel: usize,
        axis: Axis,
        run: RangeInclusive<u64>,
    ) {
        if verdict == Agreement::Same {
            return;
        }
        let (first, last) = run.into_inner();
        self.count(verdict, last - first + 1);
        let (nearest, reach) = (axis.number(0.0).clamp(first, last), self.keep as u64 + 1);
        for number in first.max(nearest.saturating_sub(reach))..=last.min(nearest + reach) {
            self.offer(verdict, channel, [axis.value(number), 0.0, 0.0]);
        }
    }

    fn count(&mut self, verdict: Agreement, inputs: u64) {
        *if matches!(verdict, Agreement::Differs { .. }) {
            &mut self.differing
        } else {
            &mut self.undefined
        } += inputs;
    }

    fn offer(&mut self, verdict: Agreement, channel: usize, operands: Operands) {
        match verdict {
            Agreement::Same => {}
            Agreement::Differs { steps, place } => {
                self.offer_small(Sample { channel, operands, place });
                self.offer_large(steps, Sample { channel, operands, place });
            }
            Agreement::Undefined { cause, place } => {
                self.offer_cause(cause, Sample { channel, operands, place })
            }
        }
    }

    fn offer_small(&mut self, example: Sample) {
        let at = self.smallest.partition_point(|kept| kept.rank() <= example.rank());
        if at < self.keep {
            self.smallest.insert(at, example);
            self.smallest.truncate(self.keep);
        }
    }

    fn offer_large(&mut self, steps: u64, example: Sample) {
        if steps >= self.max_steps {
            self.largest = Some(example.least(self.largest.filter(|_| steps == self.max_steps)));
            self.max_steps = steps;
        }
    }

    fn offer_cause(&mut self, cause: &'static str, example: Sample) {
        let kept = self.causes.entry(cause).or_insert(example);
        *kept = example.least(Some(*kept));
    }

    pub fn add_fault(&mut self, fault: KernelFault) {
        self.faults
            .entry((fault.side, fault.isa))
            .and_modify(|known| known.count += fault.count)
            .or_insert(fault);
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.differing += other.differing;
        self.undefined += other.undefined;
        other.smallest.into_iter().for_each(|example| self.offer_small(example));
        other.largest.into_iter().for_each(|example| self.offer_large(other.max_steps, example));
        other.causes.into_iter().for_each(|(cause, example)| self.offer_cause(cause, example));
        other.faults.into_values().for_each(|fault| self.add_fault(fault));
        self.isas.extend(other.isas);
        self
    }
}
