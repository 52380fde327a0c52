//! `test`: holding someone's kernel against a semantics, and finding out why it fails.

mod report;
mod shrink;
mod subject;
mod suspects;
mod sweep;
#[cfg(test)]
mod tests;
mod trial;

use super::domain::Axis;
use super::thorough::{DEFAULT_ELEMENTS, Extras, Stimulus, ThoroughSuite, pins};
use crate::error::bail;
use crate::ops::{Argument, Call, Params, Step};
use crate::{Control, DType, Error, Result, Tensor, Warning, WarningKind};
pub use report::{HarnessReport, TestFailure, TestReport};
use subject::Function;
pub(crate) use subject::{Abilities, Answer, Breakdown, Subject};
pub use subject::{TestFailureKind, TestRequest};
use suspects::Suspects;
use sweep::Swept;
use trial::{Failing, Tester};

/// What [`test`](fn@test) sends. By default, the thorough suite.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct TestOptions {
    /// Decides every random choice of the suite.
    pub seed: u64,
    /// The most elements that the suite may have, in place of 2 million.
    pub elements: Option<usize>,
    /// Send every input instead, with the parameters of the call.
    pub exhaustive: bool,
    /// Of those, only these; both ends are included.
    pub range: Option<[Argument; 2]>,
}

/// Holds `kernel` against the semantics of a `requantize` call. The call's parameters are pinned,
/// and of the others `multiplier`, `rshift`, `bias` and `relu` are varied.
/// [`jobs::test`](fn@crate::jobs::test) does this for a program.
///
/// ```
/// use qdmsim::verify::{TestOptions, TestRequest, test};
/// use qdmsim::{Control, Tensor, ops::Call};
///
/// // It truncates, where the chip rounds.
/// let kernel = |it: &TestRequest| {
///     let y: Vec<i8> = it.x.iter().map(|x| (x >> 4).clamp(-128, 127) as i8).collect();
///     Tensor::new(&[y.len()], &y).map_err(|error| error.to_string())
/// };
/// let call = Call::new("requantize")?.param("mode", "shift")?.param("rshift", 4)?;
/// let call = call.param("bias", 0)?.param("relu", "false")?;
/// let report = test(&call, &TestOptions::default(), kernel, Control::default())?;
/// assert_eq!(report.failure.unwrap().mistakes[0].0, "shift/floor-for-half-up");
/// # Ok::<(), qdmsim::Error>(())
/// ```
pub fn test(
    call: &Call,
    options: &TestOptions,
    kernel: impl FnMut(&TestRequest) -> Result<Tensor, String>,
    control: Control,
) -> Result<TestReport> {
    test_subject(call, options, None, &mut Function(kernel), control)
}

/// The cases of a test.
enum Cases {
    Suite(ThoroughSuite),
    Given(Vec<Stimulus>),
}

impl Cases {
    fn len(&self) -> usize {
        match self {
            Self::Suite(suite) => suite.len(),
            Self::Given(cases) => cases.len(),
        }
    }

    fn elements(&self) -> usize {
        match self {
            Self::Suite(suite) => suite.elements(),
            Self::Given(cases) => cases.iter().map(|case| case.x.len()).sum(),
        }
    }

    fn get(&self, number: usize) -> Result<Stimulus> {
        match self {
            Self::Suite(suite) => suite.case(number),
            Self::Given(cases) => Ok(cases[number].clone()),
        }
    }
}

/// With `given` cases, those take the place of the suite.
pub(crate) fn test_subject(
    call: &Call,
    options: &TestOptions,
    given: Option<Vec<Stimulus>>,
    subject: &mut dyn Subject,
    control: Control,
) -> Result<TestReport> {
    let (semantics, pinned) = (&call.semantics, &pins(call)?);
    let (inputs, limit) = (options.inputs(call)?, options.elements.unwrap_or(DEFAULT_ELEMENTS));
    let suite = |extras| ThoroughSuite::new(call, extras, options.seed, limit).map(Cases::Suite);
    // Parameters are refused before anything starts.
    suite(Extras::default())?;
    let greeting = subject.abilities()?;
    let abilities = *greeting.as_ref().unwrap_or(&Abilities::default());
    let settings: Vec<_> =
        given.iter().flatten().map(|case| &case.params).chain([pinned]).collect();
    let mut warnings =
        if greeting.is_ok() { unsent(&settings, abilities.extras)? } else { Vec::new() };
    let varies = given.is_none() && inputs.is_none();
    let cases = given.map_or_else(|| suite(abilities.extras), |given| Ok(Cases::Given(given)))?;
    if varies && options.elements.is_some() && matches!(&cases, Cases::Suite(it) if it.thinned) {
        let text = format!("the suite was cut down to {limit} elements, so it covers less");
        warnings.push(Warning::new(WarningKind::Coverage, text));
    }

    let mut tester = Tester { subject, abilities, semantics, control, warnings };
    let mut sent = Swept::default();
    let broken = |case, breakdown| Failing { case, placement: 0, breakdown, answer: None };
    let failing = match (greeting, inputs) {
        (Err(breakdown), _) => Some(broken(cases.get(0)?, breakdown)),
        (_, Some(inputs)) => sweep::sweep(&mut tester, pinned, inputs, &mut sent)?,
        (_, None) => send_all(&mut tester, &cases, &mut sent)?,
    };
    // What goes wrong at the very end, or before any request, has no smaller case.
    let worth_shrinking =
        |it: &Failing| sent.requests > 0 && it.breakdown.kind != TestFailureKind::Hang;
    let failure = match failing {
        Some(first) if worth_shrinking(&first) => {
            let suspects = Suspects::find(&mut tester, &first, &cases)?;
            let smallest = shrink::shrink(&mut tester, &first, pinned)?;
            let both = [&first, smallest.as_ref().unwrap_or(&first)];
            Some(TestFailure::new(semantics, both, Some(smallest.is_some()), suspects, control)?)
        }
        failing => {
            let last = || cases.get(if varies { cases.len() - 1 } else { 0 });
            let failing = match (failing, tester.subject.finish()?) {
                (None, Err(breakdown)) => Some(broken(last()?, breakdown)),
                (failing, _) => failing,
            };
            let report =
                |it| TestFailure::new(semantics, [&it, &it], None, Suspects::default(), control);
            failing.map(report).transpose()?
        }
    };
    if failure.is_none() && sent.elements == 0 {
        bail!(Undefined: "{semantics} has a result for none of the inputs, so nothing was tested");
    }
    Ok(TestReport {
        semantics: semantics.name().into(),
        cases: sent.requests,
        elements: sent.elements,
        undefined: sent.undefined,
        not_varied: if varies { not_varied(call, abilities.extras) } else { Vec::new() },
        failure,
        exhaustive: inputs.is_some(),
        warnings: tester.warnings,
    })
}

