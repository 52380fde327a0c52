//! What a comparison of two builds found.

use serde::Serialize;

use crate::{Chip, DType, Judged, Verdict, Warning, WarningKind};

/// How a candidate build differs from its baseline. [`Render`](crate::Render) gives its forms.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CompareReport {
    pub(crate) baseline: BuildSummary,
    pub(crate) candidate: BuildSummary,
    pub(crate) input: String,
    /// How pictures were prepared: for both, or for the baseline and the candidate.
    pub(crate) preprocessing: Vec<String>,
    /// How many items were run. A batch has several.
    pub inputs: usize,
    /// On how many of them the layers' errors and effects were measured.
    pub ranked_on: usize,
    /// Whether the outputs had the same types, scales and bits on every input.
    pub identical: bool,
    /// The first layer of both builds whose values differ on some input.
    pub first_difference: Option<String>,
    pub(crate) parting: Option<PartingSummary>,
    /// The share of the inputs for which both choose one class, if they give class scores.
    pub agreement: Option<f64>,
    /// The share that the baseline and the candidate get right, if there are labels.
    pub top1: Option<[f64; 2]>,
    /// The inputs for which they choose different classes, counted from 0.
    pub flipped: Vec<usize>,
    /// The same inputs, with their classes.
    pub(crate) flips: Vec<Flip>,
    pub(crate) outputs: Vec<OutputError>,
    /// The layer to repair first, if one stands out.
    pub worst: Option<String>,
    /// By falling effect or, against float tensors, by falling own error.
    pub layers: Vec<RankedLayer>,
    /// The layers to build in BF16.
    pub qtable: Vec<String>,
    pub(crate) unpaired: Vec<UnpairedLayer>,
    pub(crate) gates: Vec<Gate>,
    pub(crate) warnings: Vec<Warning>,
    #[serde(skip)]
    pub(crate) class_names: Vec<String>,
    /// Where the qtable was written.
    #[serde(skip)]
    pub(crate) qtable_file: Option<String>,
}

/// One layer of the candidate, against the baseline's.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RankedLayer {
    /// The compiler's name for its output.
    pub name: String,
    /// Its place in the order of execution.
    pub position: usize,
    /// Its type in the candidate.
    pub dtype: DType,
    /// The real value of one step.
    pub scale: Option<f32>,
    /// Signal over the error that it adds itself, up to 99.
    pub own_db: f64,
    /// Signal over its error in an ordinary run, with all that it inherits.
    pub total_db: f64,
    /// The mean absolute change of the baseline's outputs if this layer alone is the candidate's.
    /// Float tensors cannot be run, and give none.
    pub effect: Option<f64>,
    /// The baseline's largest magnitude, over the largest that 8 bits hold. Above 1 it is clipped.
    pub range_used: Option<f64>,
    /// Why it does harm, if it does.
    pub cause: Option<Cause>,
    /// The layer whose harm it only hands on.
    pub inherits: Option<String>,
    /// What to change, if it has a cause and the baseline stands for the float network.
    pub remedy: Option<String>,
}

/// Why a layer loses accuracy.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Cause {
    /// Its values lie beyond its threshold.
    Clipped,
    /// Its steps are too large.
    Coarse,
    /// It computes something else than the rounding of its input and output explains.
    Weights,
}

impl Cause {
    /// As JSON has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Clipped => "clipped",
            Self::Coarse => "coarse",
            Self::Weights => "weights",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Precision {
    /// The float network's tensors.
    Float,
    Bf16,
    Int8,
    Mixed,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct BuildSummary {
    pub file: String,
    pub chip: Option<Chip>,
    pub precision: Precision,
    /// Whether all its layers are known, which takes a tensor info.
    pub is_listed: bool,
    pub estimate: Option<BoardEstimate>,
}

/// What `profile` says of a build.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct BoardEstimate {
    pub ms: f64,
    pub mhz: f64,
    pub ion_bytes: usize,
    /// How many there are; `ms` leaves them out.
    pub cpu_routines: usize,
}

/// How the builds differ in [`CompareReport::first_difference`], on the first input that shows it.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct PartingSummary {
    pub input: String,
    pub elements: usize,
    pub differing: usize,
    pub largest: f64,
    pub changes: Vec<LayerChange>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct LayerChange {
    /// `type`, `scale`, `instructions` or `constants`.
    pub kind: &'static str,
    pub message: String,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Flip {
    pub input: String,
    pub baseline: usize,
    pub candidate: usize,
    pub label: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct OutputError {
    pub name: String,
    pub db: f64,
    pub mean_error: f64,
    pub max_error: f64,
    pub wiped: Option<WipedChannels>,
}

/// Channels of an output that hold one value in the candidate, and others in the baseline.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct WipedChannels {
    pub axis: usize,
    pub channels: Vec<usize>,
    /// That value, if it is the same in all.
    pub value: Option<f32>,
    /// The baseline's value that is furthest from it.
    pub reach: f32,
    pub step: f32,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct UnpairedLayer {
    pub name: String,
    pub reason: String,
}

/// A least share that the user asked for.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Gate {
    /// `top1` or `agreement`.
    pub name: &'static str,
    pub minimum: f64,
    pub found: f64,
    pub met: bool,
}

impl CompareReport {
    pub(crate) fn is_undefined(&self) -> bool {
        self.warnings.iter().any(|warning| warning.kind() == WarningKind::Undefined)
    }
}

/// Without a gate the outputs must be identical. Outputs that a chip does not define never pass.
impl Judged for CompareReport {
    fn verdict(&self) -> Verdict {
        let is_met = match &self.gates[..] {
            [] => self.identical,
            gates => gates.iter().all(|gate| gate.met),
        };
        Verdict::agreed_if(is_met && !self.is_undefined())
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}
