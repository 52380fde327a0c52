//! Running a [`Call`] on the caller's tensors.

use super::{Bound, Call, Input};
use crate::error::bail;
use crate::formats::npy::Array;
use crate::simd::Level;
use crate::tensor::views;
use crate::{DType, Element, Result, Tensor, TensorView, Warning};

/// A tensor that is given to a [`Call`]. One of a type that the op takes is read where it lies.
///
/// Others follow the rules of vector files: a narrower type is widened, and f64 and 64-bit
/// integers, which are NumPy's defaults, become a type of the op's that holds every value.
#[derive(Clone, Debug)]
pub struct CallInput<'a>(Held<'a>);

#[derive(Clone, Debug)]
enum Held<'a> {
    Borrowed(TensorView<'a>),
    Integers(Tensor),
}

impl CallInput<'_> {
    /// 64-bit integers, which no [`Tensor`] stores.
    pub fn integers(shape: &[usize], data: &[i64]) -> Result<Self> {
        Tensor::from_integers(shape, data).map(|tensor| Self(Held::Integers(tensor)))
    }

    /// A copy, as a vector file would give it.
    pub(crate) fn named(self, name: &str) -> Input {
        let array = match self.0 {
            Held::Borrowed(view) => {
                Array { tensor: view.to_tensor(), wide: view.dtype() == DType::F64 }
            }
            Held::Integers(tensor) => Array { tensor, wide: true },
        };
        Input { name: name.to_owned(), array, line: None }
    }
}

impl<'a> From<TensorView<'a>> for CallInput<'a> {
    fn from(view: TensorView<'a>) -> Self {
        Self(Held::Borrowed(view))
    }
}

impl<'a> From<&'a Tensor> for CallInput<'a> {
    fn from(tensor: &'a Tensor) -> Self {
        tensor.as_view().into()
    }
}

/// A [`Call`] that has been checked against its inputs, so that its outputs' types and shape are
/// known before there is a buffer for them.
pub struct PreparedCall<'a> {
    bound: Bound,
    level: Option<Level>,
    /// One of these two is empty.
    borrowed: Vec<TensorView<'a>>,
    converted: Vec<Tensor>,
}

/// What [`Call::run`] gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct CallResult {
    /// In the order of [`Op::outputs`](super::Op::outputs).
    pub outputs: Vec<Tensor>,
    /// About the parameters and inputs.
    pub warnings: Vec<Warning>,
}