impl TestOptions {
    /// Those of an exhaustive test.
    fn inputs(&self, call: &Call) -> Result<Option<Axis>> {
        if !self.exhaustive {
            let needs =
                Error::new("`range` needs `exhaustive`").naming("range").naming("exhaustive");
            return self.range.as_ref().map_or(Ok(None), |_| Err(needs));
        }
        call.bind_channels(DType::I32)?;
        let Some([min, max]) = &self.range else { return Ok(Some(Axis::whole(DType::I32))) };
        let end =
            |it: &Argument| it.number(DType::I32).map_err(|e| e.about("`range`").naming("range"));
        match (end(min)?, end(max)?) {
            (min, max) if min <= max => Ok(Some(Axis::between(DType::I32, min, max))),
            _ => Err(Error::new("`range` is empty; give the lower end first").naming("range")),
        }
    }
}

fn send_all(tester: &mut Tester, cases: &Cases, sent: &mut Swept) -> Result<Option<Failing>> {
    for number in 0..cases.len() {
        let case = cases.get(number)?;
        sent.requests += 1;
        sent.elements += case.x.len() as u64;
        if let Some(failing) = tester.attempt(&case, &tester.placements(number))? {
            return Ok(Some(failing));
        }
        tester.control.advance(sent.elements as usize, cases.elements())?;
    }
    Ok(None)
}

/// Warns of the settings that a subject is not known to read. It may have them built in.
fn unsent(all: &[&Params], extras: Extras) -> Result<Vec<Warning>> {
    let split = |it: &&Params| it.get("scale").is_none() || it.get("rshift").is_some();
    if !all.iter().all(split) {
        bail!("a request has no place for `scale`; give `multiplier` and `rshift` instead");
    }
    let any = |name| all.iter().any(|it| it.numbers(name).iter().any(|&number| number != 0.0));
    let given = |name| all.iter().any(|it| it.get(name).is_some());
    let word = |name, word| all.iter().any(|it| it.word(name) == Some(word));
    let settings = [
        ("`zero_point`", any("zero_point") && !extras.zero_point),
        ("`addend`", any("addend") && !extras.addend),
        ("`qmin` and `qmax`", (given("qmin") || given("qmax")) && !extras.clamp),
        ("u8 output", word("output", "u8") && !extras.u8),
        ("i16 output", word("output", "i16") && !extras.i16),
        ("i32 output", word("output", "i32") && !extras.i32),
        ("shift mode", word("mode", "shift") && !extras.shift_mode),
    ];
    let warning = |(what, _)| {
        let text =
            format!("the kernel does not say that it takes {what}, so it must have that built in");
        Warning::new(WarningKind::Parameter, text)
    };
    Ok(settings.into_iter().filter(|setting| setting.1).map(warning).collect())
}

fn not_varied(call: &Call, extras: Extras) -> Vec<&'static str> {
    let takes = |step| call.semantics.design().is_some_and(|design| design.takes(step));
    let left = [
        ("zero_point", takes(Step::ZeroPoint) && !extras.zero_point),
        ("addend", takes(Step::Addend) && !extras.addend),
        ("qmin", !extras.clamp),
        ("qmax", !extras.clamp),
        ("output", !(extras.u8 || extras.i16 || extras.i32)),
    ];
    let unpinned = left.into_iter().filter(|&(name, left)| left && call.params.get(name).is_none());
    unpinned.map(|(name, _)| name).collect()
}
