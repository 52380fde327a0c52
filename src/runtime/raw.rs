//! A raw command buffer, dressed as a model so that it runs the way one does.

use std::path::Path;

use super::memory::Addressing;
use super::network::Network;
use super::{Model, ModelOptions, Routine, Section, TensorSpec};
use crate::error::bail;
use crate::formats::cvimodel::{GlobalAddress, REGIONS, SHARED};
use crate::hw::machine::{BASES, Fault, Program, RunError};
use crate::{Chip, DType, Error, ErrorKind, Result};

/// Descriptors have 40 bits for an address.
const ADDRESSES: u64 = 1 << 40;

/// Where a raw command buffer finds its image of global memory. Start from `ImageMap::default()`
/// and set fields.
///
/// An instruction reaches the byte of the image at its base register, plus its own address, less
/// `origin`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ImageMap {
    /// Up to eight base registers. Those left out are 0.
    pub bases: Vec<u64>,
    /// The address of the image's first byte.
    pub origin: u64,
}

impl ImageMap {
    /// For each base register, its distance into the image, and its distance before the image.
    fn distances(&self, chip: Chip) -> Result<[[usize; BASES]; 2]> {
        if self.bases.len() > BASES {
            let cause =
                format!("`bases`: there are only eight base registers, not {}", self.bases.len());
            return Err(Error::new(cause).naming("bases"));
        }
        let given = self.bases.iter().map(|it| ("bases", it)).chain([("origin", &self.origin)]);
        if let Some((name, address)) = given.into_iter().find(|(_, it)| **it >= ADDRESSES) {
            let cause = format!("`{name}`: {address:#x} is past the 40 bits of an address");
            return Err(Error::new(cause).naming(name));
        }
        // On cv183x an address may be given with or without the 2^32 that descriptors add.
        let own = |address: u64| {
            (address as usize).checked_sub(chip.global_start()).unwrap_or(address as usize)
        };
        let (origin, base) = (own(self.origin), |at| self.bases.get(at).copied().map_or(0, own));
        Ok([
            std::array::from_fn(|at| base(at).saturating_sub(origin)),
            std::array::from_fn(|at| origin.saturating_sub(base(at))),
        ])
    }
}

impl Model {
    /// A raw command buffer, as a model whose one input and one output, both `memory`, are a `u8`
    /// image of `size` bytes. The buffer's first byte names the chip.
    ///
    /// It fails if the buffer is cut short or mixes chips. A faulty instruction fails a run when
    /// its turn comes.
    pub fn from_cmdbuf(
        buffer: &[u8],
        size: usize,
        map: &ImageMap,
        options: ModelOptions,
    ) -> Result<Self> {
        Self::raw(chip_of(buffer)?, buffer, size, map, None, options)
    }

    /// Whether it is a raw command buffer.
    pub fn is_raw(&self) -> bool {
        matches!(self.addressing(), Addressing::Flat(_))
    }

    pub(crate) fn raw(
        chip: Chip,
        buffer: &[u8],
        size: usize,
        map: &ImageMap,
        path: Option<&Path>,
        options: ModelOptions,
    ) -> Result<Self> {
        crate::tensor::element_count(&[size])?;
        if options.program != 0 {
            bail!("there is no program {}; a command buffer is one program", options.program);
        }
        let [offsets, skipped] = map.distances(chip)?;
        let program = Program::from_placed_cmdbuf(chip, buffer, skipped)
            .map_err(|error| Error::new(error).of_kind(ErrorKind::Model))?;
        let image = |is_input| TensorSpec {
            name: "memory".into(),
            dtype: DType::U8,
            shape: [1, 1, 1, size],
            place: GlobalAddress { region: SHARED, offset: 0 },
            stored_scale: None,
            is_input,
            overwritten: false,
            pixel_format: None,
            padding: None,
            advice: Default::default(),
        };
        let mut regions = [0; REGIONS];
        regions[SHARED] = size;
        let section = Section {
            name: "cmdbuf".into(),
            is_dmabuf: false,
            was_compressed: false,
            program: Ok(program),
        };
        let network = Network {
            sections: vec![section],
            routines: [Routine::Tpu(0)].into(),
            tensors: Vec::new(),
            inputs: vec![image(true)],
            outputs: vec![image(false)],
            regions,
            addressing: Addressing::Flat(offsets.to_vec()),
            overreads: Vec::new(),
            names: Default::default(),
            may_race: Default::default(),
        };
        Ok(Self::without_tables(chip, buffer.len(), path, network, options))
    }

    /// Whether a fault is that of an operand which starts past the end of a raw buffer's image,
    /// as physical addresses do.
    pub(crate) fn misses_image(&self, error: &RunError) -> bool {
        let Some(it) =
            self.sections().first().and_then(|it| it.instructions().get(error.instruction))
        else {
            return false;
        };
        let starts = it.global_starts();
        self.is_raw()
            && matches!(error.fault, Fault::OutOfBounds(_))
            && starts.iter().any(|&(_, start)| start >= self.regions()[SHARED])
    }
}

/// The chip that a command buffer's first byte names.
pub(crate) fn chip_of(buffer: &[u8]) -> Result<Chip> {
    let Some(&first) = buffer.first() else { bail!(Model: "the command buffer is empty") };
    let Some(chip) = Chip::of_magic(first) else {
        let known = Chip::ALL.map(|chip| format!("{:#04x} for {chip}", chip.magic())).join(", ");
        bail!(Model: "byte 0 is {first:#04x}, but a command buffer starts with {known}");
    };
    Ok(chip)
}
