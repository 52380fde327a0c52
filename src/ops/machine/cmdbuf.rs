//! `cmdbuf`: a raw command buffer on an image of global memory.

use std::sync::LazyLock;

use super::{QUIRKS, chips, runner};
use crate::hw::machine::Program;
use crate::ops::{Input, Job, Op, OpKind, Param, ParamType, Params, Run, Semantics, Setup};
use crate::simd::Level;
use crate::{Chip, DType, Error, ErrorKind, Model, ModelOptions, Result, Tensor};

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

struct CmdbufJob<'a> {
    model: Model,
    memory: Tensor,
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
    let program = program.map_err(|error| {
        Error::new(error).of_kind(ErrorKind::Model).at_line(setup.inputs[0].line)
    })?;
    let memory = bytes(&setup.inputs[1])?;
    let model = Model::raw(program, memory.len(), &bases, ModelOptions::default());
    Ok(Box::new(CmdbufJob { model, memory, params: setup.params }))
}

impl Job for CmdbufJob<'_> {
    fn semantics(&self) -> &str {
        self.model.chip().name()
    }

    fn run(&self, level: Option<Level>) -> Result<Run> {
        let mut runner = runner(&self.model, self.params, level)?;
        runner.input_mut(0).copy_from_slice(self.memory.bytes());
        let warnings = runner.forward()?;
        if level.is_some() && !runner.used_simd() {
            return Ok(Run::ScalarOnly);
        }
        let memory = Tensor::from_bytes(DType::U8, self.memory.shape(), runner.output(0))?;
        Ok(Run::Done { outputs: vec![("memory".to_owned(), memory)], warnings })
    }
}
