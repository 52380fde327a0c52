//! The ops that vector files name: their parameters, semantics and references.
//!
//! A [`Call`] runs any arithmetic op on borrowed data, and [`Op`] says what each takes.

mod axpy;
mod bound;
mod call;
mod choose_qparams;
pub(crate) mod derive_multiplier;
mod formula;
mod input_type;
mod job;
mod layer;
pub(crate) mod machine;
mod params;
mod prepared;
mod qlinear_mul;
mod quantize;
mod reading;
mod requantize;
mod saturate;
mod scale;
mod semantics;
#[cfg(test)]
pub(crate) mod tests;

use std::fmt;
use std::path::Path;
use std::sync::LazyLock;

pub(crate) use bound::{Bound, UndefinedAt};
pub use call::Call;
pub(crate) use formula::{Operands, Outcome, Point, RowPart};
pub use job::Witness;
pub(crate) use job::{Input, Job, Run, Setup, as_map};
pub(crate) use layer::{Layer, LayerForm, MAX_PRODUCTS, Term};
pub(crate) use params::{Param, ParamType, Params, Value};
pub use prepared::{CallInput, CallResult, PreparedCall};
pub use reading::Argument;
pub use requantize::Requantizer;
pub(crate) use requantize::design::{Design, Step, StepSettings};
pub(crate) use requantize::file::is_semantics_file;
pub(crate) use semantics::Method;
pub use semantics::Semantics;

use crate::error::bail;
use crate::formats::files::{Files, has_extension};
pub use crate::num::TraceStep;
use crate::{DType, Result, names};

/// Something that a vector file can ask for, such as `requantize`.
pub struct Op {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) inputs: &'static [&'static str],
    pub(crate) params: &'static [Param],
    pub(crate) outputs: &'static [&'static str],
    pub(crate) semantics: LazyLock<Vec<Semantics>>,
    pub(crate) kind: OpKind,
}

pub(crate) enum OpKind {
    /// Each output element is a formula of a few numbers.
    Arithmetic(Arithmetic),
    /// Whole programs run on the machine.
    Machine(for<'a> fn(&Setup<'a>) -> Result<Box<dyn Job + 'a>>),
}

pub(crate) struct Arithmetic {
    /// The types that the inputs may have, the usual one first. All but weights share one.
    pub types: &'static [DType],
    pub second_input: Extent,
}

/// How many values an input has.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    /// One for each output element.
    Full,
    /// That, or one for all.
    FullOrOne,
    /// One for each position in the first two dimensions.
    PerRow,
    /// They are the `i8` weights of a layer, whose formula takes a sum of products.
    Weights(LayerForm),
}

/// What an arithmetic op is applied to, without the data.
pub(crate) struct Binding<'a> {
    /// That of the semantics, for messages.
    pub name: &'a str,
    pub params: &'a Params,
    pub dtype: DType,
    /// One for each input.
    pub shapes: &'a [Vec<usize>],
}

/// Parameters for which test inputs are generated.
#[derive(Clone)]
pub(crate) struct Scenario {
    pub name: &'static str,
    pub dtype: DType,
    pub params: Params,
}

