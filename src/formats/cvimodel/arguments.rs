//! The arguments of a CPU routine, which are a FlatBuffer of their own.

use planus::ReadAsRoot;

use super::schema::ArgumentsRef;
use super::tables::Budget;
use crate::error::bail;
use crate::{Error, Result};

/// Named values by type.
#[derive(Clone, Debug, Default)]
pub(crate) struct Arguments {
    reals: Vec<(String, f32)>,
    flags: Vec<(String, bool)>,
    integers: Vec<(String, i32)>,
    texts: Vec<(String, String)>,
    real_lists: Vec<(String, Vec<f32>)>,
    integer_lists: Vec<(String, Vec<i32>)>,
}

impl Arguments {
    pub(super) fn parse(bytes: &[u8], budget: &mut Budget) -> Result<Self> {
        let mut all = Self::default();
        if bytes.is_empty() {
            return Ok(all);
        }
        for argument in ArgumentsRef::read_as_root(bytes)?.list()?.into_iter().flatten() {
            let argument = argument?;
            budget.spend(0)?;
            if let Some(it) = argument.integer()? {
                all.integers.push((budget.text(it.key()?)?, it.value()?));
            } else if let Some(it) = argument.real()? {
                all.reals.push((budget.text(it.key()?)?, it.value()?));
            } else if let Some(it) = argument.text()? {
                all.texts.push((budget.text(it.key()?)?, budget.text(it.value()?)?));
            } else if let Some(it) = argument.integers()? {
                budget.spend(4 * it.value()?.len())?;
                all.integer_lists.push((budget.text(it.key()?)?, it.value()?.iter().collect()));
            } else if let Some(it) = argument.reals()? {
                budget.spend(4 * it.value()?.len())?;
                all.real_lists.push((budget.text(it.key()?)?, it.value()?.iter().collect()));
            } else if let Some(it) = argument.flag()? {
                all.flags.push((budget.text(it.key()?)?, it.value()?));
            }
        }
        Ok(all)
    }

    pub fn real(&self, key: &str) -> Result<f32> {
        find(&self.reals, key).copied()
    }

    pub fn integer(&self, key: &str) -> Result<i32> {
        find(&self.integers, key).copied()
    }

    /// An integer from 0 up.
    pub fn count(&self, key: &str) -> Result<usize> {
        self.at_least(0, key)
    }

    /// An integer from 1 up.
    pub fn size(&self, key: &str) -> Result<usize> {
        self.at_least(1, key)
    }

    fn at_least(&self, least: i32, key: &str) -> Result<usize> {
        match self.integer(key)? {
            value if value < least => bail!("argument `{key}` is {value}; the least is {least}"),
            value => Ok(value as usize),
        }
    }

    pub fn flag(&self, key: &str) -> Result<bool> {
        find(&self.flags, key).copied()
    }

    pub fn reals(&self, key: &str) -> Result<&[f32]> {
        find(&self.real_lists, key).map(Vec::as_slice)
    }

    pub fn text(&self, key: &str) -> Result<&str> {
        find(&self.texts, key).map(String::as_str)
    }

    pub fn integers(&self, key: &str) -> Result<&[i32]> {
        find(&self.integer_lists, key).map(Vec::as_slice)
    }
}

/// The last value given for `key`.
fn find<'a, T>(values: &'a [(String, T)], key: &str) -> Result<&'a T> {
    let found = values.iter().rev().find(|(name, _)| name == key);
    found.map(|(_, value)| value).ok_or_else(|| Error::new(format!("argument `{key}` is missing")))
}
