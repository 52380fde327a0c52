//! The routines that the vendor's runtime computes on the host, with the bits that it gives.
//!
//! Each is checked against its tensors when the model loads, and becomes a closure over what it
//! needs from them.

mod argmax;
mod detect;
mod gather;
mod interp;
mod movement;
mod normalize;
mod order;
mod quant;
mod reduce;
mod sample;
mod scan;

pub(crate) use quant::{steps_per_unit, to_steps};

use crate::error::bail;
use crate::formats::cvimodel::{Call, TensorSpec, blame_model};
use crate::hw::machine::Quirks;
use crate::{DType, Result, Tensor};

/// Fills the outputs, which hold what was in their memory before, from the inputs.
type Body = Box<dyn Fn(&[Tensor], &mut [Tensor], Quirks) -> Result<()> + Send + Sync>;

/// Whether a quirk can matter on these inputs.
type Trigger = Box<dyn Fn(&[Tensor]) -> bool + Send + Sync>;

/// A CPU routine that is ready to run.
pub(crate) struct Function {
    body: Body,
    /// How the vendor's code is suspect, if the [`Quirks`] setting can change this call's result.
    quirk: Option<(&'static str, Trigger)>,
}

type Prepare = fn(&Call) -> Result<Function>;

/// Every routine, by the name under which the runtime registers it.
const MODELLED: &[(&str, Prepare)] = &[
    ("quant", quant::prepare),
    ("interp", interp::prepare),
    ("argmax", argmax::prepare),
    ("argmax_with_conf", argmax::prepare),
    ("argmax_v3", argmax::prepare),
    ("instance_norm", normalize::instance_norm),
    ("softmax", normalize::softmax),
    ("softmax_cpu", normalize::softmax),
    ("embedding", movement::embedding),
    ("transpose", movement::transpose),
    ("cpu_reduce_mean", reduce::prepare),
    ("cpu_reduce_max", reduce::prepare),
    ("reduce_l2", reduce::prepare),
    ("pixelshuffle", movement::pixel_shuffle),
    ("preprocess", normalize::preprocess),
    ("topk", scan::topk),
    ("cumsum", scan::cumsum),
    ("gatherelements_pt", gather::elements),
    ("gathernd_tf", gather::slices),
    ("grid_sampler", sample::grid_sampler),
    ("deform_im2col", sample::deform_im2col),
    ("deform_conv2d", sample::deform_conv2d),
    ("yolo_detection", detect::yolo::prepare),
    ("detectionoutput", detect::ssd::prepare),
    ("retinaface_detection", detect::retinaface::prepare),
    ("proposal", detect::rcnn::proposal),
    ("roi_pooling", detect::rcnn::roi_pooling),
    ("frcn_detection", detect::rcnn::detection),
];

impl Function {
    pub fn prepare(call: &Call) -> Result<Self> {
        match MODELLED.iter().find(|(name, _)| *name == call.function) {
            Some((_, prepare)) => prepare(call).map_err(blame_model),
            None => bail!(
                Unsupported: "it is not modelled; compile the network without this operator"
            ),
        }
    }

    /// Fills `outputs`, which hold what was in their memory before. Gives the quirk that changed
    /// the result, if one did.
    pub fn run(
        &self,
        inputs: &[Tensor],
        outputs: &mut [Tensor],
        quirks: Quirks,
    ) -> Result<Option<&'static str>> {
        let Some((quirk, _)) = self.quirk.as_ref().filter(|(_, matters)| matters(inputs)) else {
            return (self.body)(inputs, outputs, quirks).map(|()| None);
        };
        let mut others = outputs.to_vec();
        (self.body)(inputs, outputs, quirks)?;
        (self.body)(inputs, &mut others, super::opposite(quirks))?;
        Ok((others != outputs).then_some(quirk))
    }

    fn new(
        body: impl Fn(&[Tensor], &mut [Tensor], Quirks) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self { body: Box::new(body), quirk: None }
    }

    /// A routine with one input and one output that cannot fail.
    fn unary(body: impl Fn(&Tensor, &mut Tensor, Quirks) + Send + Sync + 'static) -> Self {
        Self::new(move |inputs, outputs, quirks| {
            body(&inputs[0], &mut outputs[0], quirks);
            Ok(())
        })
    }

    fn suspect_if(self, condition: bool, quirk: &'static str) -> Self {
        self.suspect_when(move |_| condition, quirk)
    }

    fn suspect_when(
        self,
        matters: impl Fn(&[Tensor]) -> bool + Send + Sync + 'static,
        quirk: &'static str,
    ) -> Self {
        Self { quirk: Some((quirk, Box::new(matters))), ..self }
    }
}

/// The first `N` inputs and the first output.
fn operands<const N: usize>(call: &Call) -> Result<(&[TensorSpec; N], &TensorSpec)> {
    match (call.inputs.first_chunk(), call.outputs.first()) {
        (Some(inputs), Some(output)) => Ok((inputs, output)),
        _ => bail!("it needs {N} input(s) and an output"),
    }
}

fn expect_type(spec: &TensorSpec, allowed: &[DType]) -> Result<()> {
    if !allowed.contains(&spec.dtype) {
        let names: Vec<_> = allowed.iter().map(|dtype| dtype.name()).collect();
        bail!(Unsupported: "{spec} must be {}; other types are not modelled", names.join(" or "));
    }
    Ok(())
}

fn expect(spec: &TensorSpec, dtype: DType, len: usize) -> Result<()> {
    expect_type(spec, &[dtype])?;
    if spec.len() != len {
        bail!("{spec} must have {len} elements");
    }
    Ok(())
}

/// Expects f32, and as many elements as the product of `sizes`.
fn floats(spec: &TensorSpec, sizes: &[usize]) -> Result<()> {
    expect(spec, DType::F32, sizes.iter().fold(1, |len, &size| size.saturating_mul(len)))
}

/// Item `n` of an f32 tensor that holds `batch` of them.
fn item(tensor: &Tensor, n: usize, batch: usize) -> &[f32] {
    let len = tensor.len() / batch;
    &tensor.view()[n * len..][..len]
}

/// A shape seen from one of its axes.
#[derive(Clone, Copy)]
struct Along {
    outer: usize,
    size: usize,
    inner: usize,
}

impl Along {
    fn new(shape: [usize; 4], axis: i32) -> Result<Self> {
        let Some(axis) = usize::try_from(axis).ok().filter(|&axis| axis < 4) else {
            bail!("axis {axis} is outside 0..3");
        };
        let (outer, inner) = (shape[..axis].iter().product(), shape[axis + 1..].iter().product());
        Ok(Self { outer, size: shape[axis], inner })
    }

    /// For each line along the axis, the flat indexes of its elements.
    fn lines(self) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone> {
        (0..self.outer * self.inner).map(move |line| {
            let first = line / self.inner * self.size * self.inner + line % self.inner;
            (0..self.size).map(move |step| first + step * self.inner)
        })
    }
}

fn map<X: bytemuck::Pod, Y: bytemuck::Pod>(x: &Tensor, y: &mut Tensor, f: impl Fn(X) -> Y) {
    y.view_mut().iter_mut().zip(x.view()).for_each(|(y, &x)| *y = f(x));
}

/// `sum + x^2`, which the vendor's code computes in f64 and stores in f32.
fn add_square(sum: f32, x: f32) -> f32 {
    (f64::from(sum) + f64::from(x) * f64::from(x)) as f32
}
