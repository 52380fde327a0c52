//! One call of a requantization: its parameters, its layout and its inputs.

use std::ops::Range;

use crate::ops::{Bound, Params, Point, RowPart, Semantics};
use crate::vectors::writer::NewCase;
use crate::{DType, Result, Tensor};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stimulus {
    pub name: String,
    /// Lists run along axis 1.
    pub params: Params,
    /// Batch items, channels, and the elements of a row. Element `i` is in channel
    /// `i / run % channels`, so rows of one element are the channel-last layout.
    pub sizes: [usize; 3],
    pub x: Vec<i32>,
}

impl Stimulus {
    pub fn new(name: String, params: Params, sizes: [usize; 3], x: Vec<i32>) -> Self {
        let params = if sizes[1] == 1 { params.of_channel(0) } else { params };
        Self { name, params, sizes, x }
    }

    pub fn shape(&self) -> &[usize] {
        &self.sizes[..if self.sizes[2] == 1 { 2 } else { 3 }]
    }

    /// The batch item, channel and column of an element.
    pub fn position(&self, index: usize) -> [usize; 3] {
        let [_, channels, run] = self.sizes;
        [index / (run * channels), index / run % channels, index % run]
    }

    pub fn bind(&self, semantics: &Semantics) -> Result<Bound> {
        semantics.bind(&self.params, DType::I32, self.shape())
    }

    pub fn tensor(&self) -> Result<Tensor> {
        Tensor::new(self.shape(), &self.x)
    }

    pub fn point(&self, bound: &Bound, index: usize) -> Point {
        Point::new([self.x[index].into(), 0.0, 0.0], bound.channel_of(index), RowPart::Body)
    }

    /// The reference's result. An element that has none is an error.
    pub fn expected(&self, bound: &Bound) -> Result<Tensor> {
        let mut outputs = bound.blank_outputs()?;
        let undefined = bound.reference(&[self.tensor()?.as_view()], &mut outputs);
        undefined.map_or_else(|| Ok(outputs.remove(0)), |undefined| Err(undefined.error()))
    }

    /// As a case of a vector file.
    pub fn with_expected(&self, semantics: &Semantics, bound: &Bound) -> Result<NewCase> {
        Ok(NewCase {
            name: self.name.clone(),
            semantics: semantics.clone(),
            params: self.params.clone(),
            inputs: vec![self.tensor()?],
            expected: vec![self.expected(bound)?],
        })
    }

    /// Puts the centre of its channel in the place of each input that has no result.
    pub(super) fn avoid_undefined(&mut self, semantics: &Semantics) -> Result<()> {
        let bound = self.bind(semantics)?;
        if !bound.is_surely_defined(&[self.tensor()?.as_view()]) {
            for index in 0..self.x.len() {
                let at = self.point(&bound, index);
                if bound.value(&at, &mut ()).is_err() {
                    self.x[index] = bound.typical(at.channel, [0.0; 3])[0] as i32;
                }
            }
        }
        Ok(())
    }

    /// The part that has only `kept` of one dimension.
    pub fn cut(&self, dimension: usize, kept: Range<usize>) -> Self {
        let (mut sizes, mut params) = (self.sizes, self.params.clone());
        sizes[dimension] = kept.len();
        for (name, list) in self.params.lists().filter(|_| dimension == 1) {
            params = params.with_list(name, list[kept.clone()].iter().copied());
        }
        let indices = (0..self.x.len()).filter(|&it| kept.contains(&self.position(it)[dimension]));
        Self::new(self.name.clone(), params, sizes, indices.map(|index| self.x[index]).collect())
    }

    /// One element with its channel's parameters.
    pub fn element(&self, index: usize) -> Self {
        let params = self.params.of_channel(self.position(index)[1]);
        Self::new(self.name.clone(), params, [1; 3], vec![self.x[index]])
    }
}
