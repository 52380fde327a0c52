//! An arithmetic op with its semantics and parameters, as every front end gives them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Argument, Op, Params, Semantics, Value};
use crate::error::bail;
use crate::simd::Level;
use crate::{DType, Error, Isa, Result, Tensor, names};

/// An arithmetic op with its semantics and parameters. It can be [run](Self::run) on tensors, or
/// given to a job of [`verify`](crate::verify).
///
/// ```
/// use qdmsim::{TensorView, ops::Call};
///
/// let call = Call::new("requantize")?
///     .param("multiplier", [1518500250, 0x4000_0000])?
///     .param("rshift", [7, 3])?;
/// let x = TensorView::new(&[1, 2, 2], &[100, -100, 12, -12])?;
/// let mut y = [0i8; 4];
/// call.prepare([x])?.fill(&mut y)?;
/// assert_eq!(y, [1, -1, 1, -1]);
/// # Ok::<(), qdmsim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Call {
    pub(crate) semantics: Semantics,
    pub(crate) params: Params,
    /// The inputs that were given one value, by position.
    pub(crate) fixed: [Option<Argument>; 3],
    pub(crate) dtype: Option<DType>,
    pub(super) isa: Option<Isa>,
    /// The files that it was read from, which no job replaces.
    pub(crate) sources: Vec<PathBuf>,
    /// The inputs of the case that it was read from, if it was.
    pub(crate) case_inputs: Arc<[Tensor]>,
}

impl Call {
    /// The op of this name in its default semantics, with no parameters yet.
    pub fn new(op: &str) -> Result<Self> {
        let op = Op::named(op)?;
        op.arithmetic()?;
        Ok(Self::of(op.semantics_or_default(None).clone(), Params::default()))
    }

    pub(crate) fn of(semantics: Semantics, params: Params) -> Self {
        let (fixed, sources, isa) = (Default::default(), Vec::new(), Level::best().map(Level::isa));
        Self { semantics, params, fixed, dtype: None, isa, sources, case_inputs: Arc::default() }
    }

    /// Chooses the semantics by its name, or by the path of a `.semantics.yaml` file.
    pub fn semantics(self, name: &str) -> Result<Self> {
        Ok(Self { semantics: self.op().semantics_named(name)?, ..self })
    }

    /// Sets a parameter, replacing any earlier value. Names and values are those of vector files.
    ///
    /// The name of an input fixes that input at one value, for
    /// [`explain`](crate::verify::explain) and [`diff`](crate::verify::diff).
    pub fn param(mut self, name: &str, value: impl Into<Argument>) -> Result<Self> {
        let op = self.op();
        match (op.param(name), op.inputs.iter().position(|input| names::same(name, input))) {
            (Err(_), Some(input)) => self.fixed[input] = Some(value.into()),
            (param, _) => {
                let param = param?;
                let value = param.read(&value.into()).map_err(|error| param.blame(error))?;
                self.params.set(param.name, value, None);
            }
        }
        Ok(self)
    }

    /// Says which type the inputs have, where the op takes several and the values cannot tell. For
    /// a layer it is that of `x`.
    pub fn dtype(self, dtype: DType) -> Result<Self> {
        let types = self.op().arithmetic()?.types;
        if !types.contains(&dtype) {
            let names: Vec<_> = types.iter().map(|dtype| dtype.name()).collect();
            let (op, names) = (self.op().name, names.join(" or "));
            let cause = format!("`dtype`: {op} takes {names}, not {dtype}");
            return Err(Error::new(cause).naming("dtype"));
        }
        Ok(Self { dtype: Some(dtype), ..self })
    }

    /// Who computes when it is run: an instruction set, or with `None` the scalar reference. The
    /// default is this CPU's fastest. The bits are the same.
    #[must_use]
    pub fn isa(self, isa: Option<Isa>) -> Self {
        Self { isa, ..self }
    }

    /// The op.
    pub fn op(&self) -> &'static Op {
        self.semantics.op()
    }

    /// The name of its semantics.
    pub fn semantics_name(&self) -> &str {
        self.semantics.name()
    }

    /// The file that its semantics was read from, unless that is built in.
    pub fn semantics_file(&self) -> Option<&Path> {
        self.semantics.file()
    }

    /// The parameters that are set, in forms that [`param`](Self::param) takes back.
    pub fn params(&self) -> impl Iterator<Item = (&'static str, Argument)> {
        let argument = |value: &Value| match value {
            Value::Word(word) => (*word).into(),
            Value::Flag(flag) => (*flag).into(),
            Value::Number(number) => (*number).into(),
            Value::List(list) => list[..].into(),
            Value::Path(path) => path.display().to_string().into(),
        };
        self.params.iter().map(move |(name, value)| (name, argument(value)))
    }

    /// The value at which an input is fixed, if it is.
    pub(crate) fn fixed_input(&self, input: usize, dtype: DType) -> Result<Option<f64>> {
        let value = self.fixed[input].as_ref().map(|value| value.number(dtype)).transpose();
        value.map_err(|error| error.about(format_args!("input `{}`", self.op().inputs[input])))
    }

    /// For a job that has inputs of its own; `whose` says where they come from.
    pub(crate) fn refuse_fixed_inputs(&self, whose: &str) -> Result<()> {
        if let Some(input) = self.fixed.iter().position(Option::is_some) {
            bail!("`{}` is an input, {whose}", self.op().inputs[input]);
        }
        Ok(())
    }

    /// For a job that has no tensors: what `attempt` gives for the named type, or else for the
    /// first of the op's that works. `takes` says whether the parameters allow a type at all.
    pub(crate) fn with_type<T>(
        &self,
        takes: impl Fn(DType) -> Result<()>,
        attempt: impl Fn(DType) -> Result<T>,
    ) -> Result<T> {
        let types = self.dtype.as_ref().map_or(self.op().arithmetic()?.types, std::slice::from_ref);
        let mut attempts =
            types.iter().filter(|&&dtype| takes(dtype).is_ok()).map(|&dtype| attempt(dtype));
        match attempts.next() {
            Some(Err(error)) => attempts.find(Result::is_ok).unwrap_or(Err(error)),
            Some(success) => success,
            None => takes(types[0]).and_then(|()| attempt(types[0])),
        }
    }

    /// Binds it to one element in each channel.
    pub(crate) fn bind_channels(&self, dtype: DType) -> Result<super::Bound> {
        self.params.refuse_empty_lists()?;
        self.semantics.bind(&self.params, dtype, &self.op().shape_for(&self.params, 1, 1))
    }
}
