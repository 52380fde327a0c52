//! Visiting every input.

use rayon::prelude::*;

use super::tally::{Agreement, Tally};
use super::{DiffPlan, places};
use crate::ops::{Bound, Extent, Operands, Outcome, Point, RowPart};
use crate::tensor::views;
use crate::verify::compare::for_each_difference;
use crate::{Isa, Result, Tensor};

/// Inputs evaluated together. Their points and outcomes stay in the second-level cache.
const CHUNK: u64 = 2048;

/// Inputs on which a kernel departs from its own reference.
#[derive(Clone, Copy)]
pub(super) struct KernelFault {
    pub side: usize,
    pub isa: Isa,
    pub count: u64,
    channel: usize,
    first: Operands,
}

impl KernelFault {
    pub fn describe(self, plan: &DiffPlan) -> String {
        let Self { side, isa, count, channel, first } = self;
        let inputs: Vec<_> = plan
            .op
            .inputs
            .iter()
            .zip(first)
            .map(|(name, v)| format!("{name} = {}", plan.dtype.format(v)))
            .collect();
        let (semantics, inputs) = (plan.name(side), inputs.join(", "));
        format!(
            "the {isa} kernel of {semantics} departs from its reference on {count} inputs, first \
             in channel {channel} at {inputs}"
        )
    }
}

/// What one thread reuses from chunk to chunk.
struct Worker<'a> {
    plan: &'a DiffPlan,
    channel: usize,
    bounds: [Bound; 2],
    points: Vec<Point>,
    /// By place, then by side.
    outcomes: [[Vec<Outcome>; 2]; 3],
    tally: Tally,
}

pub(super) fn visit_all<'a>(
    plan: &'a DiffPlan,
    channel: usize,
    advance: &(dyn Fn(u64) -> Result<()> + Sync),
) -> Result<Tally> {
    // The input that a row shares changes slowest, and never within a chunk.
    let axes = &plan.axes;
    let rows = if plan.op.extent(1) == Extent::PerRow { axes[1].count() } else { 1 };
    let row = axes.iter().map(|axis| axis.count()).product::<u64>() / rows;
    let chunks = row.div_ceil(CHUNK);
    let worker = || {
        let (bounds, tally) = (plan.bind_both(channel, 1)?, Tally::new(plan.examples));
        Ok(Worker {
            plan,
            channel,
            bounds,
            points: Vec::new(),
            outcomes: Default::default(),
            tally,
        })
    };
    let visit = |worker: Result<Worker<'a>>, chunk: u64| {
        let (mut worker, start) = (worker?, chunk % chunks * CHUNK);
        let count = CHUNK.min(row - start);
        worker.visit(chunk / chunks * row + start, count)?;
        advance(count)?;
        Ok(worker)
    };
    let tallies = (0..rows * chunks)
        .into_par_iter()
        .fold(worker, visit)
        .map(|worker| worker.map(|w| w.tally));
    tallies.try_reduce(|| Tally::new(plan.examples), |a, b| Ok(a.merge(b)))
}

impl Worker<'_> {
    fn visit(&mut self, start: u64, count: u64) -> Result<()> {
        self.list_points(start, count);
        let places = places(&self.bounds);
        for (&place, outcomes) in places.iter().zip(&mut self.outcomes) {
            self.points.iter_mut().for_each(|at| at.place = place);
            self.bounds
                .iter()
                .zip(outcomes)
                .for_each(|(bound, outcomes)| bound.values(&self.points, outcomes));
        }
        for (index, at) in self.points.iter().enumerate() {
            let outcomes = places
                .iter()
                .zip(&self.outcomes)
                .map(|(&place, [a, b])| (place, &a[index], &b[index]));
            self.tally.add(Agreement::of(&self.bounds[0], outcomes), self.channel, at.operands);
        }
        match &self.plan.brute_force {
            Some(levels) if !levels.is_empty() => self.hold_kernels(),
            _ => Ok(()),
        }
    }

    /// Counts through the inputs with the first fastest and the second slowest.
    fn list_points(&mut self, start: u64, count: u64) {
        let axes = &self.plan.axes;
        let order: Vec<_> = [0, 2, 1].into_iter().filter(|&input| input < axes.len()).collect();
        self.points.clear();
        while (self.points.len() as u64) < count {
            let (mut rest, mut operands) = (start + self.points.len() as u64, [0.0; 3]);
            let first = axes[0].first + rest % axes[0].count();
            for &input in &order {
                operands[input] = axes[input].value(axes[input].first + rest % axes[input].count());
                rest /= axes[input].count();
            }
            let numbers = first..(axes[0].last + 1).min(first + count - self.points.len() as u64);
            self.points.extend(numbers.map(|n| {
                Point::new([axes[0].value(n), operands[1], operands[2]], 0, RowPart::Body)
            }));
        }
    }

    /// Runs the chunk as one row through each kernel.
    fn hold_kernels(&mut self) -> Result<()> {
        let (plan, places) = (self.plan, places(&self.bounds));
        // Where pairs mix, the outcomes are those of an element beside its own copy.
        let doubled = usize::from(places.contains(&RowPart::OddBody));
        let bounds = plan.bind_both(self.channel, self.points.len() << doubled)?;
        let shapes = plan.op.input_shapes(&bounds[0].shape);
        let input = |(shape, input): (&Vec<usize>, usize)| {
            Tensor::from_fn(plan.dtype, shape, |i| self.points[i >> doubled].operands[input])
        };
        let inputs = shapes.iter().zip(0..).map(input).collect::<Result<Vec<_>>>()?;
        let inputs = views(&inputs);

        for (side, bound) in bounds.iter().enumerate() {
            let outcome = |index: usize| {
                let place = if places.len() == 1 {
                    None
                } else {
                    places.iter().position(|&p| p == bound.place_of(index))
                };
                self.outcomes[place.unwrap_or(0)][side][index >> doubled]
            };
            let expected = Tensor::from_fn(bound.output_types[0], &bound.shape, |i| {
                outcome(i).map_or(0.0, |values| values[0])
            })?;
            let mut actual = bound.blank_outputs()?.remove(0);
            for &level in plan.brute_force.iter().flatten() {
                if !bound.kernel(level, &inputs, &mut actual) {
                    continue;
                }
                self.tally.isas.insert(level.isa());
                for_each_difference(&expected, &actual, |index, _| {
                    if outcome(index).is_ok() {
                        let first = self.points[index >> doubled].operands;
                        self.tally.add_fault(KernelFault {
                            side,
                            isa: level.isa(),
                            count: 1,
                            channel: self.channel,
                            first,
                        });
                    }
                });
            }
        }
        Ok(())
    }
}
