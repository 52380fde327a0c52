//! What `validate` found, as data.

use std::fmt;

use serde::Serialize;

use super::audit::StageAudit;
use super::map::DifferenceMap;
use super::replay::Replay;
use crate::num::Trace;
use crate::runtime::race::Race;
use crate::verify::compare::Comparison;
use crate::{Chip, DType};

#[derive(Serialize)]
pub(crate) struct Report {
    pub model: String,
    pub chip: Chip,
    /// A file, or `seed N`.
    pub input: String,
    pub reference: Option<String>,
    pub tensor_info: Option<String>,
    pub tolerance: u64,
    /// In order of execution.
    pub findings: Vec<Finding>,
    /// These do not change the verdict.
    pub notes: Vec<Finding>,
    pub compared: Vec<String>,
    pub not_compared: Vec<Uncompared>,
    pub checks: Vec<Check>,
    /// Those that were compared, in order.
    pub layers: Vec<LayerResult>,
    pub audit: Vec<StageAudit>,
}

impl Report {
    /// Whether every check was done in full.
    pub fn is_complete(&self) -> bool {
        self.checks.iter().all(|check| check.done)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    // Findings. At one instruction, causes are listed before their effects.
    Race,
    OutOfBounds,
    Illegal,
    Deadlock,
    UnwrittenRead,
    OutOfRange,
    Quirk,
    Mismatch,
    // Notes.
    HarmlessRace,
    HarmlessQuirk,
    HarmlessOverread,
    Tolerated,
    RoundedReference,
    SignedZero,
    Multiplier,
    Shift,
    Saturation,
    Wrap,
    LargeAccumulator,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Race => "race",
            Self::OutOfBounds => "out-of-bounds",
            Self::Illegal => "illegal",
            Self::Deadlock => "deadlock",
            Self::OutOfRange => "out-of-range",
            Self::UnwrittenRead => "unwritten-read",
            Self::Quirk => "quirk",
            Self::Mismatch => "mismatch",
            Self::HarmlessRace => "unordered-rewrite",
            Self::HarmlessQuirk => "harmless-quirk",
            Self::HarmlessOverread => "harmless-overread",
            Self::Tolerated => "tolerated",
            Self::RoundedReference => "rounded-reference",
            Self::SignedZero => "signed-zero",
            Self::Multiplier => "multiplier",
            Self::Shift => "shift",
            Self::Saturation => "saturation",
            Self::Wrap => "wrap",
            Self::LargeAccumulator => "large-accumulator",
        }
    }
}

impl Serialize for Kind {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// As much as is known of an instruction or a CPU routine.
#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Site {
    pub layer: Option<String>,
    /// Its position in its section, from 0.
    pub instruction: Option<usize>,
    pub section: Option<String>,
    pub layer_id: Option<u16>,
    #[serde(rename = "disassembly")]
    pub text: Option<String>,
}

/// Such as ``layer `conv1`, section `subfunc_1`, instruction 9``.
impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.layer, self.layer_id) {
            (Some(name), _) => write!(f, "layer `{name}`")?,
            (None, Some(id)) => write!(f, "layer #{id}")?,
            (None, None) => write!(f, "an unknown layer")?,
        }
        match (&self.section, self.instruction) {
            (Some(section), Some(index)) => write!(f, ", section `{section}`, instruction {index}"),
            _ => Ok(()),
        }
    }
}

/// A finding or a note.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Finding {
    pub kind: Kind,
    #[serde(flatten)]
    pub site: Site,
    pub message: String,
    /// The other side of a race.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub other: Option<Site>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub channels: Vec<usize>,
    #[serde(flatten)]
    pub mismatch: Option<Mismatch>,
    /// The step that orders it among the others.
    #[serde(skip)]
    pub(super) position: usize,
}

impl Finding {
    pub(super) fn new(site: Site, position: usize, kind: Kind, message: String) -> Self {
        Self { kind, site, message, other: None, channels: Vec::new(), mismatch: None, position }
    }

    pub(super) fn at(replay: &Replay, position: usize, kind: Kind, message: String) -> Self {
        Self::new(replay.site(position), position, kind, message)
    }

    pub(super) fn of_race(replay: &Replay, kind: Kind, race: Race) -> Self {
        Self {
            position: race.first.min(race.second),
            other: Some(replay.site(race.first)),
            ..Self::at(replay, race.second, kind, race.message)
        }
    }

    pub(super) fn of_layer(name: &str, position: usize, kind: Kind, message: String) -> Self {
        Self::new(Site { layer: Some(name.to_owned()), ..Site::default() }, position, kind, message)
    }
}

/// A layer's own error.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Mismatch {
    #[serde(flatten)]
    pub comparison: Comparison,
    /// The kinds of the other findings in this layer.
    pub causes: Vec<Kind>,
    /// Why the fault may lie in an earlier layer instead.
    pub doubt: Option<String>,
    /// Of the first wrong element, if it came out of the integer output stage.
    pub requantization: Option<Requantization>,
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Requantization {
    /// Before the bias.
    pub accumulator: i32,
    pub bias: i32,
    /// `None` in shift mode.
    pub multiplier: Option<u32>,
    pub rshift: i8,
    pub steps: Trace,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Status {
    Equal,
    /// It differs, but its own error is within the tolerance.
    Tolerated,
    /// It differs even when every layer before it that has a reference is right.
    Wrong,
    /// It differs only because its inputs do.
    Inherited,
}

impl Status {
    pub fn name(self) -> &'static str {
        ["equal", "tolerated", "wrong", "inherited"][self as usize]
    }
}

/// One layer of the unchanged model against the reference.
#[derive(Serialize)]
pub(crate) struct LayerResult {
    pub name: String,
    pub dtype: DType,
    pub shape: [usize; 4],
    pub status: Status,
    #[serde(flatten)]
    pub comparison: Comparison,
    /// Those with an element that differs.
    pub channels: Vec<usize>,
    /// Whether some zeros differ in their sign, which is not counted.
    pub signed_zeros: bool,
    #[serde(skip)]
    pub map: Option<DifferenceMap>,
}

#[derive(Serialize)]
pub(crate) struct Uncompared {
    pub name: String,
    pub reason: String,
}

#[derive(Serialize)]
pub(crate) struct Check {
    pub name: &'static str,
    /// Whether it was done in full.
    pub done: bool,
    pub reason: Option<String>,
    /// The findings that it can give.
    #[serde(skip)]
    pub kinds: &'static [Kind],
}

/// Rising numbers as runs, such as `0-3, 7`, cut short if there are many.
pub(crate) fn list(numbers: &[usize]) -> String {
    const SHOWN: usize = 8;
    let mut runs = numbers.chunk_by(|a, b| b - a <= 1).map(|run| match run {
        [first, .., last] if first != last => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    let shown = runs.by_ref().take(SHOWN).collect::<Vec<_>>().join(", ");
    if runs.next().is_some() { format!("{shown}, ... ({} in all)", numbers.len()) } else { shown }
}
