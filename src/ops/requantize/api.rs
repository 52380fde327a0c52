//! Requantizing slices from a user's own program.

use super::super::{Call, Params, Value};
use super::OP;
use crate::error::bail;
use crate::simd::Level;
use crate::{Channel, Chip, Element, Isa, Result, TensorView};

/// A chip's QDM output stage for one layer.
///
/// ```
/// use qdmsim::{Channel, Chip, Requantizer};
///
/// let channels = [
///     Channel { bias: 0, multiplier: 1518500250, rshift: 7 },
///     Channel { bias: 4, multiplier: 0x4000_0000, rshift: 3 },
/// ];
/// // Two accumulators of channel 0, then two of channel 1.
/// let y = Requantizer::new(Chip::Cv183x, &channels).to_i8(&[100, -100, 20, -28], 2)?;
/// assert_eq!(y, [1, -1, 2, -2]);
/// # Ok::<(), qdmsim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Requantizer {
    chip: Chip,
    params: Params,
    isa: Option<Isa>,
}

impl Requantizer {
    /// A stage without ReLU that runs on the fastest instruction set of this CPU.
    pub fn new(chip: Chip, channels: &[Channel]) -> Self {
        let params = Params::default()
            .with_list("multiplier", channels.iter().map(|channel| channel.multiplier))
            .with_list("rshift", channels.iter().map(|channel| channel.rshift))
            .with_list("bias", channels.iter().map(|channel| channel.bias));
        Self { chip, params, isa: Level::best().map(Level::isa) }
    }

    /// Whether negative results become zero.
    #[must_use]
    pub fn relu(self, relu: bool) -> Self {
        Self { params: self.params.with("relu", Value::Flag(relu)), ..self }
    }

    /// Who computes the result: an instruction set, or with `None` the scalar reference.
    #[must_use]
    pub fn isa(self, isa: Option<Isa>) -> Self {
        Self { isa, ..self }
    }

    /// Requantizes `sums`, in which `run` elements in a row belong to one channel: H × W for
    /// channel-first data and 1 for channel-last.
    ///
    /// It is an error if a shift is outside the chip's range, if `sums` does not hold a whole
    /// number of rounds of the channels, or if this CPU lacks the chosen instruction set.
    pub fn to_i8(&self, sums: &[i32], run: usize) -> Result<Vec<i8>> {
        self.apply(self.params.clone(), sums, run)
    }

    /// As [`to_i8`](Self::to_i8), but saturating to 0..=255.
    pub fn to_u8(&self, sums: &[i32], run: usize) -> Result<Vec<u8>> {
        let params = self.params.clone().with("output", Value::Word("u8"));
        self.apply(params, sums, run)
    }

    fn apply<T: Element>(&self, params: Params, sums: &[i32], run: usize) -> Result<Vec<T>> {
        let (channels, count) = (params.list_length().unwrap_or(0), sums.len());
        let round = channels.saturating_mul(run);
        if !count.is_multiple_of(round) {
            bail!("{count} sums cannot be split into {channels} channels with runs of {run}");
        }
        let shape = [count / round.max(1), channels, run];
        let call = Call::of(OP.semantics_named(self.chip.name())?, params).isa(self.isa);
        let mut y = vec![T::zeroed(); count];
        call.prepare([TensorView::new(&shape, sums)?])?.fill(&mut y)?;
        Ok(y)
    }
}
