//! Searching the steps of semantics files for a list that gives recorded results.
//!
//! It is a descent on a sample: each round takes the one edit that leaves the fewest results wrong,
//! and of equal ones the plainest. Elements that refute a list which fits the sample join it.

use rayon::prelude::*;

use crate::Control;
use crate::num::{Rounding, RoundingStep};
use crate::ops::{Design, Step, StepSettings};

const SAMPLE: usize = 512;
/// The refuting elements that join the sample at a time.
const REFUTATIONS: usize = 48;
const STARTS: usize = 4;
const MAX_ROUNDS: usize = 60;
const MAX_WIDTHS: usize = 5;
const MAX_BITS: u32 = 64;

/// One recorded result.
#[derive(Clone, Copy)]
pub(super) struct Observation {
    pub x: i32,
    pub y: i32,
    /// A position in [`Search::settings`].
    pub settings: u32,
}

pub(super) struct Search<'a> {
    pub all: &'a [Observation],
    pub settings: &'a [StepSettings],
    /// The ranges of the parameters, and the steps that are words in their usual order.
    pub frame: &'a Design,
    /// The steps that the device was meant to have. Those that no result refutes are kept.
    pub meant: &'a [Step],
    pub control: Control<'a>,
}

type Steps = Vec<Step>;

fn is_shift(step: &Step) -> bool {
    matches!(step, Step::Shift { .. })
}

fn is_width(step: &Step) -> bool {
    matches!(step, Step::Wrap(_) | Step::Clamp(_))
}

fn inserted(steps: &[Step], at: usize, step: Step) -> Steps {
    [&steps[..at], &[step], &steps[at..]].concat()
}

fn removed(steps: &[Step], at: usize) -> Steps {
    [&steps[..at], &steps[at + 1..]].concat()
}

fn replaced(steps: &[Step], at: usize, step: Step) -> Steps {
    inserted(&removed(steps, at), at, step)
}

/// The same step with each other rounding, or each other width.
fn alternatives(step: Step) -> Vec<Step> {
    let others: Vec<_> = match step {
        Step::Shift { bits, plus_rshift, .. } => {
            Rounding::ALL.map(|rounding| Step::Shift { bits, plus_rshift, rounding }).into()
        }
        Step::Wrap(_) => (2..=MAX_BITS).map(Step::Wrap).collect(),
        Step::Clamp(_) => (2..=MAX_BITS).map(Step::Clamp).collect(),
        _ => Vec::new(),
    };
    others.into_iter().filter(|&other| other != step).collect()
}

/// Every list that has one step moved, altered a little, or left out.
fn small_edits(steps: &[Step]) -> Vec<Steps> {
    let (mut edits, last) = (Vec::new(), steps.len() - 1);
    for (at, &step) in steps[..last].iter().enumerate() {
        let rest = removed(steps, at);
        edits.extend((0..last).filter(|&to| to != at).map(|to| inserted(&rest, to, step)));
        let mut others = alternatives(step);
        match step {
            Step::Wrap(bits) => others.push(Step::Clamp(bits)),
            Step::Clamp(bits) => others.push(Step::Wrap(bits)),
            Step::Shift { bits, plus_rshift, rounding } => {
                let near = [bits.saturating_sub(1), bits + 1];
                others.extend(near.map(|bits| Step::Shift { bits, plus_rshift, rounding }));
            }
            _ => {}
        }
        edits.extend(others.into_iter().map(|other| replaced(steps, at, other)));
        edits.extend((is_width(&step) || step == Step::LeftShift).then_some(rest));
    }
    edits
}

/// Every list that has one more wrap or clamp, or another in place of one.
fn with_a_width(steps: &[Step]) -> Vec<Steps> {
    let widths: Vec<_> = (0..steps.len()).filter(|&at| is_width(&steps[at])).collect();
    let mut bases: Vec<_> = widths.iter().map(|&at| removed(steps, at)).collect();
    bases.extend((widths.len() < MAX_WIDTHS).then(|| steps.to_vec()));
    let mut edits = Vec::new();
    for base in &bases {
        for step in (4..=MAX_BITS).rev().flat_map(|bits| [Step::Wrap(bits), Step::Clamp(bits)]) {
            edits.extend((0..base.len()).rev().map(|at| inserted(base, at, step)));
        }
    }
    edits
}

