//! Why a semantics does not give a recorded result: a mistake in a step, or another parameter.

use std::collections::BTreeMap;

use super::Candidate;
use super::evidence::Evidence;
use crate::DType;
use crate::num::{Limits, Rounding, RoundingStep, StepKind};
use crate::ops::{Bound, Params, Point, RowPart, Semantics, Value};
use crate::verify::mistakes::Mistake;
use crate::verify::slips::{OffsetPlace, Slip};
use crate::verify::variant::Variant;

const SHOWN_CHANNELS: usize = 4;
/// Among fewer, the one result that is a step off is too often the highest or lowest by chance.
const FEW_RESULTS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Cause {
    Step(Mistake),
    /// The record is that of another value of this parameter.
    Param(&'static str, Change),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Change {
    /// The next value down or up: an integer for a shift, an `f32` for a scale.
    Step {
        up: bool,
    },
    /// The given value in some channels, and the next down or up in others.
    StepInSome,
    Zero,
    RoundedToF32,
    OfChannel {
        next: bool,
    },
}

impl Cause {
    fn slip(slip: Slip) -> Self {
        Self::Step(Mistake::Slip(slip))
    }

    /// Its name and what it is.
    fn words(self) -> (String, String) {
        let (param, change) = match self {
            Self::Step(mistake) => return (mistake.name(), mistake.describe()),
            Self::Param(param, change) => (param, change),
        };
        let subject = if param == "rshift" { "the shift".into() } else { format!("`{param}`") };
        let (name, what) = match (change, param == "rshift") {
            (Change::Step { up: false }, true) => ("one-less", "is one too small"),
            (Change::Step { up: true }, true) => ("one-more", "is one too large"),
            (Change::Step { up: false }, _) => {
                ("step-below", "is one f32 step below the given one")
            }
            (Change::Step { up: true }, _) => ("step-above", "is one f32 step above the given one"),
            (Change::StepInSome, true) => ("one-off", "is one off in some channels"),
            (Change::StepInSome, _) => ("step-off", "is one f32 step off in some channels"),
            (Change::Zero, _) => ("missing", "is missing"),
            (Change::RoundedToF32, _) => ("as-f32", "is rounded to f32 first"),
            (Change::OfChannel { next: true }, _) => ("next-channel", "is the next channel's"),
            (Change::OfChannel { .. }, _) => ("previous-channel", "is the previous channel's"),
        };
        (format!("{param}/{name}"), format!("{subject} {what}"))
    }

    /// `semantics` with this cause, as what gives `elements` results.
    pub fn candidate(self, semantics: &Semantics, elements: usize) -> Candidate {
        let (mistake, description) = Some(self.words()).unzip();
        Candidate { mistake, description, ..Candidate::exact(semantics.name(), elements) }
    }

    /// One clamp that has the ends of both, where each was seen to have only one.
    pub fn merged(self, other: Self) -> Option<Self> {
        let ends = |cause| match cause {
            Self::Step(Mistake::Slip(Slip::Clamp { min, max })) => Some((min, max)),
            _ => None,
        };
        let (ours, theirs) = (ends(self)?, ends(other)?);
        Some(Self::slip(Slip::Clamp { min: ours.0.or(theirs.0), max: ours.1.or(theirs.1) }))
    }
}

/// A semantics held against a record.
#[derive(Clone, Copy)]
pub(super) struct Inquiry<'a> {
    pub evidence: &'a Evidence<'a>,
    pub semantics: &'a Semantics,
    pub bound: &'a Bound,
}

/// A cause that gives the record, and how a report shows it.
pub(super) type Explanation = (Cause, Candidate);

