//! The files that a job runs a model on: arrays, stacks of them, pictures, and folders of those.

use std::path::{Path, PathBuf};

use super::arrays::{ArrayFile, Batches};
use super::picture::Preprocessing;
use crate::error::{InFile, bail};
use crate::formats::files::{Files, has_extension};
use crate::formats::picture::is_picture;
use crate::formats::preprocess::PictureOptions;
use crate::{Error, Model, Result, Tensor, Warning, WarningKind};

/// Pictures that people keep beside those that can be read.
const OTHER_PICTURES: [&str; 8] = ["bmp", "webp", "gif", "tif", "tiff", "heic", "avif", "ppm"];

pub(crate) struct InputFile {
    pub path: PathBuf,
    /// Its path within the folder that was named, or else its name.
    pub name: PathBuf,
}

/// The files that some paths stand for. None is read yet.
pub(crate) struct InputFiles {
    /// Those of a folder are in order of their names.
    pub files: Vec<InputFile>,
    pub warnings: Vec<Warning>,
}

impl InputFiles {
    pub fn find(paths: &[PathBuf]) -> Result<Self> {
        if paths.is_empty() {
            bail!("there is no input to run");
        }
        let mut all = Self { files: Vec::new(), warnings: Vec::new() };
        for path in paths {
            if path.is_dir() {
                all.add_folder(path)?;
            } else {
                let name = path.file_name().unwrap_or_default().into();
                all.files.push(InputFile { path: path.clone(), name });
            }
        }
        Ok(all)
    }

    /// A folder stands for its own arrays. Its subfolders, which may hold results, count only if it
    /// has none: then for all pictures, and for the arrays in those that are named by a number.
    fn add_folder(&mut self, folder: &Path) -> Result<()> {
        let entries = folder.read_dir().and_then(|all| all.map(|it| Ok(it?.path())).collect());
        let mut paths: Vec<PathBuf> = entries.in_file(folder)?;
        paths.retain(|path| path.file_name().is_none_or(|it| it.as_encoded_bytes()[0] != b'.'));
        paths.sort();
        let is_array = |path: &Path| has_extension(path, &["npz", "npy"]);
        // Labels are often kept with their pictures.
        let is_input = |path: &Path| is_array(path) && !path.ends_with("labels.npy");
        let has_arrays = paths.iter().any(|path| is_input(path));
        if !has_arrays {
            paths = Files::default().list(folder)?;
        }
        let file = |path: PathBuf| InputFile {
            name: path.strip_prefix(folder).unwrap_or(&path).to_owned(),
            path,
        };
        let (taken, left): (Vec<_>, Vec<_>) = paths.into_iter().map(file).partition(|it| {
            let is_numbered = it.subfolder().is_some_and(|name| name.parse::<usize>().is_ok());
            match has_arrays {
                true => is_input(&it.path),
                false => is_picture(&it.path) || is_numbered && is_array(&it.path),
            }
        });
        if taken.is_empty() {
            let cause = "this folder has no npz or npy files, and no JPEG or PNG pictures";
            return Err(Error::new(cause).in_file(folder));
        }
        let skipped =
            |it: &&InputFile| is_picture(&it.path) || has_extension(&it.path, &OTHER_PICTURES);
        if let [first, rest @ ..] = &left.iter().filter(skipped).collect::<Vec<_>>()[..] {
            let why =
                if has_arrays { "the folder has arrays" } else { "only JPEG and PNG are read" };
            let text = format!("this and {} other pictures are left out: {why}", rest.len());
            self.warnings
                .push(Warning::new(WarningKind::Coverage, text).about(first.path.display()));
        }
        self.files.extend(taken);
        Ok(())
    }
}

impl InputFile {
    /// The folder that it lies under, within the one that was named.
    pub fn subfolder(&self) -> Option<&str> {
        self.name.parent()?.iter().next()?.to_str()
    }

    /// How messages name one of the `count` things that it holds.
    pub fn item(&self, index: usize, count: usize) -> String {
        let path = self.path.display();
        if count > 1 { format!("{path}[{index}]") } else { path.to_string() }
    }

    pub fn is_picture(&self) -> bool {
        is_picture(&self.path)
    }
}

/// Reads files as one model takes them.
pub(crate) struct InputReader<'m> {
    model: &'m Model,
    /// If any of the files is a picture.
    pub preprocessing: Option<Preprocessing>,
}

/// One open file.
pub(crate) enum OpenInput<'m> {
    Picture(Option<Tensor>),
    Arrays(ArrayFile<'m>),
}

impl<'m> InputReader<'m> {
    pub fn new(model: &'m Model, files: &InputFiles, options: &PictureOptions) -> Result<Self> {
        let Some(picture) = files.files.iter().find(|it| it.is_picture()) else {
            if *options != PictureOptions::default() {
                bail!(
                    "arrays are taken as they are, and no input is a picture; drop the preprocessing"
                );
            }
            return Ok(Self { model, preprocessing: None });
        };
        let preprocessing = Preprocessing::new(model, options);
        Ok(Self {
            model,
            preprocessing: Some(preprocessing.map_err(|it| it.in_file(&picture.path))?),
        })
    }

    pub fn with(model: &'m Model, preprocessing: Preprocessing) -> Self {
        Self { model, preprocessing: Some(preprocessing) }
    }

    pub fn open(&self, file: &InputFile) -> Result<OpenInput<'m>> {
        match self.preprocessing.as_ref().filter(|_| file.is_picture()) {
            Some(steps) => Ok(OpenInput::Picture(Some(steps.read(&file.path)?.tensor))),
            None => ArrayFile::open(self.model, &file.path).map(OpenInput::Arrays),
        }
    }

    /// How many inferences a file holds. It reads no more than headers.
    pub fn count(&self, file: &InputFile) -> Result<usize> {
        if file.is_picture() { Ok(1) } else { Ok(self.open(file)?.batches()?.len()) }
    }
}

impl OpenInput<'_> {
    /// The inputs of each inference, in the model's order and as the file has them.
    pub fn batches(&mut self) -> Result<Batches<'_>> {
        match self {
            Self::Picture(tensor) => Ok(Box::new(tensor.take().map(|it| Ok(vec![it])).into_iter())),
            Self::Arrays(file) => file.batches(),
        }
    }
}

/// Whether so many items, of `elements` in all, keep all threads busy for a while, or take as much
/// memory as they should.
pub(crate) fn is_full_round(items: usize, elements: usize) -> bool {
    let threads = rayon::current_num_threads();
    items >= threads * if elements < threads << 20 { 32 } else { 2 }
}

/// As many of `items` as make a full round. `elements` gives the size of one.
pub(crate) fn next_round<T>(
    items: &mut dyn Iterator<Item = Result<T>>,
    elements: impl Fn(&T) -> usize,
) -> Result<Vec<T>> {
    let (mut round, mut held) = (Vec::new(), 0);
    while !is_full_round(round.len(), held) {
        let Some(item) = items.next().transpose()? else { break };
        held += elements(&item);
        round.push(item);
    }
    Ok(round)
}
