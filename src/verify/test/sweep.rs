//! Every input, for pinned parameters.
//!
//! The inputs of a request count upward, so a subject that can make them is sent only the first.
//! The expected results are runs between the steps that bisection finds in the reference.

use std::ops::ControlFlow;

use super::subject::TestRequest;
use super::trial::{Failing, Tester};
use crate::ops::{Bound, Params, Point, RowPart};
use crate::simd::Level;
use crate::verify::domain::Axis;
use crate::verify::thorough::Stimulus;
use crate::verify::variant::Variant;
use crate::{DType, Result, Tensor};

/// The inputs of one request. They stay in the subject's cache, and hide the cost of a round trip.
const REQUEST: u64 = 1 << 17;
/// With more steps than this in a request, computing each element is faster.
const MAX_STEPS: usize = 48;

/// How far a sweep got.
#[derive(Default)]
pub(super) struct Swept {
    pub requests: usize,
    pub elements: u64,
    /// Inputs that were not sent, since the semantics has no result for them.
    pub undefined: u64,
}

enum Expected {
    Defined(Tensor),
    Undefined,
    /// Some inputs are undefined.
    Mixed,
}

/// Stops at the first request that fails.
pub(super) fn sweep(
    tester: &mut Tester,
    pinned: &Params,
    inputs: Axis,
    swept: &mut Swept,
) -> Result<Option<Failing>> {
    let channels = pinned.list_length().unwrap_or(1);
    let total = inputs.count() * channels as u64;
    for params in (0..channels).map(|channel| pinned.of_channel(channel)) {
        for start in (inputs.first..=inputs.last).step_by(REQUEST as usize) {
            let mut pending = vec![(start, inputs.last.min(start + REQUEST - 1))];
            while let Some((first, last)) = pending.pop() {
                let mut part = inputs;
                (part.first, part.last) = (first, last);
                let bound =
                    tester.semantics.bind(&params, DType::I32, &[1, 1, part.count() as usize])?;
                match expected(&bound, part)? {
                    Expected::Undefined => swept.undefined += part.count(),
                    Expected::Mixed => {
                        let middle = first.midpoint(last);
                        pending.extend([(middle + 1, last), (first, middle)]);
                    }
                    Expected::Defined(y) => {
                        swept.requests += 1;
                        swept.elements += part.count();
                        if let Some(failing) = send(tester, &params, &bound, part, &y)? {
                            return Ok(Some(failing));
                        }
                    }
                }
            }
            tester.control.advance((swept.elements + swept.undefined) as usize, total as usize)?;
        }
    }
    Ok(None)
}

fn values(part: Axis) -> Vec<i32> {
    let first = part.value(part.first) as i32;
    (0..part.count() as i32).map(|step| first.wrapping_add(step)).collect()
}

fn send(
    tester: &mut Tester,
    params: &Params,
    bound: &Bound,
    part: Axis,
    expected: &Tensor,
) -> Result<Option<Failing>> {
    let (ramp, sizes) = (tester.abilities.ramps, [1, 1, bound.len()]);
    let x = if ramp { vec![part.value(part.first) as i32] } else { values(part) };
    let answer = tester
        .subject
        .answer(&TestRequest { ramp, ..TestRequest::new(params, bound, sizes, &x) })?;
    let case = || {
        let name = format!("from {} to {}", part.value(part.first), part.value(part.last));
        Stimulus::new(name, params.clone(), sizes, values(part))
    };
    Failing::judge(case, 0, expected, answer)
}

fn expected(bound: &Bound, part: Axis) -> Result<Expected> {
    let probe = |x| Variant::right(bound).probe(&Point::new([x, 0.0, 0.0], 0, RowPart::Body));
    let mut runs = vec![(0, probe(part.value(part.first)).outcome)];
    let found = part.changes(part.first, probe, |number, _, after| {
        runs.push(((number + 1 - part.first) as usize, after.outcome));
        if runs.len() > MAX_STEPS { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let mut outputs = bound.blank_outputs()?;
    let (y, undefined) = (&mut outputs[0], runs.iter().filter(|run| run.1.is_err()).count());
    let (undefined, all) = if found.is_continue() && bound.stepwise {
        let ends = runs.iter().skip(1).map(|run| run.0).chain([bound.len()]);
        for (&(start, outcome), end) in runs.iter().zip(ends) {
            let value = outcome.unwrap_or_default()[0] as i64;
            match y.dtype().size() {
                1 => y.view_mut()[start..end].fill(value as u8),
                2 => y.view_mut()[start..end].fill(value as u16),
                _ => y.view_mut()[start..end].fill(value as u32),
            }
        }
        (undefined, runs.len())
    } else {
        let x = Tensor::new(&bound.shape, &values(part))?;
        let inputs = &[x.as_view()];
        let by_kernel = |level| bound.is_surely_defined(inputs) && bound.kernel(level, inputs, y);
        let undefined = if Level::best().is_some_and(by_kernel) {
            None
        } else {
            bound.reference(inputs, &mut outputs)
        };
        (undefined.map_or(0, |it| it.count), bound.len())
    };
    Ok(match undefined {
        0 => Expected::Defined(outputs.remove(0)),
        _ if undefined == all => Expected::Undefined,
        _ => Expected::Mixed,
    })
}
