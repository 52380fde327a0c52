//! Checking one case.

use std::borrow::Cow;
use std::time::Instant;

use super::{Against, CaseFailure, CaseReport, CaseStatus, Pending, snapshots};
use crate::ops::{Input, Job, Run, UndefinedAt, Witness};
use crate::simd::Level;
use crate::tensor::coordinates;
use crate::vectors::{Case, Loaded};
use crate::verify::compare::Comparison;
use crate::verify::identify;
use crate::{Control, DType, Error, Result, Tensor, Warning, WarningKind, names};

pub(crate) type Outputs = Vec<(String, Tensor)>;

pub(super) fn check<'a>(
    &Pending { case, actual, file, snapshot, .. }: &Pending,
    load: impl FnOnce() -> Result<Loaded<'a>>,
    levels: &[Level],
    accept: bool,
    control: Control,
) -> CaseReport {
    let (start, mut report) = (Instant::now(), CaseReport::new(file, case));
    let outcome = load().and_then(|loaded| {
        let job = loaded.job(case.semantics.as_ref())?;
        let mut judge = CaseJudge { loaded: &loaded, levels, control, report: &mut report };
        let Some(outputs) = judge.judge(&*job)? else { return Ok(()) };
        if case.needs_snapshot() && (actual.is_none() || snapshot.is_some()) {
            snapshots::compare(&mut judge, &*job, snapshot, &outputs, accept);
        }
        let Some(actual) = actual else { return Ok(()) };
        for (given, (name, tensor)) in actual.iter().zip(&outputs) {
            let ours = Party { name: job.semantics(), tensor, job: Some(&*job) };
            let theirs = Party { name: "the test bench", tensor: &given.array.tensor, job: None };
            judge.compare(Against::Actual, name, ours, theirs);
        }
        Ok(())
    });
    report.error = outcome.err().map(|error| case.locate(file, error));
    let only_snapshot = report.failures.iter().all(|failure| failure.kind == Against::Snapshot);
    report.status = match (&report.error, report.failures.is_empty()) {
        (Some(_), _) => CaseStatus::Error,
        (_, true) => CaseStatus::Passed,
        _ if accept && only_snapshot => CaseStatus::Accepted,
        _ => CaseStatus::Failed,
    };
    report.seconds = start.elapsed().as_secs_f64();
    report
}

/// The output that an expected tensor is for.
pub(crate) fn output_named<'a>(outputs: &'a Outputs, expected: &Input) -> Result<&'a Tensor> {
    let found = outputs.iter().find(|(name, _)| *name == expected.name);
    found.map(|(_, tensor)| tensor).ok_or_else(|| {
        let known: Vec<_> = outputs.iter().map(|(name, _)| name.as_str()).collect();
        names::unknown("output", &expected.name, &known).at_line(expected.line)
    })
}

/// [`expected_like`], but a type that the case states must be the output's.
pub(crate) fn expected_for<'a>(
    case: &Case,
    expected: &'a Input,
    actual: &Tensor,
) -> Result<Cow<'a, Tensor>> {
    let (found, needed) = (expected.array.tensor.dtype(), actual.dtype());
    let same = found == needed || (found, needed) == (DType::U16, DType::Bf16);
    if !same && case.states_type_of(&expected.name) {
        let cause =
            format!("expected `{}`: the type is {found}, but {needed} is needed", expected.name);
        return Err(Error::new(cause).at_line(expected.line));
    }
    expected_like(expected, actual)
}

/// An expected tensor in the type of the output that it is held against.
pub(crate) fn expected_like<'a>(expected: &'a Input, actual: &Tensor) -> Result<Cow<'a, Tensor>> {
    let tensor = &expected.array.tensor;
    let fitted = if !tensor.can_stand_for(actual.shape()) {
        Err(Error::new(format_args!(
            "its shape is {:?}, but the output's is {:?}",
            tensor.shape(),
            actual.shape()
        )))
    } else if tensor.dtype() == actual.dtype() {
        Ok(Cow::Borrowed(tensor))
    } else {
        expected.array.clone().into_type(actual.dtype()).map(Cow::Owned)
    };
    fitted.map_err(|error| {
        error.about(format_args!("expected `{}`", expected.name)).at_line(expected.line)
    })
}

