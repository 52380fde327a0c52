//! Writing files whole or not at all.

use std::collections::HashSet;
use std::fs;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::error::InFile;
use crate::{Error, Result};

/// What a file's contents are written to.
pub(crate) type Sink = BufWriter<fs::File>;

/// Replaces `path` with what `fill` writes, through a temporary file beside it.
pub(crate) fn atomically(path: &Path, fill: impl FnOnce(&mut Sink) -> Result<()>) -> Result<()> {
    let mut batch = Batch::new(true);
    batch.add(path, fill)?;
    batch.commit().map(drop)
}

/// The files that a job reads, under whatever names they are reached.
#[derive(Default)]
pub(crate) struct Inputs(HashSet<PathBuf>);

impl Inputs {
    pub fn new<'a>(paths: impl IntoIterator<Item = &'a Path>) -> Self {
        Self(paths.into_iter().filter_map(|path| fs::canonicalize(path).ok()).collect())
    }

    pub fn contains(&self, path: &Path) -> bool {
        fs::canonicalize(path).is_ok_and(|path| self.0.contains(&path))
    }
}

/// Files that appear together. Dropping it before [`Batch::commit`] leaves nothing behind.
pub(crate) struct Batch {
    overwrite: bool,
    /// Files that must not be replaced in any case.
    sources: Inputs,
    /// Each with the file that it replaces, and the name that it was given.
    staged: Vec<(TempPath, PathBuf, PathBuf)>,
    /// Folders made for the staged files, innermost first.
    made: Vec<PathBuf>,
}

impl Batch {
    /// Unless `overwrite` is set, a file that exists is an error that mentions `--force`.
    pub fn new(overwrite: bool) -> Self {
        Self { overwrite, sources: Inputs::default(), staged: Vec::new(), made: Vec::new() }
    }

    /// Makes it an error to replace one of the files that the job reads.
    pub fn sparing<'a>(mut self, sources: impl IntoIterator<Item = &'a Path>) -> Self {
        self.sources = Inputs::new(sources);
        self
    }

    pub fn spares(&self, path: &Path) -> bool {
        self.sources.contains(path)
    }

    pub fn add(&mut self, path: &Path, fill: impl FnOnce(&mut Sink) -> Result<()>) -> Result<()> {
        let refuse = |cause: &str| Err(Error::new(cause).in_file(path));
        // A link is followed, so that the file it names is replaced and the link stays.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let existing = fs::metadata(&target).ok();
        if existing.as_ref().is_some_and(|file| !file.is_file()) || path.file_name().is_none() {
            return refuse("this is not a regular file; name a file to write");
        }
        if existing.is_some() && self.spares(path) {
            return refuse("this file is an input, and would be lost; write to another place");
        }
        if !self.overwrite && path.symlink_metadata().is_ok() {
            return refuse("this file exists; choose another name, or pass --force to replace it");
        }
        let folder = target.parent().filter(|p| !p.as_os_str().is_empty()).unwrap_or(".".as_ref());
        let missing = folder.ancestors().take_while(|p| !p.as_os_str().is_empty() && !p.exists());
        self.made.splice(..0, missing.map(Path::to_owned));
        fs::create_dir_all(folder).in_file(folder)?;

        // `File::create_new` gives the usual permissions, where the default would be private.
        let temporary =
            tempfile::Builder::new().prefix(".qdmsim").make_in(folder, |p| fs::File::create_new(p));
        let (file, temporary) = temporary.in_file(path)?.into_parts();
        if let Some(existing) = existing {
            file.set_permissions(existing.permissions()).in_file(path)?;
        }
        let mut sink = BufWriter::new(file);
        fill(&mut sink).map_err(|error| error.in_file(path))?;
        sink.flush().in_file(path)?;
        self.staged.push((temporary, target, path.to_owned()));
        Ok(())
    }

    pub fn add_text(&mut self, path: &Path, text: &str) -> Result<()> {
        self.add(path, |sink| sink.write_all(text.as_bytes()).map_err(Error::new))
    }

    /// Gives every file its name, and returns the names.
    pub fn commit(mut self) -> Result<Vec<PathBuf>> {
        self.made.clear();
        let rename = |(temporary, target, path): (TempPath, PathBuf, PathBuf)| {
            temporary.persist(target).in_file(&path).map(|()| path)
        };
        self.staged.drain(..).map(rename).collect()
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.staged.clear();
        for folder in &self.made {
            // It may not have been made, or someone else may have filled it since.
            fs::remove_dir(folder).ok();
        }
    }
}
