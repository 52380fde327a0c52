//! The one error type: a cause, and as much as is known about its place.

use std::any::Any;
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
    kind: ErrorKind,
    place: Box<Origin>,
    cause: String,
    /// The options of the job that `cause` names, each between backticks.
    settings: Vec<&'static str>,
}

/// What sort of trouble an [`Error`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument, a tensor or the contents of a file cannot be used.
    Input,
    /// The system could not read or write a file, or start a thread.
    Io,
    /// A model or command buffer is damaged, or breaks a rule of the chip.
    Model,
    /// It may be sound, but it is not modelled, or this CPU cannot run it.
    Unsupported,
    /// The semantics gives no result for an input.
    Undefined,
    /// It is past a documented limit on size or nesting.
    Limit,
    /// Writing would replace a file that must stay.
    Exists,
    /// The caller stopped the job through its [`Control`](crate::Control).
    Cancelled,
}

#[derive(Clone, Default, PartialEq, Eq)]
struct Origin {
    file: Option<PathBuf>,
    line: Option<usize>,
    case: Option<String>,
}

impl Error {
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        let cause = cause.to_string();
        Self { kind: ErrorKind::Input, place: Box::default(), cause, settings: Vec::new() }
    }

    /// What sort of trouble it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The message, with each option of the job that it names written as `spell` gives it.
    ///
    /// Messages name options as the library does, such as `` `ignore_checksum` ``. A front end
    /// puts its own flag or keyword in their place.
    pub fn spelled(&self, spell: impl Fn(&str) -> String) -> String {
        let replace = |text: String, name: &&str| text.replace(&format!("`{name}`"), &spell(name));
        format!("{}{}", self.place, self.settings.iter().fold(self.cause.clone(), replace))
    }

    pub(crate) fn of_kind(self, kind: ErrorKind) -> Self {
        Self { kind, ..self }
    }

    /// Declares that `` `setting` `` in the cause is an option of the job.
    pub(crate) fn naming(mut self, setting: &'static str) -> Self {
        self.settings.push(setting);
        self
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
        Self { cause: self.to_string(), place: Box::default(), ..self }
    }
}

impl fmt::Display for Origin {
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

/// Returns an [`Error`] whose cause is the formatted arguments. A kind other than `Input` comes
/// first: `bail!(Limit: "...")`.
macro_rules! bail {
    ($kind:ident: $($cause:tt)*) => {
        return Err($crate::Error::new(format_args!($($cause)*)).of_kind($crate::ErrorKind::$kind))
    };
    ($($cause:tt)*) => { return Err($crate::Error::new(format_args!($($cause)*))) };
}
pub(crate) use bail;

/// Turns a library's error into an [`Error`] that names a file.
pub(crate) trait InFile<T> {
    fn in_file(self, file: impl AsRef<Path>) -> Result<T>;
}

impl<T, E: fmt::Display + Any> InFile<T> for Result<T, E> {
    fn in_file(self, file: impl AsRef<Path>) -> Result<T> {
        self.map_err(|cause| {
            let any: &dyn Any = &cause;
            let kind = if any.is::<std::io::Error>() { ErrorKind::Io } else { ErrorKind::Input };
            let own = any.downcast_ref::<Error>().cloned().map(Error::nested);
            own.unwrap_or_else(|| Error::new(&cause).of_kind(kind)).in_file(file)
        })
    }
}
