//! Where in a layer the differences lie.

use crate::Tensor;
use crate::verify::compare::for_each_difference;

/// Channels down, positions (batch, row, column) across. A cell may stand for several of each.
#[derive(Debug)]
pub(crate) struct DifferenceMap {
    pub width: usize,
    pub height: usize,
    /// The largest difference in each cell, in steps, up to 255.
    pub cells: Vec<u8>,
}

impl DifferenceMap {
    const MAX_WIDTH: usize = 512;
    const MAX_HEIGHT: usize = 128;

    /// The map, and the channels that differ.
    pub(super) fn new(
        expected: &Tensor,
        actual: &Tensor,
        [n, c, h, w]: [usize; 4],
    ) -> (Self, Vec<usize>) {
        let (area, positions) = (h * w, n * h * w);
        let (width, height) = (positions.min(Self::MAX_WIDTH), c.min(Self::MAX_HEIGHT));
        let (mut cells, mut affected) = (vec![0; width * height], vec![false; c]);
        for_each_difference(expected, actual, |index, steps| {
            let (channel, position) = (index / area % c, index / (area * c) * area + index % area);
            let cell = &mut cells[channel * height / c * width + position * width / positions];
            *cell = u8::try_from(steps.unsigned_abs()).unwrap_or(u8::MAX).max(*cell);
            affected[channel] = true;
        });
        (Self { width, height, cells }, (0..c).filter(|&channel| affected[channel]).collect())
    }
}
