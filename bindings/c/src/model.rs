//! Model handles: loading, options, and the arrays of tensors.

use std::ffi::{CString, OsStr, c_char, c_int};
use std::fs::File;
use std::io::Read;
use std::os::fd::BorrowedFd;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::sync::{Arc, Mutex};

use qdmsim::{Model, ModelOptions};

use crate::boundary::{IGNORE_CHECKSUM, Result, fail, logged, status};
use crate::foreign::{self, Out, c_string, required};
use crate::forward::Session;
use crate::handles::{Handle, Registry, lock};
use crate::log::Warnings;
use crate::tensor::RawTensor;

pub static MODELS: Registry<Instance> = Registry::new("model handle");

/// What a model handle stands for.
pub struct Instance {
    target: CString,
    state: Mutex<State>,
    pub warnings: Warnings,
}

struct State {
    /// As the chosen program.
    model: Model,
    all_tensors: bool,
    /// From the first request for the tensors, which fixes the options.
    session: Option<Arc<Session>>,
}

impl Instance {
    fn register(model: Model) -> Handle {
        let target = c_string(model.chip().name());
        let state = Mutex::new(State { model, all_tensors: false, session: None });
        MODELS.add(Self { target, state, warnings: Warnings::default() })
    }

    fn model(&self) -> Model {
        lock(&self.state).model.clone()
    }

    pub fn session(&self) -> Result<Arc<Session>> {
        let Some(session) = lock(&self.state).session.clone() else {
            fail!(Uninit: "the model has no tensors yet; call CVI_NN_GetInputOutputTensors first");
        };
        Ok(session)
    }

    fn start_session(&self, owner: Handle) -> Result<Arc<Session>> {
        let mut state = lock(&self.state);
        if let Some(session) = &state.session {
            return Ok(session.clone());
        }
        let session = Arc::new(Session::new(&state.model, state.all_tensors, owner)?);
        state.session = Some(session.clone());
        drop(state);
        let model = &session.model;
        model.warnings().iter().for_each(|warning| self.warnings.give(warning));
        model.board_refusal().inspect(|refusal| self.warnings.give(refusal));
        Ok(session)
    }

    fn configure(&self, option: c_int, value: c_int) -> Result<()> {
        const BATCH_SIZE: c_int = 1;
        const OUTPUT_ALL_TENSORS: c_int = 4;
        const PROGRAM_INDEX: c_int = 9;

        let mut state = lock(&self.state);
        let before = (state.model.options().program, state.all_tensors);
        let (program, all_tensors) = match (option, usize::try_from(value)) {
            (BATCH_SIZE, _) => (0, before.1),
            (OUTPUT_ALL_TENSORS, _) => (before.0, value != 0),
            (PROGRAM_INDEX, Ok(program)) => (program, before.1),
            (PROGRAM_INDEX, Err(_)) => fail!(InvalidArg: "there is no program {value}"),
            (2 | 3 | 5..=8, _) => before,
            _ => fail!(InvalidArg: "there is no option {option}"),
        };
        if (program, all_tensors) == before {
            return Ok(());
        }
        let model = with_program(&state.model, program)?;
        if state.session.is_none() {
            (state.model, state.all_tensors) = (model, all_tensors);
        } else {
            drop(state);
            self.warnings.give("CVI_NN_SetConfig has no effect once the tensors were asked for");
        }
        Ok(())
    }
}

fn with_program(model: &Model, program: usize) -> Result<Model> {
    let mut options = model.options();
    options.program = program;
    Ok(model.with_options(options)?)
}

