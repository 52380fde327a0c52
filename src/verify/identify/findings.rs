//! What `identify` found.

use serde::Serialize;

use crate::error::bail;
use crate::ops::Witness;
use crate::{Judged, Result, Verdict};

/// What [`identify`](super::identify) found. It agrees if some semantics gives each case that was
/// not skipped, even if no one semantics gives them all.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct IdentifyReport {
    /// The semantics that give every case.
    pub matches: Vec<String>,
    /// The mistakes that explain some case and that no other case rules out, in words.
    pub mistakes: Vec<String>,
    /// In the order of the file.
    pub cases: Vec<IdentifiedCase>,
}

impl IdentifyReport {
    pub(crate) fn new(cases: Vec<IdentifiedCase>) -> Result<Self> {
        let tried: Vec<_> = cases.iter().filter(|case| !case.skipped).collect();
        let Some(first) = tried.first() else {
            bail!("no case has `expected` with any elements; record your results there");
        };
        let mut matches = first.matches.clone();
        matches.retain(|name| tried.iter().all(|case| case.matches.contains(name)));
        let suspects = tried.iter().map(|case| &case.mistakes).find(|found| !found.is_empty());
        let fits_all = |suspect: &&Candidate| tried.iter().all(|case| case.allows(suspect));
        let mistakes =
            suspects.into_iter().flatten().filter(fits_all).map(Candidate::describe).collect();
        Ok(Self { matches, mistakes, cases })
    }
}

impl Judged for IdentifyReport {
    fn verdict(&self) -> Verdict {
        Verdict::agreed_if(self.cases.iter().all(|case| case.skipped || !case.matches.is_empty()))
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
    /// Mistakes in that semantics that would have changed the result.
    #[serde(skip)]
    pub(super) ruled_out: Vec<String>,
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
    /// Its name in the catalogue.
    pub mistake: Option<String>,
    /// What that mistake is.
    pub description: Option<String>,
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
    /// The semantics, with the mistake if there is one.
    pub fn describe(&self) -> String {
        match (&self.mistake, &self.description) {
            (Some(name), Some(description)) => {
                format!("{} with the mistake `{name}` ({description})", self.semantics)
            }
            _ => self.semantics.clone(),
        }
    }
}

impl IdentifiedCase {
    /// Whether this case too is given by a mistake that explains another.
    fn allows(&self, other: &Candidate) -> bool {
        let explains = self
            .mistakes
            .iter()
            .any(|own| (&own.semantics, &own.mistake) == (&other.semantics, &other.mistake));
        let harmless = other.mistake.as_ref().is_some_and(|name| !self.ruled_out.contains(name));
        explains || self.matches.contains(&other.semantics) && harmless
    }
}
