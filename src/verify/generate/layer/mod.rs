//! The suites of `conv2d` and `matmul`: layers of many sizes for the sums, and for the output stage
//! one layer for each scenario of `requantize`.

mod draft;
mod shapes;
mod steer;

use super::plan::{SuitePlan, check_count};
use super::solve::Solved;
use super::{GenerateOptions, GenerateReport, MistakeCoverage, SuiteRequest, why_missed};
use crate::error::bail;
use crate::num::Rng;
use crate::ops::{Bound, Call, Layer, LayerForm, MAX_PRODUCTS, Params, Scenario};
use crate::tensor::views;
use crate::vectors::writer::NewCase;
use crate::verify::calls::add_new;
use crate::verify::layer_mistakes;
use crate::verify::mistakes::Mistake;
use crate::verify::variant::{Variant, distance};
use crate::{Control, Error, ErrorKind, Result, Tensor, TensorView};
use draft::Draft;
use shapes::{Contents, Pins, Template};
use steer::Steering;

/// The elements of a case, besides the steered ones, on which each mistake is tried.
const SAMPLE: usize = 2048;
/// So many layers that are there for their sums come before those for the output stage.
const MOST_TELLING: usize = 3;

struct LayerPlan {
    name: String,
    layer: Layer,
    /// The layer's own, without those of the output stage.
    params: Params,
    contents: Contents,
    /// The scenario whose telling sums it is steered to.
    steered: Option<usize>,
}

/// Whether a mistake changes an element of the result.
fn shows(bound: &Bound, mistake: Mistake, inputs: &[TensorView], index: usize) -> bool {
    let op = bound.layer.map_or(LayerForm::Conv2d, |layer| layer.form).op();
    let [right, wrong] = [Variant::right(bound), Variant::wrong(bound, mistake)]
        .map(|it| it.element(op, inputs, index));
    distance(bound, &right, &wrong).is_some_and(|steps| steps > 0)
}

/// `stage` is the call of `requantize` that the sums of `call` go through.
pub(super) fn generate(
    call: &Call,
    (form, stage): (LayerForm, Call),
    options: &GenerateOptions,
    control: Control,
) -> Result<GenerateReport> {
    call.refuse_fixed_inputs("which gen chooses; only parameters can be pinned")?;
    let (seed, rng) = (options.seed, &mut Rng::new(options.seed));
    let stage = &SuiteRequest::new(&stage, &GenerateOptions { seed, ..Default::default() })?;
    let request = &layer_request(call, stage, options);
    let shapes = [request.shape.as_deref(), request.w_shape.as_deref()];
    let pins = &Pins::new(form, &request.pinned, request.dtype, shapes)?;

    let SuitePlan { mut scenarios, mut catalogue, .. } = SuitePlan::new(stage, rng)?;
    scenarios.retain(|scenario| scenario.params.get("axis").is_none());
    let plans = plans(pins, &scenarios, rng)?;
    let biased = catalogue.contains(&Mistake::NoBias);
    let possible: Vec<_> =
        plans.iter().flat_map(|plan| layer_mistakes::possible_in(&plan.layer, biased)).collect();
    let plans = counted(plans, pins, options.count, rng)?;
    let solved = scenarios.iter().map(|scenario| Solved::new(stage, scenario, rng, control));
    let solved = solved.collect::<Result<Vec<_>>>()?;
    solved.iter().for_each(|solved| add_new(&mut catalogue, solved.mistakes.clone()));
    catalogue.splice(0..0, layer_mistakes::catalogue(form, biased));

    let (mut cases, mut caught) = (Vec::new(), Vec::<(Mistake, String)>::new());
    let (mut warnings, mut undefined) = (Vec::new(), "");
    for (number, plan) in plans.iter().enumerate() {
        control.advance(number, plans.len())?;
        let is_open = |mistake: &Mistake| caught.iter().all(|done| done.0 != *mistake);
        let mut open: Vec<_> = catalogue.iter().copied().filter(is_open).collect();
        let chosen = scenarios[plan.steered.unwrap_or(0)].params.clone();
        // Pinned lists keep their length, so that a wrong one is refused.
        let chosen = chosen.with_channels(plan.layer.outputs).overridden_by(&stage.pinned);
        let layer = (plan.layer, plan.params.clone().overridden_by(&chosen));
        let mut draft = Draft::new(request, layer, plan.contents, plan.steered.is_none(), rng)?;
        let steered = match plan.steered {
            Some(scenario) => Steering::new(&mut draft, &solved[scenario]).run(&open, rng)?,
            None => Vec::new(),
        };
        if let Err(why) = draft.make_defined()? {
            undefined = why;
            continue;
        }
        let (bound, inputs) = (draft.bind()?, views(&draft.inputs));
        let (sums, mut expected) = (plan.layer.sums(&inputs)?, bound.blank_outputs()?);
        assert!(bound.reference(&[sums.as_view()], &mut expected).is_none(), "it was made defined");
        add_new(&mut warnings, bound.warnings.clone());

        let own = Mistake::possible_in(&bound);
        open.retain(|&it| own.contains(&it) && is_caught(&bound, it, &inputs, &sums, &steered));
        caught.extend(open.into_iter().map(|mistake| (mistake, plan.name.clone())));
        let (name, semantics) = (plan.name.clone(), request.semantics.clone());
        cases.push(NewCase {
            name,
            semantics,
            params: draft.params,
            inputs: draft.inputs,
            expected,
        });
    }
    if cases.is_empty() {
        bail!("no input was found for which these parameters are defined: {undefined}");
    }

    let free = stage.free_parameters(&scenarios);
    let coverage = catalogue.iter().map(|&mistake| {
        MistakeCoverage::new(mistake, &caught, || match mistake {
            Mistake::Sum(_) | Mistake::Accumulator(_) if possible.contains(&mistake) => (
                false,
                "missed: no case shows it; larger sums, a smaller scale or more cases may".into(),
            ),
            _ if mistake.tail_width().is_none() && solved.iter().any(|it| it.can_show(mistake)) => {
                (false, "missed: a sum shows it, but no case reaches that sum".into())
            }
            _ => why_missed(mistake, &solved, &free),
        })
    });
    Ok(request.report(cases, coverage.collect(), warnings))
}

