//! `bench`: timing the references and kernels that `check` runs.

use std::hint::black_box;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::calls::levels;
use crate::num::Rng;
use crate::ops::{Bound, Extent, LayerForm, Op, Params, Semantics};
use crate::simd::Level;
use crate::tensor::{MAX_ELEMENTS, views};
use crate::{Control, DType, Error, Isa, Judged, Result, Tensor, Verdict};

/// How long one figure is measured for, unless five runs take longer.
const BUDGET: Duration = Duration::from_millis(40);

/// Where the channels lie in a tensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum ChannelLayout {
    /// Each channel's elements are together.
    ChannelFirst,
    /// Neighbouring elements are in different channels.
    ChannelLast,
}

/// What [`bench()`] times.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BenchOptions {
    /// Only the op of this name, in place of every arithmetic op.
    pub op: Option<String>,
    /// Only the semantics of this name.
    pub semantics: Option<String>,
    /// The size of the tensor; 16,384 by default.
    pub elements: usize,
    /// At most this many channels, for the ops that have them; 16 by default.
    pub channels: usize,
    /// Only this layout, for the ops that have both.
    pub layout: Option<ChannelLayout>,
    /// The instruction sets whose kernels are timed, if not all of this CPU's.
    pub isas: Option<Vec<Isa>>,
    /// Time the reference too, as by default. Where no kernel runs, it is timed anyway.
    pub scalar: bool,
}

impl Default for BenchOptions {
    fn default() -> Self {
        Self {
            op: None,
            semantics: None,
            elements: 16384,
            channels: 16,
            layout: None,
            isas: None,
            scalar: true,
        }
    }
}

/// What [`bench()`] measured.
#[derive(Debug)]
pub struct BenchReport {
    /// By workload, then by level.
    pub(crate) rows: Vec<Vec<KernelTiming>>,
}

impl BenchReport {
    /// Every figure.
    pub fn timings(&self) -> impl Iterator<Item = &KernelTiming> {
        self.rows.iter().flatten()
    }
}

impl Judged for BenchReport {
    fn verdict(&self) -> Verdict {
        Verdict::Agreed
    }
}

/// Times references and kernels on one thread, with realistic parameters and inputs.
pub fn bench(options: &BenchOptions, control: Control) -> Result<BenchReport> {
    let BenchOptions { elements, channels, .. } = *options;
    if channels == 0 {
        return Err(Error::new("`channels` must be at least 1").naming("channels"));
    }
    if !(1..=MAX_ELEMENTS).contains(&elements) {
        let cause = format!("`elements` must be from 1 to {MAX_ELEMENTS}");
        return Err(Error::new(cause).naming("elements"));
    }
    let ops = match &options.op {
        Some(name) => vec![Op::named(name)?],
        None => Op::all().filter(|op| op.is_arithmetic()).collect(),
    };
    // A layer's time goes to its sums, which all its semantics share.
    let most = |op: &Op| if ops.len() > 1 && op.layer_form().is_some() { 1 } else { usize::MAX };
    let mut chosen: Vec<_> =
        ops.iter().flat_map(|op| op.semantics().iter().take(most(op))).cloned().collect();
    if let Some(name) = &options.semantics {
        chosen = ops.iter().filter_map(|op| op.semantics_named(name).ok()).collect();
        if chosen.is_empty() {
            ops[0].semantics_named(name)?;
        }
    }
    let both = vec![ChannelLayout::ChannelFirst, ChannelLayout::ChannelLast];
    let (layouts, mut workloads) = (options.layout.map_or(both, |it| vec![it]), Vec::new());
    for semantics in &chosen {
        workloads.extend(Workload::all(semantics, elements, channels, &layouts)?);
    }
    let levels = levels(options.isas.as_deref())?;
    let time = |(done, workload): (usize, &Workload)| {
        control.advance(done, workloads.len())?;
        workload.time(options.scalar, &levels)
    };
    Ok(BenchReport { rows: workloads.iter().enumerate().map(time).collect::<Result<_>>()? })
}

/// One thing to time, on each level.
struct Workload {
    op: &'static Op,
    semantics: Semantics,
    layout: Option<ChannelLayout>,
    dtype: DType,
    params: Params,
    /// One for each input.
    shapes: Vec<Vec<usize>>,
}

