//! A recorded result, and holding a candidate against it.

use std::borrow::Cow;

use rayon::prelude::*;

use super::{Candidate, Recording};
use crate::ops::Bound;
use crate::verify::check::expected_like;
use crate::verify::compare::{for_each_difference, steps_between};
use crate::verify::mistakes::Mistake;
use crate::verify::variant::Variant;
use crate::{Control, Result, Tensor, names};

/// Candidates that do not match are ranked on at most this many elements.
const SAMPLE: usize = 1 << 16;

/// A recorded result of an arithmetic op.
pub(super) struct Evidence<'a> {
    pub recording: &'a Recording<'a>,
    /// Each recorded output, with its position among the op's.
    pub expected: Vec<(usize, Cow<'a, Tensor>)>,
    /// Elements where it departs from the case's own semantics, which rule most candidates out.
    pub telling: Vec<usize>,
    /// Once it is cancelled, no answer counts.
    control: Control<'a>,
}

impl<'a> Evidence<'a> {
    /// `outputs` has the types and shapes of the op's outputs, and if possible a reference's values.
    pub fn new(
        recording: &'a Recording<'a>,
        outputs: &[&Tensor],
        control: Control<'a>,
    ) -> Result<Self> {
        let (mut expected, mut telling) = (Vec::new(), Vec::new());
        for given in recording.expected {
            let positions = recording.op.outputs.iter().copied().zip(0..);
            let output = names::lookup("output", &given.name, positions)?;
            let tensor = expected_like(given, outputs[output])?;
            for_each_difference(&tensor, outputs[output], |index, _| {
                telling.extend((telling.len() < 256).then_some(index))
            });
            expected.push((output, tensor));
        }
        Ok(Self { recording, expected, telling, control })
    }

    /// The record beside the results of `bound`.
    pub fn beside(
        recording: &'a Recording<'a>,
        bound: &Bound,
        control: Control<'a>,
    ) -> Result<Self> {
        let mut outputs = bound.blank_outputs()?;
        bound.reference(&recording.operands(), &mut outputs);
        Self::new(recording, &outputs.iter().collect::<Vec<_>>(), control)
    }

    /// How far a variant is from the record at one element; `None` if it is undefined there.
    fn steps_off(&self, variant: Variant, index: usize) -> Option<u64> {
        let values = self.recording.element(variant, index).ok()?;
        let off = |(output, tensor): &(usize, Cow<Tensor>)| {
            steps_between(tensor.dtype(), tensor.value(index), values[*output])
        };
        self.expected.iter().map(|expected| off(expected).unsigned_abs()).max()
    }

    pub fn agrees_at(&self, variant: Variant, index: usize) -> bool {
        self.control.check().is_ok() && self.steps_off(variant, index) == Some(0)
    }

    pub fn is_given_by(&self, variant: Variant) -> bool {
        let equal = |index| self.agrees_at(variant, index);
        self.telling.iter().copied().all(equal)
            && (0..variant.bound.len()).into_par_iter().with_min_len(4096).all(equal)
    }

    /// Elements from all over the record, and the telling ones.
    pub fn sample(&self, length: usize) -> Vec<usize> {
        let spread = (0..length).step_by(length.div_ceil(SAMPLE) | 1);
        let mut indices: Vec<_> = spread.chain(self.telling.iter().copied()).collect();
        indices.sort_unstable();
        indices.dedup();
        indices
    }

    pub fn measure(&self, semantics: &str, variant: Variant) -> Candidate {
        let indices = self.sample(variant.bound.len());
        let off: Vec<_> = indices
            .par_iter()
            .map(|&index| self.steps_off(variant, index))
            .filter(|&off| off != Some(0))
            .collect();
        Candidate {
            mistake: variant.mistake.map(Mistake::name),
            description: variant.mistake.map(Mistake::describe),
            differing: off.len(),
            max_steps: off.into_iter().flatten().max().unwrap_or(0),
            ..Candidate::exact(semantics, indices.len())
        }
    }

    /// The catalogued mistakes with which a semantics gives the record.
    pub fn mistakes(&self, bound: &Bound) -> Vec<Mistake> {
        let fits = |mistake: &Mistake| self.is_given_by(Variant::wrong(bound, *mistake));
        Mistake::possible_in(bound).into_iter().filter(fits).collect()
    }
}
