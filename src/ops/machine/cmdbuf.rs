//! `cmdbuf`: a raw command buffer on an image of global memory.

use std::sync::LazyLock;

use super::{QUIRKS, chips, runner};
use crate::ops::{Input, Job, Op, OpKind, Param, ParamType, Params, Run, Semantics, Setup};
use crate::runtime::raw::chip_of;
use crate::simd::Level;
use crate::{Chip, DType, ImageMap, Model, ModelOptions, Result, Tensor};

pub(super) static OP: Op = Op {
    name: "cmdbuf",
    summary: "a command buffer, run on an image of global memory",
    inputs: &["cmdbuf", "memory"],
    params: &[
        Param {
            name: "bases",
            kind: ParamType::List(DType::U32),
            default: None,
            help: "Up to eight base registers, as offsets into the image, plus its origin.  Those left out are 0.",
        },
        Param {
            name: "origin",
            kind: ParamType::Number(DType::U32),
            default: None,
            help: "The address of the image's first byte, if the buffer's addresses are physical.",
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
    let bases: Vec<_> = setup.params.numbers("bases").iter().map(|&base| base as u64).collect();
    if bases.len() > 8 {
        return Err(setup.params.error("bases", "there are only eight base registers"));
    }
    let origin = setup.params.numbers("origin").first().map_or(0, |&origin| origin as u64);
    let (buffer, memory) = (bytes(&setup.inputs[0])?, bytes(&setup.inputs[1])?);
    let model = || {
        let chip = match (setup.semantics.and_then(Semantics::chip), buffer.bytes()) {
            (Some(chip), _) => chip,
            (None, []) => Chip::Cv183x,
            (None, buffer) => chip_of(buffer)?,
        };
        let (map, options) = (ImageMap { bases, origin }, ModelOptions::default());
        Model::raw(chip, buffer.bytes(), memory.len(), &map, None, options)
    };
    let model = model().map_err(|error| error.at_line(setup.inputs[0].line))?;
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
