//! Which tensors a run gives, and in what form.

use std::collections::HashSet;
use std::path::PathBuf;

use super::RunOptions;
use crate::{
    Inference, Layer, LayerCapture, Model, Result, Runner, Tensor, TensorInfo, Warning, WarningKind,
};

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
}
