//! What `validate` found, and its verdict.

use serde::Serialize;

use super::audit::StageAudit;
use super::cut::SavedCase;
use super::finding::{Finding, FindingKind};
use super::map::DifferenceMap;
use crate::verify::compare::Comparison;
use crate::{Chip, DType, Error, Judged, Verdict, Warning};

/// What [`validate`](crate::verify::validate()) found. [`Render`](crate::Render) gives its forms.
///
/// The verdict is `Differs` if there is a finding, `Incomplete` if something that was asked for
/// could not be checked, and otherwise `Agreed`.
#[derive(Serialize)]
pub struct ValidateReport {
    #[serde(flatten)]
    pub(crate) origins: Origins,
    pub(crate) chip: Chip,
    pub(super) tolerance: u32,
    pub(crate) findings: Vec<Finding>,
    pub(crate) notes: Vec<Finding>,
    pub(super) compared: Vec<String>,
    pub(crate) not_compared: Vec<Uncompared>,
    pub(crate) checks: Vec<CheckCoverage>,
    pub(crate) layers: Vec<LayerResult>,
    pub(crate) audit: Vec<StageAudit>,
    /// Why a model without findings still cannot pass.
    pub(super) incomplete: Option<Error>,
    #[serde(skip)]
    pub(crate) warnings: Vec<Warning>,
    /// Of all that could be located, compared or not.
    #[serde(skip)]
    pub(super) layer_names: Vec<String>,
    #[serde(skip)]
    pub(crate) is_raw: bool,
    /// The case that was asked for, or why there is none.
    #[serde(skip)]
    pub(crate) case: Option<Result<SavedCase, Error>>,
    /// A line about each vector file that was written.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) saved: Vec<String>,
    /// The layer that is to be saved with its input and weights.
    #[serde(skip)]
    pub(crate) whole_layer: Option<crate::vectors::writer::NewFile>,
}

impl ValidateReport {
    /// The faults, in order of execution.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// What is worth knowing, and does not change the verdict.
    pub fn notes(&self) -> &[Finding] {
        &self.notes
    }

    /// The layers that were compared, in order.
    pub fn layers(&self) -> &[LayerResult] {
        &self.layers
    }

    /// The name of each tensor that was not compared, and why.
    pub fn not_compared(&self) -> impl Iterator<Item = (&str, &str)> {
        self.not_compared.iter().map(|it| (&it.name[..], &it.reason[..]))
    }

    /// The first layer that differs by its own fault or, if none does, that of the first finding.
    pub fn first_wrong_layer(&self) -> Option<&str> {
        let wrong = self.layers.iter().find(|layer| layer.status == LayerStatus::Wrong);
        wrong.map(LayerResult::name).or_else(|| self.findings.first()?.layer())
    }
}

impl Judged for ValidateReport {
    fn verdict(&self) -> Verdict {
        match self.incomplete {
            Some(_) => Verdict::Incomplete,
            None => Verdict::agreed_if(self.findings.is_empty()),
        }
    }

    fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn errors(&self) -> Vec<Error> {
        self.incomplete.iter().cloned().collect()
    }
}

/// Where what was validated came from, in words.
#[derive(Serialize)]
pub(crate) struct Origins {
    pub model: String,
    /// A file, `seed N` or `memory`.
    pub input: String,
    /// How that was made of a picture.
    pub preprocessing: Option<String>,
    pub reference: Option<String>,
    pub tensor_info: Option<String>,
    /// The fields that were changed for this run.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub changes: Vec<String>,
}

/// How a layer stands against the reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum LayerStatus {
    /// No element differs.
    Equal,
    /// It differs by no more than float rounding, its own or that of earlier layers.
    Close,
    /// It differs, but its own error is within the tolerance.
    Tolerated,
    /// The reference is wrong in a known way, and the layer agrees with what it should hold.
    Excused,
    /// It differs only because an earlier layer is wrong or excused.
    Inherited,
    /// It differs a little, and inputs that could not be made exact may be the reason.
    Undecided,
    /// It differs even when every layer before it that has a reference is right.
    Wrong,
}

impl LayerStatus {
    /// Such as `equal`, as JSON has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Equal => "equal",
            Self::Close => "close",
            Self::Tolerated => "tolerated",
            Self::Excused => "excused",
            Self::Inherited => "inherited",
            Self::Undecided => "undecided",
            Self::Wrong => "wrong",
        }
    }
}

/// One layer of the unchanged model against the reference.
#[derive(Debug, Serialize)]
pub struct LayerResult {
    pub(crate) name: String,
    pub(crate) dtype: DType,
    pub(crate) shape: [usize; 4],
    pub(crate) status: LayerStatus,
    #[serde(flatten)]
    pub(crate) comparison: Comparison,
    pub(crate) own_error: Option<f64>,
    /// Those with an element that differs.
    pub(crate) channels: Vec<usize>,
    /// Whether some zeros differ in their sign, which is not counted.
    pub(super) signed_zeros: bool,
    #[serde(skip)]
    pub(crate) map: Option<DifferenceMap>,
}

impl LayerResult {
    /// The compiler's name for its output.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How it stands.
    pub fn status(&self) -> LayerStatus {
        self.status
    }

    /// How many elements differ, whoever is to blame.
    pub fn differing(&self) -> usize {
        self.comparison.differing
    }

    /// For a float layer that differs with the right inputs, the largest error of an element, as a
    /// share of its own size or its channel's RMS.
    pub fn own_error(&self) -> Option<f64> {
        self.own_error
    }
}

#[derive(Serialize)]
pub(crate) struct Uncompared {
    pub name: String,
    pub reason: String,
}

/// How much of one check was done.
#[derive(Serialize)]
pub(crate) struct CheckCoverage {
    pub name: &'static str,
    /// Whether it was done in full.
    pub done: bool,
    pub reason: Option<String>,
    /// The findings that it can give.
    #[serde(skip)]
    pub kinds: &'static [FindingKind],
}
