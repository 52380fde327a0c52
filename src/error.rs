//! The one error type: a cause, and as much as is known about its place.

use std::fmt;
use std::path::{Path, PathBuf};

/// The result of a job that may be impossible to do.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a job could not be done. A difference between results is never an `Error`.
///
/// It displays as `file:line: case "name": cause`, leaving out what is not known.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{place}{cause}")]
pub struct Error {
    place: Place,
    cause: String,
}

#[derive(Clone, Default, PartialEq, Eq)]
struct Place {
    file: Option<PathBuf>,
    line: Option<usize>,
    case: Option<String>,
}

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self { place: Place::default(), cause: cause.to_string() }
    }

    /// The file that holds the fault.
    pub fn file(&self) -> Option<&Path> {
        self.place.file.as_deref()
    }

    /// The line of that file, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.place.line
    }

    /// Names the file, unless one is named already.
    pub(crate) fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.place.file.get_or_insert_with(|| file.as_ref().to_owned());
        self
    }

    /// Names the line, unless one is named already.
    pub(crate) fn at_line(mut self, line: impl Into<Option<usize>>) -> Self {
        self.place.line = self.place.line.or(line.into());
        self
    }

    pub(crate) fn in_case(mut self, name: &str) -> Self {
        self.place.case.get_or_insert_with(|| name.to_owned());
        self
    }

    /// Puts `subject: ` before the cause.
    pub(crate) fn about(mut self, subject: impl fmt::Display) -> Self {
        self.cause = format!("{subject}: {}", self.cause);
        self
    }

    /// Makes the whole message the cause, so that the file which refers to this one can be named.
    pub(crate) fn nested(self) -> Self {
        Self::new(self)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{}:{line}: ", file.display())?,
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        self.case.as_ref().map_or(Ok(()), |case| write!(f, "case {case:?}: "))
    }
}

/// The message itself, because `unwrap` and `?` in a user's test print this form.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Returns an [`Error`] whose cause is the formatted arguments.
macro_rules! bail {
    ($($cause:tt)*) => { return Err($crate::Error::new(format_args!($($cause)*))) };
}
pub(crate) use bail;

/// Turns a library's error into an [`Error`] that names a file.
pub(crate) trait InFile<T> {
    fn in_file(self, file: impl AsRef<Path>) -> Result<T>;
}

impl<T, E: fmt::Display> InFile<T> for Result<T, E> {
    fn in_file(self, file: impl AsRef<Path>) -> Result<T> {
        self.map_err(|cause| Error::new(cause).in_file(file))
    }
}
