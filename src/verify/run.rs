//! What `run` wrote, as data.

use std::path::PathBuf;

use serde::{Serialize, Serializer};

use crate::{
    Chip, DType, Error, Executor, Judged, Model, Tensor, TraceLine, Verdict, Warning, WarningKind,
};

/// The result of [`jobs::run`](crate::jobs::run).
///
/// Its verdict is [`Verdict::Differs`] if a chip does not define the outputs, and
/// [`Verdict::Incomplete`] if some input could not be run.
#[derive(Clone, Debug, Serialize)]
pub struct RunReport {
    pub(crate) chip: Chip,
    /// Who computed: an instruction set, or `scalar`.
    pub(crate) isa: &'static str,
    pub(crate) outputs: Vec<WrittenTensor>,
    pub(crate) files: Vec<RunFiles>,
    pub(crate) tensor_info: Option<String>,
    /// How pictures were prepared, if there were any.
    pub(crate) preprocessing: Option<String>,
    pub(crate) top: Vec<BestClasses>,
    /// The files that hold the trace and local memory.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) trace: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) local: Option<String>,
    /// The last step of a run that was stopped, or that was watched and met a fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) stopped_after: Option<TraceLine>,
    pub(crate) inferences: usize,
    /// On this computer, for the fastest.
    pub(crate) seconds_per_inference: f64,
    pub(crate) warnings: Vec<Warning>,
    #[serde(serialize_with = "messages")]
    pub(crate) errors: Vec<Error>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct WrittenTensor {
    pub name: String,
    pub dtype: DType,
    pub shape: Vec<usize>,
}

/// A classifier's answer for one item.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BestClasses {
    /// The file, and `[N]` after it if it holds several items.
    pub input: String,
    /// The best first.
    pub classes: Vec<ScoredClass>,
}

/// One class, and what the model gave it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ScoredClass {
    /// Counted from 0.
    pub class: usize,
    /// If the classes have names.
    pub name: Option<String>,
    /// The output's real value. No softmax is added.
    pub score: f32,
}

/// One input file, and where its results go.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct RunFiles {
    #[serde(serialize_with = "lossy")]
    pub input: PathBuf,
    #[serde(serialize_with = "lossy")]
    pub output: PathBuf,
}

fn lossy<S: Serializer>(path: &std::path::Path, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(&path.display())
}

fn messages<S: Serializer>(errors: &[Error], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(errors.iter().map(ToString::to_string))
}

impl WrittenTensor {
    pub fn of((name, tensor): (String, Tensor)) -> Self {
        Self { name, dtype: tensor.dtype(), shape: tensor.shape().to_vec() }
    }
}

impl RunReport {
    /// The report before anything has run.
    pub(crate) fn new(model: &Model) -> Self {
        Self {
            chip: model.chip(),
            isa: match model.options.executor {
                Executor::Fast(isa) => isa.name(),
                Executor::Plain => "scalar",
            },
            outputs: Vec::new(),
            files: Vec::new(),
            tensor_info: None,
            preprocessing: None,
            top: Vec::new(),
            trace: None,
            local: None,
            stopped_after: None,
            inferences: 0,
            seconds_per_inference: 0.0,
            warnings: model.warnings().to_vec(),
            errors: Vec::new(),
        }
    }

    /// The files that were written, in the order of their inputs.
    pub fn written(&self) -> impl Iterator<Item = &std::path::Path> {
        self.files.iter().map(|files| files.output.as_path())
    }

    /// The best classes of each item, in the order of the inputs, if they were asked for.
    pub fn top(&self) -> &[BestClasses] {
        &self.top
    }

    pub(crate) fn is_undefined(&self) -> bool {
        self.warnings.iter().any(|warning| warning.kind() == WarningKind::Undefined)
    }
}

impl Judged for RunReport {
    fn verdict(&self) -> Verdict {
        match self.errors.is_empty() {
            true => Verdict::agreed_if(!self.is_undefined()),
            false => Verdict::Incomplete,
        }
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn errors(&self) -> Vec<Error> {
        self.errors.clone()
    }
}
