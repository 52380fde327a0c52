//! A program under test: starting it, talking to it with a time limit, and ending it.

use std::ffi::OsString;
use std::io::{Read, Write};
use std::process::{Child, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::protocol::{self, Garbled};
use crate::error::bail;
use crate::verify::test::{Abilities, Answer, Breakdown, Subject};
use crate::verify::{TestFailureKind, TestRequest};
use crate::{Control, Error, ErrorKind, Result, Tensor};

/// How often a wait looks whether the job has been cancelled.
const POLL: Duration = Duration::from_millis(50);
/// How long a program that has closed its output may take to exit.
const GRACE: Duration = Duration::from_secs(1);
const KEPT_STDERR: usize = 2048;

pub(super) struct PipedProgram<'a> {
    command: &'a [OsString],
    timeout: Duration,
    control: Control<'a>,
    running: Option<(Process, Abilities)>,
}

type Reading = Box<dyn FnOnce(&mut ChildStdout) + Send>;

/// Each pipe has a thread, so that a program may answer while it still reads, and no wait is for
/// ever. A thread ends when its pipe is closed.
struct Process {
    child: Child,
    requests: Option<Sender<Vec<u8>>>,
    readings: Sender<Reading>,
    stderr: Arc<Mutex<Vec<u8>>>,
    /// Disconnected when standard error has ended.
    stderr_open: Receiver<()>,
}

fn spawn(work: impl FnOnce() + Send + 'static) -> Result<()> {
    let started = thread::Builder::new().spawn(work);
    started.map(drop).map_err(|cause| Error::new(cause).of_kind(ErrorKind::Io))
}