/// The speed of one semantics on one instruction set.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct KernelTiming {
    /// The op's name.
    pub op: &'static str,
    /// That of the semantics.
    pub semantics: String,
    /// The instruction set, or `scalar` for the reference.
    pub isa: &'static str,
    /// The type of the inputs.
    pub dtype: DType,
    /// Present where the op has parameters for each channel.
    pub layout: Option<ChannelLayout>,
    /// That of the output.
    pub shape: Vec<usize>,
    /// Its size.
    pub elements: usize,
    /// For a layer, the products in each element's sum.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub products: Option<usize>,
    /// In the fastest batch of runs.
    pub elements_per_ns: f64,
}

impl Workload {
    /// A semantics with realistic parameters, in each layout and main type that it has. There are
    /// as many of the `channels` as divide `elements`.
    fn all(
        semantics: &Semantics,
        elements: usize,
        channels: usize,
        layouts: &[ChannelLayout],
    ) -> Result<Vec<Self>> {
        let channels = (1..=channels.min(elements))
            .rev()
            .find(|&count| elements.is_multiple_of(count))
            .unwrap_or(1);
        let op = semantics.op();
        let each = elements / channels;
        let mut scenarios = semantics.method()?.scenarios(&mut Rng::new(1));
        if let Some(form) = op.layer_form() {
            let params = scenarios.swap_remove(0).params.with_channels(channels);
            return Ok(vec![Self::layer(semantics, form, params, channels, each)]);
        }
        // An op without parameters has one scenario for each type.
        scenarios.truncate(if op.params.is_empty() { scenarios.len() } else { 1 });
        let mut workloads = Vec::new();
        for scenario in scenarios {
            let params = scenario.params.with_channels(channels);
            let per_channel = params.list_length().is_some();
            for layout in
                if per_channel { layouts.iter().copied().map(Some).collect() } else { vec![None] }
            {
                let params = if layout == Some(ChannelLayout::ChannelLast) {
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
                    shapes: op.input_shapes(&shape),
                });
            }
        }
        Ok(workloads)
    }

    /// A padded 3x3 convolution of an image that is nearly square, or a matrix product as deep.
    fn layer(
        semantics: &Semantics,
        form: LayerForm,
        params: Params,
        channels: usize,
        pixels: usize,
    ) -> Self {
        let (params, shapes) = match form {
            LayerForm::Conv2d => {
                let height =
                    (1..=pixels.isqrt()).rfind(|&it| pixels.is_multiple_of(it)).unwrap_or(1);
                let x = vec![1, channels, height, pixels / height];
                (params.with_number("pad", 1), vec![x, vec![channels, channels, 3, 3]])
            }
            LayerForm::Matmul => {
                (params, vec![vec![pixels, 9 * channels], vec![9 * channels, channels]])
            }
        };
        let (op, semantics) = (semantics.op(), semantics.clone());
        Self { op, semantics, layout: None, dtype: DType::I8, params, shapes }
    }

    fn inputs(&self, bound: &Bound) -> Result<Vec<Tensor>> {
        let mut rng = Rng::new(2);
        let normals: Vec<_> = (0..4099).map(|_| [(); 3].map(|()| rng.normal())).collect();
        let input = |(shape, input): (&Vec<usize>, usize)| {
            Tensor::from_fn(self.dtype, shape, |i| match normals[i % normals.len()] {
                normal if bound.layer.is_some() => ((30.0 * normal[input]) as i8).into(),
                normal => bound.typical(bound.channel_of(i), normal)[input],
            })
        };
        self.shapes.iter().zip(0..).map(input).collect()
    }

    /// Times the reference if `scalar`, and each level that has a kernel, on one thread.
    fn time(&self, scalar: bool, levels: &[Level]) -> Result<Vec<KernelTiming>> {
        let bound = self.semantics.bind_inputs(&self.params, self.dtype, &self.shapes)?;
        let (inputs, mut outputs) = (self.inputs(&bound)?, bound.blank_outputs()?);
        let inputs = views(&inputs);
        let timing = |isa, seconds: f64| KernelTiming {
            op: self.op.name,
            semantics: self.semantics.name().into(),
            isa,
            dtype: self.dtype,
            layout: self.layout,
            shape: bound.shape.clone(),
            elements: bound.len(),
            products: bound.layer.map(|layer| layer.depth()),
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
