//! Which of the baseline's layers each of the candidate's stands for.

use std::collections::{HashMap, HashSet};

use super::build::Build;
use super::form::Form;
use super::report::UnpairedLayer;
use crate::error::bail;
use crate::runtime::same_layout;
use crate::{DType, Model, Result, Tensor, TensorSpec};

/// How the compiler ends the name of a cast, which starts with that of its source.
const CASTS: [&str; 4] = ["_si8", "_ui8", "_bf16", "_f32"];
/// In the names of the layers that fused preprocessing adds.
const PREPROCESS: &str = "_preprocess";
const REMEDY: &str = "name two builds of one network";

pub(super) enum Baseline {
    Build(Box<Build>),
    /// The float network's tensors, for one input.
    Float(Vec<Form>, Vec<Option<Tensor>>),
}

impl Baseline {
    pub fn float(tensors: Vec<(String, Tensor)>) -> Self {
        let layer = |(name, tensor): (String, Tensor)| {
            let (dtype, shape, gaps) = (tensor.dtype(), tensor.shape().to_vec(), Vec::new());
            let form =
                Form { name, dtype, shape, scale: None, is_rounded: false, is_input: false, gaps };
            (form, Some(tensor))
        };
        let (forms, values) = tensors.into_iter().map(layer).unzip();
        Self::Float(forms, values)
    }

    pub fn build(&self) -> Option<&Build> {
        match self {
            Self::Build(build) => Some(build),
            Self::Float(..) => None,
        }
    }

    pub fn forms(&self) -> &[Form] {
        match self {
            Self::Build(build) => &build.forms,
            Self::Float(forms, _) => forms,
        }
    }
}

/// A layer of the candidate, and the baseline's with the same meaning.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub baseline: usize,
    pub candidate: usize,
    /// For a cast, the candidate's layer that it converts.
    pub source: Option<usize>,
}

pub(super) struct Pairing {
    pub baseline: Baseline,
    pub candidate: Build,
    /// In the order of the candidate's layers.
    pub layers: Vec<Pair>,
    /// In the order of the candidate's outputs.
    pub outputs: Vec<Pair>,
    pub unpaired: Vec<UnpairedLayer>,
}

/// One side's layers by name.
struct Names<'a>(&'a [Form], HashMap<&'a str, usize>);

impl<'a> Names<'a> {
    fn new(forms: &'a [Form]) -> Self {
        Self(forms, forms.iter().enumerate().map(|(at, it)| (&it.name[..], at)).collect())
    }

    fn get(&self, name: &str) -> Option<usize> {
        self.1.get(name).copied()
    }

    /// If `layer` is a cast, the longest name of as large a layer that starts its own.
    fn source(&self, layer: &Form) -> Option<usize> {
        let stem = CASTS.iter().find_map(|end| layer.name.strip_suffix(end))?;
        let mut starts = (1..=stem.len()).rev().filter_map(|end| self.get(stem.get(..end)?));
        starts.find(|&at| self.0[at].len() == layer.len())
    }
}

impl Pairing {
    pub fn new(baseline: Baseline, candidate: Build) -> Result<Self> {
        if let Some(build) = baseline.build() {
            check_inputs(&build.model, &candidate.model)?;
        }
        let is_one_format =
            baseline.build().is_none_or(|it| take_same_arrays(&it.model, &candidate.model));
        let (theirs, ours) = (Names::new(baseline.forms()), Names::new(&candidate.forms));
        let (mut layers, mut unpaired) = (Vec::new(), Vec::new());
        let mut skip = |layer: &Form, reason: String| {
            unpaired.push(UnpairedLayer { name: layer.name.clone(), reason })
        };
        for (number, layer) in candidate.forms.iter().enumerate() {
            let source = ours.source(layer);
            let found = theirs.get(&layer.name).or_else(|| theirs.get(&ours.0[source?].name));
            match found.map(|at| (at, &theirs.0[at])) {
                None => skip(layer, "only in the candidate".into()),
                // Its channels may be in another order, which the first weights make up for.
                Some(_)
                    if !is_one_format && (layer.is_input || layer.name.contains(PREPROCESS)) =>
                {
                    skip(layer, "the builds take different pixel formats".into())
                }
                Some((at, other)) => match misfit(other, layer) {
                    Some(reason) => skip(layer, reason),
                    None => layers.push(Pair { baseline: at, candidate: number, source }),
                },
            }
        }
        let used: HashSet<_> = layers.iter().map(|pair| pair.baseline).collect();
        for (at, layer) in theirs.0.iter().enumerate() {
            let is_shown = used.contains(&at) || ours.get(&layer.name).is_some();
            if !is_shown && !theirs.source(layer).is_some_and(|source| used.contains(&source)) {
                skip(layer, "only in the baseline".into());
            }
        }

        let outputs = outputs(&baseline, &candidate, [&theirs, &ours])?;
        let is_listed = |build: &Build| build.plan.shortfall.is_none();
        let is_inner = |names: &Names, it: &Form| {
            !it.is_input && !it.name.contains(PREPROCESS) && names.source(it).is_none()
        };
        let inner = |names: &Names| names.0.iter().filter(|it| is_inner(names, it)).count();
        let paired = layers.iter().filter(|it| is_inner(&ours, &ours.0[it.candidate])).count();
        let fewer = inner(&theirs).min(inner(&ours));
        if baseline.build().is_some_and(is_listed) && is_listed(&candidate) && 2 * paired < fewer {
            let example = unpaired.first().map(|it| format!(" (`{}`: {})", it.name, it.reason));
            bail!(
                "the layers do not correspond: only {paired} of {fewer} have the same name and \
                 size in both builds{}; {REMEDY}",
                example.unwrap_or_default()
            );
        }
        Ok(Self { baseline, candidate, layers, outputs, unpaired })
    }

