//! One layer's tensors and output stage while they are being made.

use super::super::SuiteRequest;
use super::shapes::Contents;
use crate::num::{Limits, Rng};
use crate::ops::{Bound, Layer, LayerForm, Params, Point, RowPart};
use crate::simd::Level;
use crate::tensor::views;
use crate::{DType, Result, Tensor};

/// Each try halves the weights of the channels that have an undefined result.
const REPAIRS: usize = 10;

pub(super) struct Draft<'a> {
    pub request: &'a SuiteRequest,
    pub layer: Layer,
    pub params: Params,
    /// x and w.
    pub inputs: Vec<Tensor>,
}

/// The sum that gives a channel's result 0, and the deviation that spreads its results well.
fn useful_sums(bound: &Bound, channel: usize) -> (f64, f64) {
    let [centre, above] = [0.0, 1.0].map(|it| bound.typical(channel, [it; 3])[0]);
    (centre, (above - centre).abs().max(1.0))
}

impl<'a> Draft<'a> {
    /// With `fit_shifts` the shifts follow the sums, if they are free; else the weights follow them.
    pub fn new(
        request: &'a SuiteRequest,
        (layer, params): (Layer, Params),
        contents: Contents,
        fit_shifts: bool,
        rng: &mut Rng,
    ) -> Result<Self> {
        let mut draft = Self { request, layer, params, inputs: Vec::new() };
        let (bound, fit_shifts) = (draft.bind()?, fit_shifts && draft.is_free("rshift"));
        let (Limits { min, max }, [x_shape, w_shape]) = (draft.x_range(), layer.input_shapes());
        let (furthest, image) = (layer.furthest_x(), x_shape[1..].iter().product::<usize>());
        let x = |index: usize| match contents {
            Contents::Extremes => [min, max][rng.between(0, 1) as usize],
            Contents::Peak if index < image => {
                furthest + (min + 128 - furthest).signum() * rng.between(0, 9)
            }
            _ => rng.between(min, max),
        };
        draft.inputs.push(Tensor::from_fn(layer.dtype, &x_shape, to_float(x))?);

        // The deviation of a sum whose weights are spread evenly over -1..1.
        let off_centre = (min + 128 - i64::from(layer.zero_point)) as f64;
        let unit = ((74.0 * 74.0 + off_centre * off_centre) * layer.depth() as f64 / 3.0).sqrt();
        let amplitude = |channel| {
            let (centre, spread) = useful_sums(&bound, channel);
            if fit_shifts {
                128
            } else {
                ((spread.max(centre.abs() / 2.0) / unit) as i64).clamp(1, 128)
            }
        };
        let amplitudes: Vec<_> = (0..layer.outputs).map(amplitude).collect();
        let w = |index: usize| match (contents, draft.channel_of_weight(index)) {
            (Contents::Extremes, _) => [-128, 127][rng.between(0, 1) as usize],
            (Contents::Peak, channel) => rng.between(116, 127) ^ -(channel as i64 % 2),
            (_, channel) => rng.between(-amplitudes[channel], amplitudes[channel].min(127)),
        };
        let w = Tensor::from_fn(DType::I8, &w_shape, to_float(w))?;
        draft.inputs.push(w);
        if fit_shifts {
            draft.fit_shifts(&bound)?;
        }
        Ok(draft)
    }

    pub fn bind(&self) -> Result<Bound> {
        let shapes = self.layer.input_shapes();
        self.request.semantics.bind_inputs(&self.params, self.layer.dtype, &shapes)
    }

    pub fn x_range(&self) -> Limits {
        self.layer.dtype.limits().unwrap_or(Limits::I8)
    }

    /// Whether the suite chooses this parameter for each channel.
    pub fn is_free(&self, name: &str) -> bool {
        self.request.pinned.get(name).is_none() && self.params.lists().any(|list| list.0 == name)
    }

    pub fn channel_of_weight(&self, index: usize) -> usize {
        match self.layer.form {
            LayerForm::Conv2d => index / self.layer.depth(),
            LayerForm::Matmul => index % self.layer.outputs,
        }
    }

    /// Changes one value of a list.
    pub fn set(&mut self, name: &'static str, channel: usize, value: f64) {
        let mut list = self.params.numbers(name).to_vec();
        list[channel] = value;
        self.params = std::mem::take(&mut self.params).with_list(name, list);
    }

    /// For choosing inputs. The expected values come from the reference alone.
    pub fn sums(&self) -> Result<Tensor> {
        let inputs = views(&self.inputs);
        let fast = Level::best().and_then(|level| self.layer.kernel_sums(level, &inputs));
        fast.map_or_else(|| self.layer.sums(&inputs), Ok)
    }

    /// Gives each channel the shift with which its sums spread over the results.
    fn fit_shifts(&mut self, bound: &Bound) -> Result<()> {
        let range = self.request.semantics.design().map_or(Limits::U8, |design| design.rshift);
        let range = range.min.max(0).min(range.max) as f64..range.max as f64;
        let useful: Vec<_> = (0..bound.channels).map(|it| useful_sums(bound, it)).collect();
        let mut squares = vec![0.0; bound.channels];
        for (index, sum) in self.sums()?.values().enumerate() {
            let channel = bound.channel_of(index);
            squares[channel] += (sum - useful[channel].0) * (sum - useful[channel].0);
        }
        let mut shifts = self.params.numbers("rshift").to_vec();
        for ((shift, squares), (_, spread)) in shifts.iter_mut().zip(squares).zip(useful) {
            let mut ratio = (squares / (bound.len() / bound.channels) as f64).sqrt() / spread;
            while ratio > 1.5 && *shift < range.end {
                (*shift, ratio) = (*shift + 1.0, ratio / 2.0);
            }
            while ratio < 0.75 && *shift > range.start {
                (*shift, ratio) = (*shift - 1.0, ratio * 2.0);
            }
        }
        self.params = std::mem::take(&mut self.params).with_list("rshift", shifts);
        Ok(())
    }

    /// Tames the channels in which the semantics has no result for some sum. If that cannot be
    /// done, it gives the reason why a result is undefined.
    pub fn make_defined(&mut self) -> Result<Result<(), &'static str>> {
        for attempt in 0.. {
            let (bound, sums) = (self.bind()?, self.sums()?);
            if bound.is_surely_defined(&[sums.as_view()]) {
                break;
            }
            let (mut wild, mut cause) = (vec![false; bound.channels], None);
            for (index, sum) in sums.values().enumerate() {
                let at = Point::new([sum, 0.0, 0.0], bound.channel_of(index), RowPart::Body);
                if let Err(why) = bound.value(&at, &mut ()) {
                    (wild[at.channel], cause) = (true, Some(why.0));
                }
            }
            match cause {
                None => break,
                Some(why) if attempt == REPAIRS => return Ok(Err(why)),
                Some(_) if attempt == 0 && self.is_free("bias") => {
                    (0..wild.len()).filter(|&it| wild[it]).for_each(|it| self.set("bias", it, 0.0));
                }
                Some(_) => {
                    for index in 0..self.inputs[1].len() {
                        let divisor = 1 + i8::from(wild[self.channel_of_weight(index)]);
                        self.inputs[1].view_mut::<i8>()[index] /= divisor;
                    }
                }
            }
        }
        Ok(Ok(()))
    }
}

fn to_float(mut value: impl FnMut(usize) -> i64) -> impl FnMut(usize) -> f64 {
    move |index| value(index) as f64
}
