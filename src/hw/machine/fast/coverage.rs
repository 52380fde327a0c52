//! A set of bytes of local memory that takes whole tensors quickly.

use std::ops::Range;

use crate::hw::machine::view::Placement;
use crate::hw::machine::{LANE_BYTES, Space, View};

/// For each group of eight lanes and each offset, a bit for each lane.
pub(super) struct Coverage(Vec<u8>);

const GROUPS: usize = 4;

/// Which way a strided tensor's bytes may be simplified.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    /// To some of them.
    Within,
    /// To all of them and perhaps more.
    Around,
}

impl Coverage {
    pub fn new(full: bool) -> Self {
        Self(vec![if full { u8::MAX } else { 0 }; GROUPS * LANE_BYTES])
    }

    pub fn insert(&mut self, view: &View, fit: Fit) {
        blocks(view, fit, |offsets, lanes| self.0[offsets].iter_mut().for_each(|it| *it |= lanes));
    }

    pub fn remove(&mut self, view: &View, fit: Fit) {
        blocks(view, fit, |offsets, lanes| self.0[offsets].iter_mut().for_each(|it| *it &= !lanes));
    }

    /// `true` only if it has every byte.
    pub fn contains(&self, view: &View) -> bool {
        let mut missing = 0;
        blocks(view, Fit::Around, |offsets, lanes| {
            missing |= lanes & !self.0[offsets].iter().fold(lanes, |all, it| all & it);
        });
        missing == 0
    }

    /// `false` only if it has no byte.
    pub fn meets(&self, view: &View) -> bool {
        let mut shared = 0;
        blocks(view, Fit::Around, |offsets, lanes| {
            shared |= lanes & self.0[offsets].iter().fold(0, |any, it| any | it);
        });
        shared != 0
    }
}

/// Calls `visit` with ranges of a coverage's bytes, each with its lanes. A global tensor has none.
fn blocks(view: &View, fit: Fit, mut visit: impl FnMut(Range<usize>, u8)) {
    let mut visit = |offsets: Range<usize>, lanes: u32| {
        for (group, lanes) in lanes.to_le_bytes().into_iter().enumerate().filter(|it| it.1 != 0) {
            visit(group * LANE_BYTES + offsets.start..group * LANE_BYTES + offsets.end, lanes);
        }
    };
    let Placement::Lanes { lane, offset, lanes } = view.place else {
        if view.space() == Some(Space::Local) && fit == Fit::Around {
            visit(0..LANE_BYTES, u32::MAX);
        }
        return;
    };
    let ([batch, channels, height, width], size) = (view.shape, view.element.width());
    let [n_stride, c_stride, h_stride, w_stride] = view.strides;
    // Following a tensor that repeats bytes could take longer than running it.
    if !view.is_nested() {
        if fit == Fit::Around {
            visit(view.span(), u32::MAX);
        }
        return;
    }
    let mut channel = |start: usize, width: usize, lanes: u32| {
        let row = (width - 1) * w_stride + size;
        if fit == Fit::Around || (row == width * size && h_stride == row) {
            visit(start..start + (height - 1) * h_stride + row, lanes);
        } else if row == width * size {
            (0..height)
                .for_each(|h| visit(start + h * h_stride..start + h * h_stride + row, lanes));
        }
    };
    let (last, bits) = (lane + channels - 1, |count: usize| ((1u64 << count) - 1) as u32);
    for (plane, n) in (0..view.element.planes().len()).flat_map(|p| (0..batch).map(move |n| (p, n)))
    {
        for round in 0..=last / lanes {
            let start = offset + plane * view.plane_stride + n * n_stride + round * c_stride;
            let whole =
                bits(lanes.min(last - round * lanes)) & !bits(if round == 0 { lane } else { 0 });
            if whole != 0 {
                channel(start, width, whole);
            }
            if round == last / lanes {
                channel(start, view.last_width, 1 << (last % lanes));
            }
        }
    }
}