    /// The baseline's layer, and the candidate's.
    pub fn forms(&self, pair: Pair) -> [&Form; 2] {
        [&self.baseline.forms()[pair.baseline], &self.candidate.forms[pair.candidate]]
    }

    /// Whether both have this very layer, rather than one a cast of the other's.
    pub fn is_same_layer(&self, pair: Pair) -> bool {
        let [theirs, ours] = self.forms(pair);
        theirs.name == ours.name
    }
}

/// Why two layers of one name cannot be compared.
fn misfit(theirs: &Form, ours: &Form) -> Option<String> {
    if theirs.len() != ours.len() {
        return Some(format!("{:?} in the baseline, {:?} here", theirs.shape, ours.shape));
    }
    let lacks_scale = |it: &Form| it.is_quantized() && it.scale.is_none();
    let is_unknown = match [theirs, ours].map(lacks_scale) {
        [true, true] => false,
        _ => [theirs, ours].iter().any(|it| lacks_scale(it) && it.dtype == DType::I8),
    };
    is_unknown.then(|| "its scale is not known".into())
}

fn listed(specs: &[TensorSpec]) -> String {
    specs.iter().take(4).map(ToString::to_string).collect::<Vec<_>>().join(" and ")
}

/// Whether one array means the same to both. If not, only pictures can be given to both.
pub(crate) fn take_same_arrays(a: &Model, b: &Model) -> bool {
    let format = |spec: &'_ TensorSpec| spec.pixel_format.clone().filter(|_| spec.has_pixels());
    a.inputs().iter().map(format).eq(b.inputs().iter().map(format))
}

fn check_inputs(baseline: &Model, candidate: &Model) -> Result<()> {
    // Fused preprocessing renames the input.
    let name = |spec: &'_ TensorSpec| spec.name.trim_end_matches("_raw").to_owned();
    let fits = |(a, b): (&TensorSpec, &TensorSpec)| {
        let has_same_shape = a.len() == b.len() && same_layout(a.shape(), b.shape());
        name(a) == name(b)
            && a.batch() == b.batch()
            && (has_same_shape || a.has_pixels() || b.has_pixels())
    };
    let [theirs, ours] = [baseline, candidate].map(Model::inputs);
    if theirs.len() != ours.len() || !theirs.iter().zip(ours).all(fits) {
        bail!(
            "the inputs do not correspond: the baseline takes {}, and the candidate {}; {REMEDY}",
            listed(theirs),
            listed(ours)
        );
    }
    Ok(())
}

fn outputs(baseline: &Baseline, build: &Build, [theirs, ours]: [&Names; 2]) -> Result<Vec<Pair>> {
    // With `--quant_output` a build ends before that cast.
    fn plain(name: &str) -> &str {
        name.strip_suffix("_f32").unwrap_or(name)
    }
    let given = baseline.build().map(|it| it.model.outputs());
    let pair = |spec: &TensorSpec| {
        let found = match given {
            Some(all) => all.iter().find(|it| plain(it.name()) == plain(spec.name()))?.name(),
            None => theirs.get(spec.name()).map_or(plain(spec.name()), |_| spec.name()),
        };
        let (baseline, candidate) = (theirs.get(found)?, ours.get(spec.name())?);
        let pair = Pair { baseline, candidate, source: ours.source(&ours.0[candidate]) };
        misfit(&theirs.0[baseline], &ours.0[candidate]).is_none().then_some(pair)
    };
    let wanted = build.model.outputs();
    let pairs: Vec<_> = wanted.iter().map_while(pair).collect();
    match (given, wanted.get(pairs.len())) {
        (Some(given), missing) if missing.is_some() || given.len() != wanted.len() => bail!(
            "the outputs do not correspond: the baseline gives {}, and the candidate {}; {REMEDY}",
            listed(given),
            listed(wanted)
        ),
        (None, Some(missing)) => bail!(
            "the float tensors have nothing for the output {missing}; name those that \
             model_transform.py wrote for this network"
        ),
        _ => Ok(pairs),
    }
}
