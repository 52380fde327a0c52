//! What the jobs on [`Call`]s share.

use crate::error::bail;
use crate::ops::Call;
use crate::simd::Level;
use crate::vectors::writer::NewCase;
use crate::{Isa, Result, Tensor};

/// A case that a job made. The expected values are those of qdmsim's own reference.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GeneratedCase<'a> {
    /// Its name in a vector file.
    pub name: &'a str,
    /// The semantics and parameters.
    pub call: Call,
    /// In the order of the op's inputs.
    pub inputs: &'a [Tensor],
    /// In the order of the op's outputs.
    pub expected: &'a [Tensor],
}

impl<'a> GeneratedCase<'a> {
    pub(super) fn new(case: &'a NewCase) -> Self {
        let call = Call::of(case.semantics.clone(), case.params.clone());
        Self { name: &case.name, call, inputs: &case.inputs, expected: &case.expected }
    }
}

/// The first of some calls that are to be compared. It decides the inputs of all.
pub(super) fn same_inputs(calls: &[Call]) -> Result<&Call> {
    let Some(first) = calls.first() else { bail!("there is no call to work on") };
    for call in &calls[1..] {
        if call.op() != first.op() {
            bail!("{} and {} are different ops, and cannot be compared", first.op(), call.op());
        }
        let departs = |(own, first): (&Option<_>, _)| own.is_some() && own != first;
        if call.fixed.iter().zip(&first.fixed).any(departs)
            || call.dtype.is_some() && call.dtype != first.dtype
        {
            bail!("all semantics get the same inputs, so only parameters can differ between them");
        }
    }
    Ok(first)
}

/// The levels of these instruction sets, or else all of this CPU's.
pub(super) fn levels(isas: Option<&[Isa]>) -> Result<Vec<Level>> {
    isas.map_or_else(|| Ok(Level::all().collect()), |it| it.iter().map(|isa| isa.level()).collect())
}

/// Appends those of `more` that `items` does not have yet.
pub(super) fn add_new<T: PartialEq>(items: &mut Vec<T>, more: impl IntoIterator<Item = T>) {
    for item in more {
        if !items.contains(&item) {
            items.push(item);
        }
    }
}
