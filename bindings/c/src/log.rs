//! Warnings and errors, for standard error or for the application's own function.

use std::collections::HashSet;
use std::ffi::{c_char, c_int, c_void};
use std::io::Write;
use std::sync::Mutex;

use crate::foreign::c_string;
use crate::handles::lock;

type Callback = unsafe extern "C" fn(is_error: c_int, message: *const c_char, context: *mut c_void);

/// With the address of its context.
static CALLBACK: Mutex<Option<(Callback, usize)>> = Mutex::new(None);

#[unsafe(no_mangle)]
unsafe extern "C" fn qdmsim_set_log(callback: Option<Callback>, context: *mut c_void) {
    *lock(&CALLBACK) = callback.map(|callback| (callback, context.expose_provenance()));
}

fn say(is_error: bool, message: &str) {
    let Some((callback, context)) = *lock(&CALLBACK) else {
        let line = format!("qdmsim: {}: {message}\n", if is_error { "error" } else { "warning" });
        // A closed standard error is no reason to fail.
        let _ = std::io::stderr().write_all(line.as_bytes());
        return;
    };
    let (message, context) = (c_string(message), std::ptr::with_exposed_provenance_mut(context));
    // SAFETY: the application gave this function and context for this use.
    unsafe { callback(is_error.into(), message.as_ptr(), context) }
}

pub fn error(message: &str) {
    say(true, message);
}

/// The warnings of one handle. A loop over frames or clock cycles would repeat them for ever, so
/// each is given once, and only so many.
#[derive(Default)]
pub struct Warnings(Mutex<HashSet<String>>);

impl Warnings {
    const MOST: usize = 20;

    /// The caller holds no lock, since the application's function may call the library.
    pub fn give(&self, message: &str) {
        let mut given = lock(&self.0);
        if given.len() > Self::MOST || !given.insert(message.to_owned()) {
            return;
        }
        let is_too_many = given.len() > Self::MOST;
        drop(given);
        say(false, if is_too_many { "further warnings are left out" } else { message });
    }
}
