//! `qdmsim.compare`.

use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::PyDict;
use qdmsim::TensorInfo;
use qdmsim::jobs::{self, CompareFileOptions};
use qdmsim::verify::{self, CompareOptions};

use crate::arrays::NamedTensors;
use crate::boundary::{Raised, Result};
use crate::keywords::Keywords;
use crate::model::Model;
use crate::options::paths;
use crate::report::{Report, job};

/// Compares two builds of a network. With the bf16 build as baseline, it ranks the layers by the
/// accuracy that they cost. The report is true if the outputs are identical, or the gates are met.
///
/// baseline, candidate: two Models, or two paths, each of a model or a deploy folder. One path
///     alone is held against the float tensors in its folder.
/// input: for Models, arrays as `Model.run` takes them, stacks too. For paths, pictures, arrays or
///     folders, by default the deploy's own input; subfolders named 0, 1, ... give the labels.
/// labels: the right class of each item, or for paths a file of them.
/// min_top1, min_agreement: the gates, as shares from 0 to 1.
/// rank_on: measure the layers on this many inferences.
/// qtable_layers: fill the qtable with this many layers, not just with those that matter.
///
/// For paths only, with the keywords of Model and Preprocessing:
/// qtable: write the layers that belong in BF16 there. `force` replaces a file of another kind.
/// classes: a file with the name of a class on each line.
/// float: with one build, its float tensors.
/// html: write the report's page there.
#[pyfunction]
#[pyo3(signature = (baseline, candidate=None, *, input=None, labels=None, **options))]
pub fn compare<'py>(
    baseline: &Bound<'py, PyAny>,
    candidate: Option<&Bound<PyAny>>,
    input: Option<&Bound<PyAny>>,
    labels: Option<&Bound<PyAny>>,
    options: Option<&Bound<PyDict>>,
) -> Result<Report<'py>> {
    let (py, mut keywords) = (baseline.py(), Keywords::new(options));
    let labels_file = labels.and_then(|it| it.extract::<PathBuf>().ok());
    let mut judging = CompareOptions::default();
    judging.labels = labels.filter(|_| labels_file.is_none()).map(classes).transpose()?;
    judging.min_top1 = keywords.take("min_top1")?;
    judging.min_agreement = keywords.take("min_agreement")?;
    judging.rank_on = keywords.whole("rank_on")?;
    judging.qtable_layers = keywords.whole("qtable_layers")?;

    if let (Ok(theirs), Some(Ok(ours))) =
        (baseline.cast::<Model>(), candidate.map(|it| it.cast::<Model>()))
    {
        keywords.finish("compare with Models")?;
        let (Some(input), None) = (input.filter(|it| paths(it).is_none()), labels_file) else {
            return Err(Raised::input("Models need arrays as `input` and `labels`, not files"));
        };
        let (theirs, ours) = (theirs.get(), ours.get());
        let inputs = NamedTensors::new(input, "input", ours.model.inputs())?;
        return job(py, "compare", |control| {
            let info = |it: &Model| it.tensor_info.as_ref().map(TensorInfo::load).transpose();
            let (first, second) = (info(theirs)?, info(ours)?);
            let (theirs, ours) = ((&theirs.model, first.as_ref()), (&ours.model, second.as_ref()));
            verify::compare_builds(theirs, ours, &inputs.pairs(), &judging, control)
        });
    }

    let mixed = || Raised::input("give two Models and arrays, or else only paths");
    let path = |it: &Bound<PyAny>| it.extract::<PathBuf>().map_err(|_| mixed());
    let (baseline, candidate) = (path(baseline)?, candidate.map(path).transpose()?);
    let mut options = CompareFileOptions::default();
    options.inputs = input.map_or(Some(Vec::new()), paths).ok_or_else(mixed)?;
    if input.is_some() && options.inputs.is_empty() {
        return Err(Raised::input("`input` names no file"));
    }
    (options.labels, options.judging) = (labels_file, judging);
    (options.loading, options.pictures) = (keywords.loading()?, keywords.pictures()?);
    (options.classes, options.float) = (keywords.take("classes")?, keywords.take("float")?);
    (options.qtable, options.force) = (keywords.take("qtable")?, keywords.flag("force")?);
    options.html = keywords.take("html")?;
    keywords.finish("compare")?;
    job(py, "compare", |control| jobs::compare(&baseline, candidate.as_deref(), &options, control))
}

fn classes(labels: &Bound<PyAny>) -> Result<Vec<usize>> {
    let class = |it: f64| match it as usize {
        class if class as f64 == it => Ok(class),
        _ => Err(Raised::input(format_args!("`labels`: {it} is no class, counted from 0"))),
    };
    let flat = labels.py().import("numpy")?.call_method1("ravel", (labels,));
    let numbers = flat.and_then(|it| it.call_method0("tolist")?.extract::<Vec<f64>>());
    let numbers = numbers.map_err(|_| Raised::input("`labels` must be a file, or numbers"))?;
    numbers.into_iter().map(class).collect()
}
