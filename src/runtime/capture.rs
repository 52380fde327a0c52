//! Every layer of an inference, read as it is produced.

use super::layers::Layers;
use super::plan::Plan;
use super::timeline::Timeline;
use super::{Inference, Model, Moment, Observer, Runner, TensorInfo};
use crate::error::bail;
use crate::{DType, Result, Tensor, Warning, WarningKind};

/// Where and when each layer of a model can be read. Make it once for any number of inferences.
///
/// Most layers never leave local memory, or are overwritten soon. The compiler's [`TensorInfo`]
/// locates them all; without it there are only the tensors that outlast a run.
///
/// ```
/// use qdmsim::{LayerCapture, Model, Tensor, TensorInfo};
///
/// let folder = "tests/validate_data/tiled.cv180x";
/// let model = Model::load(format!("{folder}/net.cvimodel"))?;
/// let info = TensorInfo::load(format!("{folder}/net_tensor_info.txt"))?;
/// let capture = LayerCapture::new(&model, Some(&info))?;
///
/// let input = &model.inputs()[0];
/// let x = Tensor::new(input.shape(), &vec![0.5f32; input.shape().iter().product()])?;
/// let (inference, layers) = capture.run(&mut model.runner()?, &[(input.name(), &x)])?;
/// assert!(layers.len() > inference.outputs.len());
/// # Ok::<(), qdmsim::Error>(())
/// ```
pub struct LayerCapture {
    model: Model,
    plan: Plan,
    /// For each layer, its last piece.
    last: Vec<usize>,
}

/// One layer of one inference.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layer {
    /// The compiler's name for its output.
    pub name: String,
    /// In the model's own type, with four sizes.
    pub tensor: Tensor,
    /// The real value of one step of an 8-bit layer. The tensor info keeps only six decimals of
    /// it, and is the only source for a layer that stays in local memory.
    pub scale: Option<f32>,
    /// How many rows, over the batch, the model never computes because nothing reads them. They
    /// hold 0.
    pub missing_rows: usize,
}

impl Layer {
    /// The real values: bf16 and scaled 8-bit layers become f32, and any other stays as it is.
    pub fn dequantize(&self) -> Result<Tensor> {
        if self.scale.is_none() && self.tensor.dtype() != DType::Bf16 {
            return Ok(self.tensor.clone());
        }
        let real = self.tensor.values().map(|value| value as f32 * self.scale.unwrap_or(1.0));
        Tensor::new(self.tensor.shape(), &real.collect::<Vec<_>>())
    }
}

impl LayerCapture {
    /// It fails if `tensor_info` is not of this build.
    pub fn new(model: &Model, tensor_info: Option<&TensorInfo>) -> Result<Self> {
        let listed = tensor_info.map(|info| Layers::listed(model, &info.entries));
        let timeline = Timeline::new(model, listed.as_ref().unwrap_or_else(|| model.layers()));
        let plan = Plan::new(&timeline, tensor_info)?;
        let mut last = vec![0; plan.layers.len()];
        plan.pieces.iter().enumerate().for_each(|(number, piece)| last[piece.layer] = number);
        Ok(Self { model: model.clone(), plan, last })
    }

    /// The layers that it captures, inputs and outputs among them, in the order in which they
    /// start to appear.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.plan.layers.iter().map(|layer| &layer.name[..])
    }

    /// Why those are not all the model's layers.
    pub fn warning(&self) -> Option<Warning> {
        let why = self.plan.shortfall.as_ref()?;
        Some(Warning::new(WarningKind::Coverage, format!("not every layer is captured: {why}")))
    }

    /// An observer of one inference of this model. It hands each layer to `each` as soon as it is
    /// whole, and holds only those under way.
    ///
    /// # Panics
    /// It panics if it watches another model or program.
    pub fn observer<'a>(&'a self, mut each: impl FnMut(Layer) + 'a) -> impl Observer + 'a {
        self.numbered(move |_, layer| each(layer))
    }

    /// Does one inference, and gives its layers too, in the order of [`names`](Self::names).
    pub fn run(
        &self,
        runner: &mut Runner,
        inputs: &[(&str, &Tensor)],
    ) -> Result<(Inference, Vec<Layer>)> {
        if !runner.model().is_program_of(&self.model) {
            bail!("the runner is for another model or program than the capture");
        }
        let mut layers = vec![None; self.last.len()];
        let mut inference =
            runner.observe(inputs, &mut self.numbered(|at, layer| layers[at] = Some(layer)))?;
        inference.warnings.extend(self.warning());
        Ok((inference, layers.into_iter().flatten().collect()))
    }

    fn numbered<F: FnMut(usize, Layer)>(&self, each: F) -> Collector<'_, F> {
        Collector { capture: self, under_way: vec![None; self.last.len()], each }
    }
}

struct Collector<'a, F> {
    capture: &'a LayerCapture,
    /// For each layer, its values so far and which rows of which item they cover.
    under_way: Vec<Option<(Tensor, Vec<bool>)>>,
    each: F,
}

impl<F: FnMut(usize, Layer)> Observer for Collector<'_, F> {
    fn reached(&mut self, now: &Moment<'_>) {
        let LayerCapture { model, plan, last } = self.capture;
        assert!(now.memories.model.is_program_of(model), "the capture is for another model");
        for (number, piece) in plan.due(now.position) {
            let layer = &plan.layers[piece.layer];
            let [batch, _, height, width] = layer.shape;
            let (tensor, covered) = self.under_way[piece.layer].get_or_insert_with(|| {
                let zeros = Tensor::zeros(layer.dtype, &layer.shape);
                (zeros.expect("the size was checked on reading"), vec![false; batch * height])
            });
            let (memory, size) = (now.memories.bytes(piece.memory), width * layer.dtype.size());
            for row in plan.rows(piece) {
                tensor.bytes_mut()[row.index * size..][..size]
                    .copy_from_slice(&memory[row.address..][..size]);
                covered[row.line] = true;
            }
            if let Some((tensor, covered)) =
                self.under_way[piece.layer].take_if(|_| number == last[piece.layer])
            {
                let missing_rows = covered.iter().filter(|&&it| !it).count();
                let (name, scale) = (layer.name.clone(), layer.scale());
                (self.each)(piece.layer, Layer { name, tensor, scale, missing_rows });
            }
        }
    }
}
