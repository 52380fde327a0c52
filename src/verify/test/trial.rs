//! Holding a subject against the reference on one case.

use super::subject::{Abilities, Answer, Breakdown, Subject, TestFailureKind, TestRequest};
use crate::ops::{Bound, Semantics};
use crate::verify::calls::add_new;
use crate::verify::compare::Comparison;
use crate::verify::thorough::Stimulus;
use crate::{Control, Result, Tensor, Warning};

pub(super) struct Tester<'a> {
    pub subject: &'a mut dyn Subject,
    pub abilities: Abilities,
    pub semantics: &'a Semantics,
    pub control: Control<'a>,
    pub warnings: Vec<Warning>,
}

/// A case on which the subject went wrong.
#[derive(Clone)]
pub(super) struct Failing {
    pub case: Stimulus,
    pub placement: u32,
    pub breakdown: Breakdown,
    /// What it answered, and how that differs, if it did answer.
    pub answer: Option<(Tensor, Comparison)>,
}

impl Failing {
    /// `None` if the answer is right.
    pub fn judge(
        case: impl FnOnce() -> Stimulus,
        placement: u32,
        expected: &Tensor,
        answer: Result<Tensor, Breakdown>,
    ) -> Result<Option<Self>> {
        let (breakdown, answer) = match answer {
            Ok(y) if y.bytes() == expected.bytes() => return Ok(None),
            Ok(y) => {
                let y = y.reshape(expected.shape())?;
                let comparison = Comparison::new(expected, &y, 0);
                (Breakdown::new(TestFailureKind::Mismatch, &comparison), Some((y, comparison)))
            }
            Err(breakdown) => (breakdown, None),
        };
        Ok(Some(Self { case: case(), placement, breakdown, answer }))
    }

    /// The index of the first wrong element.
    pub fn first(&self) -> Option<usize> {
        Some(self.answer.as_ref()?.1.first.as_ref()?.index)
    }
}

impl Tester<'_> {
    pub fn ask(&mut self, case: &Stimulus, bound: &Bound, placement: u32) -> Answer<Tensor> {
        self.control.check()?;
        let request = TestRequest::new(&case.params, bound, case.sizes, &case.x);
        self.subject.answer(&TestRequest { placement, ..request })
    }

    /// Sends the case in each placement, up to the first in which it fails.
    pub fn attempt(&mut self, case: &Stimulus, placements: &[u32]) -> Result<Option<Failing>> {
        let bound = case.bind(self.semantics)?;
        let expected = case.expected(&bound)?;
        add_new(&mut self.warnings, bound.warnings.iter().cloned());
        for &placement in placements {
            let answer = self.ask(case, &bound, placement)?;
            if let Some(failing) = Failing::judge(|| case.clone(), placement, &expected, answer)? {
                return Ok(Some(failing));
            }
        }
        Ok(None)
    }

    /// The same, with a subject that has been asked nothing else.
    pub fn attempt_alone(&mut self, failing: &Failing) -> Result<Option<Failing>> {
        self.subject.finish().map(drop)?;
        let again = self.attempt(&failing.case, &[failing.placement])?;
        Ok(again.filter(|again| again.breakdown.kind == failing.breakdown.kind))
    }

    /// Aligned, against the end of the memory, and at offsets that change with the case's number.
    pub fn placements(&self, number: usize) -> Vec<u32> {
        let all = [0, 1, 2 + (number as u32).wrapping_mul(277) % 1022];
        all[..if self.abilities.placements { 3 } else { 1 }].to_vec()
    }
}
