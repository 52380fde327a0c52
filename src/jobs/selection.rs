//! Which tensors a run gives, and in what form.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;

use super::RunOptions;
use super::run::stack;
use crate::runtime::input::{next_round, unstack};
use crate::{Control, Inference, Layer, LayerCapture, Model, Result, Runner, Tensor, TensorInfo};
use crate::{TensorSpec, Warning, WarningKind};

/// What [`run`](fn@super::run) writes for one input, for a caller that wants it in memory. Make it
/// once for any number of inferences.
pub struct TensorSelection {
    dequantize: bool,
    all: bool,
    capture: Option<LayerCapture>,
    /// The file that locates the layers.
    pub(super) tensor_info: Option<PathBuf>,
}

impl TensorSelection {
    /// It follows all of `options` but `repeat`.
    pub fn new(model: &Model, options: &RunOptions) -> Result<Self> {
        let file = || options.tensor_info.clone().or_else(|| model.tensor_info_file());
        let tensor_info = options.layers.then(file).flatten();
        let info = tensor_info.as_ref().map(TensorInfo::load).transpose()?;
        let capture =
            options.layers.then(|| LayerCapture::new(model, info.as_ref())).transpose()?;
        Ok(Self { dequantize: options.dequantize, all: options.all, capture, tensor_info })
    }

    /// Does one inference. The model's own outputs come first, and no name comes twice.
    pub fn run(&self, runner: &mut Runner, inputs: &[(&str, &Tensor)]) -> Result<Inference> {
        let (Inference { outputs, mut warnings }, layers) = match &self.capture {
            Some(capture) => capture.run(runner, inputs)?,
            None => (runner.run(inputs)?, Vec::new()),
        };
        let outputs = outputs.into_iter().map(|(_, tensor)| tensor);
        let mut whole: Vec<_> = runner.model().outputs().iter().zip(outputs).collect();
        if self.all {
            whole.extend(runner.inner_tensors()?);
        }
        warnings.extend(layers.iter().find(|it| it.missing_rows > 0).map(
            |Layer { name, .. }| {
                let text = format!(
                    "rows that no later layer reads are never computed, and are written as 0; the \
                 first are in `{name}`"
                );
                Warning::new(WarningKind::Coverage, text)
            },
        ));
        let real = self.dequantize;
        let whole = whole.into_iter().map(|(spec, tensor)| {
            Ok((spec.name().to_owned(), if real { spec.dequantize(&tensor)? } else { tensor }))
        });
        let layers = layers.into_iter().map(|layer| {
            Ok((layer.name.clone(), if real { layer.dequantize()? } else { layer.tensor }))
        });
        let mut outputs = whole.chain(layers).collect::<Result<Vec<_>>>()?;
        let mut seen = HashSet::new();
        outputs.retain(|(name, _)| seen.insert(name.clone()));
        Ok(Inference { outputs, warnings })
    }

    /// Does an inference for each part of a stack, on the current rayon pool, and stacks the results.
    ///
    /// Of the warnings about inputs, those of the first part that has any are kept.
    pub fn run_stack(
        &self,
        model: &Model,
        inputs: &[(&str, &Tensor)],
        control: Control,
    ) -> Result<Inference> {
        let mut parts = unstack(model, inputs)?;
        let (count, mut done) = (parts.len(), 0);
        let (mut outputs, mut warnings, mut doubts) = (Vec::new(), BTreeSet::new(), Vec::new());
        while done < count {
            let round = next_round(&mut parts, |it| it.iter().map(Tensor::len).sum())?;
            let inferences = model.run_many(&round, |runner, part| {
                control.check()?;
                let names = model.inputs().iter().map(TensorSpec::name);
                self.run(runner, &Vec::from_iter(names.zip(part)))
            })?;
            for inference in inferences {
                let (own, general): (Vec<_>, Vec<_>) =
                    inference.warnings.into_iter().partition(|it| it.kind() == WarningKind::Input);
                warnings.extend(general);
                if doubts.is_empty() {
                    let place = format!("part {done} of the stack");
                    doubts.extend(own.into_iter().map(|it| it.about(&place)));
                }
                stack(&mut outputs, inference.outputs, done, count)?;
                done += 1;
            }
            control.advance(done, count)?;
        }
        Ok(Inference { outputs, warnings: warnings.into_iter().chain(doubts).collect() })
    }
}
