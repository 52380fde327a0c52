//! `compare` on models and deploy folders.

mod deploy;
mod inputs;

use std::path::{Path, PathBuf};

use deploy::Deploy;
use inputs::Feed;

use crate::formats::files::Files;
use crate::formats::write::{Batch, Existing, FileKind};
use crate::runtime::input::{self, InputFiles};
use crate::verify::builds::{Contest, Precision};
use crate::verify::{CompareOptions, CompareReport};
use crate::{Control, Error, ModelOptions, PictureOptions, Render, Result};

/// What [`compare`] reads and writes. Start from `CompareFileOptions::default()` and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CompareFileOptions {
    /// Arrays, stacks of them, pictures, or folders of those. By default, the deploy's own input.
    pub inputs: Vec<PathBuf>,
    /// How pictures become inputs. By default as the files beside the candidate say, or else those
    /// beside the baseline.
    pub pictures: PictureOptions,
    /// An npy, npz or text file with the right class of each input. By default they are those of
    /// `judging`, or the names of the subfolders that the inputs lie in.
    pub labels: Option<PathBuf>,
    /// A file with the name of a class on each line. By default, those of a `.mud` file.
    pub classes: Option<PathBuf>,
    /// With no candidate: the float tensors, if they are not the deploy's `*_top_outputs.npz`.
    pub float: Option<PathBuf>,
    /// How both models are loaded and run.
    pub loading: ModelOptions,
    /// The gates, and how much is measured.
    pub judging: CompareOptions,
    /// Where to write the compiler's table of layers to build in BF16.
    pub qtable: Option<PathBuf>,
    /// Replace `qtable` whatever it holds. Otherwise it must be such a table, whose lines stay if the
    /// candidate is of mixed precision.
    pub force: bool,
    /// Where to write the report as a page.
    pub html: Option<PathBuf>,
}

/// Compares two builds of a network, each a model or a deploy folder, on the current rayon pool.
/// With no `candidate`, the one build is held against its float tensors.
///
/// ```
/// use qdmsim::jobs::{CompareFileOptions, compare};
///
/// let mut options = CompareFileOptions::default();
/// options.inputs = vec!["examples/digits/photos".into()];
/// let (bf16, int8) = ("examples/digits/bf16".as_ref(), "examples/digits/int8".as_ref());
/// let report = compare(bf16, Some(int8), &options, Default::default())?;
/// assert_eq!(report.worst.as_deref(), Some("fc1_Relu"));
/// # Ok::<(), qdmsim::Error>(())
/// ```
pub fn compare(
    baseline: &Path,
    candidate: Option<&Path>,
    options: &CompareFileOptions,
    control: Control,
) -> Result<CompareReport> {
    let open = |path| Deploy::open(path, options.loading);
    let theirs = candidate.map(|_| open(baseline)).transpose()?;
    let ours = open(candidate.unwrap_or(baseline))?;
    let deploys: Vec<_> = [&ours].into_iter().chain(&theirs).collect();
    let (contest, float) = match (&theirs, &options.float) {
        (Some(_), Some(_)) => {
            return Err(Error::new("`float` is for one build alone; drop it").naming("float"));
        }
        (Some(theirs), None) => (Contest::of_builds(theirs.listed(), ours.listed())?, None),
        (None, named) => {
            let path = named.clone().map_or_else(|| ours.float_tensors(), Ok)?;
            let contest = Contest::with_float(deploy::tensors(&path)?, ours.listed());
            (contest.map_err(|error| error.in_file(&path))?, Some(path))
        }
    };

    let paths = match &options.inputs[..] {
        [] => vec![deploy::own_input(&deploys, float.as_deref())?],
        named => named.to_vec(),
    };
    let found = InputFiles::find(&paths)?;
    let feed =
        Feed::new(&ours.model, theirs.as_ref().map(|it| &it.model), &found, &options.pictures)?;
    float.iter().try_for_each(|path| feed.check_against_float(path))?;

    let mut class_names = Vec::new();
    if let Ok(scores) = ours.model.class_scores("classes") {
        for deploy in deploys.iter().rev() {
            let file = options.classes.as_deref();
            let names = input::classes(&deploy.model, file, &options.pictures, scores.classes)?;
            class_names = if names.is_empty() { class_names } else { names };
        }
    }
    let (mut judging, mut warnings) = (options.judging.clone(), found.warnings.clone());
    judging.labels = match (&options.labels, judging.labels) {
        (Some(path), _) => Some(feed.labels_in(path, &class_names, &mut warnings)?),
        (None, None) => feed.labels_of_folders(&class_names, &mut warnings),
        (None, given) => given,
    };
    if let (Some(_), None, Some(stray)) =
        (judging.min_top1, &judging.labels, warnings.get(found.warnings.len()))
    {
        return Err(Error::new(format!("{stray}; move it, or name `labels`")).naming("labels"));
    }

    let named = [&options.labels, &options.classes, &float].into_iter().flatten().cloned();
    let read = deploys.iter().flat_map(|it| it.files()).chain(named).chain(feed.files());
    let mut batch = Batch::new(Existing::Replace, control).sparing(read);
    options.html.iter().try_for_each(|path| batch.permits(path, FileKind::Html))?;
    if let Some(path) = &options.qtable {
        if !contest.has_float_baseline() {
            let cause = "`qtable` needs the bf16 build as the baseline; name that first, or make it \
                         with `model_deploy.py --quantize BF16` in another folder";
            return Err(Error::new(cause).naming("qtable"));
        }
        batch.permits(path, FileKind::Text)?;
        if !options.force && !deploy::is_replaceable_by_qtable(path) {
            let cause = "this file exists, and is no qtable that `compare` wrote; choose another \
                         name, or pass `force` to replace it";
            return Err(Error::new(cause)
                .of_kind(crate::ErrorKind::Exists)
                .naming("force")
                .in_file(path));
        }
    }

    let mut report = feed.run(&contest, &judging, control)?;
    report.input = match &paths[..] {
        [only] => only.display().to_string(),
        all => format!("{} and {} more", all[0].display(), all.len() - 1),
    };
    float.iter().for_each(|path| report.baseline.file = path.display().to_string());
    report.class_names = class_names;
    report.warnings.extend(warnings);
    report.qtable_file = options.qtable.as_ref().map(|path| path.display().to_string());
    if let Some(path) = &options.qtable {
        let mut table = report.qtable_text();
        // The table that repaired this build is still needed for the next.
        if report.candidate.precision == Precision::Mixed && !options.force && path.exists() {
            let old = Files::default().read_text(path)?;
            let kept = old.lines().filter(|line| !table.lines().any(|new| new == *line));
            let kept: String = kept.flat_map(|line| [line, "\n"]).collect();
            table += &kept;
        }
        batch.add_bytes(path, FileKind::Text, table)?;
    }
    if let Some(path) = &options.html {
        batch.add_bytes(path, FileKind::Html, report.html().unwrap_or_default())?;
    }
    batch.commit()?;
    Ok(report)
}
