//! The `model` and `cmdbuf` ops. The plain executor is their reference, and the fast one their
//! SIMD code.

mod cmdbuf;
mod model;

use super::{Op, Param, ParamType, Params, Semantics};
use crate::Chip;
use crate::hw::machine::{Executor, Options, Quirks};
use crate::simd::Level;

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

fn options(params: &Params, level: Option<Level>) -> Options {
    let instructed = params.word("quirks") == Some("instructed");
    Options::new(
        level.map_or(Executor::Plain, |level| Executor::Fast(level.isa())),
        if instructed { Quirks::Instructed } else { Quirks::Vendor },
    )
}
