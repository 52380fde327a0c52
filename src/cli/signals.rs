//! Ctrl-C and SIGTERM. They end the command at once, unless it has files half written: then they
//! cancel its job, and end it when that has cleared up.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use crate::formats::write::AT_REST;
use crate::{Control, Error, ErrorKind, Result};

static STOP: AtomicBool = AtomicBool::new(false);
static CAUGHT: AtomicUsize = AtomicUsize::new(0);

pub(super) fn install() -> Result<()> {
    let register = || {
        for signal in [SIGINT, SIGTERM] {
            flag::register_usize(signal, &CAUGHT, signal as usize)?;
            flag::register(signal, &STOP)?;
            flag::register_conditional_default(signal, &AT_REST)?;
        }
        // With a handler, passing `ulimit -f` is an error of that write, as a full disk is.
        #[cfg(unix)]
        flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::new(AtomicBool::new(false)))?;
        Ok(())
    };
    register().map_err(|cause: std::io::Error| Error::new(cause).of_kind(ErrorKind::Io))
}

/// What a job is given, so that a signal cancels it.
pub(super) fn control() -> Control<'static> {
    Control::default().cancel_on(&STOP)
}

/// Ends the process as the signal would have, if one came.
pub(super) fn obey() {
    if let signal @ 1.. = CAUGHT.load(Ordering::SeqCst) {
        low_level::emulate_default_handler(signal as _).ok();
    }
}
