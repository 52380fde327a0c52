//! `qdmsim.test` and `qdmsim.harness`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use numpy::PyArray1;
use numpy::prelude::*;
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use qdmsim::jobs::{self, TestProgramOptions};
use qdmsim::ops::Call;
use qdmsim::verify::{self, TestOptions, TestRequest};
use qdmsim::{Control, Tensor};

use crate::arrays::{Array, numpy_dtype};
use crate::boundary::{Raised, Result, released, result};
use crate::call::{argument, call};
use crate::options::{Whole, refuse, several};
use crate::report::{Report, job, publish};

/// Holds your kernel against a semantics, on the thorough suite. A failure is shrunk to a smallest
/// case, explained, and matched against other semantics and mistakes.
///
/// kernel: a function that takes a Request and returns an array of its `output` type. An exception
///     is a failure. Or a program that speaks the pipe protocol: its path, or a list of words.
/// seed, elements: as `gen` takes them.
/// exhaustive: send every input instead, or those in `range`, for the parameters that are pinned.
/// params: `semantics`, and any of the op's parameters that are to be pinned.
///
/// For a program only:
/// replay: send the cases of this vector file instead.
/// timeout: the seconds that it may take for one answer. The default is 10.
/// path: where a failing case is saved, by default failure.yaml. `force` replaces one that exists.
#[pyfunction]
#[pyo3(signature = (
    op, kernel, *, seed=None, elements=None, exhaustive=false, range=None, replay=None,
    timeout=None, path=None, force=false, **params
))]
pub fn test<'py>(
    op: &Bound<'py, PyAny>,
    kernel: &Bound<'py, PyAny>,
    seed: Option<Whole<u64>>,
    elements: Option<Whole<usize>>,
    exhaustive: bool,
    range: Option<[Bound<PyAny>; 2]>,
    replay: Option<PathBuf>,
    timeout: Option<f64>,
    path: Option<PathBuf>,
    force: bool,
    params: Option<&Bound<PyDict>>,
) -> Result<Report<'py>> {
    let (call, mut sent) = (call(op, params)?, TestOptions::default());
    (sent.seed, sent.elements) = (seed.map_or(0, |it| it.0), elements.map(|it| it.0));
    sent.exhaustive = exhaustive;
    if let Some([min, max]) = &range {
        sent.range = Some([argument(min, "range")?, argument(max, "range")?]);
    }
    if kernel.is_callable() {
        let given = [
            ("replay", replay.is_some()),
            ("timeout", timeout.is_some()),
            ("path", path.is_some()),
        ];
        refuse(given, "a function; it is for a program")?;
        return test_function(&call, &sent, kernel);
    }
    let word = |it: Bound<PyAny>| Ok(it.extract::<PathBuf>()?.into_os_string());
    let program: Vec<OsString> = several(kernel)?.into_iter().map(word).collect::<Result<_>>()?;
    let mut options = TestProgramOptions::default();
    (options.test, options.replay, options.output, options.force) = (sent, replay, path, force);
    if let Some(seconds) = timeout {
        options.timeout = Duration::try_from_secs_f64(seconds)
            .map_err(|cause| Raised::input(format_args!("`timeout`: {cause}")))?;
    }
    job(op.py(), "test", |control| jobs::test(&call, &program, &options, control))
}

/// The function runs on the caller's thread, where Ctrl-C and a debugger reach it.
fn test_function<'py>(
    call: &Call,
    options: &TestOptions,
    kernel: &Bound<'py, PyAny>,
) -> Result<Report<'py>> {
    let (py, kernel) = (kernel.py(), kernel.as_unbound());
    let (stop, mut interrupt) = (AtomicBool::new(false), None);
    let report = released(py, || {
        let answer = |request: &TestRequest| {
            Python::attach(|py| {
                ask(kernel.bind(py), request).map_err(|Raised(error)| {
                    let text = error.to_string();
                    if !error.is_instance_of::<PyException>(py) {
                        stop.store(true, Ordering::Relaxed);
                        interrupt = Some(error);
                    }
                    text
                })
            })
        };
        verify::test(call, options, answer, Control::default().cancel_on(&stop))
    });
    interrupt.map_or(Ok(()), Err)?;
    publish(py, "test", &report?)
}

fn ask(kernel: &Bound<PyAny>, it: &TestRequest) -> Result<Tensor> {
    let py = kernel.py();
    py.check_signals()?;
    let x = PyArray1::from_slice(py, it.x).reshape([it.outer, it.channels, it.run])?;
    let column = |values: &[i32]| PyArray1::from_slice(py, values).reshape([it.channels, 1]);
    let fields = (
        x,
        column(&it.multiplier)?,
        column(&it.rshift)?,
        column(&it.bias)?,
        column(&it.zero_point)?,
        column(&it.addend)?,
        it.relu,
        if it.shift_mode { "shift" } else { "qdm" },
        numpy_dtype(py, it.output)?,
        it.qmin,
        it.qmax,
    );
    Array::new(&kernel.call1((result(py, "Request", fields)?,))?, "the kernel's result")?.tensor()
}

/// Writes harness.c into a folder: a `main` that lets `test` call a C kernel.
///
/// force: replace one that exists.
#[pyfunction]
#[pyo3(signature = (op, folder, *, force=false))]
pub fn harness<'py>(op: &Bound<'py, PyAny>, folder: PathBuf, force: bool) -> Result<Report<'py>> {
    let name = call(op, None)?.op().name();
    job(op.py(), "harness", |control| jobs::harness(name, folder, force, control))
}
