//! One element of an arithmetic op.

use crate::TensorView;
use crate::num::{Rng, Steps, Undefined};
use crate::simd::Level;

/// An element's value in each input. `f64` holds every value of every type.
pub(crate) type Operands = [f64; 3];

/// An element's value in each output.
pub(crate) type Outcome = Result<[f64; 2], Undefined>;

/// Where in its row an element lies. Host kernels treat the end of a row differently.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RowPart {
    #[default]
    Body,
    /// The second of a pair in the body, where a semantics mixes pairs.
    OddBody,
    Tail,
}

impl RowPart {
    pub fn describe(self) -> &'static str {
        ["vector body", "vector body, odd position", "scalar tail"][self as usize]
    }
}

/// All that one output element depends on.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Point {
    pub operands: Operands,
    /// The operands of the other element of the pair, where a semantics mixes pairs.
    pub partner: [i8; 3],
    pub place: RowPart,
    pub channel: usize,
}

impl Point {
    /// An element among neighbours that are all equal to it.
    pub fn new(operands: Operands, channel: usize, place: RowPart) -> Self {
        Self { operands, partner: operands.map(|operand| operand as i8), place, channel }
    }
}

/// A semantics with checked parameters.
pub(super) trait Formula: Send + Sync + 'static {
    /// Whether [`Formula::warning`] ever gives one.
    const WARNS: bool = false;

    /// The reference.
    fn value(&self, at: &Point, steps: &mut (impl Steps + ?Sized)) -> Outcome;

    /// Fills `out` with the elements from `start` on. Returns false if the op has no kernel.
    fn kernel(&self, _: Level, _inputs: &[TensorView], _start: usize, _out: &mut [u8]) -> bool {
        false
    }

    /// What the original prints for this element.
    fn warning(&self, _: &Point) -> Option<&'static str> {
        None
    }

    /// Realistic operands, given normally distributed numbers. Zeros give the centre.
    fn typical(&self, channel: usize, normal: Operands) -> Operands;

    /// Operands that matter, where there are too many to search through.
    fn edges(&self, _channel: usize, _: &mut Rng) -> Vec<Operands> {
        Vec::new()
    }
}

/// [`Formula`] in a form that can be boxed.
pub(super) trait AnyFormula: Send + Sync {
    fn values(&self, points: &[Point], outcomes: &mut Vec<Outcome>);
    fn value(&self, at: &Point, steps: &mut dyn Steps) -> Outcome;
    fn kernel(&self, level: Level, inputs: &[TensorView], start: usize, out: &mut [u8]) -> bool;
    fn warns(&self) -> bool;
    fn warning(&self, at: &Point) -> Option<&'static str>;
    fn typical(&self, channel: usize, normal: Operands) -> Operands;
    fn edges(&self, channel: usize, rng: &mut Rng) -> Vec<Operands>;
}

impl<F: Formula> AnyFormula for F {
    fn values(&self, points: &[Point], outcomes: &mut Vec<Outcome>) {
        outcomes.clear();
        outcomes.extend(points.iter().map(|at| Formula::value(self, at, &mut ())));
    }

    fn value(&self, at: &Point, steps: &mut dyn Steps) -> Outcome {
        Formula::value(self, at, steps)
    }

    fn kernel(&self, level: Level, inputs: &[TensorView], start: usize, out: &mut [u8]) -> bool {
        Formula::kernel(self, level, inputs, start, out)
    }

    fn warns(&self) -> bool {
        F::WARNS
    }

    fn warning(&self, at: &Point) -> Option<&'static str> {
        Formula::warning(self, at)
    }

    fn typical(&self, channel: usize, normal: Operands) -> Operands {
        Formula::typical(self, channel, normal)
    }

    fn edges(&self, channel: usize, rng: &mut Rng) -> Vec<Operands> {
        Formula::edges(self, channel, rng)
    }
}

/// The outcome of an op that has one integer output.
#[inline(always)]
pub(super) fn integer(value: i64) -> Outcome {
    Ok([value as f64, 0.0])
}
