//! Boards that people buy, and the clock that each gives its TPU.

use std::fmt;
use std::str::FromStr;

use super::Chip;
use crate::{Error, Result, names};

/// A board, which stands for a chip and a clock. It parses from and displays as its
/// [`name`](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Board {
    /// The first Milk-V Duo.
    Duo,
    /// The Milk-V Duo 256M with its second SDK. The first leaves it at 500 MHz.
    Duo256M,
    /// The Milk-V Duo S.
    DuoS,
    /// Sipeed's LicheeRV Nano.
    LicheeRvNano,
    /// Sipeed's MaixCAM, which is assumed to run as the LicheeRV Nano does: both have an SG2002.
    MaixCam,
}

impl Board {
    const ALL: [Self; 5] =
        [Self::Duo, Self::Duo256M, Self::DuoS, Self::LicheeRvNano, Self::MaixCam];

    /// `duo`, `duo-256m`, `duo-s`, `licheerv-nano` or `maixcam`.
    pub const fn name(self) -> &'static str {
        ["duo", "duo-256m", "duo-s", "licheerv-nano", "maixcam"][self as usize]
    }

    /// The chip that its models are compiled for.
    pub const fn chip(self) -> Chip {
        match self {
            Self::Duo => Chip::Cv180x,
            Self::Duo256M | Self::DuoS | Self::LicheeRvNano | Self::MaixCam => Chip::Cv181x,
        }
    }

    /// The TPU clock that the boot loader of its maker's SDK sets.
    // 500, or 700 if the board's defconfig has OD_CLK_SEL or TPU_PERF_MODE: see
    // milkv-duo/duo-buildroot-sdk, its -v2, and sipeed/LicheeRV-Nano-Build.
    pub const fn mhz(self) -> f64 {
        match self {
            Self::Duo => 500.0,
            Self::Duo256M | Self::DuoS | Self::LicheeRvNano | Self::MaixCam => 700.0,
        }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Board {
    type Err = Error;

    /// The maker's name, spaces and hyphens are optional, so `Milk-V Duo S` is `duo-s`.
    fn from_str(name: &str) -> Result<Self> {
        let letters = |name: &str| names::fold(name).replace([' ', '-'], "");
        let typed = letters(name);
        let bare = typed.trim_start_matches("milkv").trim_start_matches("sipeed");
        let found = Self::ALL.into_iter().find(|board| letters(board.name()) == bare);
        found.ok_or_else(|| names::unknown("board", name, &Self::ALL.map(Self::name)))
    }
}