impl Inquiry<'_> {
    /// The causes that fit, among those that take nothing from the record.
    pub fn plain_causes(self) -> Vec<Explanation> {
        let mut causes = Vec::new();
        for up in [false, true] {
            let params = self.scales().chain(["rshift"]);
            causes.extend(params.map(|param| Cause::Param(param, Change::Step { up })));
        }
        causes.push(Cause::Param("rshift", Change::Zero));
        causes.extend(self.scales().map(|param| Cause::Param(param, Change::RoundedToF32)));
        causes.extend(Mistake::possible_in(self.bound).into_iter().map(Cause::Step));
        let is_limited = ["qmin", "qmax"].iter().any(|it| self.given().get(it).is_some());
        causes.extend(is_limited.then_some(Cause::slip(Slip::NoLimits)));
        let mut found: Vec<_> = causes.into_iter().filter_map(|it| self.explain(it)).collect();

        let shifts = self.shifts();
        let rules = shifts.iter().map(|it| it.1).chain([Rounding::HalfUp, Rounding::Floor]);
        let logical = rules.map(Some).chain([None]).map(|rule| Slip::Logical { rule });
        found.extend(self.first_of(logical));
        found
    }

    /// The same for those that read numbers from the record, and so fit more easily by chance.
    pub fn fitted_causes(self) -> Vec<Explanation> {
        let in_some = self.scales().chain(["rshift"]).map(|it| (it, Change::StepInSome));
        let borrowed =
            self.given().of_stage().lists().map(|it| it.0).collect::<Vec<_>>().into_iter();
        let borrowed =
            borrowed.flat_map(|it| [true, false].map(|next| (it, Change::OfChannel { next })));
        let changes = in_some.chain(borrowed).filter(|_| self.bound.channels > 1);
        let mut found: Vec<_> = changes
            .filter_map(|(param, change)| self.explain(Cause::Param(param, change)))
            .collect();
        let shifts = self.shifts().into_iter();
        found.extend(self.first_of(shifts.flat_map(|it| [-1, 1].map(|by| Slip::Shift(it.0, by)))));

        let [(0, record)] = &self.evidence.expected[..] else { return found };
        let Some(range) = record.dtype().limits() else { return found };
        let recording = self.evidence.recording;
        let mut differences = BTreeMap::<i64, usize>::new();
        for index in self.evidence.sample(record.len()) {
            if let Ok([ours, _]) = recording.element(Variant::right(self.bound), index) {
                *differences.entry((record.value(index) - ours) as i64).or_default() += 1;
            }
        }
        differences.remove(&0);
        let differing: usize = differences.values().sum();
        let ends = |(min, max): (i64, i64), y: f64| (min.min(y as i64), max.max(y as i64));
        let (min, max) = record.values().fold((range.max, range.min), ends);
        let is_slight = differing < 2 && differences.keys().all(|by| by.abs() < 2);
        if min >= max || is_slight && record.len() < FEW_RESULTS {
            return found;
        }
        let clamps = [(None, Some(max)), (Some(min), None), (Some(min), Some(max))];
        found.extend(self.first_of(clamps.map(|(min, max)| Slip::Clamp { min, max })));

        // Saturation makes some differences smaller than the offset, and wrapping some larger.
        let commonest = differences.iter().max_by_key(|it| it.1).map(|it| *it.0);
        let offsets =
            commonest.into_iter().chain(differences.keys().copied().max_by_key(|by| by.abs()));
        let places =
            [OffsetPlace::BeforeSaturation, OffsetPlace::BeforeRelu, OffsetPlace::AfterSaturation];
        let offsets = offsets.flat_map(|by| places.map(|place| Slip::Offset(by, place)));
        found.extend(self.first_of(offsets.filter(|_| differing > 1)));
        found
    }

    /// Whether a cause that explains another case is consistent with this one.
    pub fn allows(self, cause: Cause) -> bool {
        let idle = match cause {
            Cause::Step(Mistake::Slip(_)) => false,
            Cause::Step(mistake) => !Mistake::possible_in(self.bound).contains(&mistake),
            Cause::Param(param, _) => self.values_of(param).is_none(),
        };
        self.explain(cause).is_some() || idle && self.gives(Variant::right(self.bound))
    }

    fn gives(self, variant: Variant) -> bool {
        self.evidence.is_given_by(variant)
    }

    fn first_of(self, slips: impl IntoIterator<Item = Slip>) -> Option<Explanation> {
        slips.into_iter().find_map(|slip| self.explain(Cause::slip(slip)))
    }

    fn explain(self, cause: Cause) -> Option<Explanation> {
        let mut candidate = cause.candidate(self.semantics, self.bound.len());
        match cause {
            Cause::Param(param, change) => self.try_change(param, change, &mut candidate)?,
            Cause::Step(mistake) if !self.gives(Variant::wrong(self.bound, mistake)) => {
                return None;
            }
            Cause::Step(Mistake::Slip(Slip::Clamp { min, max })) => {
                let own = self.results()?;
                let limits = Limits { min: min.unwrap_or(own.min), max: max.unwrap_or(own.max) };
                candidate.description = Some(format!("the result is clamped to {limits}"));
                let ends = [("qmin", min), ("qmax", max)].into_iter();
                let ends = ends.filter(|end| self.semantics.op().param(end.0).is_ok());
                candidate.params = ends.filter_map(|it| Some((it.0, it.1?.to_string()))).collect();
            }
            Cause::Step(_) => {}
        }
        Some((cause, candidate))
    }

    /// The results that the parameters allow.
    fn results(self) -> Option<Limits> {
        let params = self.evidence.recording.params;
        if self.semantics.op().param("qmin").is_err() {
            return self.bound.output_types[0].limits();
        }
        let zero = params.numbers("zero_point").iter().map(|&it| it as i64).min().unwrap_or(0);
        let Limits { min, max } = params.limits().ok()?;
        Some(Limits { min: if params.flag("relu") { zero.clamp(min, max) } else { min }, max })
    }

    /// Each rounding shift of the first channel.
    fn shifts(self) -> Vec<(RoundingStep, Rounding)> {
        let at = Point::new(self.bound.typical(0, [1.0; 3]), 0, RowPart::Body);
        let shift = |kind| match kind {
            StepKind::ShiftRight { step, rule, .. } => Some((step, rule)),
            _ => None,
        };
        self.bound.trace(&at).0.0.into_iter().filter_map(|step| shift(step.kind)).collect()
    }

    fn scales(self) -> impl Iterator<Item = &'static str> {
        self.semantics.op().param_names().filter(|name| name.ends_with("scale"))
    }

    /// The parameters, with a multiplier and shift in place of a scale that they come from.
    fn given(self) -> Params {
        let params = self.evidence.recording.params.clone();
        let derived = &self.bound.derived;
        let derived =
            if self.bound.channels == 1 { derived.of_channel(0) } else { derived.clone() };
        let params = params.overridden_by(&derived);
        if params.get("rshift").is_some() { params.without("scale") } else { params }
    }

    /// The parameters in which `param` can be changed, and its value in each channel.
    fn values_of(self, param: &str) -> Option<(Params, Vec<f64>)> {
        let is_scale = param.ends_with("scale");
        let params = if is_scale { self.evidence.recording.params.clone() } else { self.given() };
        let values = Some(params.numbers(param).to_vec()).filter(|it| !it.is_empty())?;
        Some((params, values))
    }

    /// Whether the semantics gives the record after `change`. `found` gets the value that fits.
    fn try_change(self, param: &'static str, change: Change, found: &mut Candidate) -> Option<()> {
        let (params, given) = self.values_of(param)?;
        let is_list = matches!(params.get(param), Some(Value::List(_)));
        let bind = |values: &[f64]| {
            let value = if is_list { Value::List(values.into()) } else { Value::Number(values[0]) };
            self.evidence.recording.bind(self.semantics, &params.clone().with(param, value)).ok()
        };
        let each = |change: &dyn Fn(f64) -> f64| given.iter().map(|&it| change(it)).collect();
        let stepped = |up: bool| -> Vec<f64> {
            each(&|value| match (param, up) {
                ("rshift", _) => value + if up { 1.0 } else { -1.0 },
                (_, true) => (value as f32).next_up().into(),
                (_, false) => (value as f32).next_down().into(),
            })
        };
        let values = match change {
            Change::Step { up } => stepped(up),
            Change::Zero => each(&|_| 0.0),
            Change::RoundedToF32 => each(&|value| (value as f32).into()),
            Change::OfChannel { next } => {
                let mut values = given.clone();
                values.rotate_left(if next { 1 } else { given.len() - 1 });
                values
            }
            Change::StepInSome if given.len() != self.bound.channels => return None,
            Change::StepInSome => {
                // The end of a range has no neighbour on one side.
                let inside = |values: Vec<f64>| match self.semantics.design() {
                    Some(design) if param == "rshift" => {
                        let kept = |(new, &old): (f64, &f64)| {
                            if design.rshift.contains(new as i64) { new } else { old }
                        };
                        values.into_iter().zip(&given).map(kept).collect()
                    }
                    _ => values,
                };
                let choices = [given.clone(), inside(stepped(false)), inside(stepped(true))];
                let bounds = choices.iter().map(|it| bind(it)).collect::<Option<Vec<_>>>()?;
                let chosen = self.choose_by_channel(&bounds)?.into_iter().enumerate();
                chosen.map(|(channel, choice)| choices[choice][channel]).collect()
            }
        };
        let Some(bound) = bind(&values) else {
            // The semantics refuses such a shift, but its step can still make it.
            let (Change::Step { up }, "rshift") = (change, param) else { return None };
            let slip = Slip::Shift(self.shifts().last()?.0, if up { 1 } else { -1 });
            return self.gives(Variant::wrong(self.bound, Mistake::Slip(slip))).then_some(());
        };
        self.gives(Variant::right(&bound)).then_some(())?;
        // A multiplier is derived from all the digits of an f64.
        let in_f32 = param.ends_with("scale") && bound.derived == Params::default();
        let text = |&value: &f64| if in_f32 { DType::F32.format(value) } else { value.to_string() };
        let texts: Vec<_> = values.iter().map(text).collect();
        if let (Change::StepInSome, Some(description)) = (change, &mut found.description) {
            let changed = (0..values.len()).filter(|&at| values[at] != given[at]);
            let mut each: Vec<_> =
                changed.map(|at| format!("channel {at} has {}", texts[at])).collect();
            if each.len() > SHOWN_CHANNELS {
                each.splice(
                    SHOWN_CHANNELS..,
                    [format!("and {} more", each.len() - SHOWN_CHANNELS)],
                );
            }
            *description += &format!(": {}", each.join(", "));
        }
        let value = match &texts[..] {
            [first, rest @ ..] if rest.iter().all(|it| it == first) => first.clone(),
            all => format!("[{}]", all.join(", ")),
        };
        found.params.push((param, value));
        Some(())
    }

    /// For each channel, the first of `bounds` that gives all its elements.
    fn choose_by_channel(self, bounds: &[Bound]) -> Option<Vec<usize>> {
        let mut open = vec![Vec::from_iter(0..bounds.len()); self.bound.channels];
        for index in self.evidence.telling.iter().copied().chain(0..self.bound.len()) {
            let open = &mut open[self.bound.channel_of(index)];
            open.retain(|&choice| self.evidence.agrees_at(Variant::right(&bounds[choice]), index));
            open.first()?;
        }
        Some(open.iter().map(|choices| choices[0]).collect())
    }
}
