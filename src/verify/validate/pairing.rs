//! Which layers have a reference, and what is left over on either side.

use std::collections::HashSet;

use super::reference::Expected;
use super::replay::Replay;
use super::report::{Finding, Kind, Uncompared};
use super::sources::Sources;
use crate::formats::npy::Npz;
use crate::runtime::plan::{Plan, PlannedLayer};
use crate::{Error, Result};

#[derive(Default)]
pub(super) struct Pairing {
    /// For each layer of the plan.
    pub expected: Vec<Option<Expected>>,
    pub not_compared: Vec<Uncompared>,
    pub findings: Vec<Finding>,
    pub notes: Vec<Finding>,
    /// Why some layers are not compared.
    pub shortfall: Option<String>,
}

impl Pairing {
    pub fn read(sources: &Sources, replay: &Replay, plan: &Plan) -> Result<Self> {
        let mut all = Self::default();
        let Some(path) = &sources.reference else {
            all.expected.resize_with(plan.layers.len(), || None);
            let remedy = match sources.is_folder {
                true => "model_deploy.py keeps its *_tpu_outputs.npz only with --debug",
                false => "give --reference or a deploy folder",
            };
            all.shortfall = Some(format!("there is no reference; {remedy}"));
            return Ok(all);
        };
        let mut npz = Npz::open(path)?;
        for layer in &plan.layers {
            let expected = all.pair(layer, &mut npz, replay)?;
            all.expected.push(expected);
        }

        // What is there before the TPU starts says nothing about the compiled instructions.
        let start = replay.steps.iter().position(|step| step.instruction().is_some()).unwrap_or(0);
        let mut computed = plan.pieces.iter().filter(|piece| piece.position > start);
        if computed.all(|piece| all.expected[piece.layer].is_none()) {
            let first =
                all.not_compared.last().map(|it| format!(" (`{}`: {})", it.name, it.reason));
            let cause = format!(
                "none of its tensors fits a layer that the TPU computes{}; name the \
                 *_tpu_outputs.npz of this build",
                first.unwrap_or_default()
            );
            return Err(Error::new(cause).in_file(path));
        }
        let unpaired = plan.layers.iter().zip(&all.expected);
        let unpaired = unpaired.filter(|(layer, it)| it.is_none() && !layer.is_input()).count();
        all.shortfall = plan.shortfall.clone().or((unpaired > 0).then(|| {
            format!(
                "the reference has no usable values for {unpaired} of them; model_deploy.py saves \
                 all with --compare_all"
            )
        }));

        let planned: HashSet<_> = plan.layers.iter().map(|layer| &layer.name[..]).collect();
        let reason = match (&sources.tensor_info, &plan.shortfall) {
            (None, _) => "overwritten or never stored; only --tensor-info can locate it",
            (_, Some(_)) => "not in the tensor info",
            (_, None) => "not a tensor of the compiled model",
        };
        for key in npz.keys().iter().filter(|key| !planned.contains(&key[..])) {
            all.skip(key, reason);
        }
        Ok(all)
    }

    fn pair(
        &mut self,
        layer: &PlannedLayer,
        npz: &mut Npz,
        replay: &Replay,
    ) -> Result<Option<Expected>> {
        if !npz.contains(&layer.name) {
            self.skip(&layer.name, "not in the reference");
            return Ok(None);
        }
        let array = npz.read(&layer.name)?;
        let fits = array.tensor.len() == layer.shape.iter().product::<usize>();
        let expected = match Expected::new(layer, array) {
            Ok(expected) => expected,
            Err(reason) => {
                // The user would get a result of another size, whatever its values.
                if !fits && replay.model.outputs().iter().any(|it| it.name() == layer.name) {
                    let (end, message) = (replay.steps.len(), reason.to_string());
                    self.findings.push(Finding::of_layer(
                        &layer.name,
                        end,
                        Kind::Mismatch,
                        message,
                    ));
                }
                self.skip(&layer.name, reason);
                return Ok(None);
            }
        };
        let treatment = match (expected.rounded, expected.tensor.dtype() == layer.dtype) {
            (false, true) => return Ok(Some(expected)),
            (true, true) => "and they were rounded",
            (_, false) => "and they count as differences; NaN shows as 32767",
        };
        let message =
            format!("the reference holds values that {} cannot, {treatment}", layer.dtype);
        self.notes.push(Finding::of_layer(&layer.name, 0, Kind::RoundedReference, message));
        Ok(Some(expected))
    }

    fn skip(&mut self, name: &str, reason: impl ToString) {
        self.not_compared.push(Uncompared { name: name.to_owned(), reason: reason.to_string() });
    }
}
