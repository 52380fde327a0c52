//! Strided tensors in local or global memory: where each element's bytes are.

use std::ops::Range;

use super::{Fault, require};

/// The size of one lane of local memory, on every chip.
pub const LANE_BYTES: usize = 32768;

/// Aligned tensors start each channel on a multiple of this many bytes.
pub(super) const ALIGNMENT: usize = 16;

/// The most elements in a tensor that repeats bytes: four times the largest local memory.
pub(super) const MAX_ELEMENTS: usize = 1 << 22;

/// How a value is stored. Wide values are split into planes, one plane stride apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ElementFormat {
    /// One signed byte.
    I8,
    /// One unsigned byte.
    U8,
    /// Two byte planes, low byte first, signed.
    I16,
    /// Two byte planes, low byte first, unsigned.
    U16,
    /// Four byte planes, low byte first.
    I32,
    /// Two adjacent bytes.
    Bf16,
    /// Two planes of two bytes, high half first.
    F32,
}

impl ElementFormat {
    /// The bytes that a value has in each plane.
    pub fn width(self) -> usize {
        if self.is_float() { 2 } else { 1 }
    }

    /// For each plane, the position of its lowest bit in the value.
    pub(super) fn planes(self) -> &'static [u32] {
        match self {
            Self::I8 | Self::U8 | Self::Bf16 => &[0],
            Self::I16 | Self::U16 => &[0, 8],
            Self::I32 => &[0, 8, 16, 24],
            Self::F32 => &[16, 0],
        }
    }

    pub(super) fn is_float(self) -> bool {
        matches!(self, Self::Bf16 | Self::F32)
    }

    pub(super) fn is_signed(self) -> bool {
        !matches!(self, Self::U8 | Self::U16)
    }

    /// The integer that the low bits stand for; a float stays as its bits.
    pub(super) fn value(self, bits: u32) -> i32 {
        match self {
            Self::I8 => i32::from(bits as i8),
            Self::U8 => i32::from(bits as u8),
            Self::I16 => i32::from(bits as i16),
            Self::U16 | Self::Bf16 => i32::from(bits as u16),
            Self::I32 | Self::F32 => bits as i32,
        }
    }
}

/// The memory that an address counts in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Space {
    /// Local memory: the address is `lane * LANE_BYTES + offset`.
    Local,
    /// Global memory: the address counts from this base register.
    Global(u8),
}

/// Where a tensor starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Placement {
    /// In local memory, with its channels dealt out over `lanes` lanes from `lane` on.
    Lanes { lane: usize, offset: usize, lanes: usize },
    /// At plain strided addresses.
    Linear { space: Space, address: usize },
    /// Nowhere: every element has this value.
    Constant(i32),
}

impl Placement {
    /// The address of the first element.
    pub fn start(self) -> usize {
        match self {
            Self::Lanes { lane, offset, .. } => lane * LANE_BYTES + offset,
            Self::Linear { address, .. } => address,
            Self::Constant(_) => 0,
        }
    }
}

/// A tensor of shape (n, c, h, w) in the machine's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pub(super) place: Placement,
    pub(super) element: ElementFormat,
    pub(super) shape: [usize; 4],
    pub(super) strides: [usize; 4],
    pub(super) plane_stride: usize,
    /// The width of the last channel, which is short in a matrix whose columns do not fill it.
    pub(super) last_width: usize,
}

impl View {
    pub(super) fn new(
        place: Placement,
        element: ElementFormat,
        shape: [usize; 4],
        strides: [usize; 4],
    ) -> Self {
        Self { place, element, shape, strides, plane_stride: 0, last_width: shape[3] }
    }

    /// Keeps the first `columns` columns of a matrix, column j being channel j / w, position j % w.
    pub(super) fn with_columns(mut self, columns: usize) -> Self {
        let width = self.shape[3].max(1);
        self.shape[1] = columns.div_ceil(width);
        self.last_width = columns - self.shape[1].saturating_sub(1) * width;
        self
    }

    /// One plane of the same tensor, packed in walk order from address 0.
    pub(super) fn packed(&self) -> Self {
        let ([n, _, h, w], size) = (self.shape, self.element.width());
        let place = Placement::Linear { space: Space::Local, address: 0 };
        Self { place, strides: [self.count() / n * size, h * w * size, w * size, size], ..*self }
    }

    /// Whether its elements lie end to end in walk order.
    pub(super) fn is_packed(&self) -> bool {
        let packed = self.packed().strides;
        matches!(self.place, Placement::Linear { .. })
            && (0..4).all(|axis| self.shape[axis] == 1 || self.strides[axis] == packed[axis])
    }

