//! The `model` and `cmdbuf` ops. The plain executor is their reference, and the fast one their
//! SIMD code.

mod cmdbuf;
mod contract;
mod model;

use super::{Op, Param, ParamType, Params, Semantics};
use crate::hw::machine::{Executor, Quirks};
use crate::simd::Level;
use crate::{Chip, Model, ModelOptions, Result, Runner};
pub(crate) use contract::{Contract, Port};

pub(super) static OPS: [&Op; 2] = [&cmdbuf::OP, &model::OP];

fn chips(op: &'static Op) -> Vec<Semantics> {
    let chip = |chip| Semantics::machine(op, chip);
    vec![
        chip(Chip::Cv183x).doing("32 lanes, with a descriptor layout of its own"),
        chip(Chip::Cv182x).doing("8 lanes"),
        chip(Chip::Cv181x).doing("8 lanes"),
        chip(Chip::Cv180x).doing("2 lanes"),
    ]
}

const QUIRKS: Param = Param {
    name: "quirks",
    kind: ParamType::Word(&[&["vendor"], &["instructed"]]),
    default: None,
    help: "Whom to follow where the vendor simulator looks buggy.",
};

/// Runs `model` on the plain executor, or with a level on the fast one.
fn runner(model: &Model, params: &Params, level: Option<Level>) -> Result<Runner> {
    let executor = level.map_or(Executor::Plain, |level| Executor::Fast(level.isa()));
    let instructed = params.word("quirks") == Some("instructed");
    let quirks = if instructed { Quirks::Instructed } else { Quirks::Vendor };
    model.run_as(ModelOptions { executor, quirks, ..model.options }).runner()
}
