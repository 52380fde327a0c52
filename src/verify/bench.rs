//! `bench`: timing the references and kernels that `check` runs.

use std::hint::black_box;
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::num::Rng;
use crate::ops::{Bound, Extent, Op, Params, Semantics};
use crate::simd::Level;
use crate::tensor::views;
use crate::{DType, Error, Result, Tensor};

/// How long one figure is measured for, unless five runs take longer.
const BUDGET: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Layout {
    ChannelFirst,
    ChannelLast,
}

/// One thing to time, on each level.
pub(crate) struct Workload {
    pub op: &'static Op,
    semantics: Semantics,
    layout: Option<Layout>,
    dtype: DType,
    params: Params,
    shape: Vec<usize>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Timing {
    pub op: &'static str,
    pub semantics: String,
    /// `scalar` is the reference.
    pub isa: &'static str,
    pub dtype: DType,
    pub layout: Option<Layout>,
    pub shape: Vec<usize>,
    pub elements: usize,
    pub elements_per_ns: f64,
}

impl Workload {
    /// A semantics with realistic parameters, in each layout and main type that it has. There are
    /// as many of the `channels` as divide `elements`.
    pub fn all(
        op: &'static Op,
        semantics: &Semantics,
        elements: usize,
        channels: usize,
        layouts: &[Layout],
    ) -> Result<Vec<Self>> {
        let channels = (1..=channels.min(elements))
            .rev()
            .find(|&count| elements.is_multiple_of(count))
            .unwrap_or(1);
        let each = elements / channels;
        let mut scenarios = semantics.method()?.scenarios(&mut Rng::new(1));
        // An op without parameters has one scenario for each type.
        scenarios.truncate(if op.params.is_empty() { scenarios.len() } else { 1 });
        let mut workloads = Vec::new();
        for scenario in scenarios {
            let params = scenario.params.with_channels(channels);
            let per_channel = params.list_length().is_some();
            for layout in
                if per_channel { layouts.iter().copied().map(Some).collect() } else { vec![None] }
            {
                let params = if layout == Some(Layout::ChannelLast) {
                    params.clone().with_number("axis", 2)
                } else {
                    params.clone()
                };
                let shape = op.shape_for(
                    &params,
                    channels,
                    if per_channel || op.extent(1) == Extent::PerRow { each } else { elements },
                );
                workloads.push(Self {
                    op,
                    semantics: semantics.clone(),
                    layout,
                    dtype: scenario.dtype,
                    params,
                    shape,
                });
            }
        }
        Ok(workloads)
    }

    fn inputs(&self, bound: &Bound) -> Result<Vec<Tensor>> {
        let mut rng = Rng::new(2);
        let normals: Vec<_> = (0..4099).map(|_| [(); 3].map(|()| rng.normal())).collect();
        let input = |(shape, input): (&Vec<usize>, usize)| {
            Tensor::from_fn(self.dtype, shape, |i| {
                bound.typical(bound.channel_of(i), normals[i % normals.len()])[input]
            })
        };
        self.op.input_shapes(&self.shape).iter().zip(0..).map(input).collect()
    }

    /// Times the reference if `scalar`, and each level that has a kernel, on one thread.
    pub fn time(&self, scalar: bool, levels: &[Level]) -> Result<Vec<Timing>> {
        let bound = self.semantics.bind(&self.params, self.dtype, &self.shape)?;
        let (inputs, mut outputs) = (self.inputs(&bound)?, bound.blank_outputs()?);
        let inputs = views(&inputs);
        let timing = |isa, seconds: f64| Timing {
            op: self.op.name,
            semantics: self.semantics.name().into(),
            isa,
            dtype: self.dtype,
            layout: self.layout,
            shape: self.shape.clone(),
            elements: bound.len(),
            elements_per_ns: bound.len() as f64 / (seconds * 1e9),
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().map_err(Error::new)?;
        Ok(pool.install(|| {
            let mut timings = Vec::new();
            for &level in levels {
                if bound.kernel(level, &inputs, &mut outputs[0]) {
                    let seconds = fastest(|| {
                        bound.kernel(level, black_box(&inputs), black_box(&mut outputs[0]))
                    });
                    timings.push(timing(level.isa().name(), seconds));
                }
            }
            if scalar || timings.is_empty() {
                timings.insert(
                    0,
                    timing(
                        "scalar",
                        fastest(|| bound.reference(black_box(&inputs), black_box(&mut outputs))),
                    ),
                );
            }
            timings
        }))
    }
}

/// The seconds that one run takes in the fastest batch. Batches are long enough for the clock.
fn fastest<T>(mut run: impl FnMut() -> T) -> f64 {
    let (start, mut runs, mut best, mut batches) = (Instant::now(), 1u32, f64::INFINITY, 0);
    while batches < 5 || start.elapsed() < BUDGET {
        let batch = Instant::now();
        (0..runs).for_each(|_| drop(black_box(run())));
        let elapsed = batch.elapsed();
        if elapsed < Duration::from_micros(100) {
            runs *= 2;
        } else {
            (best, batches) = (best.min(elapsed.as_secs_f64() / f64::from(runs)), batches + 1);
        }
    }
    best
}