impl Op {
    /// Every op, the arithmetic ones first.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        let arithmetic = [
            &requantize::OP,
            &saturate::OP,
            &derive_multiplier::OP,
            &quantize::OP,
            &choose_qparams::OP,
            &qlinear_mul::OP,
            &scale::OP,
            &axpy::OP,
            &layer::CONV2D,
            &layer::MATMUL,
        ];
        arithmetic.into_iter().chain(machine::OPS)
    }

    /// The op of this name. The error suggests the nearest.
    pub fn named(name: &str) -> Result<&'static Self> {
        names::lookup("op", name, Self::all().map(|op| (op.name, op)))
    }

    /// Its name in vector files.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does, in a line.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The names of its inputs, in order; none if they come from a model.
    pub fn inputs(&self) -> &'static [&'static str] {
        self.inputs
    }

    /// The names of its outputs, in order; none if they come from a model.
    pub fn outputs(&self) -> &'static [&'static str] {
        self.outputs
    }

    /// The names of its parameters.
    pub fn param_names(&self) -> impl Iterator<Item = &'static str> {
        self.params.iter().map(|param| param.name)
    }

    /// Whether each output element is a formula of numbers, and not the result of a program.
    pub fn is_arithmetic(&self) -> bool {
        matches!(self.kind, OpKind::Arithmetic(_))
    }

    /// Its built-in semantics. The default comes first.
    pub fn semantics(&self) -> &[Semantics] {
        &self.semantics
    }

    /// The semantics of this name, or that of the file at this path if it ends in
    /// `.semantics.yaml`. For an unknown name, the error suggests the nearest.
    pub fn semantics_named(&self, name: &str) -> Result<Semantics> {
        self.semantics_in(name, &Files::default(), Path::new(""))
    }

    /// The same, with a path that is relative to `folder`.
    pub(crate) fn semantics_in(
        &self,
        name: &str,
        files: &Files,
        folder: &Path,
    ) -> Result<Semantics> {
        let path = Path::new(name.trim());
        if is_semantics_file(path) {
            if *self != requantize::OP && self.layer_form().is_none() {
                bail!("{self} takes no semantics file; those describe `requantize`");
            }
            let stage = requantize::file::read(files, &folder.join(path))?;
            return Ok(self.layer_form().into_iter().fold(stage, |it, form| form.semantics(it)));
        }
        if has_extension(path, &["yaml", "yml"]) {
            let suffix = requantize::file::SUFFIX;
            bail!("the name of a semantics file must end in {suffix}; rename `{name}`");
        }
        names::lookup(&format!("{} semantics", self.name), name, self.semantics_names()).cloned()
    }

    /// Every name of a semantics, with what it means.
    pub(crate) fn semantics_names(&self) -> impl Iterator<Item = (&str, &Semantics)> {
        let own = self.semantics.iter().map(|semantics| (semantics.name(), semantics));
        own.chain(self.semantics.iter().filter_map(|it| Some((it.alias()?, it))))
    }

    /// `named`, or else the default.
    pub(crate) fn semantics_or_default<'a>(
        &'a self,
        named: Option<&'a Semantics>,
    ) -> &'a Semantics {
        named.unwrap_or(&self.semantics[0])
    }

    pub(crate) fn param(&self, name: &str) -> Result<&'static Param> {
        let table = self.params.iter().map(|param| (param.name, param));
        names::lookup(&format!("{} parameter", self.name), name, table)
    }

    /// `params` with every absent parameter that has a default.
    pub(crate) fn with_defaults(&self, params: &Params) -> Params {
        let absent = self.params.iter().filter(|param| params.get(param.name).is_none());
        let defaults = absent.filter_map(|param| match (param.kind, param.default_value()?) {
            (ParamType::Level(of), _) => {
                Some((param.name, Value::Number(of(params.output_range()) as f64)))
            }
            (_, value) => Some((param.name, value)),
        });
        defaults.fold(params.clone(), |params, (name, value)| params.with(name, value))
    }

    pub(crate) fn arithmetic(&self) -> Result<&Arithmetic> {
        match &self.kind {
            OpKind::Arithmetic(arithmetic) => Ok(arithmetic),
            OpKind::Machine(_) => bail!("{}", self.not_arithmetic()),
        }
    }

    fn not_arithmetic(&self) -> String {
        format!(
            "`{}` runs whole programs, and this takes an arithmetic op; see `qdmsim inspect`, \
             `run` and `validate`",
            self.name
        )
    }

    pub(crate) fn extent(&self, input: usize) -> Extent {
        match &self.kind {
            OpKind::Arithmetic(arithmetic) if input == 1 => arithmetic.second_input,
            _ => Extent::Full,
        }
    }

    /// Which layer it is, if it sums products.
    pub(crate) fn layer_form(&self) -> Option<LayerForm> {
        if let Extent::Weights(form) = self.extent(1) { Some(form) } else { None }
    }

    /// The type of an input when the op computes in `dtype`.
    pub(crate) fn input_type(&self, input: usize, dtype: DType) -> DType {
        if matches!(self.extent(input), Extent::Weights(_)) { DType::I8 } else { dtype }
    }

    /// A shape that gives `each` elements to every channel that `params` has. An op with a
    /// per-row input gets `rows` rows.
    pub(crate) fn shape_for(&self, params: &Params, rows: usize, each: usize) -> Vec<usize> {
        match params.list_length() {
            Some(channels) => params.shape_for(channels, each),
            None if self.extent(1) == Extent::PerRow => vec![1, rows, each],
            None => vec![each],
        }
    }

    /// The shapes of the inputs when the output has `shape`.
    pub(crate) fn input_shapes(&self, shape: &[usize]) -> Vec<Vec<usize>> {
        let rank = |input| {
            if self.extent(input) == Extent::PerRow { shape.len().min(2) } else { shape.len() }
        };
        (0..self.inputs.len()).map(|input| shape[..rank(input)].to_vec()).collect()
    }
}

impl PartialEq for Op {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
