//! The same inputs for two builds, and their labels.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use crate::formats::labels;
use crate::formats::npy::Npz;
use crate::runtime::input::{InputFile, InputFiles, InputReader, key_of};
use crate::verify::builds::{Contest, Sample, take_same_arrays};
use crate::verify::compare::count;
use crate::verify::{CompareOptions, CompareReport};
use crate::{
    Control, Error, Model, PictureOptions, Preprocessing, Result, TensorSpec, Warning, WarningKind,
};

pub(super) struct Feed<'a> {
    model: &'a Model,
    files: &'a [InputFile],
    reader: InputReader<'a>,
    /// If the baseline takes pictures in another form.
    for_baseline: Option<Preprocessing>,
    /// For each file, its inferences and its items.
    sizes: Vec<[usize; 2]>,
}

/// An input whose turn has come. A picture is left to the thread that runs it.
enum Pending<'a> {
    Picture(&'a InputFile),
    Arrays(Sample),
}

impl<'a> Feed<'a> {
    pub fn new(
        model: &'a Model,
        baseline: Option<&Model>,
        found: &'a InputFiles,
        options: &PictureOptions,
    ) -> Result<Self> {
        let has_pictures = found.files.iter().any(InputFile::is_picture);
        let (reader, for_baseline) = match baseline.filter(|_| has_pictures) {
            Some(baseline) => {
                let (ours, theirs) = preprocessing(model, baseline, options)?;
                (InputReader::with(model, ours), theirs)
            }
            None => (InputReader::new(model, found, options)?, None),
        };
        let batch = model.inputs().first().map_or(1, TensorSpec::batch);
        let size = |file: &InputFile| {
            let inferences = reader.count(file)?;
            Ok([inferences, if file.is_picture() { 1 } else { inferences * batch }])
        };
        let sizes = found.files.iter().map(size).collect::<Result<_>>()?;
        Ok(Self { model, files: &found.files, reader, for_baseline, sizes })
    }

    fn steps(&self) -> impl Iterator<Item = &Preprocessing> {
        self.for_baseline.iter().chain(&self.reader.preprocessing)
    }

