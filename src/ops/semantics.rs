//! A semantics: one way to compute an op, held as a value.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Binding, Bound, Design, Op, Params, Scenario};
use crate::error::bail;
use crate::num::Rng;
use crate::{Chip, DType, Result};

/// One way to compute an op: a chip's, or that of a library beside it. It gives the same bits on
/// every host. [`Op::semantics`] lists them.
#[derive(Clone, serde::Serialize)]
pub struct Semantics {
    #[serde(skip)]
    op: &'static Op,
    name: String,
    #[serde(skip)]
    alias: Option<&'static str>,
    origin: String,
    arithmetic: String,
    bug: Option<&'static str>,
    #[serde(skip)]
    file: Option<PathBuf>,
    #[serde(skip)]
    computer: Computer,
}

#[derive(Clone)]
enum Computer {
    Formulas(Arc<dyn Method>),
    /// The whole chip, for an op that runs programs.
    Machine(Chip),
}

/// What computes a semantics of an arithmetic op.
pub(crate) trait Method: Send + Sync + 'static {
    /// Checks the parameters against the inputs' type and shapes.
    fn bind(&self, binding: &Binding) -> Result<Bound>;

    /// Parameter sets that reach every corner of the arithmetic. The first is realistic.
    fn scenarios(&self, rng: &mut Rng) -> Vec<Scenario>;

    /// The steps and ranges, if it requantizes.
    fn design(&self) -> Option<Design> {
        None
    }

    /// For a layer, the semantics of `requantize` that its sums go through.
    fn stage(&self) -> Option<&Semantics> {
        None
    }
}

impl Semantics {
    pub(crate) fn new(op: &'static Op, name: &str, method: impl Method) -> Self {
        Self::computed_by(op, name, Computer::Formulas(Arc::new(method)))
    }

    /// A chip as the semantics of an op that runs programs.
    pub(crate) fn machine(op: &'static Op, chip: Chip) -> Self {
        Self::computed_by(op, chip.name(), Computer::Machine(chip)).of_chip(chip)
    }

    fn computed_by(op: &'static Op, name: &str, computer: Computer) -> Self {
        let (alias, origin, arithmetic, bug, file) = Default::default();
        Self { op, name: name.into(), alias, origin, arithmetic, bug, file, computer }
    }

    /// The semantics of another op that has this one's name and origin.
    pub(super) fn serving(self, op: &'static Op, method: impl Method) -> Self {
        Self { op, computer: Computer::Formulas(Arc::new(method)), ..self }
    }

    /// Credits the vendor simulator of `chip`, and takes the chip's other name too.
    pub(crate) fn of_chip(self, chip: Chip) -> Self {
        let alias = (chip == Chip::Cv183x).then_some("bm1880");
        Self { alias, ..self.of("the vendor simulator") }
    }

    pub(crate) fn of(self, origin: &str) -> Self {
        Self { origin: origin.into(), ..self }
    }

    pub(crate) fn doing(self, arithmetic: &str) -> Self {
        Self { arithmetic: arithmetic.into(), ..self }
    }

    pub(crate) fn with_bug(self, bug: &'static str) -> Self {
        Self { bug: Some(bug), ..self }
    }

    pub(crate) fn read_from(self, path: &Path) -> Self {
        Self { file: Some(std::path::absolute(path).unwrap_or_else(|_| path.into())), ..self }
    }

    /// The semantics file that describes it, unless it is built in.
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    /// Its steps and ranges, if it requantizes. For a built-in one they are those of QDM mode.
    pub(crate) fn design(&self) -> Option<Design> {
        self.method().ok()?.design()
    }

    /// The op that it computes.
    pub fn op(&self) -> &'static Op {
        self.op
    }

    /// Its name in reports and, if it is built in, in vector files.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whose arithmetic it is.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// That arithmetic, in a line.
    pub fn arithmetic(&self) -> &str {
        &self.arithmetic
    }

    /// Wrong results of the original, which the model gives too.
    pub fn bug(&self) -> Option<&str> {
        self.bug
    }

    pub(crate) fn alias(&self) -> Option<&'static str> {
        self.alias
    }

    /// The chip, if the op runs programs.
    pub(crate) fn chip(&self) -> Option<Chip> {
        match self.computer {
            Computer::Machine(chip) => Some(chip),
            Computer::Formulas(_) => None,
        }
    }

    pub(crate) fn method(&self) -> Result<&dyn Method> {
        match &self.computer {
            Computer::Formulas(method) => Ok(&**method),
            Computer::Machine(_) => bail!("{}", self.op.not_arithmetic()),
        }
    }

    /// Binds it to inputs that give an output of `shape`.
    pub(crate) fn bind(&self, params: &Params, dtype: DType, shape: &[usize]) -> Result<Bound> {
        self.bind_inputs(params, dtype, &self.op.input_shapes(shape))
    }

    /// Binds it to inputs of these `shapes`.
    pub(crate) fn bind_inputs(
        &self,
        params: &Params,
        dtype: DType,
        shapes: &[Vec<usize>],
    ) -> Result<Bound> {
        let params = &self.op.with_defaults(params);
        self.method()?.bind(&Binding { name: &self.name, params, dtype, shapes })
    }
}

/// Two are equal if the same thing computes them, or files give them the same steps and ranges,
/// whatever they are called.
impl PartialEq for Semantics {
    fn eq(&self, other: &Self) -> bool {
        match (&self.computer, &other.computer) {
            _ if self.file.is_some() && other.file.is_some() => {
                self.op == other.op && self.design() == other.design()
            }
            (Computer::Formulas(ours), Computer::Formulas(theirs)) => Arc::ptr_eq(ours, theirs),
            _ => self.chip() == other.chip() && self.op == other.op,
        }
    }
}

impl fmt::Display for Semantics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

impl fmt::Debug for Semantics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.name, self.op.name)
    }
}
