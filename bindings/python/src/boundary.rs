//! Calling the library: the GIL, Ctrl-C, threads, and how its errors and warnings reach Python.

use std::any::Any;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError, mpsc};
use std::time::Duration;

use pyo3::call::PyCallArgs;
use pyo3::intern;
use pyo3::prelude::*;
use qdmsim::{Control, Warning};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How often a waiting job asks Python for signals.
const POLL: Duration = Duration::from_millis(50);

/// An exception on its way to Python. `?` makes one of the library's errors and of Python's.
pub struct Raised(pub PyErr);

pub type Result<T> = std::result::Result<T, Raised>;

impl Raised {
    /// `kind` is a key of `qdmsim._errors.ERRORS`.
    pub fn new(kind: &str, message: impl Display, origin: Option<&qdmsim::Error>) -> Self {
        let file = origin.and_then(|it| it.file()).map(|it| it.as_os_str());
        let arguments = (kind, message.to_string(), file, origin.and_then(|it| it.line()));
        Python::attach(|py| {
            let made =
                py.import("qdmsim._errors").and_then(|it| it.call_method1("error", arguments));
            Self(made.map_or_else(|failure| failure, PyErr::from_value))
        })
    }

    /// For an argument that cannot be used.
    pub fn input(message: impl Display) -> Self {
        Self::new("Input", message, None)
    }

    /// The class and place of `error`, with another message.
    pub fn like(error: &qdmsim::Error, message: impl Display) -> Self {
        Self::new(&format!("{:?}", error.kind()), message, Some(error))
    }

    fn panic(payload: Box<dyn Any + Send>) -> Self {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Self::new("Internal", format_args!("this is a bug in qdmsim: {text}"), None)
    }
}

impl From<qdmsim::Error> for Raised {
    fn from(error: qdmsim::Error) -> Self {
        Self::like(&error, &error)
    }
}

impl From<PyErr> for Raised {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Raised> for PyErr {
    fn from(raised: Raised) -> Self {
        raised.0
    }
}

/// Raises each as a Python warning. That is an exception if the user's filters say so.
pub fn warn<'a>(py: Python, warnings: impl IntoIterator<Item = &'a Warning>) -> Result<()> {
    warnings.into_iter().try_for_each(|it| warn_like(py, it, it))
}

/// A warning of the class of `warning`, with another text.
pub fn warn_like(py: Python, warning: &Warning, text: impl Display) -> Result<()> {
    let arguments = (format!("{:?}", warning.kind()), text.to_string());
    Ok(py.import("qdmsim._errors")?.call_method1("warn", arguments).map(drop)?)
}

/// An object of one of the plain classes in `qdmsim._results`.
pub fn result<'py>(
    py: Python<'py>,
    class: &str,
    fields: impl PyCallArgs<'py>,
) -> Result<Bound<'py, PyAny>> {
    Ok(py.import(intern!(py, "qdmsim._results"))?.call_method1(class, fields)?)
}

/// Does brief work on this thread, with the GIL.
pub fn guarded<T>(work: impl FnOnce() -> qdmsim::Result<T>) -> Result<T> {
    Ok(catch_unwind(AssertUnwindSafe(work)).map_err(Raised::panic)??)
}

/// Does one step that cannot be cancelled, such as an inference, while other Python threads run.
pub fn released<T: Send>(py: Python, work: impl FnOnce() -> qdmsim::Result<T> + Send) -> Result<T> {
    let pool = pool()?;
    guarded(|| py.detach(|| on(pool, work)))
}

/// Does a long job on a thread of its own. This one watches for Ctrl-C meanwhile, and then waits
/// for the job to clear up.
pub fn interruptible<T: Send>(
    py: Python,
    work: impl FnOnce(Control) -> qdmsim::Result<T> + Send,
) -> Result<T> {
    /// That of a main thread, on which the command does the same jobs.
    const STACK: usize = 8 << 20;
    let (pool, stop) = (pool()?, &AtomicBool::new(false));
    let (outcome, signals) = py.detach(|| {
        std::thread::scope(|scope| {
            let (alive, ended) = mpsc::channel::<()>();
            let job =
                std::thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
                    let _alive = alive;
                    on(pool, || work(Control::default().cancel_on(stop)))
                });
            let mut signals = Ok(());
            while signals.is_ok()
                && ended.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Timeout)
            {
                // A thread that outlives the interpreter has no signals to see.
                signals = Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()));
            }
            stop.store(true, Ordering::Relaxed);
            (job.map(|job| job.join()), signals)
        })
    });
    signals?;
    Ok(outcome.map_err(no_thread)?.map_err(Raised::panic)??)
}

fn no_thread(cause: impl Display) -> Raised {
    Raised::new("Io", format_args!("a thread could not start: {cause}"), None)
}

/// The process that imported the module.
static IMPORTER: OnceLock<u32> = OnceLock::new();

pub fn note_process() {
    IMPORTER.get_or_init(std::process::id);
}

/// `None` for rayon's global pool. A fork, as `multiprocessing` makes, inherits that pool without
/// its threads and would wait on it for ever, so it gets a pool of its own.
fn pool() -> Result<Option<Arc<ThreadPool>>> {
    // Locked only under the GIL, and so never at the moment of a fork.
    static OWN: Mutex<Option<(u32, Arc<ThreadPool>)>> = Mutex::new(None);
    let process = std::process::id();
    if IMPORTER.get() == Some(&process) {
        return Ok(None);
    }
    let mut own = OWN.lock().unwrap_or_else(PoisonError::into_inner);
    if own.as_ref().is_none_or(|(owner, _)| *owner != process) {
        let new = Arc::new(ThreadPoolBuilder::new().build().map_err(no_thread)?);
        // Dropping a parent's pool would signal threads that are not here.
        std::mem::forget(own.replace((process, new)));
    }
    Ok(own.as_ref().map(|(_, pool)| pool.clone()))
}

fn on<T: Send>(pool: Option<Arc<ThreadPool>>, work: impl FnOnce() -> T + Send) -> T {
    match pool {
        Some(pool) => pool.install(work),
        None => work(),
    }
}
