//! Parts of strided tensors, and copies between them a run of bytes at a time.

use std::ops::Range;

use super::Buffer;
use crate::hw::machine::view::Placement;
use crate::hw::machine::{ElementFormat, LANE_BYTES, Space, View};
use crate::simd::Level;
use crate::simd::tpu::copy::{self, Rows};

/// A tensor at address 0 of a buffer.
pub(super) const BUFFER: Placement = Placement::Linear { space: Space::Local, address: 0 };

const NARROW: usize = 32;

fn moved(place: Placement, bytes: usize) -> Placement {
    match place {
        Placement::Lanes { lane, offset, lanes } => {
            Placement::Lanes { lane, offset: offset + bytes, lanes }
        }
        Placement::Linear { space, address } => {
            Placement::Linear { space, address: address + bytes }
        }
        Placement::Constant(_) => place,
    }
}

/// Each plane of a tensor as a tensor of its own, of bytes or of pairs of bytes.
pub(super) fn planes(view: &View) -> impl Iterator<Item = View> {
    let element = if view.element.is_float() { ElementFormat::Bf16 } else { ElementFormat::U8 };
    view.element.planes().iter().enumerate().map(move |(index, position)| {
        let place = match view.place {
            Placement::Constant(value) => Placement::Constant(value >> position),
            place => moved(place, index * view.plane_stride),
        };
        View { place, element, plane_stride: 0, ..*view }
    })
}

/// Some of the images, channels and rows of a tensor in lanes whose last channel is whole.
pub(super) fn part(view: &View, [n, c, h]: [Range<usize>; 3]) -> View {
    let mut place = moved(view.place, n.start * view.strides[0] + h.start * view.strides[2]);
    if let Placement::Lanes { lane, offset, lanes } = &mut place {
        *offset += ((*lane + c.start) >> lanes.trailing_zeros()) * view.strides[1];
        *lane = (*lane + c.start) & (*lanes - 1);
    }
    View { place, shape: [n.len(), c.len(), h.len(), view.shape[3]], ..*view }
}

pub(super) fn intersect(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

/// Whether no byte of a tensor repeats, so that its parts can be written in any order.
pub(super) fn is_distinct(view: &View) -> bool {
    let first = View { plane_stride: 0, ..*view };
    view.is_nested()
        && (view.element.planes().len() == 1 || view.plane_stride >= first.span().len())
}

/// How one channel is copied between two tensors of one shape and width.
pub(super) fn channel(from: &View, to: &View) -> Rows {
    let ([_, _, rows, count], size) = (from.shape, from.element.width());
    let [row_steps, mut steps] = [2, 3].map(|axis| [from.strides[axis], to.strides[axis]]);
    if count == 1 {
        steps = if rows == 1 { [size; 2] } else { row_steps };
    }
    if row_steps == steps.map(|step| step * count) && from.last_width == count {
        return Rows { rows: 1, row_steps, count: rows * count, size, steps };
    }
    // Where the order does not matter, a few long columns are quicker than many short rows.
    if steps != [size; 2] && count < rows && from.last_width == count && to.is_nested() {
        return Rows { rows: count, row_steps: steps, count: rows, size, steps: row_steps };
    }
    Rows { rows, row_steps, count, size, steps }
}

/// Copies one plane between two tensors of one shape and width, as if in n, c, h, w order.
pub(super) fn copy(level: Level, from: &View, source: &[u8], to: &View, target: &mut [u8]) {
    if let Placement::Constant(value) = from.place {
        let repeated = View { place: BUFFER, strides: [0; 4], ..*from };
        return copy(level, &repeated, &value.to_le_bytes(), to, target);
    }
    if let [batch, c, 1, w] = from.shape
        && batch > 1
        && w <= NARROW
        && to.is_nested()
    {
        // A matrix's channels are too narrow to be worth a call each.
        let by_rows = |view: &View| {
            let [n_stride, c_stride, _, w_stride] = view.strides;
            View { shape: [1, c, batch, w], strides: [0, c_stride, n_stride, w_stride], ..*view }
        };
        return copy(level, &by_rows(from), source, &by_rows(to), target);
    }
    let (whole, [batch, channels, _, width]) = (channel(from, to), from.shape);
    let short = from.last_width < width;
    for n in 0..batch {
        let mut starts = starts(from, n).zip(starts(to, n)).map(<[usize; 2]>::from);
        copy::rows(
            level,
            &whole,
            starts.by_ref().take(channels - usize::from(short)),
            source,
            target,
        );
        if let Some([read, write]) = starts.next().filter(|_| short) {
            let last = Rows { count: from.last_width, ..whole };
            copy::channel(level, &last, &source[read..], &mut target[write..]);
        }
    }
}

/// The same within local memory, for tensors with whole channels whose spans are apart.
pub(super) fn copy_within(level: Level, from: &View, to: &View, local: &mut [u8]) {
    let (rows, [batch, channels, ..]) = (channel(from, to), from.shape);
    for n in 0..batch {
        for (read, write) in starts(from, n).zip(starts(to, n)).take(channels) {
            let (low, high) = local.split_at_mut(read.max(write));
            let (source, target) =
                if read < write { (&low[read..], high) } else { (&*high, &mut low[write..]) };
            copy::channel(level, &rows, source, target);
        }
    }
}

/// Where each channel of an image starts, as [`View::address`] has it, without end.
#[derive(Clone, Copy, Default)]
pub(super) struct Starts {
    round: usize,
    step: usize,
    /// In bytes.
    lane: usize,
    lanes: usize,
}

pub(super) fn starts(view: &View, n: usize) -> Starts {
    let (start, lane, lanes) = match view.place {
        Placement::Lanes { lane, offset, lanes } => (offset, lane, lanes),
        place => (place.start(), 0, 1),
    };
    let (round, step) = (start + n * view.strides[0], view.strides[1]);
    Starts { round, step, lane: lane * LANE_BYTES, lanes: lanes * LANE_BYTES }
}

impl Iterator for Starts {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let start = self.round + self.lane;
        self.lane = (self.lane + LANE_BYTES) & (self.lanes - 1);
        self.round += if self.lane == 0 { self.step } else { 0 };
        Some(start)
    }
}

/// Packs a tensor's first plane into `buffer`, in walk order. Slack follows.
pub(super) fn gather<'b>(
    level: Level,
    view: &View,
    memory: &[u8],
    buffer: &'b mut Buffer<u8>,
) -> &'b [u8] {
    let bytes = buffer.room(view.count() * view.element.width());
    copy(level, view, memory, &view.packed(), bytes);
    bytes
}

/// Writes packed elements to a tensor's first plane.
pub(super) fn scatter(level: Level, bytes: &[u8], view: &View, memory: &mut [u8]) {
    copy(level, &view.packed(), bytes, view, memory);
}
