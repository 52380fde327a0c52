//! `cmdbuf`: a raw command buffer on an image of global memory.

use std::sync::LazyLock;

use super::{QUIRKS, chips, options};
use crate::hw::machine::{Global, Machine, Program};
use crate::ops::{Input, Job, Op, OpKind, Param, ParamType, Params, Run, Semantics, Setup};
use crate::simd::Level;
use crate::{Chip, DType, Error, Result, Tensor, Warning, WarningKind};

pub(super) static OP: Op = Op {
    name: "cmdbuf",
    summary: "a command buffer, run on an image of global memory",
    inputs: &["cmdbuf", "memory"],
    params: &[
        Param {
            name: "bases",
            kind: ParamType::List(DType::U32),
            default: None,
            help: "Up to eight base registers, as offsets into the image.  Those left out are 0.",
        },
        QUIRKS,
    ],
    outputs: &["memory"],
    semantics: LazyLock::new(|| chips(&OP)),
    kind: OpKind::Machine(job),
};

struct Buffer<'a> {
    program: Program,
    memory: Tensor,
    bases: Vec<usize>,
    params: &'a Params,
}

fn job<'a>(setup: &Setup<'a>) -> Result<Box<dyn Job + 'a>> {
    let bytes = |Input { name, array, line }: &Input| {
        let bytes = array.clone().into_type(DType::U8);
        bytes.map_err(|error| error.about(format_args!("input `{name}`")).at_line(*line))
    };
    let bases: Vec<_> = setup.params.numbers("bases").iter().map(|&base| base as usize).collect();
    if bases.len() > 8 {
        return Err(setup.params.error("bases", "there are only eight base registers"));
    }
    let chip = setup.semantics.and_then(Semantics::chip).unwrap_or(Chip::Cv183x);
    let program = Program::from_cmdbuf(chip, bytes(&setup.inputs[0])?.bytes());
    let program = program.map_err(|error| Error::new(error).at_line(setup.inputs[0].line))?;
    Ok(Box::new(Buffer { program, memory: bytes(&setup.inputs[1])?, bases, params: setup.params }))
}

impl Job for Buffer<'_> {
    fn semantics(&self) -> &str {
        self.program.chip().name()
    }

    fn run(&self, level: Option<Level>) -> Result<Run> {
        let mut machine = Machine::new(self.program.chip(), options(self.params, level))?;
        let mut memory = self.memory.clone();
        let mut global = Global::flat(memory.bytes_mut(), &self.bases);
        machine.run(&self.program, &mut global).map_err(Error::new)?;
        let mut quirks = machine.take_report().quirks;
        quirks.dedup_by_key(|used| (used.quirk, used.layer));
        let warn = |used: &crate::hw::machine::QuirkUse| {
            let text =
                format!("instruction {}, layer {}: {}", used.instruction, used.layer, used.quirk);
            Warning::new(WarningKind::Quirk, text)
        };
        let warnings = quirks.iter().map(warn).collect();
        Ok(Run::Done { outputs: vec![("memory".to_owned(), memory)], warnings })
    }
}
