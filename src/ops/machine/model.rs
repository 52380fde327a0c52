//! `model`: one inference of a compiled network.

use std::sync::LazyLock;

use super::{Contract, QUIRKS, chips, runner};
use crate::error::bail;
use crate::formats::cvimodel;
use crate::ops::{Job, Op, OpKind, Param, ParamType, Run, Semantics, Setup};
use crate::runtime::{self, Model, ModelOptions, same_layout};
use crate::simd::Level;
use crate::{DType, Result, Tensor};

pub(super) static OP: Op = Op {
    name: "model",
    summary: "a compiled .cvimodel, with inputs and outputs by tensor name",
    inputs: &[],
    params: &[
        Param { name: "file", kind: ParamType::Path, default: None, help: "The .cvimodel." },
        Param {
            name: "program",
            kind: ParamType::Number(DType::U16),
            default: Some(0.0),
            help: "Which network of a merged file.",
        },
        QUIRKS,
    ],
    outputs: &[],
    semantics: LazyLock::new(|| chips(&OP)),
    kind: OpKind::Machine(job),
};

struct ModelJob<'a> {
    model: Model,
    inputs: Vec<(&'a str, Tensor)>,
    setup: Setup<'a>,
}

fn job<'a>(setup: &Setup<'a>) -> Result<Box<dyn Job + 'a>> {
    let path = setup.params.path("file")?;
    let program = setup.params.number("program") as usize;
    let model = (setup.open)(path).and_then(cvimodel::read_from).and_then(|bytes| {
        Model::from_bytes(bytes, ModelOptions { program, ..ModelOptions::default() })
    });
    let model = model.map_err(|error| setup.params.error("file", error.in_file(path)))?;
    if let Some(asked) = setup.semantics.and_then(Semantics::chip).filter(|&it| it != model.chip())
    {
        bail!(
            "the model is for {0}, but `semantics` pins {asked}; rebuild it for {asked}, or write \
             `semantics: {0}` if that chip is meant",
            model.chip()
        );
    }
    let mut inputs = Vec::new();
    for input in setup.inputs {
        let spec = model.input(&input.name);
        let tensor = spec.and_then(|spec| runtime::input::prepare(spec, input.array.clone()));
        inputs.push((&input.name[..], tensor.map_err(|error| error.at_line(input.line))?));
    }
    Ok(Box::new(ModelJob { model, inputs, setup: *setup }))
}

impl Job for ModelJob<'_> {
    fn semantics(&self) -> &str {
        self.model.chip().name()
    }

    fn contract(&self) -> Option<Contract> {
        Some(Contract::of(&self.model))
    }

    /// Besides the outputs it gives the inner tensors that the case expects.
    fn run(&self, level: Option<Level>) -> Result<Run> {
        let mut runner = runner(&self.model, self.setup.params, level)?;
        let inputs: Vec<_> = self.inputs.iter().map(|(name, tensor)| (*name, tensor)).collect();
        let inference = runner.run(&inputs)?;
        if level.is_some() && !runner.used_simd() {
            return Ok(Run::ScalarOnly);
        }
        let expected = |name: &str| self.setup.expected.iter().find(|it| it.name == name);
        let inner = self.model.inner_specs().filter(|spec| expected(spec.name()).is_some());
        let inner = inner.map(|spec| Ok((spec.name().to_owned(), runner.read(spec)?)));
        let all = inference.outputs.into_iter().map(Ok).chain(inner);
        // The file pads every shape to four sizes, which a case need not repeat.
        let as_expected = |output: Result<(String, Tensor)>| {
            let (name, tensor) = output?;
            match expected(&name).map(|it| &it.array.tensor) {
                Some(it) if it.len() == tensor.len() && same_layout(it.shape(), tensor.shape()) => {
                    Ok((name, tensor.reshape(it.shape())?))
                }
                _ => Ok((name, tensor)),
            }
        };
        let outputs = all.map(as_expected).collect::<Result<_>>()?;
        Ok(Run::Done { outputs, warnings: inference.warnings })
    }
}