/// Every list that drops as many bits in one shift or two, with any roundings.
fn reshifted(steps: &[Step]) -> Vec<Steps> {
    let (mut rest, mut places, mut total, mut variable) = (Vec::new(), Vec::new(), 0, false);
    for &step in steps {
        if let Step::Shift { bits, plus_rshift, .. } = step {
            (total, variable) = (total + bits, variable | plus_rshift);
            places.push(rest.len());
        } else {
            rest.push(step);
        }
    }
    let (Some(&first), Some(&last)) = (places.first(), places.last()) else { return Vec::new() };
    let shifts = |bits, plus_rshift| {
        Rounding::ALL.map(|rounding| Step::Shift { bits, plus_rshift, rounding })
    };
    let mut edits: Vec<_> = shifts(total, variable).map(|it| inserted(&rest, last, it)).into();
    // The first of two may come before the multiply, or the addend between them.
    let multiply = rest.iter().position(|&step| step == Step::Multiply);
    let mut places = vec![first];
    for place in multiply.into_iter().flat_map(|at| [at + 1, at]) {
        places.extend((place <= last && !places.contains(&place)).then_some(place));
    }
    let splits = (1..=total).rev().map(|bits| (bits, false));
    for (bits, plus_rshift) in splits.chain((0..total).filter(|_| variable).map(|it| (it, true))) {
        for second in shifts(total - bits, variable && !plus_rshift) {
            let base = inserted(&rest, last, second);
            for &place in &places {
                edits.extend(shifts(bits, plus_rshift).map(|it| inserted(&base, place, it)));
            }
        }
    }
    edits
}