    /// The memory that holds it, or `None` for a constant.
    pub fn space(&self) -> Option<Space> {
        match self.place {
            Placement::Lanes { .. } => Some(Space::Local),
            Placement::Linear { space, .. } => Some(space),
            Placement::Constant(_) => None,
        }
    }

    /// How its values are stored.
    pub fn element(&self) -> ElementFormat {
        self.element
    }

    /// Its extents: n, c, h, w. A matrix is (rows, c, 1, w), and its last channel may be short.
    pub fn shape(&self) -> [usize; 4] {
        self.shape
    }

    /// The number of elements.
    pub fn count(&self) -> usize {
        let [n, c, h, w] = self.shape;
        n.saturating_mul(h).saturating_mul(c.saturating_sub(1) * w + self.last_width)
    }

    /// The address of an element's first plane.
    #[inline]
    pub fn address(&self, [n, c, h, w]: [usize; 4]) -> usize {
        let [n_stride, c_stride, h_stride, w_stride] = self.strides;
        let channel = match self.place {
            Placement::Lanes { lane, offset, lanes } => {
                // Every chip's lane count is a power of two.
                let (round, lane) =
                    ((lane + c) >> lanes.trailing_zeros(), (lane + c) & (lanes - 1));
                lane * LANE_BYTES + offset + round * c_stride
            }
            Placement::Linear { address, .. } => address + c * c_stride,
            Placement::Constant(_) => 0,
        };
        channel + n * n_stride + h * h_stride + w * w_stride
    }

    /// The width of channel `c`.
    #[inline]
    pub(super) fn width(&self, c: usize) -> usize {
        if c + 1 == self.shape[1] { self.last_width } else { self.shape[3] }
    }

    /// The address and the number of elements of each row, in n, c, h order.
    fn rows(&self) -> impl Iterator<Item = (usize, usize)> {
        let [batch, channels, height, _] = self.shape;
        (0..batch).flat_map(move |n| {
            (0..channels).flat_map(move |c| {
                (0..height).map(move |h| (self.address([n, c, h, 0]), self.width(c)))
            })
        })
    }

    /// The address of each element's first plane, in n, c, h, w order.
    pub fn addresses(&self) -> impl Iterator<Item = usize> {
        let step = self.strides[3];
        self.rows().flat_map(move |(start, width)| (0..width).map(move |w| start + w * step))
    }

    /// Exactly the bytes that it covers, in rising order, with neighbours joined.
    pub fn ranges(&self) -> Vec<Range<usize>> {
        if self.space().is_none() {
            return Vec::new();
        }
        // An axis that only repeats bytes adds none.
        let mut view = *self;
        for axis in [0, 2] {
            if view.strides[axis] == 0 {
                view.shape[axis] = 1;
            }
        }
        let (size, step) = (self.element.width(), self.strides[3]);
        let mut ranges: Vec<Range<usize>> = Vec::new();
        let mut add = |range: Range<usize>| match ranges.last_mut() {
            Some(last) if (last.start..=last.end).contains(&range.start) => {
                last.end = last.end.max(range.end)
            }
            _ => ranges.push(range),
        };
        for plane in 0..self.element.planes().len() {
            for (start, width) in view.rows() {
                let start = start + plane * self.plane_stride;
                if step <= size {
                    add(start..start + (width - 1) * step + size);
                } else {
                    (0..width).for_each(|w| add(start + w * step..start + w * step + size));
                }
            }
        }
        ranges.sort_unstable_by_key(|range| range.start);
        ranges.dedup_by(|next, kept| {
            let touches = next.start <= kept.end;
            if touches {
                kept.end = kept.end.max(next.end);
            }
            touches
        });
        ranges
    }

    /// Whether each axis steps clear of all the finer ones, so that a plane repeats no byte.
    pub(super) fn is_nested(&self) -> bool {
        let mut axes: [_; 4] = std::array::from_fn(|axis| (self.strides[axis], self.shape[axis]));
        if let Placement::Lanes { lanes, .. } = self.place {
            axes[1].1 = axes[1].1.div_ceil(lanes);
        }
        axes.sort_unstable();
        let mut extent = self.element.width();
        axes.into_iter().filter(|&(_, size)| size > 1).all(|(stride, size)| {
            let clear = stride >= extent;
            extent += (size - 1) * stride;
            clear
        })
    }