    /// Every file that is read for the inputs.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        let described = self.steps().filter_map(|it| it.source.clone());
        self.files.iter().map(|it| it.path.clone()).chain(described)
    }

    fn size(&self) -> [usize; 2] {
        [0, 1].map(|of| self.sizes.iter().map(|it| it[of]).sum())
    }

    pub fn run(
        &self,
        contest: &Contest,
        options: &CompareOptions,
        control: Control,
    ) -> Result<CompareReport> {
        let elements = |pending: &Pending| match pending {
            Pending::Picture(_) => 0,
            Pending::Arrays(sample) => sample.len(),
        };
        let load = |pending| match pending {
            Pending::Arrays(sample) => Ok(sample),
            Pending::Picture(file) => {
                let read = |steps: &Preprocessing| steps.read(&file.path).map(|it| vec![it.tensor]);
                let ours = self.reader.preprocessing.as_ref().expect("there are pictures");
                let for_baseline = self.for_baseline.as_ref().map(read).transpose()?;
                Ok(Sample { inputs: read(ours)?, for_baseline, items: vec![file.item(0, 1)] })
            }
        };
        let each = |take: &mut dyn FnMut(Pending<'a>) -> Result<()>| {
            for (file, &[inferences, items]) in self.files.iter().zip(&self.sizes) {
                if file.is_picture() {
                    take(Pending::Picture(file))?;
                    continue;
                }
                let batch = items / inferences;
                for (at, inputs) in self.reader.open(file)?.batches()?.enumerate() {
                    let items = (at * batch..).take(batch).map(|it| file.item(it, items)).collect();
                    take(Pending::Arrays(Sample { inputs: inputs?, for_baseline: None, items }))?;
                }
            }
            Ok(())
        };
        let mut report = contest.run(self.size(), each, elements, load, options, control)?;
        report.preprocessing = self.steps().map(ToString::to_string).collect();
        Ok(report)
    }

    /// Refuses any input but the one that the float tensors are for.
    pub fn check_against_float(&self, float: &Path) -> Result<()> {
        let mut npz = Npz::open(float)?;
        let (keys, mut is_own) = (npz.keys(), self.size()[0] == 1);
        let given = self.reader.open(&self.files[0])?.batches()?.next().transpose()?;
        for (spec, given) in self.model.inputs().iter().zip(given.unwrap_or_default()) {
            if let Some(key) = key_of(self.model, spec, &keys) {
                let own = spec.quantize(&npz.read(key)?.tensor).map_err(|it| it.in_file(float))?;
                let given = spec.quantize(&given).map_err(|it| it.in_file(&self.files[0].path))?;
                let peak = own.values().fold(0.0, |peak, it| it.abs().max(peak));
                is_own &=
                    own.values().zip(given.values()).all(|(a, b)| (a - b).abs() <= 1e-4 * peak);
            }
        }
        if is_own {
            return Ok(());
        }
        let cause = format!(
            "these float tensors are for one input, which {} is not. For others, run the same \
             model_deploy.py in another folder with `--quantize BF16`, and name that folder first",
            self.files[0].path.display()
        );
        Err(Error::new(cause).in_file(float))
    }

    /// The labels of a file, in the order of the inputs.
    pub fn labels_in(
        &self,
        path: &Path,
        classes: &[String],
        warnings: &mut Vec<Warning>,
    ) -> Result<Vec<usize>> {
        let (labels, items) = (labels::read(path, classes)?, self.size()[1]);
        let refuse = |cause: String| Error::new(cause).in_file(path);
        if labels.iter().all(|it| it.file.is_none()) {
            if labels.len() != items {
                let (labels, items) = (count(labels.len(), "label"), count(items, "input"));
                return Err(refuse(format!("this has {labels}, for {items}; give one for each")));
            }
            return Ok(labels.into_iter().map(|it| it.class).collect());
        }
        let mut by_file = HashMap::new();
        for label in &labels {
            let file = Path::new(label.file.as_deref().unwrap_or_default());
            if by_file.insert(file, label.class).is_some_and(|other| other != label.class) {
                return Err(refuse(format!("{} has two labels; keep one", file.display())));
            }
        }
        let mut used = HashSet::new();
        let found = self.for_each_item(|file| {
            // The longest end of its path that is listed.
            let parts: Vec<_> = file.path.iter().collect();
            let mut ends = (0..parts.len()).map(|start| PathBuf::from_iter(&parts[start..]));
            let Some((&listed, &class)) = ends.find_map(|end| by_file.get_key_value(end.as_path()))
            else {
                return Err(refuse(format!("no line names {}; add one", file.path.display())));
            };
            used.insert(listed);
            Ok(class)
        })?;
        if let Some(first) = by_file.keys().filter(|it| !used.contains(*it)).min() {
            let text = format!(
                "only {} of the {} files that it labels are among the inputs; {} is not",
                used.len(),
                by_file.len(),
                first.display()
            );
            warnings.push(Warning::new(WarningKind::Coverage, text).about(path.display()));
        }
        Ok(found)
    }

    /// The classes that the subfolders are named after, if all are.
    pub fn labels_of_folders(
        &self,
        names: &[String],
        warnings: &mut Vec<Warning>,
    ) -> Option<Vec<usize>> {
        let classes = self.model.class_scores("labels").ok()?.classes;
        let class = |file: &InputFile| {
            let folder = file.subfolder()?;
            let number = folder.parse().ok().filter(|&it| it < classes);
            names.iter().position(|name| name == folder).or(number)
        };
        let labels = self.for_each_item(|file| class(file).ok_or(file.path.clone()));
        let is_meant = self.files.iter().any(|file| file.subfolder().is_some());
        if let Some(path) = labels.as_ref().err().filter(|_| is_meant) {
            let text = format!(
                "this lies in no subfolder named 0 to {} or after a class, so there are no labels",
                classes - 1
            );
            warnings.push(Warning::new(WarningKind::Coverage, text).about(path.display()));
        }
        labels.ok()
    }

    fn for_each_item<E>(
        &self,
        mut class: impl FnMut(&InputFile) -> Result<usize, E>,
    ) -> Result<Vec<usize>, E> {
        let of_file = |(file, size): (_, &[usize; 2])| Ok(vec![class(file)?; size[1]]);
        Ok(self.files.iter().zip(&self.sizes).map(of_file).collect::<Result<Vec<_>, E>>()?.concat())
    }
}

/// The candidate's, and the baseline's if that is another. Where one description serves both, both
/// get the same pixels, so that no difference in those is blamed on a layer.
fn preprocessing(
    candidate: &Model,
    baseline: &Model,
    options: &PictureOptions,
) -> Result<(Preprocessing, Option<Preprocessing>)> {
    let is_fused = |model: &Model| model.inputs().iter().any(TensorSpec::has_pixels);
    let has_one_plain = !(is_fused(candidate) && is_fused(baseline));
    let steps = |model: &Model, preprocess: Option<PathBuf>| {
        let mut own = PictureOptions { preprocess, ..options.clone() };
        if is_fused(model) && has_one_plain {
            (own.mean, own.scale, own.pixel_format) = (None, None, None);
        }
        Preprocessing::new(model, &own)
    };
    let own = |model| steps(model, options.preprocess.clone());
    let borrowed =
        |model, other: Result<Preprocessing>| steps(model, Some(other.ok()?.source?)).ok();
    let ours = match own(candidate) {
        Ok(ours) if ours.source.is_some() => ours,
        undescribed => borrowed(candidate, own(baseline)).map_or(undescribed, Ok)?,
    };
    if take_same_arrays(baseline, candidate) {
        // A build that is described otherwise gets other values on a board too.
        let theirs =
            own(baseline).ok().filter(|it| it.source.is_some() && !it.normalizes_like(&ours));
        return Ok((ours, theirs));
    }
    let theirs = match own(baseline) {
        Ok(theirs) if theirs.source.is_some() => theirs,
        undescribed => borrowed(baseline, Ok(ours.clone())).map_or(undescribed, Ok)?,
    };
    Ok((ours, Some(theirs)))
}
