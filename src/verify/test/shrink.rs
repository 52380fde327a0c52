//! Making a failing case as small and plain as it can be and still fail in the same way.

use std::ops::ControlFlow;

use super::subject::TestFailureKind;
use super::trial::{Failing, Tester};
use crate::ops::{Params, Point, RowPart};
use crate::verify::domain::{Axis, centre};
use crate::verify::thorough::Stimulus;
use crate::verify::variant::Variant;
use crate::{DType, ErrorKind, Result};

/// A subject that crashes is started again for each of these.
const MAX_TRIES: usize = 300;
/// The steps of the result around which a smaller input is looked for.
const MAX_EDGES: usize = 300;

struct Shrinker<'a, 'b> {
    tester: &'a mut Tester<'b>,
    best: Failing,
    tries_left: usize,
}

/// `None` if the case passes when it is sent alone. Pinned parameters keep their values.
pub(super) fn shrink(
    tester: &mut Tester,
    failing: &Failing,
    pinned: &Params,
) -> Result<Option<Failing>> {
    let Some(alone) = tester.attempt_alone(failing)? else { return Ok(None) };
    let mut shrinker = Shrinker { tester, best: alone.clone(), tries_left: MAX_TRIES };
    shrinker.layout()?;
    shrinker.settings(pinned)?;
    shrinker.numbers(pinned)?;
    // The smaller cases followed one another, so one may have failed only for that.
    let Shrinker { tester, best, .. } = shrinker;
    Ok(Some(tester.attempt_alone(&best)?.unwrap_or(alone)))
}

impl Shrinker<'_, '_> {
    fn attempt(&mut self, case: &Stimulus, placement: u32) -> Result<Option<Failing>> {
        let Some(left) = self.tries_left.checked_sub(1) else { return Ok(None) };
        self.tries_left = left;
        let failing = match self.tester.attempt(case, &[placement]) {
            // The semantics does not take the plainer case.
            Err(error) if matches!(error.kind(), ErrorKind::Input | ErrorKind::Undefined) => None,
            outcome => outcome?,
        };
        if failing.as_ref().is_some_and(|it| it.breakdown.kind == TestFailureKind::Hang) {
            self.tries_left = 0;
        }
        Ok(failing.filter(|it| it.breakdown.kind == self.best.breakdown.kind))
    }

    /// Takes the case as the best so far, if it fails.
    fn take(&mut self, case: Stimulus) -> Result<bool> {
        let failing = self.attempt(&case, self.best.placement)?;
        Ok(failing.map(|failing| self.best = failing).is_some())
    }

    fn layout(&mut self) -> Result<()> {
        if self.take(self.best.case.element(self.best.first().unwrap_or(0)))? {
            return Ok(());
        }
        loop {
            let before = self.best.case.x.len();
            (0..3).try_for_each(|dimension| self.narrow(dimension))?;
            if self.best.case.x.len() == before {
                return Ok(());
            }
        }
    }

    /// Cuts powers of two off either end, since those leave the tails of vectors as they are.
    fn narrow(&mut self, dimension: usize) -> Result<()> {
        if let Some(first) = self.best.first().filter(|_| self.best.case.sizes[dimension] > 1) {
            let at = self.best.case.position(first)[dimension];
            self.take(self.best.case.cut(dimension, at..at + 1))?;
        }
        let mut step = self.best.case.sizes[dimension].next_power_of_two();
        while step > 0 && self.tries_left > 0 {
            let size = self.best.case.sizes[dimension];
            let cut = step < size
                && (self.take(self.best.case.cut(dimension, 0..size - step))?
                    || self.take(self.best.case.cut(dimension, step..size))?);
            if !cut {
                step /= 2;
            }
        }
        Ok(())
    }

    fn settings(&mut self, pinned: &Params) -> Result<()> {
        if self.best.placement != 0
            && let Some(aligned) = self.attempt(&self.best.case.clone(), 0)?
        {
            self.best = aligned;
        }
        for name in ["relu", "qmin", "qmax", "zero_point", "addend", "bias", "output"] {
            let case = &self.best.case;
            if pinned.get(name).is_some() || case.params.get(name).is_none() {
                continue;
            }
            let mut plainer =
                Stimulus { params: case.params.clone().without(name), ..case.clone() };
            for (index, x) in plainer.x.iter_mut().enumerate().filter(|_| name == "bias") {
                let bias = case.params.at(name, case.position(index)[1]).unwrap_or(0.0);
                *x = x.wrapping_add(bias as i32);
            }
            self.take(plainer)?;
        }
        Ok(())
    }

    fn numbers(&mut self, pinned: &Params) -> Result<()> {
        let case = self.best.case.clone();
        let first = self.best.first();
        if case.x.len() > 1 {
            let only = |(index, &x): (usize, &i32)| if Some(index) == first { x } else { 0 };
            let x = case.x.iter().enumerate().map(only).collect();
            return self.take(Stimulus { x, ..case }).map(drop);
        }
        let choices = |name, plain: Vec<f64>| match case.params.at(name, 0) {
            Some(own) if pinned.get(name).is_none() => {
                plain.into_iter().filter(|it| it.abs() < own.abs()).chain([own]).map(Some).collect()
            }
            own => vec![own],
        };
        let largest =
            self.tester.semantics.design().map_or(1, |design| design.multiplier.max.max(1));
        for rshift in choices("rshift", vec![0.0, 1.0, 2.0]) {
            for multiplier in choices("multiplier", vec![(1i64 << largest.ilog2()) as f64]) {
                let mut params = case.params.clone();
                for (name, value) in [("rshift", rshift), ("multiplier", multiplier)] {
                    params = value.into_iter().fold(params, |all, it| all.with_number(name, it));
                }
                if first.is_some() && self.least_input(Stimulus { params, ..case.clone() })? {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// Tries the inputs next to the steps of the result, and takes the least that fails.
    fn least_input(&mut self, one: Stimulus) -> Result<bool> {
        let Ok(bound) = one.bind(self.tester.semantics) else { return Ok(false) };
        let point = |x| Point::new([x, 0.0, 0.0], 0, RowPart::Body);
        let (axis, mut x) = (Axis::whole(DType::I32), vec![one.x[0], 0, 1, -1]);
        let probe = |x| Variant::right(&bound).probe(&point(x));
        let _ = axis.changes(centre(&bound, 0), probe, |number, _, _| {
            x.extend([number, number + 1].map(|number| axis.value(number) as i32));
            if x.len() < 2 * MAX_EDGES { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        x.retain(|&x| bound.value(&point(x.into()), &mut ()).is_ok());
        x.sort_by_key(|x| x.unsigned_abs());
        let row = Stimulus { sizes: [1, 1, x.len()], x, ..one };
        match self.attempt(&row, self.best.placement)?.and_then(|failing| failing.first()) {
            Some(first) => self.take(row.element(first)),
            None => Ok(false),
        }
    }
}
