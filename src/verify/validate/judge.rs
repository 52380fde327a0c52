//! How each layer stands against the reference.
//!
//! Once a layer differs, the model is run again with each layer's output replaced by the reference
//! as soon as it has been read. What is left of a layer's difference in that run is its own.

use super::blame::{Blame, WrongReading};
use super::capture::{Capture, Captured, comparable};
use super::finding::{Finding, FindingKind};
use super::map::DifferenceMap;
use super::opinions::{self, ScaledSteps, SecondOpinion};
use super::precision::{BF16_LIMIT, F32_LIMIT, relative_errors};
use super::reference::Expected;
use super::replay::Replay;
use super::report::{LayerResult, LayerStatus};
use super::request::TensorArchive;
use crate::formats::cvimodel::{Call, WEIGHTS};
use crate::runtime::plan::Plan;
use crate::runtime::{Hooks, Routine};
use crate::verify::compare::{Comparison, count};
use crate::{DType, Result, Tensor};

pub(super) struct LayerJudge<'a> {
    pub replay: &'a Replay<'a>,
    pub plan: &'a Plan,
    pub expected: &'a [Option<Expected>],
    pub tolerance: u64,
}

#[derive(Default)]
pub(super) struct Judgement {
    pub layers: Vec<LayerResult>,
    pub findings: Vec<Finding>,
    pub notes: Vec<Finding>,
    /// Why the first undecided layer is so.
    pub undecided: Option<String>,
    /// The numbers of the wrong layers for which the compiler wrote no instruction.
    pub uncomputed: Vec<usize>,
}

