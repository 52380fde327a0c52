//! The ops that vector files name: their parameters, semantics and references.

mod axpy;
mod bound;
mod choose_qparams;
mod derive_multiplier;
mod formula;
mod input_type;
mod job;
pub(crate) mod machine;
mod params;
mod qlinear_mul;
mod quantize;
mod requantize;
mod saturate;
mod scale;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use bound::{Bound, UndefinedAt};
pub(crate) use formula::{Operands, Outcome, Place, Point};
pub(crate) use job::{Input, Job, Run, Setup, Witness};
pub(crate) use params::{Param, ParamType, Params, Value};
pub use requantize::Requantizer;

use crate::num::Rng;
use crate::{DType, Result, names};

pub(crate) struct Op {
    pub name: &'static str,
    pub summary: &'static str,
    /// Empty if the names come from a model.
    pub inputs: &'static [&'static str],
    pub params: &'static [Param],
    /// Empty if the names come from a model.
    pub outputs: &'static [&'static str],
    /// The default comes first.
    pub semantics: &'static [Semantics],
    pub kind: OpKind,
}

pub(crate) enum OpKind {
    /// Each output element is a formula of a few numbers.
    Arithmetic(Arithmetic),
    /// Whole programs run on the machine.
    Machine(for<'a> fn(&Setup<'a>) -> Result<Box<dyn Job + 'a>>),
}

pub(crate) struct Arithmetic {
    /// The types that the inputs may have, the usual one first. All inputs share one.
    pub types: &'static [DType],
    pub second_input: Extent,
    /// Checks the parameters against a semantics and the inputs' type and shapes.
    pub bind: fn(&Binding) -> Result<Bound>,
    /// Parameter sets that reach every corner of a semantics. The first is realistic.
    pub scenarios: fn(semantics: &str, &mut Rng) -> Vec<Scenario>,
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
}

/// What an arithmetic op is applied to, without the data.
pub(crate) struct Binding<'a> {
    /// The position in [`Op::semantics`].
    pub semantics: usize,
    pub params: &'a Params,
    pub dtype: DType,
    /// One for each input.
    pub shapes: &'a [Vec<usize>],
}

#[derive(serde::Serialize)]
pub(crate) struct Semantics {
    pub name: &'static str,
    pub origin: &'static str,
    pub arithmetic: &'static str,
    /// Wrong results of the original, which the model gives too.
    pub bug: Option<&'static str>,
}

/// Parameters for which test inputs are generated.
#[derive(Clone)]
pub(crate) struct Scenario {
    pub name: &'static str,
    pub dtype: DType,
    pub params: Params,
}

impl Op {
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
        ];
        arithmetic.into_iter().chain(machine::OPS)
    }

    pub fn named(name: &str) -> Result<&'static Self> {
        names::lookup("op", name, Self::all().map(|op| (op.name, op)))
    }

    /// Every name of a semantics, with its position in [`Op::semantics`].
    pub fn semantics_names(&self) -> impl Iterator<Item = (&'static str, usize)> {
        let own = self.semantics.iter().map(|semantics| semantics.name).zip(0..);
        let alias = own.clone().filter(|(name, _)| *name == "cv183x").map(|(_, at)| ("bm1880", at));
        own.chain(alias)
    }

    pub fn semantics_named(&self, name: &str) -> Result<usize> {
        names::lookup(&format!("{} semantics", self.name), name, self.semantics_names())
    }

    pub fn param(&self, name: &str) -> Result<&'static Param> {
        let table = self.params.iter().map(|param| (param.name, param));
        names::lookup(&format!("{} parameter", self.name), name, table)
    }

    /// `params` with every absent parameter that has a default.
    pub fn with_defaults(&self, params: &Params) -> Params {
        let absent = self.params.iter().filter(|param| params.get(param.name).is_none());
        let defaults = absent.filter_map(|param| Some((param.name, param.default_value()?)));
        defaults.fold(params.clone(), |params, (name, value)| params.with(name, value))
    }

    pub fn arithmetic(&self) -> Result<&Arithmetic> {
        match &self.kind {
            OpKind::Arithmetic(arithmetic) => Ok(arithmetic),
            OpKind::Machine(_) => crate::error::bail!(
                "`{}` runs whole programs, and this takes an arithmetic op; see `qdmsim inspect`, \
                 `run` and `validate`",
                self.name
            ),
        }
    }

    pub fn extent(&self, input: usize) -> Extent {
        match &self.kind {
            OpKind::Arithmetic(arithmetic) if input == 1 => arithmetic.second_input,
            _ => Extent::Full,
        }
    }

    /// A shape that gives `each` elements to every channel that `params` has. An op with a
    /// per-row input gets `rows` rows.
    pub fn shape_for(&self, params: &Params, rows: usize, each: usize) -> Vec<usize> {
        match params.list_length() {
            Some(channels) => params.shape_for(channels, each),
            None if self.extent(1) == Extent::PerRow => vec![1, rows, each],
            None => vec![each],
        }
    }

    /// The shapes of the inputs when the output has `shape`.
    pub fn input_shapes(&self, shape: &[usize]) -> Vec<Vec<usize>> {
        let rank = |input| {
            if self.extent(input) == Extent::PerRow { shape.len().min(2) } else { shape.len() }
        };
        (0..self.inputs.len()).map(|input| shape[..rank(input)].to_vec()).collect()
    }

    /// Binds a semantics to inputs that give an output of `shape`.
    pub fn bind(
        &self,
        semantics: usize,
        params: &Params,
        dtype: DType,
        shape: &[usize],
    ) -> Result<Bound> {
        let (params, shapes) = (&self.with_defaults(params), &self.input_shapes(shape));
        (self.arithmetic()?.bind)(&Binding { semantics, params, dtype, shapes })
    }
}
