//! What a user should know of a job that could still be done.

use std::fmt;

/// What a [`Warning`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum WarningKind {
    /// A parameter is ignored, or lies where implementations part.
    Parameter,
    /// An input is probably not what was meant: NaN, or in another range.
    Input,
    /// The result follows behaviour of an original that looks like a bug.
    Quirk,
    /// The chip does not define the result, so it must not be trusted.
    Undefined,
    /// A model does something irregular that did not change its result.
    Model,
    /// Less was checked, captured or written than one might think.
    Coverage,
    /// A snapshot or an exported file is stale or incomplete.
    Stale,
}

/// One line for the user. It can be used as a `str`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Warning {
    text: String,
    kind: WarningKind,
}

impl Warning {
    pub(crate) fn new(kind: WarningKind, text: impl fmt::Display) -> Self {
        Self { text: text.to_string(), kind }
    }

    /// What it is about.
    pub fn kind(&self) -> WarningKind {
        self.kind
    }

    /// Puts `subject: ` before the text.
    pub(crate) fn about(self, subject: impl fmt::Display) -> Self {
        Self { text: format!("{subject}: {}", self.text), ..self }
    }
}

impl std::ops::Deref for Warning {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

/// So that a list of them can be joined.
impl std::borrow::Borrow<str> for Warning {
    fn borrow(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl serde::Serialize for Warning {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.text)
    }
}
