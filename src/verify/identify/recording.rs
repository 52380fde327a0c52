//! What a kernel, design or board produced for some inputs.

use super::NotTried;
use crate::ops::{Bound, Input, Job, Op, Outcome, Params, Semantics, Setup};
use crate::tensor::views;
use crate::vectors::Loaded;
use crate::verify::calls::add_new;
use crate::verify::mistakes::Mistake;
use crate::verify::variant::Variant;
use crate::{Result, Tensor, TensorView};

pub(crate) struct Recording<'a> {
    pub(super) name: &'a str,
    /// Its line in a vector file, or 0.
    pub(super) line: usize,
    pub(super) op: &'static Op,
    /// The semantics that it was meant to have, if that is known.
    pub(super) own: Option<&'a Semantics>,
    /// Further ones that its case names.
    others: &'a [Semantics],
    pub(super) params: &'a Params,
    inputs: Vec<TensorView<'a>>,
    /// Those of a layer, which most candidates share.
    sums: Option<Tensor>,
    pub(super) expected: &'a [Input],
    setup: Setup<'a>,
}

/// A semantics that takes a recording.
pub(super) type Taker<'a> = (&'a Semantics, Box<dyn Job + 'a>);

impl<'a> Recording<'a> {
    pub(super) fn new(op: &'static Op, setup: Setup<'a>) -> Self {
        let Setup { semantics: own, params, expected, .. } = setup;
        let inputs = views(setup.inputs.iter().map(|input| &input.array.tensor));
        let sums = op.sums(params, &inputs);
        Self { name: op.name, line: 0, op, own, others: &[], params, inputs, sums, expected, setup }
    }

    pub fn of(loaded: &'a Loaded<'a>) -> Self {
        let case = loaded.case;
        let plain = Self::new(case.op, loaded.setup(case.semantics.as_ref()));
        Self { name: &case.name, line: case.line, others: &case.agree_with, ..plain }
    }

    /// What a formula works on: the inputs, or a layer's sums.
    pub(super) fn operands(&self) -> Vec<TensorView<'_>> {
        self.sums.as_ref().map_or_else(|| self.inputs.clone(), |sums| vec![sums.as_view()])
    }

    /// What a variant gives for one element.
    pub(super) fn element(&self, variant: Variant, index: usize) -> Outcome {
        let inputs = match &self.sums {
            Some(sums) if !matches!(variant.mistake, Some(Mistake::Sum(_))) => &[sums.as_view()],
            _ => &self.inputs[..],
        };
        variant.element(self.op, inputs, index)
    }

    pub(super) fn job(&self, semantics: Option<&'a Semantics>) -> Result<Box<dyn Job + 'a>> {
        self.op.job(&Setup { semantics, ..self.setup })
    }

    /// A semantics of its arithmetic op on its inputs, with any parameters.
    pub(super) fn bind(&self, semantics: &Semantics, params: &Params) -> Result<Bound> {
        let shapes: Vec<_> = self.inputs.iter().map(|input| input.shape().to_vec()).collect();
        semantics.bind_inputs(params, self.inputs[0].dtype(), &shapes)
    }

    /// Every semantics that is built in or that the case names, if it can take the case; and why
    /// the others cannot.
    pub(super) fn takers(&self) -> (Vec<Taker<'a>>, Vec<NotTried>) {
        let (mut takers, mut not_tried) = (Vec::new(), Vec::new());
        let mut all: Vec<_> = self.op.semantics().iter().collect();
        add_new(&mut all, self.own.into_iter().chain(self.others).collect::<Vec<_>>());
        for semantics in all {
            match self.job(Some(semantics)) {
                Ok(job) => takers.push((semantics, job)),
                Err(error) => not_tried.push(NotTried {
                    semantics: semantics.name().into(),
                    reason: error.to_string(),
                    own: self.own == Some(semantics),
                }),
            }
        }
        (takers, not_tried)
    }
}
