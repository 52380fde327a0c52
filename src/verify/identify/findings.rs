//! What `identify` found.

use std::path::PathBuf;

use serde::Serialize;

use crate::error::bail;
use crate::ops::{Witness, as_map};
use crate::{Judged, Result, Verdict, Warning};

/// What [`identify`](super::identify) found. It agrees if some semantics gives each case that was
/// not skipped, even if no one semantics gives them all.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct IdentifyReport {
    /// The semantics that give every case.
    pub matches: Vec<String>,
    /// The mistakes that explain some case and that no other case rules out, in words.
    pub mistakes: Vec<String>,
    /// Steps that give the results, if no semantics does or a semantics file was asked for.
    pub fit: Option<FittedSteps>,
    /// In the order of the file.
    pub cases: Vec<IdentifiedCase>,
    /// The semantics file that was written, if one was.
    pub files: Vec<PathBuf>,
    pub(crate) warnings: Vec<Warning>,
}

/// A list of steps that gives recorded results.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct FittedSteps {
    /// As a semantics file spells them.
    pub steps: Vec<String>,
    /// The other roundings and widths that give the same results, in words.
    pub undecided: Vec<String>,
    /// The names of the cases that it gives. Others have another op, mode or input type.
    pub cases: Vec<String>,
    /// Their elements, each of which was compared.
    pub elements: usize,
    /// The text of the semantics file.
    pub file: String,
}

impl IdentifyReport {
    pub(crate) fn new(cases: Vec<IdentifiedCase>) -> Result<Self> {
        let tried: Vec<_> = cases.iter().filter(|case| !case.skipped).collect();
        let Some(first) = tried.first() else {
            bail!("no case has `expected` with any elements; record your results there");
        };
        let mut matches = first.matches.clone();
        matches.retain(|name| tried.iter().all(|case| case.matches.contains(name)));
        let (mistakes, fit, files, warnings) = Default::default();
        Ok(Self { matches, mistakes, fit, cases, files, warnings })
    }

    /// Whether the steps that were found give the case of this name.
    pub(crate) fn fits(&self, case: &str) -> bool {
        self.fit.as_ref().is_some_and(|fit| fit.cases.iter().any(|name| name == case))
    }
}

impl Judged for IdentifyReport {
    fn verdict(&self) -> Verdict {
        Verdict::agreed_if(self.cases.iter().all(|case| case.skipped || !case.matches.is_empty()))
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// What gives one recorded result.
#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct IdentifiedCase {
    /// The case's name.
    pub name: String,
    /// Its line in the vector file; 0 if there is none.
    pub line: usize,
    /// The semantics that give exactly `expected`.
    pub matches: Vec<String>,
    /// Mistakes that make a semantics give exactly `expected`, when it does not without them.
    pub mistakes: Vec<Candidate>,
    /// The closest candidates, if nothing gives it exactly.
    pub nearest: Vec<Candidate>,
    /// Mistakes that this data would not show in the case's own semantics, or else its first match.
    pub not_ruled_out: Vec<String>,
    /// How to tell each further match from the earlier ones.
    pub distinguish: Vec<Distinction>,
    /// Semantics that cannot take this case, and why.
    pub not_tried: Vec<NotTried>,
    /// It had no result to identify.
    pub skipped: bool,
    /// Why not.
    pub why_skipped: Option<&'static str>,
}

/// A semantics, perhaps with a mistake, held against a recorded result.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Candidate {
    /// Its name.
    pub semantics: String,
    /// The mistake's name.
    pub mistake: Option<String>,
    /// What that mistake is.
    pub description: Option<String>,
    /// The parameters with which the semantics gives the result, if the mistake comes to that:
    /// each name, and its value as a vector file would have it.
    #[serde(serialize_with = "as_map")]
    pub params: Vec<(&'static str, String)>,
    /// The elements that were compared.
    pub compared: usize,
    /// Those that differ.
    pub differing: usize,
    /// The largest difference.
    pub max_steps: u64,
}

/// A semantics that cannot take a case.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct NotTried {
    /// Its name.
    pub semantics: String,
    /// Its refusal.
    pub reason: String,
    /// The case names it.
    #[serde(skip)]
    pub(crate) own: bool,
}

/// How to tell apart two semantics that both give a result.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Distinction {
    /// Their names.
    pub semantics: [String; 2],
    /// With these parameters they agree on every input for which both are defined.
    pub equivalent: bool,
    /// The channel of `steps`, if there are several.
    pub channel: Option<usize>,
    /// An input on which they differ, in each of the two.
    pub steps: Option<[Witness; 2]>,
}

impl Candidate {
    /// A semantics that gives all the elements that were `compared`.
    pub(super) fn exact(semantics: &str, compared: usize) -> Self {
        let (mistake, description, params, differing, max_steps) = Default::default();
        let semantics = semantics.into();
        Self { semantics, mistake, description, params, compared, differing, max_steps }
    }

    /// The semantics, with the mistake if there is one.
    pub fn describe(&self) -> String {
        /// The characters of a value that a line has room for.
        const ROOM: usize = 60;
        let Some((name, description)) = self.mistake.as_ref().zip(self.description.as_ref()) else {
            return self.semantics.clone();
        };
        let param =
            |(name, value): &(_, String)| match value.get(..ROOM).and_then(|it| it.rfind(',')) {
                Some(end) => format!("{name}: {}, ...]", &value[..end]),
                None => format!("{name}: {value}"),
            };
        let params = self.params.iter().map(param).collect::<Vec<_>>().join(", ");
        let params = if params.is_empty() { params } else { format!("; it fits with {params}") };
        format!("{} with the mistake `{name}` ({description}{params})", self.semantics)
    }
}
