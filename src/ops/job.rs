//! What `check` needs of any op, arithmetic or not.

use std::path::Path;

use serde::Serialize;

use super::{Bound, Op, OpKind, Params, Point, RowPart, Semantics, UndefinedAt};
use crate::error::bail;
use crate::formats::npy::{Array, Source};
use crate::num::{Trace, TraceStep};
use crate::simd::Level;
use crate::tensor::views;
use crate::{Result, Tensor, TensorView, Warning};

/// A named tensor of a case.
#[derive(Clone, Debug)]
pub(crate) struct Input {
    pub name: String,
    pub array: Array,
    pub line: Option<usize>,
}

/// A case with its tensors loaded.
#[derive(Clone, Copy)]
pub(crate) struct Setup<'a> {
    /// If the case names one.
    pub semantics: Option<&'a Semantics>,
    pub params: &'a Params,
    /// In the order of [`Op::inputs`], where the op names them.
    pub inputs: &'a [Input],
    pub expected: &'a [Input],
    /// Opens a file that a parameter names.
    pub open: &'a (dyn Fn(&Path) -> Result<Box<dyn Source>> + Sync),
}

/// One semantics applied to one case.
pub(crate) trait Job: Sync {
    fn semantics(&self) -> &str;

    /// Runs the reference, or with a level the SIMD code.
    fn run(&self, level: Option<Level>) -> Result<Run>;

    /// The formula behind each output element, if there is one.
    fn bound(&self) -> Option<&Bound> {
        None
    }

    /// What a snapshot holds of a model besides its results.
    fn contract(&self) -> Option<super::machine::Contract> {
        None
    }
}

pub(crate) enum Run {
    Done {
        outputs: Vec<(String, Tensor)>,
        warnings: Vec<Warning>,
    },
    Undefined(UndefinedAt),
    /// No SIMD code took part, so there is nothing to hold against the reference.
    ScalarOnly,
}

impl Run {
    /// The outputs, for callers to whom an undefined input is an error.
    pub fn outputs(self) -> Result<Vec<(String, Tensor)>> {
        match self {
            Self::Done { outputs, .. } => Ok(outputs),
            Self::Undefined(undefined) => Err(undefined.error()),
            Self::ScalarOnly => bail!("there is no SIMD code for this case"),
        }
    }
}

/// One element's inputs and its way through a reference.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Witness {
    /// The name of the semantics.
    pub semantics: String,
    /// Each input's name and value. For a layer it is the `sum` of its products.
    #[serde(serialize_with = "as_map")]
    pub inputs: Vec<(&'static str, String)>,
    /// Present where the semantics depends on it.
    pub(crate) place: Option<RowPart>,
    pub(crate) steps: Trace,
    /// Each output's name and value; empty if undefined.
    #[serde(serialize_with = "as_map")]
    pub outputs: Vec<(&'static str, String)>,
    /// Why there is no result, if there is none.
    pub undefined: Option<&'static str>,
}

pub(crate) fn as_map<S: serde::Serializer>(
    pairs: &[(&str, String)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

impl Witness {
    pub(crate) fn new(op: &Op, semantics: &str, bound: &Bound, at: &Point) -> Self {
        let (steps, outcome) = bound.trace(at);
        let typed = outcome.into_iter().flatten().zip(&bound.output_types);
        Self {
            semantics: semantics.into(),
            inputs: (if bound.layer.is_some() { &["sum"] } else { op.inputs })
                .iter()
                .copied()
                .zip(at.operands.map(|v| bound.dtype.format(v)))
                .collect(),
            place: (bound.places.len() > 1).then_some(at.place),
            steps,
            outputs: op
                .outputs
                .iter()
                .copied()
                .zip(typed.map(|(v, dtype)| dtype.format(v)))
                .collect(),
            undefined: outcome.err().map(|why| why.0),
        }
    }

    /// For element `index` of the output for whole `inputs`.
    pub(crate) fn of_element(
        op: &Op,
        semantics: &str,
        bound: &Bound,
        inputs: &[TensorView],
        index: usize,
    ) -> Self {
        let (mut witness, mut summed) =
            (Self::new(op, semantics, bound, &bound.point(inputs, index)), Trace::default());
        bound.summing(inputs).inspect(|layer| layer.record_sum(inputs, index, &mut summed));
        witness.steps.0.splice(0..0, summed.0);
        witness
    }

    /// The steps, in order.
    pub fn steps(&self) -> &[TraceStep] {
        &self.steps.0
    }

    /// Such as `a = 3, b = 5`.
    pub fn describe_inputs(&self) -> String {
        assignments(&self.inputs)
    }

    /// Such as `y = 4`, or `undefined (why)`.
    pub fn describe_outputs(&self) -> String {
        self.undefined
            .map_or_else(|| assignments(&self.outputs), |why| format!("undefined ({why})"))
    }
}

fn assignments(values: &[(&str, String)]) -> String {
    values.iter().map(|(name, value)| format!("{name} = {value}")).collect::<Vec<_>>().join(", ")
}

impl Op {
    /// The inputs must have been through [`Op::settle_types`].
    pub(crate) fn job<'a>(&'static self, setup: &Setup<'a>) -> Result<Box<dyn Job + 'a>> {
        match self.kind {
            OpKind::Machine(job) => job(setup),
            OpKind::Arithmetic(_) => self.elementwise(setup.semantics, setup.params, setup.inputs),
        }
    }

    /// The job of an arithmetic op, which opens no file.
    pub(crate) fn elementwise<'a>(
        &self,
        semantics: Option<&Semantics>,
        params: &Params,
        inputs: &'a [Input],
    ) -> Result<Box<dyn Job + 'a>> {
        let inputs = views(inputs.iter().map(|input| &input.array.tensor));
        let shapes: Vec<_> = inputs.iter().map(|input| input.shape().to_vec()).collect();
        let semantics = self.semantics_or_default(semantics);
        let bound = semantics.bind_inputs(params, inputs[0].dtype(), &shapes)?;
        Ok(Box::new(FormulaJob { semantics: semantics.clone(), bound, inputs }))
    }
}

struct FormulaJob<'a> {
    semantics: Semantics,
    bound: Bound,
    inputs: Vec<TensorView<'a>>,
}

impl Job for FormulaJob<'_> {
    fn semantics(&self) -> &str {
        self.semantics.name()
    }

    fn run(&self, level: Option<Level>) -> Result<Run> {
        let (mut outputs, mut warnings) = (self.bound.blank_outputs()?, Vec::new());
        if let Some(level) = level {
            if !self.bound.kernel(level, &self.inputs, &mut outputs[0]) {
                return Ok(Run::ScalarOnly);
            }
        } else if let Some(undefined) = self.bound.reference(&self.inputs, &mut outputs) {
            return Ok(Run::Undefined(undefined));
        } else {
            warnings =
                [self.bound.warnings.clone(), self.bound.element_warnings(&self.inputs)].concat();
        }
        let names = self.semantics.op().outputs.iter().map(|&name| name.to_owned());
        Ok(Run::Done { outputs: names.zip(outputs).collect(), warnings })
    }

    fn bound(&self) -> Option<&Bound> {
        Some(&self.bound)
    }
}
