//! What is under test, and what it is asked.

use serde::Serialize;

use crate::num::Limits;
use crate::ops::{Bound, Params};
use crate::verify::thorough::Extras;
use crate::{DType, Result, Tensor};

/// One call of the kernel under test. Element `i` is in channel `i / run % channels`, and each list
/// has a value for every channel.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TestRequest<'a> {
    /// The batch items, or with a `run` of 1 the pixels.
    pub outer: usize,
    /// The channels.
    pub channels: usize,
    /// The elements of a row.
    pub run: usize,
    /// The `outer * channels * run` inputs.
    pub x: &'a [i32],
    /// The 32 bits of each multiplier.
    pub multiplier: Vec<i32>,
    /// A negative one shifts left.
    pub rshift: Vec<i32>,
    /// The biases.
    pub bias: Vec<i32>,
    /// The zero points.
    pub zero_point: Vec<i32>,
    /// The addends.
    pub addend: Vec<i32>,
    /// Whether ReLU applies.
    pub relu: bool,
    /// Whether `mode` is `shift`.
    pub shift_mode: bool,
    /// The type of the results.
    pub output: DType,
    /// The least result.
    pub qmin: i32,
    /// The greatest result.
    pub qmax: i32,
    /// `x` has only the first input, and each further one is greater by one.
    pub(crate) ramp: bool,
    /// Where the buffers should lie.
    pub(crate) placement: u32,
}

impl<'a> TestRequest<'a> {
    pub(super) fn new(params: &Params, bound: &Bound, sizes: [usize; 3], x: &'a [i32]) -> Self {
        let ([outer, channels, run], output) = (sizes, bound.output_types[0]);
        let at =
            |name, channel, absent| params.at(name, channel).map_or(absent, |it| it as i64) as i32;
        let list = |name, absent| (0..channels).map(|channel| at(name, channel, absent)).collect();
        let limits = output.limits().unwrap_or(Limits::I32);
        Self {
            outer,
            channels,
            run,
            x,
            multiplier: list("multiplier", 1),
            rshift: list("rshift", 0),
            bias: list("bias", 0),
            zero_point: list("zero_point", 0),
            addend: list("addend", 0),
            relu: params.flag("relu"),
            shift_mode: params.word("mode") == Some("shift"),
            output,
            qmin: at("qmin", 0, limits.min),
            qmax: at("qmax", 0, limits.max),
            ramp: false,
            placement: 0,
        }
    }

    /// How many results it asks for.
    pub fn elements(&self) -> usize {
        self.outer * self.channels * self.run
    }
}

/// How a test failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum TestFailureKind {
    /// A result differs from the reference's.
    Mismatch,
    /// The program said that something was wrong, as the C harness does of a write outside `y`.
    Complaint,
    /// It was ended by a signal, or exited with an error.
    Crash,
    /// It did not answer in time.
    Hang,
    /// It answered too little or too much, or with something else.
    Protocol,
}

/// Why there is no result.
#[derive(Clone, Debug)]
pub(crate) struct Breakdown {
    pub kind: TestFailureKind,
    pub message: String,
    /// The end of the program's standard error.
    pub stderr: String,
}

impl Breakdown {
    pub fn new(kind: TestFailureKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string(), stderr: String::new() }
    }
}

/// An `Err` means that the test could not be run; a [`Breakdown`] is a failure of the subject.
pub(crate) type Answer<T> = Result<Result<T, Breakdown>>;

/// What a subject can be asked.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Abilities {
    pub extras: Extras,
    pub ramps: bool,
    pub placements: bool,
}

pub(crate) trait Subject {
    fn abilities(&mut self) -> Answer<Abilities>;

    /// A tensor of the request's output type and number of elements.
    fn answer(&mut self, request: &TestRequest) -> Answer<Tensor>;

    /// Ends a conversation. The next request starts another, with no memory of this one.
    fn finish(&mut self) -> Answer<()>;
}

/// A function in this process.
pub(super) struct Function<F>(pub F);

impl<F: FnMut(&TestRequest) -> Result<Tensor, String>> Subject for Function<F> {
    fn abilities(&mut self) -> Answer<Abilities> {
        Ok(Ok(Abilities::default()))
    }

    fn answer(&mut self, request: &TestRequest) -> Answer<Tensor> {
        let needed = (request.elements(), request.output);
        Ok(match self.0(request) {
            Ok(y) if (y.len(), y.dtype()) == needed => Ok(y),
            Ok(y) => {
                let (length, dtype, (elements, output)) = (y.len(), y.dtype(), needed);
                let message = format!("it gave {length} of {dtype}, not {elements} of {output}");
                Err(Breakdown::new(TestFailureKind::Protocol, message))
            }
            Err(message) => Err(Breakdown::new(TestFailureKind::Complaint, message)),
        })
    }

    fn finish(&mut self) -> Answer<()> {
        Ok(Ok(()))
    }
}
