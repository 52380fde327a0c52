//! What `test` found.

use std::path::PathBuf;

use super::subject::TestFailureKind;
use super::suspects::Suspects;
use super::trial::Failing;
use crate::ops::{Call, Semantics, Witness};
use crate::vectors::writer::NewCase;
use crate::verify::compare::Comparison;
use crate::verify::{GeneratedCase, IdentifyReport, identify};
use crate::{Control, Judged, Result, Tensor, Verdict, Warning};

/// The outcome of [`test`](fn@super::test). It agrees if there is no failure.
#[must_use = "a report may hold a failure; call `assert_passed` or look at it"]
#[non_exhaustive]
pub struct TestReport {
    /// The name of the semantics.
    pub semantics: String,
    /// The cases that were sent, up to the one that failed.
    pub cases: usize,
    /// Their elements.
    pub elements: u64,
    /// Inputs that an exhaustive test left out, since the semantics has no result for them.
    pub undefined: u64,
    /// What the semantics takes, but the test left at its default.
    pub not_varied: Vec<&'static str>,
    /// The first failure, which ended the test.
    pub failure: Option<TestFailure>,
    pub(crate) exhaustive: bool,
    pub(crate) warnings: Vec<Warning>,
}

impl Judged for TestReport {
    fn verdict(&self) -> Verdict {
        Verdict::agreed_if(self.failure.is_none())
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

/// How a kernel went wrong, and on what.
#[non_exhaustive]
pub struct TestFailure {
    /// What happened.
    pub kind: TestFailureKind,
    /// The same in words, for the case as it was first sent.
    pub message: String,
    /// The end of the program's standard error, if it gave no results.
    pub stderr: String,
    /// The results on the [smallest case](Self::case), if there were any.
    pub actual: Option<Tensor>,
    /// Whether that case fails when nothing is sent before it. A hang is not tried again.
    pub fails_alone: Option<bool>,
    /// Where the harness put the buffers: 0 if aligned, 1 if at the end of their pages.
    pub placement: u32,
    /// The first wrong element's steps in the semantics, and in the first of `matches`.
    pub steps: Vec<Witness>,
    /// Other semantics that give every result.
    pub matches: Vec<String>,
    /// The catalogued mistakes with which the semantics gives every result: name and description.
    pub mistakes: Vec<(String, String)>,
    /// How many results those were held against.
    pub matched_elements: u64,
    /// If nothing gives every result, what [`identify`] makes of the case that failed first.
    pub identified: Option<IdentifyReport>,
    /// The vector file that holds the smallest case, and its npz file if it has one.
    pub files: Vec<PathBuf>,
    pub(crate) smallest: NewCase,
    /// On the smallest case.
    pub(crate) comparison: Option<Comparison>,
    pub(crate) smallest_message: String,
}

impl TestFailure {
    /// The smallest case that was found to fail, with the reference's results. It has the name of
    /// the case that it was cut from.
    pub fn case(&self) -> GeneratedCase<'_> {
        GeneratedCase::new(&self.smallest)
    }

    pub(super) fn new(
        semantics: &Semantics,
        [first, smallest]: [&Failing; 2],
        fails_alone: Option<bool>,
        suspects: Suspects,
        control: Control,
    ) -> Result<Self> {
        let (case, mut steps) = (&smallest.case, Vec::new());
        for semantics in [semantics].into_iter().chain(suspects.semantics.first()) {
            if let (Some(index), Ok(bound)) = (smallest.first(), case.bind(semantics)) {
                let at = case.point(&bound, index);
                steps.push(Witness::new(semantics.op(), semantics.name(), &bound, &at));
            }
        }
        let unexplained = suspects.semantics.is_empty() && suspects.mistakes.is_empty();
        let identified = first.answer.as_ref().filter(|_| unexplained).map(|(y, _)| {
            let call = Call::of(semantics.clone(), first.case.params.clone());
            identify(&call, [&first.case.tensor()?], [y], control.quiet())
        });
        let (actual, comparison) = smallest.answer.clone().unzip();
        Ok(Self {
            kind: first.breakdown.kind,
            message: first.breakdown.message.clone(),
            stderr: smallest.breakdown.stderr.clone(),
            actual,
            fails_alone,
            placement: smallest.placement,
            steps,
            matches: suspects.semantics.iter().map(ToString::to_string).collect(),
            mistakes: suspects.mistakes.iter().map(|it| (it.name(), it.describe())).collect(),
            matched_elements: if unexplained { 0 } else { suspects.elements },
            identified: identified.transpose()?,
            files: Vec::new(),
            smallest: case.with_expected(semantics, &case.bind(semantics)?)?,
            comparison,
            smallest_message: smallest.breakdown.message.clone(),
        })
    }
}

/// What [`jobs::harness`](crate::jobs::harness) wrote.
#[derive(Debug)]
#[non_exhaustive]
pub struct HarnessReport {
    /// The C source.
    pub files: Vec<PathBuf>,
}

impl Judged for HarnessReport {
    fn verdict(&self) -> Verdict {
        Verdict::Agreed
    }
}
