//! Standard output, standard error and progress.

use std::fmt::Display;
use std::io::{ErrorKind, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::report::text::{BAD, NOTE, paint, printable};
use crate::{Control, Error, Result};

/// Prints text, with its styles only on a terminal. A reader that has gone away is no error.
pub(super) fn text(text: &str) -> Result<()> {
    let mut stdout = anstream::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(error).about("standard output"))
        }
        _ => Ok(()),
    }
}

pub(super) fn json(value: &impl serde::Serialize) -> Result<()> {
    text(&json_text(value)?)
}

pub(super) fn json_text(value: &impl serde::Serialize) -> Result<String> {
    // JSON may hold DEL unescaped, but it would be stripped along with the styles.
    Ok(serde_json::to_string_pretty(value).map_err(Error::new)?.replace('\x7f', "\\u007f") + "\n")
}

pub(super) fn error(error: &Error) {
    let message = error.spelled(|setting| format!("--{}", setting.replace('_', "-")));
    // There is nowhere left to report a failure to write this.
    writeln!(anstream::stderr(), "{}: {}", paint(BAD, "error"), printable(message)).ok();
}

pub(super) fn warning(warning: impl Display) {
    writeln!(anstream::stderr(), "{}: {}", paint(NOTE, "warning"), printable(warning)).ok();
}

/// Runs a job with a bar on standard error, if that is a terminal.
pub(super) fn with_progress<T>(unit: &'static str, work: impl FnOnce(Control) -> T) -> T {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {msg}, {elapsed}");
    let bar =
        ProgressBar::new(0).with_message(unit).with_style(style.expect("the template is valid"));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    let result = work(super::signals::control().on_progress(&|done, total| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    }));
    bar.finish_and_clear();
    result
}
