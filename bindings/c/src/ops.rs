//! `qdmsim.h`: the arithmetic ops, on arrays or on one element.

use std::ffi::{c_char, c_int};
use std::ops::Range;
use std::sync::Mutex;

use qdmsim::ops::{Argument, Call, CallInput};
use qdmsim::{DType, Element, Tensor, TensorView, Warning};

use crate::boundary::{Result, code, fail, guard};
use crate::foreign::{self, Out, required};
use crate::handles::{Handle, Registry, lock};
use crate::log::Warnings;
use crate::tensor::DTYPES;

static CALLS: Registry<Calculator> = Registry::new("call");

/// What a `qdmsim_call *` stands for.
struct Calculator {
    call: Mutex<Call>,
    /// The inputs of `qdmsim_eval`, in the op's order.
    element: Mutex<Vec<Option<f64>>>,
    warnings: Warnings,
}

impl Calculator {
    fn call(&self) -> Call {
        lock(&self.call).clone()
    }

    /// A change that is refused leaves the call as it was.
    fn change(&self, change: impl FnOnce(Call) -> qdmsim::Result<Call>) -> Result<()> {
        let mut call = lock(&self.call);
        *call = change(call.clone())?;
        Ok(())
    }

    fn set(&self, name: &str, value: Argument) -> Result<()> {
        let op = lock(&self.call).op();
        match (op.inputs().iter().position(|&input| input == name), value) {
            (Some(input), Argument::Number(number)) => lock(&self.element)[input] = Some(number),
            (Some(_), _) => {
                fail!(InvalidArg: "`{name}` is an input; give it to qdmsim_run or qdmsim_set_number")
            }
            (None, value) => self.change(|call| call.param(name, value))?,
        }
        Ok(())
    }

    fn warn(&self, warnings: &[Warning]) {
        warnings.iter().for_each(|warning| self.warnings.give(warning));
    }
}

/// `qdmsim_tensor`.
#[repr(C)]
struct RawInput {
    dtype: c_int,
    rank: usize,
    shape: [usize; 8],
    data: *const u8,
}

/// `qdmsim_buffer`.
#[repr(C)]
struct RawOutput {
    dtype: c_int,
    count: usize,
    data: *mut u8,
}

fn dtype(number: c_int) -> Result<DType> {
    let Some(&dtype) = usize::try_from(number).ok().and_then(|index| DTYPES.get(index)) else {
        fail!(InvalidArg: "{number} is no qdmsim_dtype");
    };
    Ok(dtype)
}

impl RawInput {
    /// # Safety
    /// `data` is null, or holds what the other fields say, unchanged while the view is used.
    unsafe fn view(&self) -> Result<TensorView<'_>> {
        let dtype = dtype(self.dtype)?;
        let Some(shape) = self.shape.get(..self.rank) else {
            fail!(InvalidArg: "the rank is {}; the limit is {}", self.rank, self.shape.len());
        };
        let size = shape.iter().fold(dtype.size(), |size, &next| size.saturating_mul(next));
        // SAFETY: as the caller promises.
        let bytes = unsafe { foreign::slice(self.data, size, "data") }?;
        Ok(TensorView::from_bytes(dtype, shape, bytes)?)
    }
}

impl RawOutput {
    /// The addresses that it covers.
    fn extent(&self) -> Result<Range<usize>> {
        let size = self.count.saturating_mul(dtype(self.dtype)?.size());
        Ok(self.data.addr()..self.data.addr().saturating_add(size))
    }
}

fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start.max(b.start) < a.end.min(b.end)
}

