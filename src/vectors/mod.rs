//! Our own files: vector files, which say what must agree, their snapshots and their exports.

#[cfg(feature = "built-in")]
mod built_in;
pub(crate) mod contract;
pub(crate) mod export;
mod memory;
pub(crate) mod schema;
pub(crate) mod snapshot;
mod tensor;
pub(crate) mod writer;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use crate::error::bail;
use crate::formats::files::Files;
use crate::formats::scalar;
use crate::formats::yaml::{self, Node, NodeContent, Slot};
use crate::ops::{
    Input, Job, Op, OpKind, Param, Params, Semantics, Setup, Value, is_semantics_file,
};
use crate::{DType, Error, Result, TensorView};
#[cfg(feature = "built-in")]
pub(crate) use built_in::built_in;
pub use memory::VectorCase;
use tensor::TensorEntry;
use tensor::{read_inline, read_shape};

/// The format version that is written, and the newest that is read.
pub(crate) const VERSION: i128 = 1;

const FILE_KEYS: [&str; 4] = ["version", "cases", "description", "generated"];
const CASE_KEYS: [&str; 9] = [
    "name",
    "op",
    "semantics",
    "params",
    "inputs",
    "expected",
    "agree_with",
    "tolerance",
    "description",
];

/// A vector file whose text has been checked. The files that it names have not been read.
pub(crate) struct VectorFile {
    pub path: PathBuf,
    pub cases: Vec<Case>,
}

pub(crate) struct Case {
    pub name: String,
    /// 0 for a case that is in no file.
    pub line: usize,
    pub op: &'static Op,
    pub semantics: Option<Semantics>,
    pub agree_with: Vec<Semantics>,
    pub tolerance: u64,
    params: Params,
    /// Parameters that are given as tensors.
    tensor_params: Vec<(&'static Param, TensorEntry)>,
    inputs: Vec<TensorEntry>,
    expected: Vec<TensorEntry>,
}

/// Opens a file that a case names, on disk or among the built-in ones.
type Opener<'a> = dyn Fn(&Path) -> Result<Box<dyn crate::formats::npy::Source>> + Sync + 'a;

/// A case with its tensors in memory.
pub(crate) struct Loaded<'a> {
    pub case: &'a Case,
    pub params: Params,
    pub inputs: Vec<Input>,
    pub expected: Vec<Input>,
    open: Box<Opener<'a>>,
}

impl VectorFile {
    pub fn read(files: &Files, path: &Path) -> Result<Self> {
        if is_semantics_file(path) {
            let cause =
                "this is a semantics file; name it as the `semantics` of a vector file's case";
            return Err(Error::new(cause).in_file(path));
        }
        let folder = path.parent().unwrap_or(path);
        let cases =
            parse(&files.read_text(path)?, files, folder).map_err(|error| error.in_file(path))?;
        Ok(Self { path: path.to_owned(), cases })
    }

    /// The files that the cases come from: this one, and those that it names.
    pub fn data_files(&self) -> impl Iterator<Item = &Path> {
        let named = self.cases.iter().flat_map(|case| {
            let params = case.tensor_params.iter().map(|(_, spec)| spec);
            let tensors = params.chain(&case.inputs).chain(&case.expected);
            let semantics =
                case.semantics.iter().chain(&case.agree_with).filter_map(Semantics::file);
            tensors
                .filter_map(TensorEntry::path)
                .chain(case.params.path("file").ok())
                .chain(semantics)
        });
        named.chain([&*self.path])
    }

    pub fn locate(&self, case: &Case, error: Error) -> Error {
        case.locate(Some(&self.path), error)
    }
}

/// Whether a filter selects the case of this name.
pub(crate) fn name_contains(name: &str, filter: &str) -> bool {
    name.to_lowercase().contains(&filter.to_lowercase())
}

fn parse(text: &str, files: &Files, folder: &Path) -> Result<Vec<Case>> {
    let root = yaml::parse(text)?;
    if root.get("version").is_none() {
        root.destructure(FILE_KEYS)?;
    }
    root.check_version("version", VERSION)?;
    let [_, cases, ..] = root.destructure(FILE_KEYS)?;
    let nodes = cases.required(Node::items)?;
    if nodes.is_empty() {
        return Err(root.error("`cases` is empty, so there is nothing to check"));
    }
    let mut lines = HashMap::new();
    let read = |node: &Node| {
        let name = node.get("name").and_then(|name| name.text().ok());
        let case = Case::parse(node, files, folder).and_then(|case| {
            match lines.insert(case.name.clone(), case.line) {
                Some(first) => bail!("the case at line {first} has the same name; rename one"),
                None => Ok(case),
            }
        });
        case.map_err(|error| name.into_iter().fold(error.at_line(node.line), Error::in_case))
    };
    nodes.iter().map(read).collect()
}