impl Process {
    fn start(command: &[OsString]) -> Result<Self> {
        let [program, arguments @ ..] = command else { bail!("no program is named") };
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = match command.spawn() {
            Ok(child) => child,
            Err(cause) => bail!(
                Io: "{} cannot be started: {cause}; name an executable file, as ./NAME if it is in \
                     this folder",
                program.display()
            ),
        };
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (Some(mut stdin), Some(mut stdout), Some(mut errors)) = pipes else {
            unreachable!("all three are piped")
        };
        let (requests, to_write) = mpsc::channel::<Vec<u8>>();
        let (readings, to_read) = mpsc::channel::<Reading>();
        let ((open, stderr_open), stderr) = (mpsc::channel(), Arc::<Mutex<Vec<u8>>>::default());
        let kept = Arc::clone(&stderr);
        let process = Self { child, requests: Some(requests), readings, stderr, stderr_open };
        // A write that fails shows as an answer that never comes.
        spawn(move || drop(to_write.iter().try_for_each(|bytes| stdin.write_all(&bytes))))?;
        spawn(move || to_read.iter().for_each(|reading| reading(&mut stdout)))?;
        spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = errors.read(&mut bytes) {
                let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
                kept.extend(&bytes[..length]);
                let surplus = kept.len().saturating_sub(KEPT_STDERR);
                kept.drain(..surplus);
            }
            drop::<Sender<()>>(open);
        })?;
        Ok(process)
    }

    /// What `read` makes of the program's output, unless that takes too long.
    fn read<T: Send + 'static>(
        &self,
        timeout: Duration,
        control: Control,
        read: impl FnOnce(&mut ChildStdout) -> T + Send + 'static,
    ) -> Result<Option<T>> {
        let ((sender, receiver), start) = (mpsc::channel(), Instant::now());
        self.readings.send(Box::new(move |stdout| drop(sender.send(read(stdout))))).ok();
        loop {
            match receiver.recv_timeout(POLL) {
                Err(RecvTimeoutError::Timeout) if start.elapsed() < timeout => control.check()?,
                outcome => return control.check().map(|()| outcome.ok()),
            }
        }
    }

    /// How it exited, if it does so in time.
    fn exit(&mut self, within: Duration) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if start.elapsed() < within => thread::sleep(Duration::from_millis(1)),
                status => return status.ok().flatten(),
            }
        }
    }

    /// Ends it, and says what it had last written to standard error.
    fn breakdown(mut self, kind: TestFailureKind, message: impl ToString) -> Breakdown {
        self.child.kill().ok();
        self.stderr_open.recv_timeout(4 * POLL).ok();
        let stderr = self.stderr.lock().unwrap_or_else(PoisonError::into_inner);
        Breakdown {
            stderr: String::from_utf8_lossy(&stderr).into(),
            ..Breakdown::new(kind, message)
        }
    }

    /// `what` did not come, or came garbled.
    fn failed(mut self, what: &str, garbled: Option<Garbled>, timeout: Duration) -> Breakdown {
        let (kind, message) = match garbled {
            None => {
                let seconds = timeout.as_secs_f64();
                (TestFailureKind::Hang, format!("{what} did not come within {seconds} s"))
            }
            Some(Garbled::Complaint(text)) => (TestFailureKind::Complaint, text),
            Some(Garbled::Foreign(bytes)) => {
                let message = format!(
                    "\"{}\" came in place of {what}; the program may write nothing else to standard \
                     output",
                    bytes.escape_ascii()
                );
                (TestFailureKind::Protocol, message)
            }
            Some(Garbled::Short(got, due)) => match self.exit(GRACE) {
                Some(status) if !status.success() => {
                    (TestFailureKind::Crash, format!("the program ended before {what} ({status})"))
                }
                _ if got == 0 => {
                    (TestFailureKind::Protocol, format!("the program's output ended before {what}"))
                }
                _ => {
                    (TestFailureKind::Protocol, format!("{what} ended after {got} of {due} bytes"))
                }
            },
        };
        self.breakdown(kind, message)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

impl<'a> PipedProgram<'a> {
    pub fn new(command: &'a [OsString], timeout: Duration, control: Control<'a>) -> Self {
        Self { command, timeout, control, running: None }
    }

    /// Takes the process, which is started if need be.
    fn take(&mut self) -> Answer<(Process, Abilities)> {
        if let Some(running) = self.running.take() {
            return Ok(Ok(running));
        }
        let mut process = Process::start(self.command)?;
        let garbled = match process.read(self.timeout, self.control, protocol::greeting)? {
            Some(Ok(abilities)) => return Ok(Ok((process, abilities))),
            outcome => outcome.and_then(Result::err),
        };
        // With these, an interpreter, a shell or ssh says that it could not run what it was given.
        let ended = matches!(garbled, Some(Garbled::Short(0, _)));
        let unstarted = ended
            && matches!(process.exit(GRACE).and_then(|it| it.code()), Some(2 | 126 | 127 | 255));
        let breakdown = process.failed("the greeting", garbled, self.timeout);
        if unstarted {
            let why = breakdown.stderr.lines().last().unwrap_or(&breakdown.message);
            bail!(Io: "{} cannot be started: {why}", self.command[0].display());
        }
        Ok(Err(breakdown))
    }
}

impl Subject for PipedProgram<'_> {
    fn abilities(&mut self) -> Answer<Abilities> {
        Ok(self.take()?.map(|running| self.running.insert(running).1))
    }

    fn answer(&mut self, request: &TestRequest) -> Answer<Tensor> {
        let (process, abilities) = match self.take()? {
            Ok(running) => running,
            Err(breakdown) => return Ok(Err(breakdown)),
        };
        let y = Tensor::zeros(request.output, &[request.elements()])?;
        process.requests.iter().for_each(|to| drop(to.send(protocol::request(request))));
        match process.read(self.timeout, self.control, |from| protocol::answer(from, y))? {
            Some(Ok(y)) => {
                self.running = Some((process, abilities));
                Ok(Ok(y))
            }
            outcome => {
                Ok(Err(process.failed("the answer", outcome.and_then(Result::err), self.timeout)))
            }
        }
    }

    fn finish(&mut self) -> Answer<()> {
        let Some((mut process, _)) = self.running.take() else { return Ok(Ok(())) };
        process.requests = None;
        let what = "the end of the output, after the last answer,";
        Ok(match process.read(self.timeout, self.control, protocol::end)? {
            Some(Ok(())) => match process.exit(self.timeout) {
                Some(status) if status.success() => Ok(()),
                Some(status) => {
                    let message = format!("the program failed after its last answer ({status})");
                    Err(process.breakdown(TestFailureKind::Crash, message))
                }
                None => Err(process.failed("the program's exit", None, self.timeout)),
            },
            Some(Err(_)) => {
                let message = "the program wrote more after its last answer";
                Err(process.breakdown(TestFailureKind::Protocol, message))
            }
            None => Err(process.failed(what, None, self.timeout)),
        })
    }
}
