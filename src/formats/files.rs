//! Where vector files and the files they name come from.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::io::{Cursor, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use walkdir::WalkDir;

use super::memh;
use super::npy::{self, Array, ArrayHeader, Npz, Source};
use crate::error::InFile;
use crate::{DType, Error, ErrorKind, Result, Tensor};

/// The most bytes in a YAML file or a memory dump.
pub(crate) const MAX_TEXT: u64 = 64 << 20;
/// How many npz files stay open, so that cases which share one do not each read its index.
const OPEN_ARCHIVES: usize = 32;

/// The files on disk, by default.
#[derive(Default)]
pub(crate) struct Files {
    /// If there are these, there are no others.
    in_memory: Option<BTreeMap<PathBuf, Cow<'static, [u8]>>>,
    archives: Mutex<HashMap<PathBuf, Arc<Mutex<Npz>>>>,
}

/// Whether `path` ends in one of `extensions`, in any letter case.
pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|e| found.eq_ignore_ascii_case(e)))
}

impl Files {
    pub fn in_memory(files: impl IntoIterator<Item = (PathBuf, Cow<'static, [u8]>)>) -> Self {
        Self { in_memory: Some(files.into_iter().collect()), ..Self::default() }
    }

    fn held(&self, path: &Path) -> Option<&Cow<'static, [u8]>> {
        let mut plain = PathBuf::new();
        for component in path.components() {
            match component {
                Component::ParentDir => drop(plain.pop()),
                other => plain.push(other),
            }
        }
        self.in_memory.as_ref()?.get(&plain)
    }

    pub fn exists(&self, path: &Path) -> bool {
        if self.in_memory.is_some() { self.held(path).is_some() } else { path.exists() }
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        if self.in_memory.is_some() { self.held(path).is_none() } else { path.is_dir() }
    }

    /// The size in bytes, or 0 if it cannot be told.
    pub fn size(&self, path: &Path) -> u64 {
        match self.in_memory {
            Some(_) => self.held(path).map_or(0, |bytes| bytes.len() as u64),
            None => path.metadata().map_or(0, |file| file.len()),
        }
    }

    pub fn open(&self, path: &Path) -> Result<Box<dyn Source>> {
        if self.in_memory.is_none() {
            return npy::open(path);
        }
        Ok(Box::new(Cursor::new(self.held(path).ok_or("no such file").in_file(path)?.clone())))
    }

    /// UTF-8 text, without its byte order mark.
    pub fn read_text(&self, path: &Path) -> Result<String> {
        if self.size(path) > MAX_TEXT {
            let cause = format!(
                "the file is past the limit of {} MiB; keep large tensors in npy files",
                MAX_TEXT >> 20
            );
            return Err(Error::new(cause).of_kind(ErrorKind::Limit).in_file(path));
        }
        let mut bytes = Vec::new();
        self.open(path)?.take(MAX_TEXT).read_to_end(&mut bytes).in_file(path)?;
        let mut text = String::from_utf8(bytes).map_err(|error| {
            let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
            let line = valid.split(|&byte| byte == b'\n').count();
            let cause = "this is not UTF-8 text (UTF-16, or a code page?); save the file as UTF-8";
            Error::new(cause).in_file(path).at_line(line)
        })?;
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        Ok(text)
    }

    /// A `$writememh` dump.
    pub fn read_memh(&self, path: &Path, dtype: DType) -> Result<Tensor> {
        memh::read(&self.read_dump(path)?, dtype).map_err(|error| error.in_file(path))
    }

    /// Its text.
    pub fn read_dump(&self, path: &Path) -> Result<String> {
        let text = self.read_text(path)?;
        if !has_extension(path, &["memh", "mem", "hex"]) && memh::could_be_decimal(&text) {
            let cause = "these numbers could be decimal or hexadecimal; rename a hexadecimal dump \
                         to .memh, or save decimal numbers as .npy";
            return Err(Error::new(cause).in_file(path));
        }
        Ok(text)
    }

    /// Little-endian values, with nothing around them.
    pub fn read_bin(&self, path: &Path, dtype: DType) -> Result<Tensor> {
        let (mut source, size) = (self.open(path)?, self.size(path) as usize);
        if !size.is_multiple_of(dtype.size()) {
            let cause = format!("its {size} bytes are no whole number of {dtype} values");
            return Err(Error::new(cause).in_file(path));
        }
        let tensor = Tensor::zeros(dtype, &[size / dtype.size()]);
        let mut tensor = tensor.map_err(|error| error.in_file(path))?;
        source.read_exact(tensor.bytes_mut()).in_file(path)?;
        Ok(tensor)
    }

    /// An array of an npz file. The key may be left out if there is only one.
    pub fn read_npz(&self, path: &Path, key: Option<&str>) -> Result<Array> {
        self.read_npz_if(path, key, |_| Ok(()))
    }

    /// The same, unless `accept` refuses its header.
    pub fn read_npz_if(
        &self,
        path: &Path,
        key: Option<&str>,
        accept: impl FnOnce(&ArrayHeader) -> Result<()>,
    ) -> Result<Array> {
        let archive = {
            let mut archives = self.archives.lock().unwrap_or_else(PoisonError::into_inner);
            if !archives.contains_key(path) {
                if archives.len() >= OPEN_ARCHIVES {
                    archives.clear();
                }
                archives.insert(
                    path.to_owned(),
                    Arc::new(Mutex::new(Npz::new(path, self.open(path)?)?)),
                );
            }
            Arc::clone(&archives[path])
        };
        let mut archive = archive.lock().unwrap_or_else(PoisonError::into_inner);
        let key = key.map_or_else(|| archive.sole_key(), |key| Ok(key.to_owned()))?;
        archive.read_if(&key, accept)
    }

    /// Every file under `folder`, sorted, leaving out hidden ones.
    pub fn list(&self, folder: &Path) -> Result<Vec<PathBuf>> {
        let mut found = Vec::new();
        if let Some(files) = &self.in_memory {
            found.extend(files.keys().filter(|file| file.starts_with(folder)).cloned());
        } else {
            let hidden = |path: &Path| {
                let name = path.file_name().unwrap_or_default();
                path != folder && name.as_encoded_bytes().starts_with(b".")
            };
            let walk = WalkDir::new(folder).follow_links(true).into_iter();
            for entry in walk.filter_entry(|entry| !hidden(entry.path())) {
                let error = match entry {
                    Ok(entry) => {
                        found.extend((!entry.file_type().is_dir()).then(|| entry.into_path()));
                        continue;
                    }
                    Err(error) => error,
                };
                let path = error.path().unwrap_or(folder);
                match error.io_error() {
                    // A link to nothing, which matters only to whoever opens it.
                    Some(_) if !path.exists() => found.extend((!hidden(path)).then(|| path.into())),
                    Some(cause) if !hidden(path) => {
                        return Err(Error::new(cause).of_kind(ErrorKind::Io).in_file(path));
                    }
                    // Hidden, or a link to a folder that is being searched already.
                    _ => {}
                }
            }
        }
        found.sort();
        Ok(found)
    }
}