impl Search<'_> {
    /// The plainest steps that were found to give every result.
    pub fn run(&self) -> Option<Steps> {
        let spread = self.all.iter().step_by(self.all.len().div_ceil(SAMPLE) | 1);
        let mut sample: Vec<_> = spread.copied().collect();
        let mut starts = self.starts();
        starts.retain(|steps| self.is_allowed(steps));
        let cost = |steps: &Steps| (self.cost(steps, &sample, u32::MAX), self.oddness(steps));
        let mut starts: Vec<_> = starts.into_par_iter().map(|it| (cost(&it), it)).collect();
        starts.sort_by_key(|start| start.0);
        // Starts that are equally far off mostly lead to the same end.
        starts.dedup_by_key(|start| start.0.0);
        let meant = Some(self.meant.to_vec()).filter(|steps| self.is_allowed(steps));
        let mut starts = meant.into_iter().chain(starts.into_iter().map(|it| it.1).take(STARTS));
        starts.find_map(|start| self.descend(start, &mut sample))
    }

    /// For each step that the results leave open, what else could stand there.
    pub fn undecided(&self, steps: &[Step]) -> Vec<(Step, Vec<Step>)> {
        let fits = |at, other| {
            let steps = replaced(steps, at, other);
            self.is_allowed(&steps) && self.all.par_iter().all(|it| self.miss(&steps, it) == 0)
        };
        let open = |(at, &step): (usize, &Step)| {
            let mut others = alternatives(step);
            others.retain(|&other| fits(at, other));
            (!others.is_empty()).then_some((step, others))
        };
        let unproved = steps.iter().enumerate().filter(|it| !self.meant.contains(it.1));
        unproved.filter_map(open).collect()
    }

    /// One shift of each size, with the terms added at each place and the commonest widths. A term
    /// between two shifts has a weight that none of those gives it, so it has starts of its own.
    fn starts(&self) -> Vec<Steps> {
        let words: Steps = self.frame.steps.iter().copied().filter(|it| !is_shift(it)).collect();
        let is_late = |step: &Step| matches!(step, Step::Relu | Step::ZeroPoint | Step::Saturate);
        let (plus_rshift, mut starts) = (self.frame.takes_rshift(), Vec::new());
        let end = words.iter().position(is_late).unwrap_or(0);
        for bits in 0..MAX_BITS {
            let shift = Step::Shift { bits, plus_rshift, rounding: Rounding::HalfUp };
            let plain = inserted(&words, end, shift);
            let mut orders = vec![plain.clone()];
            for (at, &term) in
                plain.iter().enumerate().filter(|it| matches!(it.1, Step::Bias | Step::Addend))
            {
                orders.extend((0..=end).map(|to| inserted(&removed(&plain, at), to, term)));
                if plus_rshift && bits > 0 && at < end {
                    let rounding = Rounding::HalfUp;
                    let fixed = Step::Shift { bits, plus_rshift: false, rounding };
                    let by_rshift = Step::Shift { bits: 0, plus_rshift, rounding };
                    let mut split = removed(&words, at);
                    split.splice(end - 1..end - 1, [fixed, term, by_rshift]);
                    orders.push(split);
                }
            }
            for steps in orders {
                let at = steps.iter().position(is_shift).unwrap_or(0);
                starts.extend([Step::Wrap(32), Step::Clamp(32)].map(|it| inserted(&steps, at, it)));
                starts.push(steps);
            }
        }
        starts
    }

    fn descend(&self, mut steps: Steps, sample: &mut Vec<Observation>) -> Option<Steps> {
        for _ in 0..MAX_ROUNDS {
            self.control.check().ok()?;
            // An edit that mends nothing is then dismissed early.
            sample.sort_by_cached_key(|it| self.miss(&steps, it) == 0);
            let cost = self.cost(&steps, sample, u32::MAX);
            // Among so many large edits, some mend a few results by chance.
            let better = self.best(small_edits(&steps), &steps, cost, sample).or_else(|| {
                let edits = [reshifted(&steps), with_a_width(&steps)].concat();
                self.best(edits, &steps, cost - cost / 12, sample)
            });
            match better {
                Some(better) => steps = better,
                None if cost > 0 => return None,
                None => {
                    let wrong = self.all.par_iter().filter(|it| self.miss(&steps, it) > 0);
                    let wrong: Vec<_> = wrong.copied().collect();
                    if wrong.is_empty() {
                        return Some(steps);
                    }
                    sample.extend(wrong.iter().step_by(wrong.len().div_ceil(REFUTATIONS)));
                }
            }
        }
        None
    }

    /// The best of `edits`, if it costs less than `limit`, or as much and is plainer than `steps`.
    fn best(
        &self,
        edits: Vec<Steps>,
        steps: &[Step],
        limit: u32,
        sample: &[Observation],
    ) -> Option<Steps> {
        let own = self.oddness(steps);
        let rank = |(number, edit): (usize, Steps)| {
            let oddness = self.oddness(&edit);
            let limit = limit + u32::from(oddness < own);
            let cost =
                (limit > 0 && self.is_allowed(&edit)).then(|| self.cost(&edit, sample, limit))?;
            (cost < limit).then_some(((cost, oddness, number), edit))
        };
        edits.into_par_iter().enumerate().filter_map(rank).min_by_key(|it| it.0).map(|it| it.1)
    }

    /// Whether a file may have these steps, and they read every parameter that the cases set.
    fn is_allowed(&self, steps: &[Step]) -> bool {
        let design = Design { steps: steps.into(), ..*self.frame };
        let is_read = |step: &Step| match step {
            Step::Shift { .. } | Step::LeftShift => design.takes_rshift(),
            word => design.takes(*word),
        };
        self.frame.steps.iter().all(is_read) && design.first_past(128).is_none()
    }

    /// How wrong the steps are on `sample`. The count stops at `limit`.
    fn cost(&self, steps: &[Step], sample: &[Observation], limit: u32) -> u32 {
        let mut cost = 0;
        for observation in sample {
            cost += self.miss(steps, observation);
            if cost >= limit {
                break;
            }
        }
        cost
    }

    /// 0 for the recorded result. A near miss costs less than a far one, which leads the search.
    fn miss(&self, steps: &[Step], &Observation { x, y, settings }: &Observation) -> u32 {
        let with = &self.settings[settings as usize];
        let apply = |value, step: &Step| step.apply(RoundingStep::Shift(0), value, with, &mut ());
        match steps.iter().fold(i128::from(x), apply).abs_diff(y.into()) {
            0 => 0,
            1 => 2,
            2..8 => 3,
            _ => 4,
        }
    }

    /// How unusual the steps are, which decides between lists that fit equally well.
    fn oddness(&self, steps: &[Step]) -> u32 {
        use Rounding::*;
        let of = |step: &Step| match *step {
            _ if self.meant.contains(step) => 0,
            Step::Wrap(32) | Step::Clamp(32) => 4,
            Step::Wrap(bits) | Step::Clamp(bits) => 5 + u32::from(bits % 8 != 0),
            Step::Shift { bits, plus_rshift, rounding } => {
                let rule = match rounding {
                    HalfUp | Floor => 0,
                    HalfAway | HalfEven | TowardZero => 1,
                    _ => 2,
                };
                4 + rule + u32::from(plus_rshift && bits > 0)
            }
            _ => 0,
        };
        steps.iter().map(of).sum()
    }
}