/// The shapes are those of the case that the call was read from, unless others are given.
fn layer_request(call: &Call, stage: &SuiteRequest, options: &GenerateOptions) -> SuiteRequest {
    let shape = |given: &Option<Vec<usize>>, input: usize| {
        let from_case = options.shape.is_none() && options.w_shape.is_none();
        let own = call.case_inputs.get(input).filter(|_| from_case);
        given.clone().or(own.map(|tensor| tensor.shape().to_vec()))
    };
    let own = call.params.iter().filter(|(name, _)| stage.op.param(name).is_err());
    SuiteRequest {
        op: call.op(),
        semantics: call.semantics.clone(),
        seed: options.seed,
        pinned: own.fold(stage.pinned.clone(), |all, (name, value)| all.with(name, value.clone())),
        dtype: call.dtype,
        shape: shape(&options.shape, 0),
        w_shape: shape(&options.w_shape, 1),
        count: options.count,
    }
}

impl LayerPlan {
    fn new(name: String, template: &Template, pins: &Pins, rng: &mut Rng) -> Result<Self> {
        let (layer, params) = pins.fit(template, rng)?;
        Ok(Self { name, layer, params, contents: template.contents, steered: None })
    }

    /// Whether the two differ in more than the value of a zero point.
    fn differs_from(&self, other: &Self) -> bool {
        let kind = |it: &Self| Layer { zero_point: it.layer.zero_point.abs().min(1), ..it.layer };
        (kind(self), self.contents) != (kind(other), other.contents)
    }
}

/// The layers that the pins allow, the most telling first.
fn plans(pins: &Pins, scenarios: &[Scenario], rng: &mut Rng) -> Result<Vec<LayerPlan>> {
    let (mut plans, mut steered, mut refusal) = (Vec::<LayerPlan>::new(), Vec::new(), None);
    for template in Template::all(pins.form) {
        match LayerPlan::new(template.name.into(), &template, pins, rng) {
            Ok(plan) if plans.iter().all(|other| plan.differs_from(other)) => plans.push(plan),
            Ok(_) => {}
            Err(error) => drop(refusal.get_or_insert(error)),
        }
    }
    if let Some(error) = refusal.filter(|_| plans.is_empty()) {
        return Err(error);
    }
    for (number, scenario) in scenarios.iter().enumerate() {
        let (name, template) =
            (format!("stage-{}", scenario.name), Template::steerable(pins.form, number));
        let plan = LayerPlan::new(name, &template, pins, rng).ok();
        steered.extend(plan.map(|plan| LayerPlan { steered: Some(number), ..plan }));
    }
    let at = MOST_TELLING.min(plans.len());
    plans.splice(at..at, steered);
    Ok(plans)
}

/// Cuts the plans to `count`, or adds realistic ones.
fn counted(
    mut plans: Vec<LayerPlan>,
    pins: &Pins,
    count: Option<usize>,
    rng: &mut Rng,
) -> Result<Vec<LayerPlan>> {
    let size = |layer: &Layer| {
        let inputs = layer.input_shapes().map(|shape| shape.iter().product::<usize>());
        layer.len() + inputs[0] + inputs[1]
    };
    let largest = plans.iter().map(|plan| size(&plan.layer)).max().unwrap_or(0);
    let count = count.unwrap_or(plans.len());
    check_count(count, largest)?;
    let mut templates = Template::all(pins.form);
    templates.retain(|it| it.contents == Contents::Typical && pins.fit(it, rng).is_ok());
    for (number, template) in (1..=count.saturating_sub(plans.len())).zip(templates.iter().cycle())
    {
        plans.push(LayerPlan::new(format!("random-{number}"), template, pins, rng)?);
    }
    plans.truncate(count);
    let products: u64 =
        plans.iter().map(|it| it.layer.len() as u64 * it.layer.depth() as u64).sum();
    if products > MAX_PRODUCTS {
        let cause = format!(
            "{count} cases have {products} products, and the limit is 2^{} in all; lower `count`",
            MAX_PRODUCTS.ilog2()
        );
        return Err(Error::new(cause).naming("count").of_kind(ErrorKind::Limit));
    }
    Ok(plans)
}

/// What a case catches is measured on the case itself, not assumed from how it was made.
fn is_caught(
    bound: &Bound,
    mistake: Mistake,
    inputs: &[TensorView],
    sums: &Tensor,
    steered: &[usize],
) -> bool {
    let only_sums = [sums.as_view()];
    let (inputs, step) = match mistake {
        Mistake::Sum(_) => (inputs, bound.len().div_ceil(SAMPLE) | 1),
        _ => (&only_sums[..], bound.len().div_ceil(16 * SAMPLE) | 1),
    };
    let mut tried = steered.iter().copied().chain((0..bound.len()).rev().step_by(step));
    tried.any(|index| shows(bound, mistake, inputs, index))
}
