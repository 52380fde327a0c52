//! What the vendor's `model_deploy.py` leaves in its working folder.

pub(crate) mod tensor_info;

use std::ffi::{OsStr, OsString};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::error::InFile;
use crate::formats::cvimodel::{Header, MAGIC};
use crate::formats::npy;
use crate::{Error, Result};

const REFERENCE: &str = "_tpu_outputs.npz";
const FLOAT: &str = "_top_outputs.npz";

/// The files of a deploy folder. It may hold several builds of several networks.
///
/// Where several files fit, the error names the option of the job that chooses one.
pub(crate) struct DeployFolder {
    path: PathBuf,
    names: Vec<OsString>,
}

impl DeployFolder {
    pub fn open(path: &Path) -> Result<Self> {
        let mut names = Vec::new();
        for entry in path.read_dir().in_file(path)? {
            names.push(entry.in_file(path)?.file_name());
        }
        // macOS leaves `._name` beside each file on foreign volumes.
        names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
        names.sort();
        Ok(Self { path: path.to_owned(), names })
    }

    /// The `.cvimodel`. The compiler writes one under any name that it is given, so failing that,
    /// the file that starts like one.
    pub fn model(&self) -> Result<Option<PathBuf>> {
        let mut models = self.ending(".cvimodel");
        if models.is_empty() {
            models.extend(self.names.iter().filter(|name| is_model(&self.path.join(name))));
        }
        self.only(&models, "model")
    }

    /// The interpreter's tensors for this build.
    pub fn reference(&self, model: &Path, header: &Header) -> Result<Option<PathBuf>> {
        let build = format!("{}_{}_", header.name, header.chip);
        self.pick(REFERENCE, &[&beside(model, REFERENCE), build.as_ref()], "reference")
    }

    /// The interpreter's tensors for every build, whether or not it came to a model.
    pub fn references(&self) -> Vec<PathBuf> {
        self.ending(REFERENCE).into_iter().map(|name| self.path.join(name)).collect()
    }

    /// The tensors of the float network from which the build of `reference` was made.
    pub fn float_tensors(&self, reference: &Path) -> Option<PathBuf> {
        let build = reference.file_name()?.as_encoded_bytes();
        let of_network = |name: &&OsString| {
            build.starts_with(&name.as_encoded_bytes()[..=name.len() - FLOAT.len()])
        };
        let longest = self.ending(FLOAT).into_iter().filter(of_network).max_by_key(|it| it.len());
        longest.map(|name| self.path.join(name))
    }

    /// The tensors of the float network from which this model was made.
    pub fn top_outputs(&self, header: &Header) -> Result<Option<PathBuf>> {
        self.pick(&FLOAT[1..], &[format!("{}{FLOAT}", header.name).as_ref()], "float")
    }

    pub fn tensor_info(&self, model: &Path) -> Result<Option<PathBuf>> {
        const SUFFIX: &str = "_tensor_info.txt";
        self.pick(SUFFIX, &[&beside(model, SUFFIX)], "tensor_info")
    }

    /// The image for a model that does its own preprocessing, or else the float input.
    pub fn input(&self, header: &Header, takes_image: bool) -> Result<Option<PathBuf>> {
        let suffix = if takes_image { "_in_ori.npz" } else { "_in_f32.npz" };
        self.pick(suffix, &[format!("{}{suffix}", header.name).as_ref()], "input")
    }

    fn ending(&self, suffix: &str) -> Vec<&OsString> {
        let ends = |name: &&OsString| {
            name.as_encoded_bytes().to_ascii_lowercase().ends_with(suffix.as_bytes())
        };
        self.names.iter().filter(ends).collect()
    }

    /// The one file with this suffix. Among several, the first prefix that any has decides.
    fn pick(
        &self,
        suffix: &str,
        prefixes: &[&OsStr],
        option: &'static str,
    ) -> Result<Option<PathBuf>> {
        let all = self.ending(suffix);
        let starting = |prefix: &&OsStr| {
            let starts =
                |it: &&OsString| it.as_encoded_bytes().starts_with(prefix.as_encoded_bytes());
            all.iter().copied().filter(starts).collect::<Vec<_>>()
        };
        let best = prefixes.iter().map(starting).find(|names| !names.is_empty());
        self.only(best.as_ref().unwrap_or(&all), option)
    }

    fn only(&self, names: &[&OsString], option: &'static str) -> Result<Option<PathBuf>> {
        if names.len() > 1 {
            let names: Vec<_> = names.iter().map(|name| name.to_string_lossy()).collect();
            let cause = format!("{} all fit; choose one with `{option}`", names.join(", "));
            return Err(Error::new(cause).naming(option).in_file(&self.path));
        }
        Ok(names.first().map(|name| self.path.join(name)))
    }
}

/// The name of the model with `suffix` in place of its extension.
fn beside(model: &Path, suffix: &str) -> OsString {
    [model.file_stem().unwrap_or_default(), suffix.as_ref()].into_iter().collect()
}

fn is_model(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    npy::open(path).is_ok_and(|mut file| file.read_exact(&mut start).is_ok() && start == MAGIC)
}
