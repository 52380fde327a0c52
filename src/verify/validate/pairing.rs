//! Which layers have a reference, and what is left over on either side.

use std::collections::HashSet;

use super::finding::{Finding, FindingKind};
use super::reference::{Expected, Scales};
use super::replay::Replay;
use super::report::Uncompared;
use super::request::TensorArchive;
use crate::runtime::input::key_of;
use crate::runtime::plan::{Plan, PlannedLayer};
use crate::runtime::same_layout;
use crate::{DType, Error, Result, Tensor, TensorInfo, TensorSpec};

const REMEDY: &str = "name the *_tpu_outputs.npz of this build (float tensors are for `compare`)";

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
    /// An error means that the reference cannot be read, or is not that of this build.
    pub fn new(
        replay: &Replay,
        plan: &Plan,
        tensor_info: Option<&TensorInfo>,
        reference: Option<&mut dyn TensorArchive>,
    ) -> Result<Self> {
        let scales = scales(plan, tensor_info);
        let mut all = Self { findings: scale_conflicts(plan, &scales), ..Self::default() };
        let Some(reference) = reference else {
            all.expected.resize_with(plan.layers.len(), || None);
            all.shortfall = Some("there is no reference".into());
            return Ok(all);
        };

        let names = reference.names();
        let mut unused: HashSet<_> = names.iter().map(String::as_str).collect();
        for (layer, scales) in plan.layers.iter().zip(scales) {
            replay.control.check()?;
            let key = match layer.spec.as_ref().filter(|spec| spec.is_input) {
                Some(spec) => key_of(replay.model, spec, &names),
                None => unused.get(&layer.name[..]).copied(),
            };
            let expected = match key {
                Some(key) => {
                    unused.remove(key);
                    all.pair(replay, layer, reference.tensor(key)?, scales)
                }
                None => Err(Error::new("not in the reference")),
            };
            let expected = expected.map_err(|reason| all.skip(&layer.name, reason));
            all.expected.push(expected.ok());
        }
        all.check_build(replay, plan).map_err(|error| reference.blame(error))?;

        let layers = || plan.layers.iter().zip(&all.expected);
        let unpaired = layers().filter(|(layer, it)| it.is_none() && !layer.is_input()).count();
        let rounded = layers().filter(|(_, it)| it.as_ref().is_some_and(|it| it.rounded));
        all.notes.extend(rounded.map(|(layer, _)| {
            let message = "the reference holds values that bf16 cannot, and they were rounded";
            Finding::of_layer(&layer.name, 0, FindingKind::RoundedReference, message.into())
        }));
        all.shortfall = plan.shortfall.clone().or((unpaired > 0).then(|| {
            format!(
                "the reference has no usable values for {unpaired} of them; model_deploy.py saves \
                 all with --compare_all"
            )
        }));
        let reason = match (tensor_info, &plan.shortfall) {
            (None, _) => "overwritten or never stored; only a tensor info can locate it",
            (_, Some(_)) => "not in the tensor info",
            (_, None) => "not a tensor of the compiled model",
        };
        names.iter().filter(|it| unused.contains(&it[..])).for_each(|name| all.skip(name, reason));
        Ok(all)
    }

    /// An error says why the two cannot be compared.
    fn pair(
        &mut self,
        replay: &Replay,
        layer: &PlannedLayer,
        given: Tensor,
        scales: Scales,
    ) -> Result<Expected> {
        let count: usize = layer.shape.iter().product();
        if let Some(spec) = layer.spec.as_ref().filter(|spec| spec.is_input) {
            let given = if given.len() == count { given.reshape(&layer.shape)? } else { given };
            return Ok(Expected {
                scale: scales.stored,
                ..Expected::exact(spec.quantize(&given)?)
            });
        }
        // Only an output's shape reaches the user, who would get another one whatever its values.
        let output = replay.model.outputs().iter().find(|spec| spec.name() == layer.name);
        let shape = output.map_or(&layer.shape[..], TensorSpec::shape);
        if given.len() != count || output.is_some() && !same_layout(given.shape(), shape) {
            let message =
                format!("the reference has shape {:?}, and the model {shape:?}", given.shape());
            self.findings.extend(output.map(|_| {
                let end = replay.steps.len();
                Finding::of_layer(&layer.name, end, FindingKind::Mismatch, message.clone())
            }));
            return Err(Error::new(message));
        }
        Expected::new(given.reshape(&layer.shape)?, layer.dtype, scales)
    }

    /// Refuses a reference that cannot be the interpreter's for this build.
    fn check_build(&self, replay: &Replay, plan: &Plan) -> Result<()> {
        let paired = plan.layers.iter().zip(&self.expected);
        let paired = paired.filter_map(|(layer, expected)| Some((layer, expected.as_ref()?)));
        let (bf16, steps): (Vec<_>, Vec<_>) =
            paired.filter(|it| !it.0.is_input()).partition(|it| it.0.dtype == DType::Bf16);
        if let Some((layer, expected)) = steps.iter().find(|(_, expected)| expected.rounded) {
            return Err(Error::new(format_args!(
                "this is the reference of another build: `{}` does not hold whole steps of its \
                 scale, {:.6}; {REMEDY}",
                layer.name,
                expected.scale.unwrap_or(1.0)
            )));
        }
        let rounded: Vec<_> = bf16.iter().filter(|(_, expected)| expected.rounded).collect();
        if 2 * rounded.len() > bf16.len() {
            return Err(Error::new(format_args!(
                "this is the reference of another build: most bf16 layers, such as `{}`, hold \
                 values that bf16 cannot; {REMEDY}",
                rounded[0].0.name
            )));
        }

        // What is there before the TPU starts says nothing about the compiled instructions.
        let start = replay.steps.iter().position(|step| step.instruction().is_some()).unwrap_or(0);
        let mut computed = plan.pieces.iter().filter(|piece| piece.position > start);
        if computed.all(|piece| self.expected[piece.layer].is_none()) {
            let last =
                self.not_compared.last().map(|it| format!(" (`{}`: {})", it.name, it.reason));
            return Err(Error::new(format_args!(
                "none of its tensors fits a layer that the TPU computes{}; {REMEDY}",
                last.unwrap_or_default()
            )));
        }
        Ok(())
    }

    fn skip(&mut self, name: &str, reason: impl ToString) {
        self.not_compared.push(Uncompared { name: name.to_owned(), reason: reason.to_string() });
    }
}

/// For each layer of the plan.
fn scales(plan: &Plan, tensor_info: Option<&TensorInfo>) -> Vec<Scales> {
    let listed = tensor_info.map(TensorInfo::scales).unwrap_or_default();
    let of_layer = |layer: &PlannedLayer| Scales {
        stored: layer.spec.as_ref().and_then(TensorSpec::scale).map(f64::from),
        listed: listed.get(&layer.name[..]).copied(),
    };
    plan.layers.iter().map(of_layer).collect()
}

/// Steps can be right and still stand for wrong values, if the model states another scale.
fn scale_conflicts(plan: &Plan, scales: &[Scales]) -> Vec<Finding> {
    let conflict = |(number, layer): (usize, &PlannedLayer)| {
        let (stored, listed) = scales[number].conflict()?;
        let position = plan.pieces.iter().find(|piece| piece.layer == number)?.position;
        let message = format!(
            "the model and the tensor info disagree on its scale: {stored:.6} against {listed:.6}"
        );
        Some(Finding::of_layer(&layer.name, position, FindingKind::Mismatch, message))
    };
    plan.layers.iter().enumerate().filter_map(conflict).collect()
}
