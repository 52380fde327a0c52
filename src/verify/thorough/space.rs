//! The parameters that a suite may choose, and their ranges.

use super::aim::Lane;
use crate::error::bail;
use crate::num::{Limits, wrap};
use crate::ops::{Bound, Params, Semantics, Step, Value};
use crate::{DType, Result};

/// What a suite varies besides `multiplier`, `rshift`, `bias` and `relu`, if the semantics takes it
/// and it is not pinned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Extras {
    pub zero_point: bool,
    pub addend: bool,
    /// `qmin` and `qmax`.
    pub clamp: bool,
    pub u8: bool,
    pub i16: bool,
    pub i32: bool,
    pub shift_mode: bool,
}

/// A semantics in one mode, less what is pinned.
pub(super) struct Space {
    pub semantics: Semantics,
    pub pinned: Params,
    /// The length of the pinned lists.
    pub channels: Option<usize>,
    /// The ranges of what the semantics takes, pinned or not. A multiplier counts as the number that
    /// it multiplies by.
    pub multipliers: Option<Limits>,
    pub shifts: Option<Limits>,
    pub biases: Option<Limits>,
    pub addends: Option<Limits>,
    pub has_relu: bool,
    pub has_zero_point: bool,
    /// The bias is added first, so it only moves the inputs.
    pub bias_first: bool,
}

impl Space {
    pub fn new(semantics: &Semantics, pinned: Params) -> Result<Self> {
        let Some(design) = semantics.design() else {
            bail!(Unsupported: "{semantics} does not state its ranges");
        };
        // What is left of a pinned `scale` is the factor itself, in place of these two.
        let split = pinned.get("scale").is_none();
        let mut space = Self {
            semantics: semantics.clone(),
            channels: pinned.list_length(),
            multipliers: (split && design.takes(Step::Multiply)).then_some(design.multiplier),
            shifts: (split && design.takes_rshift()).then_some(design.rshift),
            biases: design.takes(Step::Bias).then_some(Limits::I32),
            addends: design.takes(Step::Addend).then_some(Limits::I32),
            has_relu: design.takes(Step::Relu),
            has_zero_point: design.takes(Step::ZeroPoint),
            bias_first: design.steps.first() == Some(&Step::Bias),
            pinned,
        };
        if space.is_shift_mode() {
            space.narrow_to_shift_mode();
        }
        let lanes: Vec<_> = (0..space.channels.unwrap_or(1)).map(|it| space.plain(it)).collect();
        semantics.bind(&space.params(&Params::default(), &lanes), DType::I32, &[1, lanes.len()])?;
        Ok(space)
    }

    /// A design describes QDM mode. The ranges of shift mode are those that it does not refuse.
    fn narrow_to_shift_mode(&mut self) {
        let plain = Params::default().with("mode", Value::Word("shift")).with_number("rshift", 0);
        let takes = |name, value: i32| {
            self.semantics.bind(&plain.clone().with_number(name, value), DType::I32, &[1]).is_ok()
        };
        let last = (0..64).take_while(|&shift| takes("rshift", shift)).last().unwrap_or(0);
        let (multiplies, wide_bias) = (takes("multiplier", 127), takes("bias", i32::MAX));
        self.shifts = Some(Limits { min: 0, max: last.into() });
        self.multipliers = multiplies.then_some(Limits { min: 1, max: 127 });
        self.biases = Some(Limits::of(if wide_bias { 32 } else { 16 }, true));
    }

    pub fn is_shift_mode(&self) -> bool {
        self.pinned.word("mode") == Some("shift") && self.semantics.file().is_none()
    }

    /// The same in shift mode, if it has one. Pinned values mean something in one mode only.
    pub fn in_shift_mode(&self) -> Option<Self> {
        let mode = Params::default().with("mode", Value::Word("shift"));
        (self.pinned == Params::default() && self.semantics.file().is_none())
            .then(|| Self::new(&self.semantics, mode).ok())?
    }

    pub fn is_free(&self, name: &str) -> bool {
        self.pinned.get(name).is_none()
    }

    pub fn pin(&self, name: &str, channel: usize) -> Option<i64> {
        let value = self.pinned.at(name, channel)? as i64;
        let is_bits = name == "multiplier" && self.multipliers.is_some_and(|it| value > it.max);
        Some(if is_bits { wrap(value) } else { value })
    }

    /// The shifts that some channel can have.
    pub fn shift_values(&self) -> Vec<i64> {
        let mut shifts: Vec<_> = match (self.pinned.numbers("rshift"), self.shifts) {
            ([], Some(Limits { min, max })) => (min..=max).collect(),
            ([], None) => vec![0],
            (pinned, _) => pinned.iter().map(|&shift| shift as i64).collect(),
        };
        shifts.sort_unstable();
        shifts.dedup();
        shifts
    }

    /// The values of `relu` that a case can have.
    pub fn relu_values(&self) -> Vec<bool> {
        if self.has_relu && self.is_free("relu") {
            vec![false, true]
        } else {
            vec![self.pinned.flag("relu")]
        }
    }

    /// A channel with its pinned values, the largest multiplier and little else.
    pub fn plain(&self, channel: usize) -> Lane {
        let least_shift = self.shifts.map_or(0, |shifts| 0.clamp(shifts.min, shifts.max));
        let pin = |name| self.pin(name, channel);
        Lane {
            channel,
            multiplier: pin("multiplier").unwrap_or(self.multipliers.map_or(1, |it| it.max)),
            rshift: pin("rshift").unwrap_or(least_shift),
            bias: pin("bias").unwrap_or(0),
            addend: pin("addend").unwrap_or(0),
            inputs: Vec::new(),
        }
    }

    /// What a lane gives to each parameter that the semantics takes.
    fn chosen(&self, lane: &Lane) -> impl Iterator<Item = (&'static str, f64)> {
        [
            ("multiplier", self.multipliers, f64::from(lane.multiplier as u32)),
            ("rshift", self.shifts, lane.rshift as f64),
            ("bias", self.biases, lane.bias as f64),
            ("addend", self.addends, lane.addend as f64),
        ]
        .into_iter()
        .filter_map(|(name, limits, value)| limits.map(|_| (name, value)))
    }

    /// The parameters of a case whose channels are these lanes.
    pub fn params(&self, settings: &Params, lanes: &[Lane]) -> Params {
        let mut params = settings.clone();
        for (at, (name, _)) in self.chosen(&lanes[0]).enumerate() {
            let values = lanes.iter().filter_map(|lane| self.chosen(lane).nth(at));
            params = params.with_list(name, values.map(|(_, value)| value));
        }
        params.overridden_by(&self.pinned)
    }

    /// One lane alone.
    pub fn bind(&self, settings: &Params, lane: &Lane) -> Result<Bound> {
        let pinned = self.pinned.of_channel(lane.channel).overridden_by(settings);
        let params = self.chosen(lane).fold(pinned, |all, (name, it)| all.with_number(name, it));
        self.semantics.bind(&params, DType::I32, &[1])
    }
}
