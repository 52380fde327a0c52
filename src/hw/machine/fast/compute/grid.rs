//! An input laid out so that each kernel tap reads consecutive words for consecutive outputs.
//!
//! Each channel, or pair of 8-bit channels, becomes one plane of 32-bit words with its padding in
//! place. With a step above 1, a plane is split into phases: one image per remainder of the row
//! and column number. Output (y, x) is then pixel `y * pitch + x`, and every tap is a fixed offset
//! from it. The pixels between the end of one output row and the start of the next are computed
//! and dropped.

use crate::hw::machine::ElementFormat;
use crate::hw::machine::fast::strided::room;
use crate::hw::machine::tiu::Window;
use crate::num::bf16::Wide;
use crate::simd::Level;
use crate::simd::tpu::convert::{self, Exponents};
use crate::simd::tpu::{BLOCK, VECTOR};

/// The most words in a grid. Only an input that is mostly padding needs more.
const MAX_WORDS: usize = 1 << 22;

/// The shape of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Geometry {
    window: Window,
    element: ElementFormat,
    images: usize,
    channels: usize,
    /// The channels in one word.
    group: usize,
    /// The words from one row to the next.
    pub pitch: usize,
    /// The words in one phase.
    phase: usize,
    /// The words from one plane to the next.
    pub plane: usize,
}

impl Geometry {
    /// `None` if the grid would be too large. `group` is 2 to put pairs of channels in a word.
    pub fn new(
        mut window: Window,
        element: ElementFormat,
        [images, channels]: [usize; 2],
        outputs: [usize; 2],
        group: usize,
    ) -> Option<Self> {
        for (axis, outputs) in window.axes.iter_mut().zip(outputs) {
            if outputs == 1 {
                axis.step = 1;
            }
        }
        let [vertical, horizontal] = window.axes;
        let pitch = match horizontal.step {
            // One row's right padding can serve as the next row's left padding.
            1 => (horizontal.grown() - horizontal.pad_before.min(horizontal.pad_after))
                .max(outputs[1]),
            step => horizontal.grown().div_ceil(step),
        };
        let phase = (vertical.grown().div_ceil(vertical.step) - 1) * pitch
            + horizontal.grown().div_ceil(horizontal.step).max(pitch);
        // An odd number of cache lines, so that the planes do not compete for the same cache sets.
        let plane = ((vertical.step * horizontal.step * phase).div_ceil(VECTOR) | 1) * VECTOR;
        let geometry = Self { window, element, images, channels, group, pitch, phase, plane };
        (images * geometry.planes() * plane <= MAX_WORDS).then_some(geometry)
    }

    /// The planes of one image.
    pub fn planes(&self) -> usize {
        self.channels.div_ceil(self.group)
    }

    /// The part of a word's position that its row of the padded input gives.
    fn row(&self, y: usize) -> usize {
        let [vertical, horizontal] = &self.window.axes;
        y % vertical.step * horizontal.step * self.phase + y / vertical.step * self.pitch
    }

    /// The part that its column gives.
    fn column(&self, x: usize) -> usize {
        let step = self.window.axes[1].step;
        x % step * self.phase + x / step
    }

    /// Each tap's offset within a plane, by kernel row and then kernel column.
    pub fn taps(&self) -> impl Iterator<Item = usize> {
        let [vertical, horizontal] = self.window.axes;
        (0..vertical.kernel).flat_map(move |y| {
            (0..horizontal.kernel).map(move |x| {
                self.row(y * vertical.dilation) + self.column(x * horizontal.dilation)
            })
        })
    }

    fn pad(&self) -> i32 {
        match (self.element, self.group) {
            (ElementFormat::Bf16, _) => {
                Wide::new(f32::from_bits(self.window.pad as u32)).0.to_bits() as i32
            }
            (_, 1) => self.window.pad,
            _ => self.window.pad << 16 | self.window.pad & 0xFFFF,
        }
    }
}

/// The latest grid. The compiler often runs several slices of output channels over one input.
#[derive(Debug, Default)]
pub(super) struct Grid {
    geometry: Option<Geometry>,
    /// The packed input that it was made from.
    input: Vec<u8>,
    line: Vec<i32>,
    words: Vec<i32>,
    /// Where the grid starts in `words`, on a cache line.
    start: usize,
    /// Of the input, if it is bf16.
    pub exponents: Exponents,
}

impl Grid {
    /// The planes, and enough words after them for a vector to start anywhere.
    pub fn words(&self) -> &[i32] {
        &self.words[self.start..]
    }

    /// Lays out the input packed in `buffer`, unless it already has. It may exchange the buffer.
    pub fn update(&mut self, level: Level, geometry: Geometry, buffer: &mut Vec<u8>) {
        let Geometry { element, channels, group, plane, pitch, .. } = geometry;
        let [vertical, horizontal] = geometry.window.axes;
        let area = vertical.size * horizontal.size;
        let channel_bytes = area * element.width();
        let length = geometry.images * channels * channel_bytes;
        if self.geometry == Some(geometry) && self.input[..length] == buffer[..length] {
            return;
        }
        self.geometry = Some(geometry);
        std::mem::swap(&mut self.input, buffer);
        if element.is_float() {
            self.exponents = convert::exponents(level, &self.input[..length]);
        }

        // Conversions run in whole blocks, so they read and write a little past each channel.
        let padded_area = area.next_multiple_of(BLOCK);
        let input = room(&mut self.input, length + BLOCK * element.width());
        let words =
            room(&mut self.words, geometry.images * geometry.planes() * plane + BLOCK + VECTOR);
        self.start = words.as_ptr().align_offset(VECTOR * size_of::<i32>()).min(VECTOR);
        let words = &mut words[self.start..];
        let line = room(&mut self.line, padded_area);
        let [rows, columns]: [Vec<usize>; 2] = [
            (0..vertical.size)
                .map(|y| geometry.row(vertical.pad_before + y * vertical.spacing))
                .collect(),
            (0..horizontal.size)
                .map(|x| geometry.column(horizontal.pad_before + x * horizontal.spacing))
                .collect(),
        ];
        let unchanged =
            [vertical, horizontal].iter().all(|axis| axis.grown() == axis.size && axis.step == 1);
        debug_assert!(!unchanged || pitch == horizontal.size);

        let firsts = (0..geometry.images)
            .flat_map(|image| (0..channels).step_by(group).map(move |c| (image, c)));
        for (index, (image, c)) in firsts.enumerate() {
            let channel = |c: usize| {
                &input[(image * channels + c) * channel_bytes..][..padded_area * element.width()]
            };
            let target =
                if unchanged { &mut words[index * plane..][..padded_area] } else { &mut *line };
            if element.is_float() {
                convert::bf16_to_words(level, channel(c), target);
            } else if group == 2 && c + 1 < channels {
                convert::pair(level, channel(c), channel(c + 1), element.is_signed(), target);
            } else {
                convert::widen(level, channel(c), element.is_signed(), target);
            }
            if unchanged {
                continue;
            }
            let target = &mut words[index * plane..][..plane];
            target.fill(geometry.pad());
            for (values, &row) in line.chunks(horizontal.size).zip(&rows) {
                let target = &mut target[row..];
                if horizontal.step == 1 && horizontal.spacing == 1 {
                    target[columns[0]..][..values.len()].copy_from_slice(values);
                } else {
                    values
                        .iter()
                        .zip(&columns)
                        .for_each(|(&value, &column)| target[column] = value);
                }
            }
        }
    }
}