    /// From its first byte to past its last: offsets within a lane if it is spread over lanes.
    pub fn span(&self) -> Range<usize> {
        let [n, c, h, _] = self.shape;
        let [n_stride, c_stride, h_stride, w_stride] = self.strides;
        let (start, lane, lanes) = match self.place {
            Placement::Lanes { lane, offset, lanes } => (offset, lane, lanes),
            Placement::Linear { address, .. } => (address, 0, 1),
            Placement::Constant(_) => return 0..0,
        };
        // The last channel may be short, so the one before it may reach further.
        let row_end = |c: usize| (lane + c) / lanes * c_stride + (self.width(c) - 1) * w_stride;
        let last = row_end(c - 1).max(row_end(c.saturating_sub(2)))
            + (n - 1) * n_stride
            + (h - 1) * h_stride
            + (self.element.planes().len() - 1) * self.plane_stride;
        start..start + last + self.element.width()
    }

    /// The same for its first plane alone.
    pub(crate) fn plane_span(&self) -> Range<usize> {
        Self { plane_stride: 0, ..*self }.span()
    }

    /// Whether each element starts at a multiple of its width.
    pub fn is_aligned_to_elements(&self) -> bool {
        let strides = self.strides.into_iter().zip(self.shape).filter(|it| it.1 > 1).map(|it| it.0);
        strides.chain([self.place.start()]).all(|it| it.is_multiple_of(self.element.width()))
    }

    /// Offsets within a lane that hold all the bytes of a local tensor.
    pub fn lane_offsets(&self) -> Range<usize> {
        let Range { start, end } = self.span();
        let lane = start - start % LANE_BYTES;
        if end - lane <= LANE_BYTES { start - lane..end - lane } else { 0..LANE_BYTES }
    }

    /// Checks that it is not empty and, if it is local, that it fits a memory of `lanes` lanes.
    pub(super) fn check(&self, operand: &str, lanes: usize) -> Result<(), Fault> {
        require!(
            !self.shape.contains(&0) && self.last_width > 0,
            Illegal,
            "operand '{operand}' is empty: its shape is {:?}",
            self.shape
        );
        let end = self.span().end;
        match self.place {
            Placement::Lanes { lane, .. } => {
                require!(
                    lane < lanes,
                    OutOfBounds,
                    "operand '{operand}' starts in lane {lane}, but the chip has {lanes} lanes"
                );
                require!(
                    end <= LANE_BYTES,
                    OutOfBounds,
                    "operand '{operand}' ends at byte {end} of its lanes, but a lane holds \
                     {LANE_BYTES}"
                );
            }
            Placement::Linear { space: Space::Local, .. } => {
                let size = lanes * LANE_BYTES;
                require!(
                    end <= size,
                    OutOfBounds,
                    "operand '{operand}' ends at byte {end}, but local memory holds {size}"
                );
            }
            Placement::Linear { .. } | Placement::Constant(_) => {}
        }
        Ok(())
    }

    /// Reads the element at `address` of the memory that holds this tensor.
    #[inline]
    pub(super) fn load(&self, memory: &[u8], address: usize) -> i32 {
        if let Placement::Constant(value) = self.place {
            return value;
        }
        let mut bits = 0;
        for (plane, position) in self.element.planes().iter().enumerate() {
            let at = address + plane * self.plane_stride;
            let high = if self.element.is_float() { memory[at + 1] } else { 0 };
            bits |= u32::from(u16::from_le_bytes([memory[at], high])) << position;
        }
        self.element.value(bits)
    }

    /// Writes one plane of `value` to the element at `address`.
    #[inline]
    pub(super) fn store(&self, memory: &mut [u8], address: usize, plane: usize, value: i32) {
        let at = address + plane * self.plane_stride;
        let [low, high, ..] = (value >> self.element.planes()[plane]).to_le_bytes();
        memory[at] = low;
        if self.element.is_float() {
            memory[at + 1] = high;
        }
    }

    /// Reads every element, in n, c, h, w order.
    pub(super) fn gather(&self, memory: &[u8]) -> Vec<i32> {
        let mut values = Vec::with_capacity(self.count());
        self.addresses().for_each(|address| values.push(self.load(memory, address)));
        values
    }

    /// Writes the low bits of every value: plane after plane, each in n, c, h, w order.
    pub(super) fn scatter(&self, memory: &mut [u8], values: &[i32]) {
        for plane in 0..self.element.planes().len() {
            self.addresses()
                .enumerate()
                .for_each(|(index, address)| self.store(memory, address, plane, values[index]));
        }
    }
}