/// Leaves in `handle` the model that `load` gives, or else NULL.
fn register(
    function: &str,
    handle: Out<Handle>,
    load: impl FnOnce(ModelOptions) -> Result<Model>,
) -> c_int {
    status(function, || {
        let handle = required(handle, "model")?;
        handle.write(Handle::NULL);
        let mut options = ModelOptions::default();
        options.ignore_checksum = std::env::var_os(IGNORE_CHECKSUM).is_some_and(|it| it == "1");
        handle.write(Instance::register(load(options)?));
        Ok(())
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn CVI_NN_RegisterModel(path: *const c_char, model: Out<Handle>) -> c_int {
    register("CVI_NN_RegisterModel", model, |options| {
        // SAFETY: the header asks for a string.
        let path = unsafe { foreign::text(path, "path") }?;
        Ok(Model::load_with(OsStr::from_bytes(path.to_bytes()), options)?)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn CVI_NN_RegisterModelFromBuffer(
    bytes: *const u8,
    size: u32,
    model: Out<Handle>,
) -> c_int {
    register("CVI_NN_RegisterModelFromBuffer", model, |options| {
        // SAFETY: the header asks for `size` bytes.
        let bytes = unsafe { foreign::slice(bytes, size as usize, "bytes") }?;
        Ok(Model::from_bytes(bytes.to_vec(), options)?)
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn CVI_NN_RegisterModelFromFd(
    fd: c_int,
    offset: usize,
    model: Out<Handle>,
) -> c_int {
    /// The largest model. Whatever else a bundle holds beyond that is not read.
    const MAX_BYTES: u64 = 1 << 30;

    register("CVI_NN_RegisterModelFromFd", model, |options| {
        if fd < 0 {
            fail!(InvalidArg: "{fd} is no file descriptor");
        }
        // SAFETY: it is only duplicated, which fails if it is not open.
        let file = unsafe { BorrowedFd::borrow_raw(fd) }.try_clone_to_owned();
        let mut bytes = Vec::new();
        let read = file.map(|file| FileFrom(file.into(), offset as u64));
        if let Err(cause) = read.and_then(|it| it.take(MAX_BYTES).read_to_end(&mut bytes)) {
            fail!(InvalidArg: "descriptor {fd} cannot be read at offset {offset}: {cause}");
        }
        Ok(Model::from_bytes(bytes, options)?)
    })
}

/// Reads a file from an offset, and leaves its position, which the caller shares, alone.
struct FileFrom(File, u64);

impl Read for FileFrom {
    fn read(&mut self, to: &mut [u8]) -> std::io::Result<usize> {
        self.0.read_at(to, self.1).inspect(|&count| self.1 += count as u64)
    }
}

#[unsafe(no_mangle)]
extern "C" fn CVI_NN_CloneModel(model: Handle, clone: Out<Handle>) -> c_int {
    register("CVI_NN_CloneModel", clone, |_| with_program(&MODELS.get(model)?.model(), 0))
}

#[unsafe(no_mangle)]
extern "C" fn CVI_NN_CleanupModel(model: Handle) -> c_int {
    if model == Handle::NULL {
        return 0;
    }
    status("CVI_NN_CleanupModel", || MODELS.remove(model).map(drop))
}

#[unsafe(no_mangle)]
extern "C" fn CVI_NN_GetModelVersion(model: Handle, major: Out<i32>, minor: Out<i32>) -> c_int {
    status("CVI_NN_GetModelVersion", || {
        let version = MODELS.get(model)?.model().format_version();
        required(major, "major")?.write(version[0].into());
        required(minor, "minor")?.write(version[1].into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn CVI_NN_GetModelTarget(model: Handle) -> *const c_char {
    logged("CVI_NN_GetModelTarget", || Ok(MODELS.get(model)?.target.as_ptr()))
        .unwrap_or(std::ptr::null())
}

/// C declares `value` as `...`, which the supported targets pass as they do a fixed parameter.
#[unsafe(no_mangle)]
extern "C" fn CVI_NN_SetConfig(model: Handle, option: c_int, value: c_int) -> c_int {
    status("CVI_NN_SetConfig", || MODELS.get(model)?.configure(option, value))
}

/// Where to leave an array of tensors, and its length.
type Wanted<'a> = (Out<'a, *mut RawTensor>, Out<'a, i32>);

fn give_tensors(function: &str, model: Handle, inputs: Wanted, outputs: Wanted) -> c_int {
    status(function, || {
        let session = MODELS.get(model)?.start_session(model)?;
        for ((array, count), ports) in [(inputs, &session.inputs), (outputs, &session.outputs)] {
            array.inspect(|array| array.write(ports.array()));
            count.inspect(|count| count.write(ports.list.len() as i32));
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
extern "C" fn CVI_NN_GetInputOutputTensors(
    model: Handle,
    inputs: Out<*mut RawTensor>,
    input_count: Out<i32>,
    outputs: Out<*mut RawTensor>,
    output_count: Out<i32>,
) -> c_int {
    let function = "CVI_NN_GetInputOutputTensors";
    give_tensors(function, model, (inputs, input_count), (outputs, output_count))
}

#[unsafe(no_mangle)]
extern "C" fn CVI_NN_GetInputTensors(
    model: Handle,
    inputs: Out<*mut RawTensor>,
    count: Out<i32>,
) -> c_int {
    give_tensors("CVI_NN_GetInputTensors", model, (inputs, count), (None, None))
}

#[unsafe(no_mangle)]
extern "C" fn CVI_NN_GetOutputTensors(
    model: Handle,
    outputs: Out<*mut RawTensor>,
    count: Out<i32>,
) -> c_int {
    give_tensors("CVI_NN_GetOutputTensors", model, (None, None), (outputs, count))
}