impl LayerJudge<'_> {
    pub fn capture(&self) -> Capture<'_> {
        Capture::new(self.plan, self.expected)
    }

    /// A layer against its reference, if both are there.
    pub fn compare(
        &self,
        number: usize,
        captured: &[Option<Captured>],
    ) -> Result<Option<LayerResult>> {
        let pair = self.expected[number].as_ref().zip(captured[number].as_ref());
        pair.map(|(expected, found)| self.measure(number, &expected.tensor, found)).transpose()
    }

    /// Judges the layers as they were captured from the unchanged model.
    pub fn judgement(
        &self,
        unchanged: &[Option<Captured>],
        mut float: Option<&mut dyn TensorArchive>,
    ) -> Result<Judgement> {
        let (mut all, mut blame) = (Judgement::default(), Blame::new(self));
        let (mut repaired, mut diverged) = (None, false);
        // The status of a layer that differs only because earlier ones do.
        let mut handed_on = LayerStatus::Close;
        for (number, expected) in self.expected.iter().enumerate() {
            self.replay.control.check()?;
            let (Some(expected), Some(as_run)) = (expected, &unchanged[number]) else { continue };
            let mut result = self.measure(number, &expected.tensor, as_run)?;
            if result.status == LayerStatus::Equal {
                result.status = if expected.rounded { LayerStatus::Close } else { result.status };
                all.layers.push(result);
                continue;
            }

            // With nothing before it to inherit from, the unchanged run is the evidence. So it is
            // if the repaired run broke off.
            let in_repair = std::mem::replace(&mut diverged, true)
                .then(|| repaired.get_or_insert_with(|| self.repaired_run())[number].as_ref())
                .flatten()
                .filter(|it| it.computed() >= as_run.computed());
            let captured = in_repair.unwrap_or(as_run);
            let own = self.measure(number, &expected.tensor, captured)?;
            let note = |kind, message| Finding::of_layer(&own.name, 0, kind, message);
            result.own_error = own.own_error;
            result.status = match own.status {
                LayerStatus::Wrong => {
                    let opinion = self.nearest_opinion(number, captured, &own, &mut float)?;
                    let fits = |it: &LayerResult| it.status != LayerStatus::Wrong;
                    if let Some((opinion, _)) =
                        opinion.as_ref().filter(|(_, it)| fits(it) && captured.is_consistent())
                    {
                        let SecondOpinion { flaw, instead, .. } = opinion;
                        let message = format!("{flaw}; the layer agrees with {instead}");
                        all.notes.push(note(FindingKind::Excused, message));
                        LayerStatus::Excused
                    } else if let Some(why) = self.indecision(number, captured, &own)? {
                        all.undecided.get_or_insert(why);
                        LayerStatus::Undecided
                    } else {
                        let opinion = opinion.as_ref().filter(|(_, it)| !fits(it));
                        let evidence = WrongReading {
                            number,
                            expected: opinion.map_or(&expected.tensor, |(it, _)| &it.tensor),
                            opinion: opinion.map(|(it, _)| it),
                            result: opinion.map_or(&own, |(_, it)| it),
                            captured,
                            repaired: in_repair.is_some(),
                        };
                        blame.add(&evidence)?;
                        LayerStatus::Wrong
                    }
                }
                LayerStatus::Tolerated => LayerStatus::Tolerated,
                _ if result.status == LayerStatus::Wrong => handed_on,
                _ => result.status,
            };
            match result.status {
                LayerStatus::Wrong | LayerStatus::Excused | LayerStatus::Undecided => {
                    handed_on = LayerStatus::Inherited
                }
                LayerStatus::Tolerated => {
                    let message =
                        format!("{}; its own error is within the tolerance", result.comparison);
                    all.notes.push(note(FindingKind::Tolerated, message));
                    if handed_on == LayerStatus::Close {
                        handed_on = LayerStatus::Tolerated;
                    }
                }
                _ => {}
            }
            all.layers.push(result);
        }
        all.notes.extend(signed_zeros(&all.layers));
        (all.findings, all.uncomputed) = blame.finish();
        Ok(all)
    }

    fn repaired_run(&self) -> Vec<Option<Captured>> {
        let mut capture = self.capture();
        let hooks = Hooks { intervention: Some(&mut capture), ..Hooks::default() };
        self.replay.run(self.replay.model.options.quirks, hooks).ok();
        capture.layers
    }

    /// One reading of a layer by itself: equal, close, tolerated or wrong.
    fn measure(&self, number: usize, right: &Tensor, captured: &Captured) -> Result<LayerResult> {
        let layer = &self.plan.layers[number];
        let mut result = LayerResult {
            name: layer.name.clone(),
            dtype: layer.dtype,
            shape: layer.shape,
            status: LayerStatus::Equal,
            comparison: Comparison::default(),
            own_error: None,
            channels: Vec::new(),
            signed_zeros: false,
            map: None,
        };
        if *right != captured.tensor {
            let ([expected, actual], signed_zeros) = comparable(right, &captured.tensor)?;
            result.signed_zeros = signed_zeros;
            result.comparison = Comparison::new(&expected, &actual, self.tolerance);
            if result.comparison.differing > 0 {
                let (map, channels) = DifferenceMap::new(&expected, &actual, layer.shape);
                (result.map, result.channels) = (Some(map), channels);
                let limit = self.limit(number, right, captured);
                let errors = || relative_errors(&expected, &actual, layer.shape);
                result.own_error = limit.map(|_| errors().fold(0.0, f64::max));
                result.status = match result.own_error.zip(limit) {
                    Some((error, limit)) if error <= limit => LayerStatus::Close,
                    _ if result.comparison.agrees() => LayerStatus::Tolerated,
                    _ => LayerStatus::Wrong,
                };
            }
        }
        result.comparison.elements = captured.computed();
        Ok(result)
    }

    /// The relative error that rounding explains. Integers, indexes and inputs must be equal.
    pub fn limit(&self, number: usize, right: &Tensor, captured: &Captured) -> Option<f64> {
        let layer = &self.plan.layers[number];
        match layer.dtype {
            _ if layer.is_input() => None,
            DType::Bf16 => Some(BF16_LIMIT),
            DType::F32 if right.values().all(|value| value.fract() == 0.0) => None,
            DType::F32 if captured.is_widened() && self.routine_of(number).is_none() => {
                Some(BF16_LIMIT)
            }
            DType::F32 => Some(F32_LIMIT),
            _ => None,
        }
    }

    /// The call of the CPU routine that computes a layer.
    pub fn routine_of(&self, number: usize) -> Option<&Call> {
        let name = &self.plan.layers[number].name;
        self.replay.model.routines().iter().find_map(|routine| match routine {
            Routine::Cpu(routine) => {
                routine.call.outputs.iter().any(|it| it.name() == name).then_some(&routine.call)
            }
            Routine::Tpu(_) => None,
        })
    }

    /// The second opinion that a wrong layer is nearest to, if it is nearer than to the reference.
    fn nearest_opinion(
        &self,
        number: usize,
        captured: &Captured,
        own: &LayerResult,
        float: &mut Option<&mut dyn TensorArchive>,
    ) -> Result<Option<(SecondOpinion, LayerResult)>> {
        let distance =
            |it: &LayerResult| (it.status == LayerStatus::Wrong, it.comparison.differing);
        let mut nearest: Option<(_, LayerResult)> = None;
        for mut opinion in self.opinions(number, float)? {
            captured.fill_gaps(&mut opinion.tensor);
            let result = self.measure(number, &opinion.tensor, captured)?;
            if distance(&result) < distance(nearest.as_ref().map_or(own, |(_, it)| it)) {
                nearest = Some((opinion, result));
            }
        }
        Ok(nearest)
    }

    fn opinions(
        &self,
        number: usize,
        float: &mut Option<&mut dyn TensorArchive>,
    ) -> Result<Vec<SecondOpinion>> {
        let layer = &self.plan.layers[number];
        let Some(Expected { tensor, .. }) =
            self.expected[number].as_ref().filter(|_| !layer.is_input())
        else {
            return Ok(Vec::new());
        };
        if let Some(call) = self.routine_of(number) {
            let beta = call.inputs.get(2).filter(|it| it.place.region == WEIGHTS);
            let Some(beta) = beta.filter(|_| call.function == "instance_norm") else {
                return Ok(Vec::new());
            };
            let beta = beta.tensor(&self.replay.model.weights().bytes()[beta.range()])?;
            let float = float.as_mut().and_then(|it| it.tensor(&layer.name).ok());
            return Ok(vec![opinions::with_beta(tensor, &beta, float.as_ref())?]);
        }
        let scaled = |number: usize| {
            let expected = self.expected[number].as_ref()?;
            let (steps, scale) = expected.tensor.as_slice().zip(expected.scale)?;
            Some(ScaledSteps { name: &self.plan.layers[number].name, steps, scale })
        };
        match scaled(number) {
            Some(own) => {
                let earlier: Vec<_> = (0..number).filter_map(scaled).collect();
                opinions::rescaled_extrema(own, &earlier, &layer.shape)
            }
            None if layer.dtype == DType::I8 => {
                Ok(Vec::from_iter(opinions::saturated_magnitude(tensor)?))
            }
            None => Ok(Vec::new()),
        }
    }

    /// Why a layer that differs cannot be called wrong, if that is so.
    ///
    /// An earlier layer that could not be replaced may hand on its rounding. Each such layer, up to
    /// three, explains one more limit's worth of error, and any explains one integer step.
    fn indecision(
        &self,
        number: usize,
        captured: &Captured,
        own: &LayerResult,
    ) -> Result<Option<String>> {
        const MOST: usize = 3;
        const REMEDY: &str = "model_deploy.py saves every layer with --compare_all";
        let before = self.plan.layers.iter().zip(self.expected).take(number).rev();
        let inexact = before.filter_map(|(layer, expected)| match expected {
            None => (layer.dtype.is_float() && !layer.is_input())
                .then(|| format!("`{}`, which was not compared; {REMEDY}", layer.name)),
            Some(it) => (it.tensor.dtype() != layer.dtype)
                .then(|| format!("`{}`, whose reference does not fit {}", layer.name, layer.dtype)),
        });
        let tensors = self.replay.model.tensors();
        let hides_bf16 =
            self.plan.shortfall.is_some() && tensors.iter().any(|it| it.dtype() == DType::Bf16);
        let hidden = "bf16 layers that only a complete tensor info can locate";
        let hidden = std::iter::repeat_n(hidden.to_owned(), if hides_bf16 { MOST } else { 0 });
        let sources: Vec<_> = inexact.chain(hidden).take(MOST).collect();
        let (Some(source), Some(expected)) = (sources.first(), &self.expected[number]) else {
            return Ok(None);
        };

        let ([right, found], _) = comparable(&expected.tensor, &captured.tensor)?;
        let error = relative_errors(&right, &found, own.shape).fold(0.0, f64::max);
        let is_small = error <= BF16_LIMIT * (1 + sources.len()) as f64
            || !own.dtype.is_float() && own.comparison.max_steps == 1;
        Ok((is_small && !self.plan.layers[number].is_input()).then(|| {
            format!(
                "`{}` differs a little, and may only have inherited that from {source}",
                own.name
            )
        }))
    }
}

fn signed_zeros(layers: &[LayerResult]) -> Option<Finding> {
    let mut signed = layers.iter().filter(|layer| layer.signed_zeros);
    let first = signed.next()?;
    let layers = count(1 + signed.count(), "layer");
    let message = format!("-0 and 0 were taken as equal, in {layers} from here on");
    Some(Finding::of_layer(&first.name, 0, FindingKind::SignedZero, message))
}
