//! Cases that a program builds in memory.

use std::path::Path;

use super::{Case, Loaded, TensorEntry};
use crate::error::bail;
use crate::formats::files::Files;
use crate::ops::{Call, CallInput, Input, Params, Semantics};
use crate::{Result, Tensor, names};

/// What one case of a vector file says, built in memory for [`verify::check`](fn@crate::verify::check)
/// and [`verify::export`](fn@crate::verify::export).
///
/// ```
/// use qdmsim::verify::{self, CheckOptions, VectorCase};
/// use qdmsim::{Control, Tensor, ops::Op};
///
/// let chip = Op::named("requantize")?.semantics_named("cv183x")?;
/// let case = VectorCase::new("quarter", &chip)
///     .param("multiplier", "0x40000000")?
///     .param("rshift", 1)?
///     .input("x", Tensor::new(&[2], &[100, -100])?)?
///     .expected("y", Tensor::new(&[2], &[25i8, -25])?)?;
/// verify::check(&[case], &CheckOptions::default(), Control::default())?.assert_passed();
/// # Ok::<(), qdmsim::Error>(())
/// ```
pub struct VectorCase {
    pub(crate) case: Case,
    files: Files,
}

impl VectorCase {
    /// A case of the op that `semantics` computes.
    pub fn new(name: &str, semantics: &Semantics) -> Self {
        let case = Case {
            name: name.to_owned(),
            line: 0,
            op: semantics.op(),
            semantics: Some(semantics.clone()),
            agree_with: Vec::new(),
            tolerance: 0,
            params: Params::default(),
            tensor_params: Vec::new(),
            inputs: Vec::new(),
            expected: Vec::new(),
        };
        Self { case, files: Files::in_memory([]) }
    }

    /// A case that expects `outputs` of `call` on `inputs`. Both are in the op's order.
    pub fn recorded<'a>(
        name: &str,
        call: &Call,
        inputs: impl IntoIterator<Item = impl Into<CallInput<'a>>>,
        outputs: impl IntoIterator<Item = impl Into<CallInput<'a>>>,
    ) -> Result<Self> {
        let entry = |it: Input| TensorEntry::given(&it.name, it.array.tensor);
        let mut new = Self::new(name, &call.semantics);
        new.case.params = call.params.clone();
        let [inputs, mut outputs] = call.recorded(inputs, outputs)?;
        // NumPy leaves results in its default type, or in that of the arithmetic which made them.
        let prepared = call.prepare(inputs.iter().map(|it| &it.array.tensor))?;
        for (Input { name, array, .. }, &dtype) in outputs.iter_mut().zip(prepared.output_types()) {
            if array.wide || array.tensor.dtype().size() > dtype.size() {
                let narrow = array.clone().into_type(dtype);
                array.tensor = narrow.map_err(|it| it.about(format_args!("output `{name}`")))?;
            }
        }
        drop(prepared);
        [new.case.inputs, new.case.expected] =
            [inputs, outputs].map(|it| it.into_iter().map(entry).collect());
        Ok(new)
    }

    /// Sets a parameter to one number, word or flag, as a vector file would spell it.
    pub fn param(mut self, name: &str, value: impl ToString) -> Result<Self> {
        let param = self.case.op.param(name)?;
        let value = param.read_text(&value.to_string(), Path::new(""));
        let value = value.map_err(|error| error.about(format_args!("parameter `{name}`")))?;
        self.case.tensor_params.retain(|(other, _)| other.name != param.name);
        self.case.params.set(param.name, value, None);
        Ok(self)
    }

    /// Sets a parameter to a list, such as one value for each channel.
    pub fn param_list(mut self, name: &str, values: Tensor) -> Result<Self> {
        let param = self.case.op.param(name)?;
        self.case.tensor_params.push((param, TensorEntry::given(param.name, values)));
        Ok(self)
    }

    /// Gives a `model` case the bytes of its `.cvimodel`.
    pub fn model(mut self, bytes: Vec<u8>) -> Result<Self> {
        self.files = Files::in_memory([("model".into(), bytes.into())]);
        self.param("file", "model")
    }

    /// Gives an input.
    pub fn input(mut self, name: &str, tensor: Tensor) -> Result<Self> {
        set(&mut self.case.inputs, "input", self.case.op.inputs, name, tensor).map(|()| self)
    }

    /// Gives the value that an output must have.
    pub fn expected(mut self, name: &str, tensor: Tensor) -> Result<Self> {
        set(&mut self.case.expected, "output", self.case.op.outputs, name, tensor).map(|()| self)
    }

    /// Adds a semantics that must give the same results.
    pub fn agree_with(mut self, other: &Semantics) -> Result<Self> {
        if other.op().name != self.case.op.name {
            bail!("{other:?} is no semantics of {}", self.case.op.name);
        }
        self.case.agree_with.push(other.clone());
        Ok(self)
    }

    /// Allows this many steps in [`agree_with`](Self::agree_with), and nowhere else.
    pub fn tolerance(mut self, steps: u32) -> Self {
        self.case.tolerance = steps.into();
        self
    }

    pub(crate) fn load(&self) -> Result<Loaded<'_>> {
        self.case.require_inputs()?;
        self.case.load(&self.files)
    }
}

/// Adds or replaces a tensor, keeping the order of `known` if the op has names for them.
fn set(
    tensors: &mut Vec<TensorEntry>,
    role: &str,
    known: &[&str],
    name: &str,
    tensor: Tensor,
) -> Result<()> {
    let name = match known {
        [] => name,
        _ => names::lookup(role, name, known.iter().map(|&name| (name, name)))?,
    };
    tensors.retain(|other| other.name != name);
    tensors.push(TensorEntry::given(name, tensor));
    tensors.sort_by_key(|tensor| known.iter().position(|&name| name == tensor.name));
    Ok(())
}