/// # Safety
/// `text` is null, or a string that outlives `'a`.
unsafe fn word<'a>(text: *const c_char, name: &str) -> Result<&'a str> {
    // SAFETY: as the caller promises.
    unsafe { foreign::text(text, name) }?
        .to_str()
        .or_else(|_| fail!(InvalidArg: "`{name}` is not UTF-8"))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn qdmsim_new(op: *const c_char, semantics: *const c_char) -> Handle {
    let made = guard("qdmsim_new", || {
        // SAFETY: the header asks for strings.
        let (op, semantics) = unsafe {
            (word(op, "op")?, if semantics.is_null() { "" } else { word(semantics, "semantics")? })
        };
        let call = Call::new(op)?;
        let call = if semantics.is_empty() { call } else { call.semantics(semantics)? };
        let element = vec![None; call.op().inputs().len()].into();
        Ok(CALLS.add(Calculator { call: call.into(), element, warnings: Warnings::default() }))
    });
    made.unwrap_or(Handle::NULL)
}

#[unsafe(no_mangle)]
extern "C" fn qdmsim_free(call: Handle) -> c_int {
    if call == Handle::NULL {
        return 0;
    }
    code(guard("qdmsim_free", || CALLS.remove(call).map(drop)))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn qdmsim_set(call: Handle, name: *const c_char, text: *const c_char) -> c_int {
    code(guard("qdmsim_set", || {
        // SAFETY: the header asks for strings.
        let (name, text) = unsafe { (word(name, "name")?, word(text, "text")?) };
        let call = CALLS.get(call)?;
        if name == "dtype" {
            return call.change(|call| call.dtype(text.parse()?));
        }
        call.set(name, text.into())
    }))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn qdmsim_set_number(call: Handle, name: *const c_char, value: f64) -> c_int {
    code(guard("qdmsim_set_number", || {
        // SAFETY: the header asks for a string.
        CALLS.get(call)?.set(unsafe { word(name, "name") }?, value.into())
    }))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn qdmsim_set_tensor(
    call: Handle,
    name: *const c_char,
    values: Option<&RawInput>,
) -> c_int {
    code(guard("qdmsim_set_tensor", || {
        // SAFETY: the header asks for a string, and for a tensor with its data.
        let (name, values) = unsafe { (word(name, "name")?, required(values, "values")?.view()?) };
        CALLS.get(call)?.set(name, values.into())
    }))
}

#[unsafe(no_mangle)]
unsafe extern "C" fn qdmsim_eval(call: Handle, output: *const c_char, value: Out<f64>) -> c_int {
    code(guard("qdmsim_eval", || {
        // SAFETY: the header asks for a string.
        let (output, value) = (unsafe { word(output, "output") }?, required(value, "value")?);
        let calculator = CALLS.get(call)?;
        let (call, element) = (calculator.call(), lock(&calculator.element).clone());
        let op = call.op();
        let Some(output) = op.outputs().iter().position(|&name| name == output) else {
            fail!(InvalidArg: "{op} gives {}, not `{output}`", op.outputs().join(" and "));
        };
        let mut numbers = Vec::new();
        for (name, number) in op.inputs().iter().zip(element) {
            let Some(number) = number else {
                fail!(InvalidArg: "the input `{name}` has no value; give it to qdmsim_set_number");
            };
            numbers.push(number);
        }
        // For one element, the scalar reference is also the quickest.
        let result = call.isa(None).run(one_element(&numbers)?)?;
        calculator.warn(&result.warnings);
        value.write(first_value(&result.outputs[output]));
        Ok(())
    }))
}

/// Whole numbers count as integers, so that an op that takes both does not compute in floats.
fn one_element(numbers: &[f64]) -> qdmsim::Result<Vec<CallInput<'_>>> {
    const SHAPE: &[usize] = &[1, 1];
    let are_whole = numbers.iter().all(|&it| (it as i64 as f64).to_bits() == it.to_bits());
    let inputs = numbers.chunks(1).map(|number| match are_whole {
        true => CallInput::integers(SHAPE, &[number[0] as i64]),
        false => TensorView::new(SHAPE, number).map(Into::into),
    });
    inputs.collect()
}

fn first_value(tensor: &Tensor) -> f64 {
    fn first<T: Element>(tensor: &Tensor) -> Option<f64> {
        Some((*tensor.as_slice::<T>()?.first()?).into())
    }
    let readers: [fn(&Tensor) -> Option<f64>; 8] = [
        first::<i8>,
        first::<u8>,
        first::<i16>,
        first::<u16>,
        first::<i32>,
        first::<u32>,
        first::<f32>,
        first::<f64>,
    ];
    readers.iter().find_map(|read| read(tensor)).expect("one element in gives one out")
}

#[unsafe(no_mangle)]
unsafe extern "C" fn qdmsim_run(
    call: Handle,
    inputs: *const RawInput,
    input_count: usize,
    outputs: *const RawOutput,
    output_count: usize,
) -> c_int {
    code(guard("qdmsim_run", || {
        let calculator = CALLS.get(call)?;
        let call = calculator.call();
        let op = call.op();
        if (input_count, output_count) != (op.inputs().len(), op.outputs().len()) {
            fail!(InvalidArg: "{op} takes {} and gives {}, but the counts are {input_count} and \
                {output_count}", op.inputs().join(", "), op.outputs().join(", "));
        }
        // SAFETY: the header asks for arrays of these lengths.
        let (inputs, outputs) = unsafe {
            let inputs = foreign::slice(inputs, input_count, "inputs")?;
            (inputs, foreign::slice(outputs, output_count, "outputs")?)
        };
        let written = outputs.iter().map(RawOutput::extent).collect::<Result<Vec<_>>>()?;
        if (1..written.len()).any(|at| written[..at].iter().any(|it| overlap(it, &written[at]))) {
            fail!(InvalidArg: "the outputs overlap");
        }

        // An input that an output overwrites is read from a copy.
        let mut held = Vec::new();
        for (input, name) in inputs.iter().zip(op.inputs()) {
            // SAFETY: the header asks for its data, and the view is unused if that is overwritten.
            let view =
                unsafe { input.view() }.map_err(|it| it.about(format_args!("input `{name}`")))?;
            let read = input.data.addr()..input.data.addr() + view.bytes().len();
            held.push(match written.iter().any(|written| overlap(written, &read)) {
                true => Held::Copy(view.to_tensor()),
                false => Held::InPlace(view),
            });
        }
        let prepared = call.prepare(held.iter().map(Held::input))?;

        let count: usize = prepared.shape().iter().product();
        let mut buffers = Vec::new();
        for ((output, name), &own) in outputs.iter().zip(op.outputs()).zip(prepared.output_types())
        {
            let given = dtype(output.dtype)?;
            if (given, output.count) != (own, count) {
                fail!(InvalidArg: "the output `{name}` is {count} of {own}, but its buffer is for \
                    {} of {given}", output.count);
            }
            // SAFETY: the header asks for `count` elements, and no other slice overlaps them.
            let bytes = unsafe { foreign::bytes_mut(output.data, count * own.size(), "data") };
            buffers.push(bytes.map_err(|it| it.about(format_args!("output `{name}`")))?);
        }
        calculator.warn(&prepared.warnings());
        Ok(prepared.fill_bytes(&mut buffers)?)
    }))
}

enum Held<'a> {
    InPlace(TensorView<'a>),
    Copy(Tensor),
}

impl Held<'_> {
    fn input(&self) -> CallInput<'_> {
        match self {
            Self::InPlace(view) => (*view).into(),
            Self::Copy(tensor) => tensor.into(),
        }
    }
}
