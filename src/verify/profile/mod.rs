//! How long a model takes on a board, why, and whether it fits.

mod estimate;
mod fit;
mod owners;
pub(crate) mod report;
mod tally;

pub use fit::MemoryFit;
pub use report::{Bottleneck, LayerProfile, ModelProfile, ProfileReport, UntimedRoutine};

use crate::error::bail;
use crate::hw::machine::timing::Clocks;
use crate::runtime::layers::Layers;
use crate::runtime::plan::Plan;
use crate::runtime::timeline::Timeline;
use crate::{Board, Chip, Control, Error, Model, Result, TensorInfo};
use crate::{Warning, WarningKind};

/// Seven of the eight published times that the manual lists are within this share of the estimate.
const EXPECTED_ERROR: f64 = 0.15;

/// What [`profile`] assumes. Start from `ProfileOptions::default()` and set fields.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ProfileOptions {
    /// The TPU's clock. By default it is the board's, or else the vendor's for the chip.
    pub mhz: Option<f64>,
    /// The board, whose chip the models must be for.
    pub board: Option<Board>,
    /// The MiB of ION memory that the models must fit together.
    pub memory: Option<f64>,
    /// For each model by position, the compiler's list that names all its layers.
    pub tensor_info: Vec<Option<TensorInfo>>,
}

/// Estimates the time and memory of models on a board, from their instructions. Nothing is run.
///
/// ```
/// use qdmsim::{Model, verify};
///
/// let model = Model::load("testvectors/models/conv3x3.cv180x/model.cvimodel")?;
/// let report = verify::profile(&[&model], &Default::default(), Default::default())?;
/// assert!(report.ms < 1.0);
/// assert_eq!(report.ion_bytes, 5160);
/// # Ok::<(), qdmsim::Error>(())
/// ```
pub fn profile(
    models: &[&Model],
    options: &ProfileOptions,
    control: Control,
) -> Result<ProfileReport> {
    let named = models.iter().enumerate().map(|(position, model)| {
        let info = options.tensor_info.get(position).and_then(Option::as_ref);
        info.map(|info| listed_layers(model, info)).transpose()
    });
    ProfileReport::of(models, &named.collect::<Result<Vec<_>>>()?, options, Vec::new(), control)
}

/// It fails if `info` is of another build.
pub(crate) fn listed_layers(model: &Model, info: &TensorInfo) -> Result<Layers> {
    let layers = Layers::listed(model, &info.entries);
    Plan::new(&Timeline::new(model, &layers), Some(info))?;
    Ok(layers)
}

impl ProfileReport {
    /// `listed` has an entry for each model, and stands in for `options.tensor_info`.
    pub(crate) fn of(
        models: &[&Model],
        listed: &[Option<Layers>],
        options: &ProfileOptions,
        mut warnings: Vec<Warning>,
        control: Control,
    ) -> Result<Self> {
        options.check(models)?;
        let (mut profiles, mut layers) = (Vec::new(), Vec::new());
        for (position, (model, listed)) in models.iter().zip(listed).enumerate() {
            control.advance(position, models.len())?;
            let names = listed.as_ref().unwrap_or_else(|| model.layers());
            let assumed = options.assume(model.chip());
            let profile =
                estimate::estimate(model, position, names, assumed, &mut layers, control)?;
            let refusal = model.board_refusal().map(|it| Warning::new(WarningKind::Model, it));
            let own = model.header().warnings.iter().cloned().chain(refusal);
            warnings.extend(own.map(|warning| warning.about(&profile.name)));
            profiles.push(profile);
        }
        let limit = options.memory.map(|mib| (mib * f64::from(1 << 20)) as usize);
        let (ion_bytes, fit) = MemoryFit::of(models, limit);
        Ok(Self {
            ms: profiles.iter().map(|profile| profile.ms).sum(),
            expected_error: EXPECTED_ERROR,
            ion_bytes,
            fit,
            models: profiles,
            layers,
            warnings,
        })
    }
}

impl ProfileOptions {
    fn check(&self, models: &[&Model]) -> Result<()> {
        let refuse = |option, cause: String| Err(Error::new(cause).naming(option));
        let Some(first) = models.first() else { bail!("name at least one model") };
        if let Some(mhz) = self.mhz.filter(|mhz| !(10.0..=10_000.0).contains(mhz)) {
            let cause = format!("`mhz` is {mhz}; give the clock in MHz, from 10 to 10000");
            return refuse("mhz", cause);
        }
        if let Some(mib) = self.memory.filter(|&mib| !(mib > 0.0 && mib <= 65536.0)) {
            let cause = format!("`memory` is {mib}; give it in MiB, above 0 and up to 65536");
            return refuse("memory", cause);
        }
        for model in models {
            let chip = model.chip();
            let refused = match self.board {
                Some(board) if board.chip() != chip => {
                    let has = board.chip();
                    let cause = format!(
                        "the model is for {chip}, but a {board} has a {has}; compile it for {has}, \
                         or name another `board`"
                    );
                    refuse("board", cause)
                }
                _ if self.memory.is_some() && chip != first.chip() => {
                    let cause = format!(
                        "this model is for {chip} and the first for {}, so they cannot share a \
                         board's `memory`",
                        first.chip()
                    );
                    refuse("memory", cause)
                }
                _ => Ok(()),
            };
            refused.map_err(|error| model.in_file(error))?;
        }
        Ok(())
    }

    /// The clocks, and the same in words.
    fn assume(&self, chip: Chip) -> (Clocks, String) {
        let usual = Clocks::of(chip);
        let (mhz, source) = match (self.mhz, self.board) {
            (Some(mhz), _) => (mhz, "as given".to_owned()),
            (None, Some(board)) => (board.mhz(), format!("as on a {board}")),
            (None, None) if chip == Chip::Cv181x => {
                (usual.mhz, "the vendor's default; common boards run at 700".to_owned())
            }
            (None, None) => (usual.mhz, "the vendor's default".to_owned()),
        };
        let Clocks { ddr_mts, ddr_bits, .. } = usual;
        let words = format!("{chip} at {mhz} MHz ({source}), {ddr_bits}-bit DDR at {ddr_mts} MT/s");
        (Clocks { mhz, ..usual }, words)
    }
}
