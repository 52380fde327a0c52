//! Turns a failure or a panic into a code and a message that C can fetch.

use std::cell::RefCell;
use std::ffi::{CString, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};

use qdmsim::ErrorKind;

use crate::foreign::c_string;
use crate::{float_mode, log};

/// Set to 1, it loads models whose MD5 is wrong.
pub const IGNORE_CHECKSUM: &str = "QDMSIM_IGNORE_CHECKSUM";

const BASE: i32 = 0xC077_8000_u32.cast_signed();

/// The vendor's return codes, which `qdmsim.h` shares.
#[derive(Clone, Copy, PartialEq)]
#[repr(i32)]
pub enum Code {
    Failure = -1,
    InvalidArg = BASE + 3,
    Uninit = BASE + 7,
    Unsupported = BASE + 8,
    NoMemory = BASE + 12,
    DataError = BASE + 22,
}

pub struct Failure {
    pub code: Code,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Failure>;

/// Returns a [`Failure`] with this [`Code`] and formatted message.
macro_rules! fail {
    ($code:ident: $($message:tt)*) => {
        return Err($crate::boundary::Failure {
            code: $crate::boundary::Code::$code,
            message: format!($($message)*),
        })
    };
}
pub(crate) use fail;

impl Failure {
    /// Puts `subject: ` before the message.
    pub fn about(self, subject: impl std::fmt::Display) -> Self {
        Self { message: format!("{subject}: {}", self.message), ..self }
    }
}

impl From<qdmsim::Error> for Failure {
    fn from(error: qdmsim::Error) -> Self {
        let code = match error.kind() {
            ErrorKind::Unsupported => Code::Unsupported,
            ErrorKind::Undefined => Code::DataError,
            ErrorKind::Limit => Code::NoMemory,
            _ => Code::InvalidArg,
        };
        let message = error.spelled(|setting| match setting {
            "ignore_checksum" => format!("{IGNORE_CHECKSUM}=1 in the environment"),
            _ => format!("`{setting}`"),
        });
        Self { code, message }
    }
}

thread_local! {
    static LAST_ERROR: RefCell<Option<CString>> = const { RefCell::new(None) };
}

/// Runs the body of the exported `function`, and keeps the message of a failure.
pub fn guard<T>(function: &str, body: impl FnOnce() -> Result<T>) -> Result<T> {
    let result = float_mode::with_default(|| catch_unwind(AssertUnwindSafe(body)));
    let result = result.unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        fail!(Failure: "this is a bug in qdmsim: {cause}")
    });
    result.map_err(|failure| {
        let failure = failure.about(function);
        // In an exit handler the thread's storage may be gone.
        let _ = LAST_ERROR.try_with(|last| last.replace(Some(c_string(&failure.message))));
        failure
    })
}

/// Likewise for a function of the vendor's. Its callers never fetch a message, so it is logged.
pub fn logged<T>(function: &str, body: impl FnOnce() -> Result<T>) -> Result<T> {
    guard(function, body).inspect_err(|failure| log::error(&failure.message))
}

/// [`logged`], for a function that returns only a code.
pub fn status(function: &str, body: impl FnOnce() -> Result<()>) -> c_int {
    code(logged(function, body))
}

pub fn code(result: Result<()>) -> c_int {
    result.map_or_else(|failure| failure.code as c_int, |()| 0)
}

#[unsafe(no_mangle)]
extern "C" fn qdmsim_last_error() -> *const c_char {
    let last = LAST_ERROR.try_with(|last| last.borrow().as_ref().map(|text| text.as_ptr()));
    last.ok().flatten().unwrap_or(c"".as_ptr())
}