pub(super) struct CaseJudge<'a> {
    pub loaded: &'a Loaded<'a>,
    levels: &'a [Level],
    control: Control<'a>,
    pub report: &'a mut CaseReport,
}

/// One side of a comparison: who gave it, and the job whose steps explain it.
pub(super) struct Party<'a> {
    pub name: &'a str,
    pub tensor: &'a Tensor,
    pub job: Option<&'a dyn Job>,
}

impl CaseJudge<'_> {
    /// Makes every comparison but the snapshot's. Returns the reference's outputs, if it has any.
    fn judge(&mut self, job: &dyn Job) -> Result<Option<Outputs>> {
        let (case, semantics) = (self.loaded.case, job.semantics());
        self.report.semantics = Some(semantics.into());
        let others = case.agree_with.iter().map(|other| self.loaded.job(Some(other)));
        let others = others.collect::<Result<Vec<_>>>()?;
        if case.tolerance > 0 && others.is_empty() {
            let text = "`tolerance` applies to `agree_with` only, so it has no effect";
            self.warn(Warning::new(WarningKind::Parameter, text));
        }
        let Some(outputs) = self.run_everywhere(job)? else { return Ok(None) };

        for expected in &self.loaded.expected {
            let actual = output_named(&outputs, expected)?;
            let theirs = Party {
                name: "expected",
                tensor: &*expected_for(case, expected, actual)?,
                job: None,
            };
            let ours = Party { name: semantics, tensor: actual, job: Some(job) };
            self.compare(Against::Expected, &expected.name, theirs, ours);
        }
        for (name, _) in
            outputs.iter().filter(|(name, _)| case.has_expected() && !self.loaded.expects(name))
        {
            self.uncovered(format!("output `{name}` has no expected value"));
        }
        if self.report.failures.iter().any(|failure| failure.kind == Against::Expected) {
            self.report.hint = identify::hint(self.loaded, job, &outputs)?;
        }
        if outputs.iter().all(|(_, tensor)| tensor.is_empty()) {
            self.uncovered("the case has no elements, so no values were compared".into());
        }

        let own = case.op.semantics_or_default(case.semantics.as_ref());
        for (other, named) in others.iter().zip(&case.agree_with) {
            // Two files may give different steps one name.
            if other.semantics() == semantics && (named.file().is_none() || named == own) {
                let cause = format!(
                    "`agree_with` names {semantics}, the case's own semantics, which shows \
                     nothing; set `semantics` to another"
                );
                self.uncovered(cause);
                continue;
            }
            for ((name, ours), (_, theirs)) in
                outputs.iter().zip(&self.run_everywhere(&**other)?.unwrap_or_default())
            {
                let ours = Party { name: semantics, tensor: ours, job: Some(job) };
                let theirs = Party { name: other.semantics(), tensor: theirs, job: Some(&**other) };
                self.compare(Against::AgreeWith, name, ours, theirs);
            }
        }
        Ok(Some(outputs))
    }

    fn uncovered(&mut self, text: String) {
        self.warn(Warning::new(WarningKind::Coverage, text));
    }

    pub fn warn(&mut self, warning: Warning) {
        if !self.report.warnings.contains(&warning) {
            self.report.warnings.push(warning);
        }
    }

    /// Runs the reference, and holds each level against it.
    fn run_everywhere(&mut self, job: &dyn Job) -> Result<Option<Outputs>> {
        let reference = match job.run(None)? {
            Run::Done { outputs, warnings } => {
                for warning in warnings {
                    if warning.kind() == WarningKind::Undefined {
                        self.report
                            .failures
                            .push(CaseFailure::new(Against::Undefined, warning.to_string()));
                    } else {
                        self.warn(warning);
                    }
                }
                outputs
            }
            Run::Undefined(undefined) => {
                let failure = self.undefined(job, undefined);
                self.report.failures.push(failure);
                return Ok(None);
            }
            Run::ScalarOnly => unreachable!("a reference is scalar"),
        };
        for &level in self.levels {
            self.control.check()?;
            let Run::Done { outputs, .. } = job.run(Some(level))? else {
                self.report.scalar_only.insert(level.isa());
                continue;
            };
            self.report.isas.insert(level.isa());
            assert_eq!(outputs.len(), reference.len());
            let kernel = format!("the {} kernel", level.isa());
            for ((name, reference), (_, actual)) in reference.iter().zip(&outputs) {
                let reference = Party { name: job.semantics(), tensor: reference, job: Some(job) };
                self.compare(
                    Against::Simd,
                    name,
                    reference,
                    Party { name: &kernel, tensor: actual, job: None },
                );
            }
        }
        Ok(Some(reference))
    }

    fn undefined(
        &self,
        job: &dyn Job,
        UndefinedAt { first, count, why }: UndefinedAt,
    ) -> CaseFailure {
        let (elements, position) =
            job.bound().map(|b| (b.len(), coordinates(&b.shape, first))).unwrap_or_default();
        let message = format!(
            "{} is undefined for {count} of {elements} elements, first at index {first} \
             {position:?}: {}",
            job.semantics(),
            why.0
        );
        self.explain(CaseFailure::new(Against::Undefined, message), first, [Some(job), None])
    }

    pub fn compare(&mut self, kind: Against, output: &str, expected: Party, actual: Party) {
        let tolerance = if kind == Against::AgreeWith { self.loaded.case.tolerance } else { 0 };
        let comparison = Comparison::new(expected.tensor, actual.tensor, tolerance);
        if comparison.differing == 0 {
            return;
        }
        let first = comparison.first.as_ref().map(|first| first.index);
        let allowed =
            if tolerance > 0 { format!("; the tolerance is {tolerance}") } else { String::new() };
        let message = format!(
            "`{output}` of {} against {}: {comparison}{allowed}",
            actual.name, expected.name
        );
        let failure = CaseFailure {
            output: Some(output.to_owned()),
            sides: Some([expected.name.to_owned(), actual.name.to_owned()]),
            comparison: Some(comparison),
            ..CaseFailure::new(kind, message)
        };
        match first {
            Some(index) => {
                self.report.failures.push(self.explain(failure, index, [expected.job, actual.job]))
            }
            None => self.report.tolerated.push(failure),
        }
    }

    /// Adds one element's channel, and its steps in each job.
    fn explain(
        &self,
        mut failure: CaseFailure,
        index: usize,
        jobs: [Option<&dyn Job>; 2],
    ) -> CaseFailure {
        for job in jobs.into_iter().flatten() {
            let Some(bound) = job.bound() else { continue };
            failure.channel =
                Some(bound.channel_of(index)).filter(|_| bound.channels > 1).or_else(|| {
                    let axis = self
                        .loaded
                        .params
                        .axis_in(&bound.shape)
                        .filter(|_| self.loaded.case.op.param("axis").is_ok());
                    Some(coordinates(&bound.shape, index)[axis?])
                });
            let (op, inputs) = (self.loaded.case.op, self.loaded.tensors());
            failure.steps.push(Witness::of_element(op, job.semantics(), bound, &inputs, index));
        }
        failure
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::files::Files;
    use crate::vectors::VectorFile;

    /// The chip's reference, with a kernel that rounds once instead of twice.
    struct WrongKernel<'a> {
        reference: Box<dyn Job + 'a>,
        kernel: Box<dyn Job + 'a>,
    }

    impl Job for WrongKernel<'_> {
        fn semantics(&self) -> &str {
            self.reference.semantics()
        }

        fn run(&self, level: Option<Level>) -> Result<Run> {
            if level.is_some() { self.kernel.run(level) } else { self.reference.run(level) }
        }
    }

    #[test]
    fn a_wrong_kernel_is_caught_on_every_level() {
        let (files, levels) = (Files::default(), Level::all().collect::<Vec<_>>());
        let file = VectorFile::read(&files, "testvectors/resnet18-layers.yaml".as_ref()).unwrap();
        let case = &file.cases[0];
        let loaded = case.load(&files).unwrap();
        let failures = |kernel| {
            let kernel = case.op.semantics_named(kernel).unwrap();
            let kernel = loaded.job(Some(&kernel)).unwrap();
            let job =
                WrongKernel { reference: loaded.job(case.semantics.as_ref()).unwrap(), kernel };
            let mut report = CaseReport::new(None, case);
            CaseJudge {
                loaded: &loaded,
                levels: &levels,
                control: Control::default(),
                report: &mut report,
            }
            .judge(&job)
            .unwrap();
            report.failures.iter().map(|failure| failure.kind).collect::<Vec<_>>()
        };
        assert_eq!(failures("cv183x"), []);
        assert_eq!(failures("single-rounding"), vec![Against::Simd; levels.len()]);
    }
}
