//! What tells the four chips apart.

use std::fmt;
use std::str::FromStr;

use crate::num::Limits;
use crate::{Error, Result, names};

/// A chip of the BM1880 family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Chip {
    /// Also known as BM1880v2.
    Cv183x,
    /// Also known as BM1822.
    Cv182x,
    /// The chip of the LicheeRV Nano, MaixCAM and larger Milk-V Duo boards.
    Cv181x,
    /// The chip of the first Milk-V Duo.
    Cv180x,
}

impl Chip {
    pub(crate) const ALL: [Self; 4] = [Self::Cv183x, Self::Cv182x, Self::Cv181x, Self::Cv180x];

    /// The vendor's name, such as `cv183x`.
    pub const fn name(self) -> &'static str {
        ["cv183x", "cv182x", "cv181x", "cv180x"][self as usize]
    }

    /// Lanes of local memory.
    pub(crate) const fn lanes(self) -> usize {
        [32, 8, 8, 2][self as usize]
    }

    /// The first byte of each record in a command buffer.
    pub(crate) const fn magic(self) -> u8 {
        0xA5 + self as u8
    }

    /// The chip whose records start with this byte.
    pub(crate) fn of_magic(byte: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|chip| chip.magic() == byte)
    }

    /// What descriptors add to every global address.
    pub(crate) const fn global_start(self) -> usize {
        if self.is_newer() { 0 } else { 1 << 32 }
    }

    /// The three later chips share a descriptor layout and add a few operations.
    pub(crate) const fn is_newer(self) -> bool {
        !matches!(self, Self::Cv183x)
    }

    /// Whether the vendor builds this chip's runtime with the CPU routines.
    pub(crate) const fn runtime_has_cpu_routines(self) -> bool {
        !matches!(self, Self::Cv180x)
    }

    /// Whether it builds that runtime with LZ4, for compressed commands.
    pub(crate) const fn runtime_has_lz4(self) -> bool {
        matches!(self, Self::Cv183x | Self::Cv182x)
    }

    /// The shifts of QDM mode. A negative one shifts left.
    pub(crate) const fn qdm_shifts(self) -> Limits {
        Limits { min: if self.is_newer() { -32 } else { 0 }, max: 31 }
    }

    /// The shifts of shift mode.
    pub(crate) const fn plain_shifts(self) -> Limits {
        Limits::of(if self.is_newer() { 6 } else { 5 }, false)
    }
}

impl fmt::Display for Chip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Chip {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let names = Self::ALL.map(|chip| (chip.name(), chip));
        names::lookup("chip", name, names.into_iter().chain([("bm1880", Self::Cv183x)]))
    }
}
