//! Matching the names that users type.

use crate::{Error, Result};

/// One spelling for all the names that are the [`same`].
pub(crate) fn fold(name: &str) -> String {
    name.trim().to_ascii_lowercase().replace('_', "-")
}

/// Whether two names are the same but for letter case and `-` against `_`.
pub(crate) fn same(a: &str, b: &str) -> bool {
    a == b || a.len() >= b.len() && fold(a) == fold(b)
}

/// The value that `table` lists for `name`. `what` says what kind of name it is.
pub(crate) fn lookup<'a, T>(
    what: &str,
    name: &str,
    table: impl IntoIterator<Item = (&'a str, T)>,
) -> Result<T> {
    let mut known = Vec::new();
    for (candidate, value) in table {
        if same(name, candidate) {
            return Ok(value);
        }
        known.push(candidate);
    }
    Err(unknown(what, name, &known))
}

/// The error for a name that is not among `known`, suggesting the nearest.
pub(crate) fn unknown(what: &str, name: &str, known: &[&str]) -> Error {
    const LISTED: usize = 16;
    let name: String = name.chars().take(200).collect();
    let likeness = |candidate: &str| strsim::jaro_winkler(&fold(&name), &fold(candidate));
    let Some(nearest) = known.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
    else {
        return Error::new(format_args!("unknown {what} `{name}`; none is taken here"));
    };
    let more = if known.len() > LISTED { ", ..." } else { "" };
    let list = known[..known.len().min(LISTED)].join(", ");
    Error::new(format_args!(
        "unknown {what} `{name}`; did you mean `{nearest}`? (known: {list}{more})"
    ))
}
