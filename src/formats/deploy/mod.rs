//! What the vendor's `model_deploy.py` leaves in its working folder.

pub(crate) mod tensor_info;

use std::path::{Path, PathBuf};

use crate::error::InFile;
use crate::formats::cvimodel::Header;
use crate::{Error, Result};

/// The files of a deploy folder. It may hold several builds of several networks.
pub(crate) struct Folder {
    path: PathBuf,
    names: Vec<String>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        let mut names = Vec::new();
        for entry in path.read_dir().in_file(path)? {
            names.extend(entry.in_file(path)?.file_name().into_string());
        }
        // macOS leaves `._name` beside each file on foreign volumes.
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        Ok(Self { path: path.to_owned(), names })
    }

    pub fn model(&self) -> Result<PathBuf> {
        let found = self.pick(".cvimodel", "", "--model")?;
        found.ok_or_else(|| {
            let cause = "this folder has no .cvimodel; name the folder in which model_deploy ran, \
                         or the model itself";
            Error::new(cause).in_file(&self.path)
        })
    }

    /// The interpreter's tensors for this build.
    pub fn reference(&self, model: &Path, header: &Header) -> Result<Option<PathBuf>> {
        let own = format!("{}_tpu_outputs.npz", model.file_stem().unwrap_or_default().display());
        let build = format!("{}_{}_", header.name, header.chip);
        self.pick(
            "_tpu_outputs.npz",
            if self.names.contains(&own) { &own } else { &build },
            "--reference",
        )
    }

    pub fn tensor_info(&self, model: &Path) -> Result<Option<PathBuf>> {
        let own = format!("{}_tensor_info.txt", model.file_stem().unwrap_or_default().display());
        self.pick("_tensor_info.txt", &own, "--tensor-info")
    }

    /// The image for a model that does its own preprocessing, or else the float input.
    pub fn input(&self, header: &Header, takes_image: bool) -> Result<Option<PathBuf>> {
        let suffix = if takes_image { "_in_ori.npz" } else { "_in_f32.npz" };
        self.pick(suffix, &format!("{}{suffix}", header.name), "--input")
    }

    /// The one file with this suffix, or the one among several that has this prefix too.
    fn pick(&self, suffix: &str, prefix: &str, flag: &str) -> Result<Option<PathBuf>> {
        let ends = |name: &&String| name.to_ascii_lowercase().ends_with(suffix);
        let all: Vec<_> = self.names.iter().filter(ends).map(String::as_str).collect();
        let best: Vec<_> = all.iter().copied().filter(|name| name.starts_with(prefix)).collect();
        match if best.is_empty() { &all[..] } else { &best[..] } {
            [] => Ok(None),
            [name] => Ok(Some(self.path.join(name))),
            several => {
                let cause = format!("{} all fit; choose one with {flag}", several.join(", "));
                Err(Error::new(cause).in_file(&self.path))
            }
        }
    }
}
