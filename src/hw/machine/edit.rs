//! A descriptor's fields by their register names: reading them, and changing them.

use super::fields::{Descriptor, Field, tdma, tiu};
use super::{Engine, Program};
use crate::error::bail;
use crate::hw::Chip;
use crate::{Result, names};

/// One field of one descriptor.
pub struct RawField {
    /// The register's name on this chip.
    pub name: String,
    /// Its width.
    pub bits: usize,
    /// Its bits, as an unsigned number.
    pub value: u32,
}

fn table(chip: Chip, engine: Engine) -> impl Iterator<Item = &'static Field> {
    let all = if engine == Engine::Tiu { tiu::ALL } else { tdma::ALL };
    all.iter().copied().filter(move |field| field.width(chip) > 0)
}

/// The field of this name. Messages use the later chips' names on cv183x too, so both are taken.
fn find(chip: Chip, engine: Engine, name: &str) -> Result<&'static Field> {
    let is_named = |field: &&Field| {
        names::same(name, &field.to_string())
            || field.register(chip).is_some_and(|own| names::same(name, &own))
    };
    if let Some(field) = table(chip, engine).find(is_named) {
        return Ok(field);
    }
    if table(chip, engine.other()).any(|field| is_named(&field)) {
        bail!("`{name}` is a field of the {}, and this is a {engine} instruction", engine.other());
    }
    let known: Vec<_> = table(chip, engine).filter_map(|field| field.register(chip)).collect();
    let known: Vec<_> = known.iter().map(String::as_str).collect();
    Err(names::unknown(&format!("{chip} {engine} field"), name, &known))
}

impl Program {
    /// The fields of the instruction at `index`, in the order of their bits.
    pub fn fields(&self, index: usize) -> Vec<RawField> {
        let (chip, frame) = (self.chip(), &self.frames[index]);
        let d = Descriptor { chip, bytes: &frame.bytes };
        let mut fields: Vec<_> = table(chip, frame.engine).collect();
        fields.sort_by_key(|field| field.bits(chip).start);
        let raw = |field: &Field| {
            let (name, bits) = (field.register(chip)?, field.width(chip));
            Some(RawField { name, bits, value: d.get(field) as u32 })
        };
        fields.into_iter().filter_map(raw).collect()
    }

    /// The program with these values in these fields of these instructions. An error comes with
    /// the number of its change.
    pub fn edited(&self, changes: &[(usize, &str, i128)]) -> Result<Self, (usize, crate::Error)> {
        let (chip, mut frames, mut done) = (self.chip(), self.frames.clone(), Vec::new());
        for (number, &(index, name, value)) in changes.iter().enumerate() {
            let frame = &mut frames[index];
            let mut change = || {
                let field = find(chip, frame.engine, name)?;
                let (bits, place) = (field.width(chip), (index, field.bits(chip).start));
                if !(0..1 << bits).contains(&value) {
                    let (most, s) = ((1u64 << bits) - 1, if bits == 1 { "" } else { "s" });
                    bail!("{value} does not fit `{name}`, which has {bits} bit{s}: 0 to {most}");
                }
                if done.contains(&place) {
                    bail!("this field is set twice; keep one");
                }
                done.push(place);
                field.set(chip, &mut frame.bytes, value as usize);
                Ok(())
            };
            change().map_err(|error| (number, error))?;
        }
        Ok(Self::new(chip, frames, self.skipped))
    }
}
