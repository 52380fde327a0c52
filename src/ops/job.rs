//! What `check` needs of any op, arithmetic or not.

use std::path::Path;

use serde::Serialize;

use super::{Arithmetic, Binding, Bound, Op, OpKind, Params, Place, Point, UndefinedAt};
use crate::error::bail;
use crate::formats::npy::{Array, Source};
use crate::num::Trace;
use crate::simd::Level;
use crate::{DType, Error, Result, Tensor};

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
    /// The position in [`Op::semantics`], if the case names one.
    pub semantics: Option<usize>,
    pub params: &'a Params,
    /// In the order of [`Op::inputs`], where the op names them.
    pub inputs: &'a [Input],
    pub expected: &'a [Input],
    /// Opens a file that a parameter names.
    pub open: &'a (dyn Fn(&Path) -> Result<Box<dyn Source>> + Sync),
}

/// One semantics applied to one case.
pub(crate) trait Job: Sync {
    fn semantics(&self) -> &'static str;

    /// Runs the reference, or with a level the SIMD code.
    fn run(&self, level: Option<Level>) -> Result<Run>;

    /// The formula behind each output element, if there is one.
    fn bound(&self) -> Option<&Bound> {
        None
    }
}

pub(crate) enum Run {
    Done {
        outputs: Vec<(String, Tensor)>,
        warnings: Vec<String>,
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
            Self::Undefined(UndefinedAt { first, why, .. }) => {
                bail!("the result of element {first} is undefined: {}", why.0)
            }
            Self::ScalarOnly => bail!("there is no SIMD code for this case"),
        }
    }
}

/// One element's inputs and its way through a reference.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Witness {
    pub semantics: &'static str,
    #[serde(serialize_with = "as_map")]
    pub inputs: Vec<(&'static str, String)>,
    /// Present where the semantics depends on it.
    pub place: Option<Place>,
    pub steps: Trace,
    /// Each output's value; empty if undefined.
    #[serde(serialize_with = "as_map")]
    pub outputs: Vec<(&'static str, String)>,
    pub undefined: Option<&'static str>,
}

fn as_map<S: serde::Serializer>(
    pairs: &[(&str, String)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(name, value)| (name, value)))
}

impl Witness {
    pub fn new(op: &Op, semantics: &'static str, bound: &Bound, at: &Point) -> Self {
        let (steps, outcome) = bound.trace(at);
        let typed = outcome.into_iter().flatten().zip(&bound.output_types);
        Self {
            semantics,
            inputs: op
                .inputs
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
    pub fn job<'a>(&'static self, setup: &Setup<'a>) -> Result<Box<dyn Job + 'a>> {
        let arithmetic = match &self.kind {
            OpKind::Machine(job) => return job(setup),
            OpKind::Arithmetic(arithmetic) => arithmetic,
        };
        let inputs: Vec<_> = setup.inputs.iter().map(|input| &input.array.tensor).collect();
        let shapes: Vec<_> = inputs.iter().map(|input| input.shape().to_vec()).collect();
        let (semantics, params) = (setup.semantics.unwrap_or(0), &self.with_defaults(setup.params));
        let binding = Binding { semantics, params, dtype: inputs[0].dtype(), shapes: &shapes };
        Ok(Box::new(Elementwise {
            op: self,
            semantics,
            bound: (arithmetic.bind)(&binding)?,
            inputs,
        }))
    }

    /// Gives all inputs of an arithmetic op the one type that it computes in.
    pub fn settle_types(
        &self,
        inputs: Vec<Input>,
        expected: &[Input],
        params: &Params,
    ) -> Result<Vec<Input>> {
        let OpKind::Arithmetic(arithmetic) = &self.kind else { return Ok(inputs) };
        let dtype = arithmetic.input_type(&inputs, expected, params)?;
        let convert = |Input { name, mut array, line }| {
            array.wide |= widens(array.tensor.dtype(), dtype);
            match array.into_type(dtype) {
                Ok(tensor) => Ok(Input { name, array: Array { tensor, wide: false }, line }),
                Err(error) => Err(error.about(format_args!("input `{name}`")).at_line(line)),
            }
        };
        inputs.into_iter().map(convert).collect()
    }
}

/// Whether an op that needs `to` takes `from` as well, because nothing can be lost or misread.
fn widens(from: DType, to: DType) -> bool {
    use DType::*;
    matches!((from, to), (I8 | U8 | I16 | U16, I32) | (Bf16, F32) | (Bf16 | F32, F64))
}

impl Arithmetic {
    fn input_type(&self, inputs: &[Input], expected: &[Input], params: &Params) -> Result<DType> {
        if let Some(Input { name, array, line }) = inputs.iter().find(|input| !input.array.wide) {
            let found = array.tensor.dtype();
            let taken = self.types.iter().find(|&&dtype| dtype == found || widens(found, dtype));
            return taken.copied().ok_or_else(|| {
                let names: Vec<_> = self.types.iter().map(|dtype| dtype.name()).collect();
                let cause = format!(
                    "input `{name}`: the type is {found}, but {} is needed",
                    names.join(" or ")
                );
                Error::new(cause).at_line(*line)
            });
        }
        // Only 64-bit arrays were given, so their values have to tell.
        if self.types != [DType::U8, DType::I8] {
            let holds = |dtype: &&DType| {
                inputs.iter().all(|i| i.array.tensor.values().all(|v| dtype.holds(v)))
            };
            let same_kind =
                |dtype: &&DType| dtype.is_float() == inputs[0].array.tensor.dtype().is_float();
            // Whole floats in the usual type mean the same; integers never stand for floats first.
            let usual = self.types.first().filter(|t| same_kind(t) || !t.is_float()).filter(holds);
            let found = usual.or_else(|| self.types.iter().filter(same_kind).find(holds));
            return Ok(*found.unwrap_or(&self.types[0]));
        }
        if let Some(output) =
            expected.iter().find(|e| !e.array.wide && self.types.contains(&e.array.tensor.dtype()))
        {
            return Ok(output.array.tensor.dtype());
        }
        let zero_points = params.iter().filter(|(name, _)| name.ends_with("zero_point"));
        let zero_points = zero_points.map(|(name, _)| params.number(name));
        let mut values =
            inputs.iter().chain(expected).flat_map(|i| i.array.tensor.values()).chain(zero_points);
        match values.find(|value| !(0.0..=127.0).contains(value)) {
            Some(value) => Ok(if value < 0.0 { DType::I8 } else { DType::U8 }),
            None => bail!("the inputs could be u8 or i8; say which with `dtype`"),
        }
    }
}

struct Elementwise<'a> {
    op: &'static Op,
    semantics: usize,
    bound: Bound,
    inputs: Vec<&'a Tensor>,
}

impl Job for Elementwise<'_> {
    fn semantics(&self) -> &'static str {
        self.op.semantics[self.semantics].name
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
        let names = self.op.outputs.iter().map(|&name| name.to_owned());
        Ok(Run::Done { outputs: names.zip(outputs).collect(), warnings })
    }

    fn bound(&self) -> Option<&Bound> {
        Some(&self.bound)
    }
}