impl Call {
    /// Computes new tensors from `inputs`, which are in the order of
    /// [`Op::inputs`](super::Op::inputs).
    ///
    /// An element for which the semantics has no result is an error of the kind
    /// [`Undefined`](crate::ErrorKind::Undefined) that names it.
    pub fn run<'a>(
        &self,
        inputs: impl IntoIterator<Item = impl Into<CallInput<'a>>>,
    ) -> Result<CallResult> {
        let prepared = self.prepare(inputs)?;
        let mut outputs = prepared.bound.blank_outputs()?;
        prepared.fill_bytes(&mut outputs.iter_mut().map(Tensor::bytes_mut).collect::<Vec<_>>())?;
        Ok(CallResult { outputs, warnings: prepared.warnings() })
    }

    /// Checks the call against `inputs`, to fill buffers of the caller's.
    pub fn prepare<'a>(
        &self,
        inputs: impl IntoIterator<Item = impl Into<CallInput<'a>>>,
    ) -> Result<PreparedCall<'a>> {
        let inputs: Vec<CallInput> = inputs.into_iter().map(Into::into).collect();
        self.check_inputs(inputs.len())?;
        let (types, mut dtype) = (self.op().arithmetic()?.types, self.dtype);
        let usable = |(at, input): (usize, &CallInput<'a>)| match input.0 {
            Held::Borrowed(view) if types.contains(&view.dtype()) => {
                let needed = self.op().input_type(at, *dtype.get_or_insert(view.dtype()));
                (needed == view.dtype()).then_some(view)
            }
            _ => None,
        };
        let (borrowed, converted) = match inputs.iter().enumerate().map(usable).collect() {
            Some(borrowed) => (borrowed, Vec::new()),
            None => {
                let settled = self.settle(inputs, &[])?;
                (Vec::new(), settled.into_iter().map(|input| input.array.tensor).collect())
            }
        };
        let all = [&borrowed[..], &views(&converted)].concat();
        let shapes: Vec<_> = all.iter().map(|input| input.shape().to_vec()).collect();
        let bound = self.semantics.bind_inputs(&self.params, all[0].dtype(), &shapes)?;
        let level = self.isa.map(|isa| isa.level()).transpose()?;
        Ok(PreparedCall { bound, level, borrowed, converted })
    }

    fn check_inputs(&self, given: usize) -> Result<()> {
        let op = self.op();
        if given != op.inputs.len() {
            bail!(
                "{} takes {}, but the number of inputs is {given}",
                op.name,
                op.inputs.join(", ")
            );
        }
        self.refuse_fixed_inputs("not a parameter; give it as a tensor")
    }

    /// Copies of what some implementation was given and gave, as a case's inputs and `expected`.
    pub(crate) fn recorded<'a>(
        &self,
        inputs: impl IntoIterator<Item = impl Into<CallInput<'a>>>,
        outputs: impl IntoIterator<Item = impl Into<CallInput<'a>>>,
    ) -> Result<[Vec<Input>; 2]> {
        let (op, outputs): (_, Vec<CallInput>) =
            (self.op(), outputs.into_iter().map(Into::into).collect());
        if outputs.len() != op.outputs.len() {
            let (names, given) = (op.outputs.join(", "), outputs.len());
            bail!("{op} gives {names}, but the number of outputs is {given}");
        }
        let expected: Vec<_> =
            outputs.into_iter().zip(op.outputs).map(|(it, name)| it.named(name)).collect();
        Ok([self.settle(inputs.into_iter().map(Into::into).collect(), &expected)?, expected])
    }

    /// Copies of `inputs`, in types that the op takes.
    pub(crate) fn settle(&self, inputs: Vec<CallInput>, expected: &[Input]) -> Result<Vec<Input>> {
        self.check_inputs(inputs.len())?;
        let op = self.op();
        let inputs = inputs.into_iter().zip(op.inputs).map(|(it, name)| it.named(name)).collect();
        match self.dtype {
            Some(dtype) => op.convert_inputs(inputs, dtype),
            None => op.settle_types(Some(&self.semantics), &self.params, inputs, expected),
        }
    }
}

impl PreparedCall<'_> {
    /// The shape of every output.
    pub fn shape(&self) -> &[usize] {
        &self.bound.shape
    }

    /// The type of each output.
    pub fn output_types(&self) -> &[DType] {
        &self.bound.output_types
    }

    /// What the user should know about the parameters and inputs.
    pub fn warnings(&self) -> Vec<Warning> {
        [self.bound.warnings.clone(), self.bound.element_warnings(&self.inputs())].concat()
    }

    /// Writes the result of an op that has one output. Large tensors are shared among threads.
    pub fn fill<T: Element>(&self, output: &mut [T]) -> Result<()> {
        if let [dtype] = self.bound.output_types[..]
            && dtype != T::DTYPE
        {
            bail!("the result is {dtype}, but the buffer is for {}", T::DTYPE);
        }
        self.fill_bytes(&mut [bytemuck::cast_slice_mut(output)])
    }

    /// Writes each output to bytes that have its size, and are aligned for its type. After an
    /// error they hold no result.
    pub fn fill_bytes(&self, outputs: &mut [&mut [u8]]) -> Result<()> {
        let (bound, inputs) = (&self.bound, self.inputs());
        if outputs.len() != bound.output_types.len() {
            let needed = bound.output_types.len();
            bail!("each output needs a buffer: {needed}, not {}", outputs.len());
        }
        for (bytes, &dtype) in outputs.iter().zip(&bound.output_types) {
            TensorView::from_bytes(dtype, &bound.shape, bytes)
                .map_err(|e| e.about("the output"))?;
        }
        // A kernel gives some value for an undefined element, so it takes only inputs that have none.
        let by_kernel = |level| {
            bound.is_surely_defined(&inputs) && bound.kernel_into(level, &inputs, outputs[0])
        };
        if bound.len() == 0 || self.level.is_some_and(by_kernel) {
            return Ok(());
        }
        bound.reference_into(&inputs, outputs).map_or(Ok(()), |undefined| Err(undefined.error()))
    }

    fn inputs(&self) -> Vec<TensorView<'_>> {
        [&self.borrowed[..], &views(&self.converted)].concat()
    }
}
