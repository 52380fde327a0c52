//! One thing that `validate` has to say, and where.

use std::fmt;

use serde::Serialize;

use super::replay::Replay;
use super::suspects::Lead;
use crate::num::Trace;
use crate::verify::compare::Comparison;

/// What a [`Finding`] is about. The manual lists when each is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    // At one instruction, causes are listed before their effects.
    /// No wait orders two accesses of the same bytes.
    Race,
    /// An operand leaves its memory.
    OutOfBounds,
    /// A descriptor breaks a rule of the chip.
    Illegal,
    /// The engines wait for each other.
    Deadlock,
    /// An output depends on bytes that nothing wrote.
    UnwrittenRead,
    /// A layer writes over another's tile before its last reader.
    Overwritten,
    /// An operand is outside what the chip takes.
    OutOfRange,
    /// A multiplier is negative as the chip reads it or, in a note, 0 or small.
    Multiplier,
    /// An accumulator leaves 32 bits.
    Wrap,
    /// A result depends on suspect behaviour of the vendor's simulator.
    Quirk,
    /// A layer differs from the reference, in its values, shape or scale.
    Mismatch,
    /// A note: a board's stock runtime refuses the file.
    Board,
    /// A note: an input is probably in another range than the model takes.
    InputRange,
    /// A note: the reference of a layer is wrong, and the layer was checked another way.
    Excused,
    /// A note: an unordered write leaves the bytes as they were.
    UnorderedRewrite,
    /// A note: a quirk was met, and changed no output.
    HarmlessQuirk,
    /// A note: a load leaves its region, and no output depends on the rest.
    HarmlessOverread,
    /// A note: the tolerance let a difference through.
    Tolerated,
    /// A note: the reference of a bf16 layer had to be rounded.
    RoundedReference,
    /// A note: -0 and 0 were taken as equal.
    SignedZero,
    /// A note: a shift is negative.
    Shift,
    /// A note: many outputs saturate.
    Saturation,
    /// A note: an accumulator passes 2^24.
    LargeAccumulator,
    /// A note: the vendor's encoder would have refused an instruction.
    Encoder,
}

impl FindingKind {
    /// Such as `unwritten-read`, as JSON has it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Race => "race",
            Self::OutOfBounds => "out-of-bounds",
            Self::Illegal => "illegal",
            Self::Deadlock => "deadlock",
            Self::UnwrittenRead => "unwritten-read",
            Self::Overwritten => "overwritten",
            Self::OutOfRange => "out-of-range",
            Self::Multiplier => "multiplier",
            Self::Wrap => "wrap",
            Self::Quirk => "quirk",
            Self::Mismatch => "mismatch",
            Self::Board => "board",
            Self::InputRange => "input-range",
            Self::Excused => "excused",
            Self::UnorderedRewrite => "unordered-rewrite",
            Self::HarmlessQuirk => "harmless-quirk",
            Self::HarmlessOverread => "harmless-overread",
            Self::Tolerated => "tolerated",
            Self::RoundedReference => "rounded-reference",
            Self::SignedZero => "signed-zero",
            Self::Shift => "shift",
            Self::Saturation => "saturation",
            Self::LargeAccumulator => "large-accumulator",
            Self::Encoder => "encoder",
        }
    }
}

impl Serialize for FindingKind {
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

impl Site {
    pub fn is_known(&self) -> bool {
        self.layer.is_some() || self.section.is_some()
    }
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

/// A fault that `validate` found, or a note. It displays as one line.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub(crate) kind: FindingKind,
    #[serde(flatten)]
    pub(crate) site: Site,
    pub(crate) message: String,
    pub(crate) sources: Vec<FindingSource>,
    /// The other side of a race or a deadlock, or the reader of what was overwritten.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) other: Option<Site>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) channels: Vec<usize>,
    #[serde(flatten)]
    pub(crate) mismatch: Option<LayerMismatch>,
    /// The step that orders it among the others.
    #[serde(skip)]
    pub(super) position: usize,
    /// The step of its instruction.
    #[serde(skip)]
    pub(super) step: Option<usize>,
    #[serde(skip)]
    pub(super) leads: Vec<Lead>,
}

/// An instruction that a [`Finding`] may go back to, or bytes that nothing wrote.
#[derive(Clone, Debug, Serialize)]
pub struct FindingSource {
    pub(crate) operand: &'static str,
    #[serde(flatten)]
    pub(crate) site: Site,
    pub(crate) bytes: usize,
    pub(crate) remark: Option<String>,
    #[serde(skip)]
    pub(super) step: Option<usize>,
}

impl FindingSource {
    /// The operand that read these bytes, such as `weights`. It is `result` or `destination` for an
    /// instruction that is listed for what it wrote, and `other` for the finding's other side.
    pub fn operand(&self) -> &str {
        self.operand
    }