impl Case {
    fn parse(node: &Node, files: &Files, folder: &Path) -> Result<Self> {
        let [name, op, semantics, params, inputs, expected, agree_with, tolerance, _] =
            node.destructure(CASE_KEYS)?;
        let op = op.required(|node| node.read(Op::named))?;
        let semantics_named = |node: &Node| {
            node.read(|name| op.semantics_in(name, files, folder).map_err(Error::nested))
        };
        let agree_with = agree_with.optional(|node| match &node.content {
            NodeContent::List(items) => items.iter().map(semantics_named).collect(),
            NodeContent::Null => Ok(Vec::new()),
            _ => Ok(vec![semantics_named(node)?]),
        })?;
        let mut case = Self {
            name: name.required(Node::text)?.to_owned(),
            line: name.node.map_or(node.line, |name| name.line),
            op,
            semantics: semantics.optional(semantics_named)?,
            agree_with: agree_with.unwrap_or_default(),
            tolerance: tolerance.optional(|node| node.read(steps))?.unwrap_or(0),
            params: Params::default(),
            tensor_params: Vec::new(),
            inputs: tensors(inputs, "input", op.inputs, folder)?,
            expected: tensors(expected, "output", op.outputs, folder)?,
        };
        case.require_inputs()?;
        if let Some(node) = expected.node.filter(|_| case.expected.is_empty()) {
            return Err(node.error("`expected` names no output; fill it in or remove it"));
        }
        let Some(params) = params.node else { return Ok(case) };
        let keys: Vec<_> = op.params.iter().map(|param| param.name).collect();
        for (param, field) in
            op.params.iter().zip(params.fields(&format!("{} parameter", op.name), &keys)?)
        {
            let Some(node) = field.node else { continue };
            case.add_param(param, node, folder)
                .map_err(|e| e.about(format_args!("parameter `{}`", param.name)))?;
        }
        Ok(case)
    }

    fn require_inputs(&self) -> Result<()> {
        let Self { op, inputs, .. } = self;
        match op.inputs.iter().find(|&&name| inputs.iter().all(|input| input.name != name)) {
            Some(name) => {
                bail!("input `{name}` is missing; {} takes: {}", op.name, op.inputs.join(", "))
            }
            None => Ok(()),
        }
    }

    /// Gives an error the place of the case, as far as it has none.
    pub fn locate(&self, file: Option<&Path>, error: Error) -> Error {
        let Some(file) = file else { return error.in_case(&self.name) };
        let error = if error.file().is_some() { error.nested() } else { error };
        error.in_file(file).at_line(self.line).in_case(&self.name)
    }

    fn add_param(&mut self, param: &'static Param, node: &Node, folder: &Path) -> Result<()> {
        let value = match &node.content {
            NodeContent::Map(_) if param.kind.dtype().is_some() => {
                let inline = node.get("data").is_some();
                let dtype = if inline { param.kind.text_dtype() } else { param.kind.dtype() };
                self.tensor_params
                    .push((param, TensorEntry::parse(param.name, node, dtype, folder)?));
                return Ok(());
            }
            NodeContent::List(items) if param.kind.takes_list() => {
                let numbers = items.iter().map(|item| item.read(|text| param.read_number(text)));
                Value::List(numbers.collect::<Result<_>>()?)
            }
            _ => node.read(|text| param.read_text(text, folder))?,
        };
        self.params.set(param.name, value, Some(node.line));
        Ok(())
    }

    pub fn has_expected(&self) -> bool {
        !self.expected.is_empty()
    }

    /// Whether the case itself gives the type of this expected output.
    pub fn states_type_of(&self, output: &str) -> bool {
        self.expected.iter().any(|spec| spec.name == output && spec.states_type())
    }

