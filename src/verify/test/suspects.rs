//! The semantics, or the mistake, that gives every result of a subject that failed.
//!
//! Many fit one failing case by chance, so the subject is asked for the rest of the suite too.

use rayon::prelude::*;

use super::Cases;
use super::trial::{Failing, Tester};
use crate::ops::{Bound, Semantics};
use crate::verify::calls::add_new;
use crate::verify::mistakes::Mistake;
use crate::verify::thorough::Stimulus;
use crate::verify::variant::Variant;
use crate::{Result, Tensor};

#[derive(Default)]
pub(super) struct Suspects {
    pub semantics: Vec<Semantics>,
    /// In the semantics under test.
    pub mistakes: Vec<Mistake>,
    /// The results that they give.
    pub elements: u64,
}

impl Suspects {
    pub fn find(tester: &mut Tester, failing: &Failing, cases: &Cases) -> Result<Self> {
        let (own, Some((y, _))) = (tester.semantics, &failing.answer) else {
            return Ok(Self::default());
        };
        let bound = failing.case.bind(own)?;
        let mut suspects = Self { mistakes: Mistake::possible_in(&bound), ..Self::default() };
        add_new(
            &mut suspects.semantics,
            own.op().semantics().iter().filter(|&it| it != own).cloned(),
        );
        suspects.narrow(own, &failing.case, &bound, y)?;
        for number in 0..cases.len() {
            if suspects.semantics.is_empty() && suspects.mistakes.is_empty() {
                break;
            }
            let case = cases.get(number)?;
            let bound = case.bind(own)?;
            match tester.ask(&case, &bound, failing.placement)? {
                Ok(y) => suspects.narrow(own, &case, &bound, &y)?,
                Err(_) => break,
            }
        }
        Ok(suspects)
    }

    /// Keeps those that give `y`.
    fn narrow(
        &mut self,
        own: &Semantics,
        case: &Stimulus,
        bound: &Bound,
        y: &Tensor,
    ) -> Result<()> {
        let is_given_by =
            |bound: &Bound| case.expected(bound).is_ok_and(|it| it.bytes() == y.bytes());
        self.semantics.retain(|other| case.bind(other).is_ok_and(|bound| is_given_by(&bound)));
        if !self.mistakes.is_empty() {
            let (possible, x, right) =
                (Mistake::possible_in(bound), case.tensor()?, is_given_by(bound));
            self.mistakes.retain(|&mistake| {
                let gives = |index| {
                    let result =
                        Variant::wrong(bound, mistake).element(own.op(), &[x.as_view()], index);
                    result.is_ok_and(|result| result[0] == y.value(index))
                };
                if possible.contains(&mistake) {
                    (0..y.len()).into_par_iter().with_min_len(4096).all(gives)
                } else {
                    right
                }
            });
        }
        self.elements += y.len() as u64;
        Ok(())
    }
}
