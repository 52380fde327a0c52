//! One build, whose layers can be read and replaced as it runs.

use std::ops::Range;

use super::form::Form;
use crate::formats::deploy::tensor_info::prints_as;
use crate::hw::machine::{ElementFormat, Role};
use crate::runtime::layers::Layers;
use crate::runtime::memory::Memories;
use crate::runtime::plan::{Plan, PlannedLayer};
use crate::runtime::timeline::Timeline;
use crate::runtime::{Intervention, Moment, Observer};
use crate::{DType, Error, Model, Result, Tensor, TensorInfo, TensorSpec};

/// For each layer of a build, its values if they are wanted or known.
pub(super) type LayerValues = Vec<Option<Tensor>>;

pub(super) struct Build {
    pub model: Model,
    pub names: Layers,
    pub plan: Plan,
    /// For each layer of the plan.
    pub forms: Vec<Form>,
    /// For each layer, the position at which its first piece is there.
    pub starts: Vec<usize>,
    /// For each piece, whether it has rows that no earlier one had.
    is_new: Vec<bool>,
    /// The multiply-adds and moved elements of one inference.
    pub work: usize,
    /// Whether it multiplies in bf16 all but throughout, and so stands for the float network.
    pub is_float: bool,
    /// Whether it does so more than a softmax would.
    pub has_float_products: bool,
}

impl Build {
    pub fn new(model: &Model, info: Option<&TensorInfo>) -> Result<Self> {
        let listed = info.map(|info| Layers::listed(model, &info.entries));
        let names = listed.unwrap_or_else(|| model.layers().clone());
        let timeline = Timeline::new(model, &names);
        let plan = Plan::new(&timeline, info)?;
        info.map_or(Ok(()), |info| check_scales(model, info))?;

        let lines = |it: &PlannedLayer| vec![false; it.shape[0] * it.shape[2]];
        let mut covered: Vec<_> = plan.layers.iter().map(lines).collect();
        let (mut starts, mut is_new) = (vec![usize::MAX; covered.len()], Vec::new());
        for piece in &plan.pieces {
            starts[piece.layer] = starts[piece.layer].min(piece.position);
            let cover = |line: usize| !std::mem::replace(&mut covered[piece.layer][line], true);
            let new = plan.rows(piece).map(|row| row.line).map(cover).filter(|&it| it).count();
            is_new.push(new > 0);
        }
        let forms: Vec<_> = plan.layers.iter().zip(&covered).map(|(it, at)| form(it, at)).collect();

        let (mut work, mut products) = (0usize, [0usize; 2]);
        for it in timeline.steps.iter().filter_map(|step| step.instruction()) {
            work = work.saturating_add(it.work());
            for (role, view) in it.sources() {
                if matches!(role, Role::Weights | Role::Right) {
                    let sum = &mut products[usize::from(view.element() == ElementFormat::Bf16)];
                    *sum = sum.saturating_add(it.work());
                }
            }
        }
        let is_float = match products {
            [0, 0] => !forms.iter().any(|it| it.dtype == DType::I8),
            [integer, float] => integer < float / 20,
        };
        let (model, has_float_products) = (model.clone(), products[1] > products[0] / 500);
        Ok(Self { model, names, plan, forms, starts, is_new, work, is_float, has_float_products })
    }

    /// It reads every layer.
    pub fn reader(&self) -> Tap<'_> {
        self.replacer(&[], true)
    }

    /// It puts `values` in the place of their layers as soon as those are computed.
    pub fn replacer<'a>(&'a self, values: &'a [Option<Tensor>], reads: bool) -> Tap<'a> {
        let count = if reads { self.forms.len() } else { 0 };
        Tap { build: self, replacements: values, read: vec![None; count] }
    }
}

/// Refuses the tensor info of another calibration, whose scales would put the blame on sound layers.
/// One scale alone may be a fault of the model, which is for the comparison to show.
fn check_scales(model: &Model, info: &TensorInfo) -> Result<()> {
    let scales = info.scales();
    let mut conflicts = model.tensors().iter().filter_map(|spec| {
        let (stored, listed) = (f64::from(spec.scale()?), *scales.get(spec.name())?);
        (!prints_as(stored, listed)).then_some((spec.name(), stored, listed))
    });
    let (Some((name, stored, listed)), Some(_)) = (conflicts.next(), conflicts.next()) else {
        return Ok(());
    };
    let cause = format!(
        "this tensor info is from another build: its scales are not the model's, such as \
         {listed:.6} against {stored:.6} for `{name}`. Use the one that model_deploy wrote with it"
    );
    Err(info.path.iter().fold(Error::new(cause), Error::in_file))
}

/// `covered` says for each item and row whether the model computes it.
fn form(layer: &PlannedLayer, covered: &[bool]) -> Form {
    let [batch, channels, height, width] = layer.shape;
    let mut gaps: Vec<Range<usize>> = Vec::new();
    let rows = if covered.contains(&false) { batch * channels * height } else { 0 };
    for row in (0..rows).filter(|row| !covered[row / (channels * height) * height + row % height]) {
        match gaps.last_mut() {
            Some(gap) if gap.end == row * width => gap.end += width,
            _ => gaps.push(row * width..(row + 1) * width),
        }
    }
    Form {
        name: layer.name.clone(),
        dtype: layer.dtype,
        shape: layer.shape.to_vec(),
        scale: layer.scale().filter(|scale| scale.is_normal() && *scale > 0.0),
        is_rounded: layer.spec.as_ref().and_then(TensorSpec::scale).is_none(),
        is_input: layer.is_input(),
        gaps,
    }
}

/// As an observer it reads layers. As an intervention it then replaces them.
pub(super) struct Tap<'a> {
    build: &'a Build,
    replacements: &'a [Option<Tensor>],
    /// As they were computed.
    pub read: LayerValues,
}

impl Tap<'_> {
    fn take(&mut self, number: usize, memories: &Memories) {
        let Build { plan, is_new, .. } = self.build;
        let piece = &plan.pieces[number];
        let Some(kept) = self.read.get_mut(piece.layer).filter(|_| is_new[number]) else { return };
        let PlannedLayer { dtype, shape, .. } = plan.layers[piece.layer];
        let zeros = || Tensor::zeros(dtype, &shape).expect("the size was checked on reading");
        let (bytes, size) = (kept.get_or_insert_with(zeros).bytes_mut(), shape[3] * dtype.size());
        let memory = memories.bytes(piece.memory);
        for row in plan.rows(piece) {
            bytes[row.index * size..][..size].copy_from_slice(&memory[row.address..][..size]);
        }
    }
}

impl Observer for Tap<'_> {
    fn reached(&mut self, now: &Moment) {
        for (number, _) in self.build.plan.due(now.position) {
            self.take(number, now.memories);
        }
    }
}

impl Intervention for Tap<'_> {
    fn apply(&mut self, position: usize, memories: &mut Memories) {
        let plan = &self.build.plan;
        for (number, piece) in plan.due(position) {
            self.take(number, memories);
            let Some(Some(values)) = self.replacements.get(piece.layer) else { continue };
            let PlannedLayer { dtype, shape, .. } = plan.layers[piece.layer];
            let (memory, size) = (memories.bytes_mut(piece.memory), shape[3] * dtype.size());
            for row in plan.rows(piece) {
                memory[row.address..][..size]
                    .copy_from_slice(&values.bytes()[row.index * size..][..size]);
            }
        }
    }
}