    /// Whether nothing but a snapshot says what the result should be. Agreeing with itself says
    /// nothing, and a model, whose op names no inputs, runs on its own chip alone.
    pub fn needs_snapshot(&self) -> bool {
        let own = self.op.semantics_or_default(self.semantics.as_ref());
        let alone = self.op.inputs.is_empty() || self.agree_with.iter().all(|it| it == own);
        self.expected.is_empty() && alone
    }

    /// Roughly the bytes that its inputs take.
    pub fn weight(&self, file_size: impl Fn(&Path) -> u64) -> u64 {
        self.inputs.iter().map(|input| input.weight(&file_size)).sum()
    }

    /// Whether an input's integers count by their values, because the op does not take the type
    /// that their file gave them. Where it takes floats, u16 may be the bits of bf16.
    fn goes_by_values(&self, input: &TensorEntry, found: DType) -> bool {
        let OpKind::Arithmetic(op) = &self.op.kind else { return false };
        let takes = |floats| op.types.iter().any(|dtype| dtype.is_float() == floats);
        let foreign = !input.states_type() && !found.is_float() && !op.types.contains(&found);
        foreign && takes(false) && !(found == DType::U16 && takes(true))
    }

    pub fn load<'a>(&'a self, files: &'a Files) -> Result<Loaded<'a>> {
        let mut params = self.params.clone();
        for (param, spec) in &self.tensor_params {
            let value =
                spec.load(files).and_then(|array| param.read_tensor(array.tensor.as_view()));
            params.set(
                param.name,
                value.map_err(|error| spec.blame("parameter", error))?,
                spec.line,
            );
        }
        let load = |specs: &[TensorEntry], role| -> Result<Vec<Input>> {
            let load = |spec: &TensorEntry| {
                let array = spec.load(files).map_err(|error| spec.blame(role, error))?;
                Ok(Input { name: spec.name.clone(), array, line: spec.line })
            };
            specs.iter().map(load).collect()
        };
        let (mut inputs, expected) =
            (load(&self.inputs, "input")?, load(&self.expected, "expected")?);
        for (spec, Input { array, .. }) in self.inputs.iter().zip(&mut inputs) {
            array.wide |= self.goes_by_values(spec, array.tensor.dtype());
        }
        let inputs = self.op.settle_types(self.semantics.as_ref(), &params, inputs, &expected)?;
        Ok(Loaded { case: self, params, inputs, expected, open: Box::new(|path| files.open(path)) })
    }
}

impl Loaded<'_> {
    pub fn job<'a>(&'a self, semantics: Option<&'a Semantics>) -> Result<Box<dyn Job + 'a>> {
        self.case.op.job(&self.setup(semantics))
    }

    pub fn setup<'a>(&'a self, semantics: Option<&'a Semantics>) -> Setup<'a> {
        let Self { params, inputs, expected, open, .. } = self;
        Setup { semantics, params, inputs, expected, open }
    }

    /// Whether `expected` has a value for this output.
    pub fn expects(&self, output: &str) -> bool {
        self.expected.iter().any(|expected| expected.name == output)
    }

    pub fn tensors(&self) -> Vec<TensorView<'_>> {
        self.inputs.iter().map(|input| input.array.tensor.as_view()).collect()
    }
}

/// At most 32 bits, so that no tolerance reaches from a number to NaN.
fn steps(text: &str) -> Result<u64> {
    match scalar::integer(text)? {
        ..0 => bail!("it counts steps, from 0 up"),
        _ => Ok(scalar::number(text, DType::U32)? as u64),
    }
}

/// The tensors of `inputs` or `expected`, in the op's order if it has names for them.
fn tensors(
    field: Slot,
    role: &str,
    known: &[&'static str],
    folder: &Path,
) -> Result<Vec<TensorEntry>> {
    let Some(node) = field.node else { return Ok(Vec::new()) };
    let entries = node.entries().map_err(|error| error.about(format_args!("`{}`", field.key)))?;
    let named: Vec<(&str, &Node)> = if known.is_empty() {
        entries.iter().map(|(name, node)| (name.as_ref(), node)).collect()
    } else {
        node.fields(role, known)?
            .into_iter()
            .filter_map(|field| Some((field.key, field.node?)))
            .collect()
    };
    let parse = |(name, node): (&str, &Node)| {
        TensorEntry::parse(name, node, None, folder)
            .map_err(|error| error.about(format_args!("{role} `{name}`")))
    };
    named.into_iter().map(parse).collect()
}
