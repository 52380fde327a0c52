//! Naming one instruction of a model, and changing its fields.

use std::fmt;
use std::str::FromStr;

use super::{Model, Section};
use crate::error::bail;
use crate::formats::scalar;
use crate::hw::machine::Program;
use crate::{Error, Result, names};

/// An instruction, as `inspect` numbers it. As text it is `8` or `subfunc_1:8`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub struct InstructionId {
    /// It may be left out if the model has only one section.
    pub section: Option<String>,
    /// Its position in that section, from 0.
    pub index: usize,
}

impl From<usize> for InstructionId {
    fn from(index: usize) -> Self {
        Self { section: None, index }
    }
}

impl FromStr for InstructionId {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (section, number) = text.rsplit_once(':').map_or((None, text), |it| (Some(it.0), it.1));
        match scalar::integer(number.trim()).map(usize::try_from) {
            Ok(Ok(index)) => Ok(Self { section: section.map(|it| it.trim().to_owned()), index }),
            _ => bail!("`{text}` is no instruction; write its number, or SECTION:NUMBER"),
        }
    }
}

impl fmt::Display for InstructionId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.section.iter().try_for_each(|section| write!(f, "{section}:"))?;
        write!(f, "{}", self.index)
    }
}

/// A new value for one field of one instruction. As text it is `5.dst_c_stride_low=9`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FieldChange {
    instruction: InstructionId,
    field: String,
    value: i128,
}

impl FieldChange {
    /// `field` is a register name, as [`Model::fields`] gives it.
    pub fn new(instruction: InstructionId, field: &str, value: i128) -> Self {
        Self { instruction, field: field.to_owned(), value }
    }
}

impl FromStr for FieldChange {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let parts = text.rsplit_once('=').and_then(|(left, it)| Some((left.rsplit_once('.')?, it)));
        let Some(((instruction, field), value)) = parts else {
            bail!("write it as INSTRUCTION.FIELD=VALUE, such as 5.dst_c_stride_low=9");
        };
        Ok(Self::new(instruction.parse()?, field.trim(), scalar::integer(value.trim())?))
    }
}

impl fmt::Display for FieldChange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}={}", self.instruction, self.field, self.value)
    }
}

impl Model {
    /// The register name and value of each field of an instruction, in the order of their bits.
    pub fn fields(&self, instruction: &InstructionId) -> Result<Vec<(String, u32)>> {
        let (_, program) = self.find(instruction).map_err(|error| self.in_file(error))?;
        Ok(program.fields(instruction.index).into_iter().map(|it| (it.name, it.value)).collect())
    }

    /// The same model with other values in some fields. No file changes, and the weights are shared.
    /// An instruction that this makes faulty fails a run when its turn comes.
    ///
    /// ```
    /// let model = qdmsim::Model::load("tests/validate_data/groups.cv183x/groups.cvimodel")?;
    /// let mended = model.with_fields(&["5.dst_c_stride_low=9".parse()?])?;
    /// assert!(mended.fields(&5.into())?.contains(&("dst_c_stride_low".into(), 9)));
    /// # Ok::<(), qdmsim::Error>(())
    /// ```
    pub fn with_fields(&self, changes: &[FieldChange]) -> Result<Self> {
        if changes.is_empty() {
            return Ok(self.clone());
        }
        let blame = |change: &FieldChange, error: Error| self.in_file(error.about(change));
        let mut by_section = vec![Vec::new(); self.sections().len()];
        for change in changes {
            let (section, _) = self.find(&change.instruction).map_err(|it| blame(change, it))?;
            by_section[section].push(change);
        }
        let edit = |(section, changes): (&Section, Vec<&FieldChange>)| {
            let fields = changes.iter().map(|it| (it.instruction.index, &it.field[..], it.value));
            let program = match &section.program {
                Ok(program) => Ok((program.edited(&fields.collect::<Vec<_>>()))
                    .map_err(|(number, error)| blame(changes[number], error))?),
                Err(error) => Err(error.clone()),
            };
            Ok(Section { name: section.name.clone(), program, ..*section })
        };
        let sections = self.sections().iter().zip(by_section).map(edit);
        Ok(self.with_sections(sections.collect::<Result<_>>()?))
    }

    /// The section that holds an instruction, and its program.
    pub(crate) fn find(&self, id: &InstructionId) -> Result<(usize, &Program)> {
        let all: Vec<_> = self.sections().iter().map(|section| &section.name[..]).collect();
        let section = match (&id.section, &all[..]) {
            (_, []) => bail!("the model has no instructions"),
            (Some(name), _) => names::lookup("section", name, all.iter().copied().zip(0..))?,
            (None, [_]) => 0,
            (None, [first, ..]) => bail!(
                "the model has the sections {}; name one, as in {first}:{}",
                all.join(", "),
                id.index
            ),
        };
        let program = self.sections()[section].program.as_ref();
        let program = program.map_err(|error| self.locate(section, error))?;
        let count = program.instructions().len();
        if id.index >= count {
            let holder = match self.is_raw() {
                true => "the buffer".to_owned(),
                false => format!("section `{}`", all[section]),
            };
            bail!("there is no instruction {}; {holder} has {count}, numbered from 0", id.index);
        }
        Ok((section, program))
    }
}
