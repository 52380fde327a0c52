//! The right class of each input, as people keep it.

use std::path::Path;

use super::files::{Files, has_extension};
use super::npy::{self, Npz};
use crate::error::bail;
use crate::{Error, Result};

/// One input's class.
pub(crate) struct Label {
    /// The input's file, if the label names it.
    pub file: Option<String>,
    pub class: usize,
}

/// Reads an array of classes, or text with `CLASS` or `FILE CLASS` on each line. A class there is a
/// number or one of `names`.
pub(crate) fn read(path: &Path, names: &[String]) -> Result<Vec<Label>> {
    let labels = match has_extension(path, &["npy", "npz"]) {
        true => of_array(path),
        false => of_text(&Files::default().read_text(path)?, names),
    };
    labels.map_err(|error| error.in_file(path))
}

fn of_array(path: &Path) -> Result<Vec<Label>> {
    let array = if has_extension(path, &["npy"]) {
        npy::read_npy(path)?
    } else {
        let mut npz = Npz::open(path)?;
        let key = if npz.keys().iter().any(|key| key == "labels") {
            "labels".into()
        } else {
            npz.sole_key()?
        };
        npz.read(&key)?
    };
    let shape = array.tensor.shape();
    if shape.iter().filter(|&&size| size != 1).count() > 1 {
        bail!("the shape is {shape:?}; save one class for each input, not a row");
    }
    let label = |(at, value): (usize, f64)| match value >= 0.0 && value.fract() == 0.0 {
        true => Ok(Label { file: None, class: value as usize }),
        false => bail!("label {at} is {value}; classes are counted from 0"),
    };
    array.tensor.values().enumerate().map(label).collect()
}

fn of_text(text: &str, names: &[String]) -> Result<Vec<Label>> {
    let class = |word: &str| {
        // `numpy.savetxt` writes 3 as `3.000e+00`.
        let number = word.parse::<f64>().ok().filter(|it| *it >= 0.0 && it.fract() == 0.0);
        names.iter().position(|name| name == word).or(number.map(|it| it as usize))
    };
    let label = |(line, text): (usize, &str)| {
        let alone = class(text).map(|class| Label { file: None, class });
        let named = || {
            let (file, word) = text.rsplit_once([' ', '\t', ','])?;
            let file = file.trim_end_matches([' ', '\t', ',']).replace('\\', "/");
            Some(Label { file: Some(file), class: class(word)? })
        };
        alone.or_else(named).ok_or_else(|| {
            let cause = "write a class, counted from 0, or a file's name and then its class";
            Error::new(cause).at_line(line)
        })
    };
    let lines = (1..).zip(text.lines().map(str::trim));
    lines.filter(|(_, text)| !text.is_empty() && !text.starts_with('#')).map(label).collect()
}
