//! How a job that ran to its end came out.

use serde::Serialize;

/// The answer of a job. It decides the command's exit status, and every form of a report shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// What was asked was checked, and agreed.
    Agreed = 0,
    /// There is a difference or a finding, or a result that the chip does not define.
    Differs = 1,
    /// Part of what was asked could not be done.
    Incomplete = 2,
}

impl Verdict {
    /// `agreed`, `differs` or `incomplete`, as JSON has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Agreed => "agreed",
            Self::Differs => "differs",
            Self::Incomplete => "incomplete",
        }
    }

    pub(crate) fn agreed_if(agreed: bool) -> Self {
        if agreed { Self::Agreed } else { Self::Differs }
    }
}

/// A job's report, which holds its verdict. [`Render`](crate::Render) gives its forms.
pub trait Judged {
    /// How the job came out.
    fn verdict(&self) -> Verdict;

    /// What the user should know besides the result. These do not change the verdict.
    fn warnings(&self) -> &[crate::Warning] {
        &[]
    }

    /// Why parts of the job could not be done. Any of these makes it [`Verdict::Incomplete`].
    fn errors(&self) -> Vec<crate::Error> {
        Vec::new()
    }
}
