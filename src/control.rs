//! Following a long job, and stopping it.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Error, ErrorKind, Result};

/// The caller's hold on a long job. The default neither follows nor stops it.
///
/// ```
/// use std::sync::atomic::AtomicBool;
///
/// let stop = AtomicBool::new(false); // set it from any thread
/// let show = |done, total| eprintln!("{done} of {total}");
/// let control = qdmsim::Control::default().on_progress(&show).cancel_on(&stop);
/// ```
#[derive(Clone, Copy, Default)]
pub struct Control<'a> {
    progress: Option<&'a (dyn Fn(usize, usize) + Sync)>,
    cancel: Option<&'a AtomicBool>,
}

impl<'a> Control<'a> {
    /// Has `progress(done, total)` called as the job advances, from any thread.
    pub fn on_progress(self, progress: &'a (dyn Fn(usize, usize) + Sync)) -> Self {
        Self { progress: Some(progress), ..self }
    }

    /// Ends the job with [`ErrorKind::Cancelled`] soon after `flag` is set. A job that writes files
    /// then leaves all of them as they were.
    pub fn cancel_on(self, flag: &'a AtomicBool) -> Self {
        Self { cancel: Some(flag), ..self }
    }

    /// Fails if the job has been cancelled.
    pub(crate) fn check(self) -> Result<()> {
        match self.cancel {
            Some(flag) if flag.load(Ordering::Relaxed) => {
                Err(Error::new("the job was cancelled").of_kind(ErrorKind::Cancelled))
            }
            _ => Ok(()),
        }
    }

    /// Reports progress, and fails if the job has been cancelled.
    pub(crate) fn advance(self, done: usize, total: usize) -> Result<()> {
        if let Some(progress) = self.progress {
            progress(done, total);
        }
        self.check()
    }

    /// For a part of the job whose own progress is not to be shown.
    pub(crate) fn quiet(self) -> Self {
        Self { progress: None, ..self }
    }
}
