//! Inferences, at once or on a worker thread.

use std::collections::BTreeMap;
use std::ffi::c_int;
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;

use qdmsim::{Model, Runner, Tensor, Warning, WarningKind};

use crate::boundary::{Code, Failure, Result, fail, logged, status};
use crate::device::Span;
use crate::foreign::{Out, required};
use crate::handles::{Handle, lock};
use crate::model::{Instance, MODELS};
use crate::ports::Ports;
use crate::tensor::RawTensor;

/// A handle whose options are fixed, ready to run.
pub struct Session {
    pub model: Model,
    pub inputs: Ports,
    pub outputs: Ports,
    engine: Arc<Mutex<Engine>>,
    tasks: Mutex<BTreeMap<Handle, Task>>,
}

struct Engine {
    runner: Runner,
    all_tensors: bool,
    /// Looking for badly scaled inputs takes time, so only the first inferences do.
    input_checks_left: usize,
}

/// An inference on a worker. The worker sees only copies, never the application's memory.
struct Task {
    worker: JoinHandle<Result<Finished>>,
    outputs: Vec<Span>,
}

struct Finished {
    outputs: Vec<Vec<u8>>,
    warnings: Vec<Warning>,
}

impl Session {
    pub fn new(model: &Model, all_tensors: bool, owner: Handle) -> Result<Self> {
        let outputs =
            if all_tensors { model.all_tensors() } else { model.outputs().iter().collect() };
        let engine = Engine { runner: model.runner()?, all_tensors, input_checks_left: 3 };
        Ok(Self {
            model: model.clone(),
            inputs: Ports::new("input", model, model.inputs(), owner)?,
            outputs: Ports::new("output", model, outputs, owner)?,
            engine: Arc::new(Mutex::new(engine)),
            tasks: Mutex::default(),
        })
    }
}

impl Drop for Session {
    /// No thread may outlive its handle, since the application may then unload the library.
    fn drop(&mut self) {
        for task in std::mem::take(&mut *lock(&self.tasks)).into_values() {
            let _ = task.worker.join();
        }
    }
}

impl Engine {
    /// Runs once. Inputs and outputs pass through the two functions, with their positions.
    fn infer(
        &mut self,
        read: impl Fn(usize, &mut [u8]),
        mut write: impl FnMut(usize, &[u8]),
    ) -> Result<Vec<Warning>> {
        let model = self.runner.model().clone();
        (0..model.inputs().len()).for_each(|index| read(index, self.runner.input_mut(index)));
        let mut warnings = self.check_inputs(&model)?;
        warnings.extend(self.runner.forward().map_err(|error| match Failure::from(error) {
            // The arguments were sound, so the model is at fault.
            Failure { code: Code::InvalidArg, message } => Failure { code: Code::Failure, message },
            other => other,
        })?);
        if self.all_tensors {
            let tensors = self.runner.all_tensors()?;
            tensors.iter().enumerate().for_each(|(index, tensor)| write(index, tensor.bytes()));
        } else {
            (0..model.outputs().len()).for_each(|index| write(index, self.runner.output(index)));
        }
        Ok(warnings)
    }

    fn check_inputs(&mut self, model: &Model) -> Result<Vec<Warning>> {
        let mut warnings = Vec::new();
        if self.input_checks_left > 0 {
            for (index, spec) in model.inputs().iter().enumerate() {
                let input =
                    Tensor::from_bytes(spec.dtype(), spec.shape(), self.runner.input(index))?;
                warnings.extend(model.input_warnings(&[(spec.name(), &input)]));
            }
            self.input_checks_left =
                if warnings.is_empty() { self.input_checks_left - 1 } else { 0 };
        }
        Ok(warnings)
    }
}

/// Logs the warnings of an inference, and fails if a chip does not define its outputs.
fn judge(instance: &Instance, warnings: &[Warning]) -> Result<()> {
    let (undefined, others): (Vec<_>, Vec<_>) =
        warnings.iter().partition(|warning| warning.kind() == WarningKind::Undefined);
    let Some((first, rest)) = undefined.split_first() else {
        others.iter().for_each(|warning| instance.warnings.give(warning));
        return Ok(());
    };
    others.iter().chain(rest).for_each(|warning| instance.warnings.give(warning));
    fail!(DataError: "the outputs were written, but a chip may give others: {first}")
}

#[unsafe(no_mangle)]
unsafe extern "C" fn CVI_NN_Forward(
    model: Handle,
    inputs: *const RawTensor,
    input_count: i32,
    outputs: *const RawTensor,
    output_count: i32,
) -> c_int {
    status("CVI_NN_Forward", || {
        let instance = MODELS.get(model)?;
        let session = instance.session()?;
        // SAFETY: the header asks for so many tensors, each with its memory.
        let inputs = unsafe { session.inputs.memories(inputs, input_count) }?;
        // SAFETY: likewise.
        let outputs = unsafe { session.outputs.memories(outputs, output_count) }?;
        let warnings = lock(&session.engine)
            .infer(|index, to| inputs[index].read(to), |index, from| outputs[index].write(from))?;
        judge(&instance, &warnings)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn CVI_NN_ForwardAsync(
    model: Handle,
    inputs: *const RawTensor,
    input_count: i32,
    outputs: *const RawTensor,
    output_count: i32,
    task: Out<Handle>,
) -> c_int {
    status("CVI_NN_ForwardAsync", || {
        let task = required(task, "task")?;
        task.write(Handle::NULL);
        let session = MODELS.get(model)?.session()?;
        // SAFETY: the header asks for so many tensors, each with its memory.
        let inputs = unsafe { session.inputs.memories(inputs, input_count) }?;
        // SAFETY: likewise, and for the memory to last until the wait.
        let outputs = unsafe { session.outputs.memories(outputs, output_count) }?;

        let inputs: Vec<_> = inputs.iter().map(Span::to_vec).collect();
        let engine = session.engine.clone();
        let worker = std::thread::Builder::new().spawn(move || {
            let mut outputs = Vec::new();
            let warnings = lock(&engine).infer(
                |index, to| to[..inputs[index].len()].copy_from_slice(&inputs[index]),
                |_, from| outputs.push(from.to_vec()),
            )?;
            Ok(Finished { outputs, warnings })
        });
        let worker = worker.or_else(|cause| fail!(Failure: "no thread can be started: {cause}"))?;
        let handle = Handle::fresh();
        lock(&session.tasks).insert(handle, Task { worker, outputs });
        task.write(handle);
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn CVI_NN_ForwardWait(model: Handle, task: Handle) -> c_int {
    let waited = logged("CVI_NN_ForwardWait", || {
        let instance = MODELS.get(model)?;
        let Some(task) = lock(&instance.session()?.tasks).remove(&task) else {
            fail!(InvalidArg: "the task is not one of this model's, or was waited for already");
        };
        let finished =
            task.worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        task.outputs.iter().zip(&finished.outputs).for_each(|(to, from)| to.write(from));
        judge(&instance, &finished.warnings)
    });
    // The vendor's gives 1 for success.
    waited.map_or_else(|failure| failure.code as c_int, |()| 1)
}
