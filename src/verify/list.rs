//! `list`: the ops, their semantics and this CPU's SIMD levels.

use crate::ops::Op;
use crate::{Isa, Judged, Result, Verdict};

/// What qdmsim can compute here.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ListReport {
    /// The op that was asked for, or all of them.
    pub ops: Vec<&'static Op>,
    /// The instruction sets that this CPU has.
    pub isas: Vec<Isa>,
    /// Those that it lacks.
    pub isas_absent: Vec<Isa>,
}

impl Judged for ListReport {
    fn verdict(&self) -> Verdict {
        Verdict::Agreed
    }
}

/// Describes one op with its parameters, or else every op.
pub fn list(op: Option<&str>) -> Result<ListReport> {
    let ops = match op {
        Some(name) => vec![Op::named(name)?],
        None => Op::all().collect(),
    };
    let (isas, isas_absent) = Isa::ALL.into_iter().partition(|isa| isa.level().is_ok());
    Ok(ListReport { ops, isas, isas_absent })
}
