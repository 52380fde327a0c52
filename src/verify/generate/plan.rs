//! Which cases a suite has, and their parameters.

use super::SuiteRequest;
use crate::error::bail;
use crate::num::Rng;
use crate::ops::{Bound, Extent, Params, Scenario, Value};
use crate::tensor::{MAX_ELEMENTS, element_count};
use crate::verify::calls::add_new;
use crate::verify::domain::small_domain;
use crate::verify::mistakes::Mistake;
use crate::{Error, ErrorKind, Result};

const LENGTHS: [usize; 19] =
    [1, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129];
const MAX_CASES: usize = 10_000;
/// Rows of an op with a per-row input: one for each scale that its edges have.
const ROWS: usize = 6;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Filling {
    /// Every solved input, or as many as fit in this many elements a channel.
    Solved(Option<usize>),
    Random,
    /// Random, and the second input has one element.
    Broadcast,
    EveryPair,
}

pub(super) struct CasePlan {
    pub name: String,
    pub scenario: usize,
    pub content: Filling,
}

pub(super) struct SuitePlan {
    pub scenarios: Vec<Scenario>,
    pub cases: Vec<CasePlan>,
    /// The mistakes that the scenarios allow before anything is pinned.
    pub catalogue: Vec<Mistake>,
}

impl SuiteRequest {
    /// A scenario with the pinned shape, or with `each` elements a channel.
    pub(super) fn bind(&self, scenario: &Scenario, each: usize) -> Result<Bound> {
        let shape =
            self.shape.clone().unwrap_or_else(|| self.op.shape_for(&scenario.params, ROWS, each));
        element_count(&shape)?;
        self.semantics.bind(&scenario.params, scenario.dtype, &shape)
    }

    /// A scenario's parameters, fitted to the pinned lists or shape and overridden by the pins.
    fn pin(&self, mut params: Params) -> Params {
        let pinned = |name| self.pinned.get(name).is_some();
        if pinned("scale") && !pinned("multiplier") && !pinned("rshift") {
            params = params.without("multiplier").without("rshift");
        }
        if self.shape.is_some() {
            params = params.without("axis");
        }
        let axis = |shape: &Vec<usize>| self.pinned.axis_in(shape).map(|axis| shape[axis]);
        let fitted = match (self.pinned.list_length(), self.shape.as_ref().map(axis)) {
            (Some(channels), _) | (None, Some(Some(channels))) => params.with_channels(channels),
            (None, Some(None)) => params.of_channel(0),
            (None, None) => params,
        };
        // A scenario's limits may lie outside another type than its own.
        let retyped = pinned("output") && self.pinned.output() != fitted.output();
        let fitted = if retyped { fitted.without("qmin").without("qmax") } else { fitted };
        fitted.overridden_by(&self.pinned)
    }
}

impl SuitePlan {
    pub fn new(request: &SuiteRequest, rng: &mut Rng) -> Result<Self> {
        let op = request.op;
        request.pinned.refuse_empty_lists()?;
        if request.shape.as_ref().is_some_and(|shape| shape.contains(&0)) {
            bail!("an empty shape leaves nothing to generate");
        }
        let mut designed = request.semantics.method()?.scenarios(rng);
        // Pinned numbers mean something in one mode only: the pinned one, or else the default.
        if request.pinned != Params::default() {
            let mode = op.with_defaults(&request.pinned).word("mode");
            keep_if_any(&mut designed, |scenario| scenario.params.word("mode") == mode);
        }
        if let Some(dtype) = request.dtype {
            designed.retain(|scenario| scenario.dtype == dtype);
        }
        let mut catalogue = Vec::new();
        for Scenario { params, dtype, .. } in &designed {
            let bound = request.semantics.bind(params, *dtype, &op.shape_for(params, ROWS, 1))?;
            add_new(&mut catalogue, Mistake::possible_in(&bound));
        }

        let (mut scenarios, mut refusal) = (Vec::<Scenario>::new(), None);
        for scenario in designed {
            let scenario = Scenario { params: request.pin(scenario.params), ..scenario };
            let key = |s: &Scenario| {
                op.params
                    .iter()
                    .map(|p| s.params.get(p.name).cloned().or(p.default_value()))
                    .collect::<Vec<Option<Value>>>()
            };
            match request.bind(&scenario, 1) {
                Err(error) => drop(refusal.get_or_insert(error)),
                Ok(_)
                    if scenarios.iter().any(|other| {
                        other.dtype == scenario.dtype && key(other) == key(&scenario)
                    }) => {}
                Ok(_) => scenarios.push(scenario),
            }
        }
        if scenarios.is_empty() {
            return Err(refusal.unwrap_or_else(|| {
                Error::new("`dtype`: this semantics and mode take no input of that type")
                    .naming("dtype")
            }));
        }
        let cases = cases(request, &scenarios)?;
        Ok(Self { scenarios, cases, catalogue })
    }
}

fn keep_if_any<T>(items: &mut Vec<T>, keep: impl Fn(&T) -> bool) {
    if items.iter().any(&keep) {
        items.retain(keep);
    }
}

fn cases(request: &SuiteRequest, scenarios: &[Scenario]) -> Result<Vec<CasePlan>> {
    let plan = |name: String, scenario, content| CasePlan { name, scenario, content };
    let solved = scenarios
        .iter()
        .zip(0..)
        .map(|(scenario, at)| plan(scenario.name.into(), at, Filling::Solved(None)));
    let mut cases: Vec<_> = solved.collect();
    if request.shape.is_none() {
        let ties = scenarios.iter().position(|scenario| scenario.name == "ties").unwrap_or(0);
        cases.extend(
            LENGTHS.map(|length| {
                plan(format!("length-{length}"), ties, Filling::Solved(Some(length)))
            }),
        );
        if request.op.inputs.len() == 2 && small_domain(scenarios[0].dtype, 2).is_some() {
            cases.push(plan("every-pair".into(), 0, Filling::EveryPair));
        }
    }
    if request.op.extent(1) == Extent::FullOrOne {
        cases.push(plan("one-element-b".into(), 0, Filling::Broadcast));
    }
    let count = request.count.unwrap_or(cases.len() + 1);
    check_count(count, request.bind(&scenarios[0], 1024)?.len())?;
    cases.extend(
        (1..).map(|number| plan(format!("random-{number}"), 0, Filling::Random)).take(count),
    );
    cases.truncate(count);
    Ok(cases)
}

/// Refuses too many cases of so many `elements` each.
pub(super) fn check_count(count: usize, elements: usize) -> Result<()> {
    if !(1..=MAX_CASES).contains(&count) {
        return Err(
            Error::new(format_args!("`count` must be from 1 to {MAX_CASES}")).naming("count")
        );
    }
    if elements.saturating_mul(count) > 4 * MAX_ELEMENTS {
        let cause = format!(
            "{count} cases of {elements} elements are past the limit of {} in all; lower `count`",
            4 * MAX_ELEMENTS
        );
        return Err(Error::new(cause).naming("count").of_kind(ErrorKind::Limit));
    }
    Ok(())
}