    /// The writer's position in its section, from 0; `None` if nothing wrote the bytes.
    pub fn instruction(&self) -> Option<usize> {
        self.site.instruction
    }

    /// The section that holds it.
    pub fn section(&self) -> Option<&str> {
        self.site.section.as_deref()
    }

    /// Its layer's name, where that is known.
    pub fn layer(&self) -> Option<&str> {
        self.site.layer.as_deref()
    }

    /// How many bytes it stands for.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// What is odd about it, such as that nothing reads its result.
    pub fn remark(&self) -> Option<&str> {
        self.remark.as_deref()
    }
}

impl Finding {
    /// What it is about.
    pub fn kind(&self) -> FindingKind {
        self.kind
    }

    /// The compiler's name for the layer's output, where that is known.
    pub fn layer(&self) -> Option<&str> {
        self.site.layer.as_deref()
    }

    /// The section that holds [`instruction`](Self::instruction).
    pub fn section(&self) -> Option<&str> {
        self.site.section.as_deref()
    }

    /// The instruction's position in its section, from 0. A CPU routine has none.
    pub fn instruction(&self) -> Option<usize> {
        self.site.instruction
    }

    /// What is wrong, in one line.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The last writers of its instruction's operands, followed back through the layer's own work,
    /// and results that nothing read. The likeliest culprit comes first.
    pub fn sources(&self) -> &[FindingSource] {
        &self.sources
    }

    /// The channels that it concerns, if it names any.
    pub fn channels(&self) -> &[usize] {
        &self.channels
    }

    pub(super) fn new(site: Site, position: usize, kind: FindingKind, message: String) -> Self {
        Self {
            kind,
            site,
            message,
            sources: Vec::new(),
            other: None,
            channels: Vec::new(),
            mismatch: None,
            position,
            step: None,
            leads: Vec::new(),
        }
    }

    pub(super) fn at(replay: &Replay, position: usize, kind: FindingKind, message: String) -> Self {
        Self { step: Some(position), ..Self::new(replay.site(position), position, kind, message) }
    }

    pub(super) fn of_layer(
        name: &str,
        position: usize,
        kind: FindingKind,
        message: String,
    ) -> Self {
        Self::new(Site { layer: Some(name.to_owned()), ..Site::default() }, position, kind, message)
    }

    pub(super) fn of_model(kind: FindingKind, message: String) -> Self {
        Self::new(Site::default(), 0, kind, message)
    }
}

/// How a layer differs when its inputs are right.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct LayerMismatch {
    #[serde(flatten)]
    pub comparison: Comparison,
    /// Of a float layer.
    pub own_error: Option<f64>,
    /// The kinds of the other findings in this layer.
    pub causes: Vec<FindingKind>,
    /// Why the fault may lie in an earlier layer instead.
    pub doubt: Option<String>,
    /// Of the first wrong element, if it came out of the integer output stage.
    pub requantization: Option<TracedElement>,
    /// Whether no parameters of an output stage could turn the layer's sums into the reference.
    #[serde(skip)]
    pub sums_are_wrong: bool,
    /// The piece that holds the first wrong element.
    #[serde(skip)]
    pub(super) piece: usize,
}

/// One element's way through the integer output stage.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct TracedElement {
    /// Before the bias.
    pub accumulator: i32,
    pub bias: i32,
    /// `None` in shift mode.
    pub multiplier: Option<u32>,
    pub rshift: i8,
    pub steps: Trace,
}

/// Rising numbers as runs, such as `0-3, 7`, cut short if there are many.
pub(crate) fn number_runs(numbers: &[usize]) -> String {
    const SHOWN: usize = 8;
    let mut runs = numbers.chunk_by(|a, b| b - a <= 1).map(|run| match run {
        [first, .., last] if first != last => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    let shown = runs.by_ref().take(SHOWN).collect::<Vec<_>>().join(", ");
    if runs.next().is_some() { format!("{shown}, ... ({} in all)", numbers.len()) } else { shown }
}

/// A relative error, such as `0.74%`.
pub(crate) fn share(error: f64) -> String {
    match 100.0 * error {
        ..0.01 => "below 0.01%".into(),
        percent @ ..10.0 => format!("{percent:.2}%"),
        percent @ ..1e4 => format!("{percent:.0}%"),
        _ => "above 10000%".into(),
    }
}
