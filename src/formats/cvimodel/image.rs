//! The padding that the camera pipeline puts into an aligned image.

use crate::Chip;

/// One plane of a frame, in elements.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Plane {
    rows: usize,
    width: usize,
    pitch: usize,
    size: usize,
}

/// How the pixels of a batch of frames lie in their buffer.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Padding {
    /// The shape that the model's tables give for the image.
    pub image_shape: [usize; 4],
    /// The sizes over which `planes` repeat: the batch and, for a planar image, the channels.
    repeats: Vec<usize>,
    /// One for RGB and grey, all of a frame's for YUV.
    planes: Vec<Plane>,
    /// Elements to a pixel within a row.
    depth: usize,
}

impl Padding {
    /// The rows of a frame start at multiples of this many bytes.
    pub fn row_alignment(chip: Chip) -> usize {
        if chip.is_newer() { 64 } else { 32 }
    }

    /// `None` for an unknown pixel format.
    pub fn new(chip: Chip, format: &str, image_shape: [usize; 4]) -> Option<Self> {
        let row_align = Self::row_alignment(chip);
        let plane_align = if chip.is_newer() { 64 } else { 4096 };
        let plane = |rows: usize, width: usize, row_align: usize, plane_align: usize| {
            let pitch = width.next_multiple_of(row_align);
            Plane { rows, width, pitch, size: (rows * pitch).next_multiple_of(plane_align) }
        };
        let [n, c, h, w] = image_shape;
        let full = plane(h, w, row_align, plane_align);
        let (repeats, planes, depth) = match format {
            "GRAYSCALE" => (vec![n, c], vec![plane(h, w, row_align, 1)], 1),
            "RGB_PLANAR" | "BGR_PLANAR" | "RGBA_PLANAR" => (vec![n, c], vec![full], 1),
            // New compilers list a packed image as NHWC, old ones as NCHW.
            "RGB_PACKED" | "BGR_PACKED" => {
                let [rows, columns, depth] = if w == 3 { [c, h, w] } else { [h, w, c] };
                (vec![n], vec![plane(rows, columns * depth, row_align, 1)], depth)
            }
            "YUV_NV12" | "YUV_NV21" => {
                (vec![n], vec![full, plane(h / 2, w, row_align, plane_align)], 1)
            }
            "YUV420_PLANAR" => {
                let chroma = plane(h / 2, w / 2, row_align, plane_align);
                (vec![n], vec![plane(h, w, 2 * row_align, plane_align), chroma, chroma], 1)
            }
            _ => return None,
        };
        Some(Self { image_shape, repeats, planes, depth })
    }

    /// Elements with the padding.
    pub fn padded_len(&self) -> usize {
        self.padded_shape().iter().product()
    }

    /// The frames as rows with their padding.
    pub fn padded_shape(&self) -> Vec<usize> {
        self.in_rows(self.planes.iter().map(|plane| plane.size).sum(), self.planes[0].pitch)
    }

    /// The frames without padding. The planes of a YUV frame lie end to end, in rows of Y's width.
    pub fn dense_shape(&self) -> Vec<usize> {
        let count = self.planes.iter().map(|plane| plane.rows * plane.width).sum();
        let Plane { rows, width, .. } = self.planes[0];
        match self.depth {
            1 => self.in_rows(count, width),
            depth => [&self.repeats[..], &[rows, width / depth, depth]].concat(),
        }
    }

    fn in_rows(&self, count: usize, width: usize) -> Vec<usize> {
        let rows = if count.is_multiple_of(width) { &[count / width, width][..] } else { &[count] };
        [&self.repeats, rows].concat()
    }

    /// Spreads the bytes of [`Self::dense_shape`] over `buffer`, as far as that reaches.
    pub fn pad(&self, mut dense: &[u8], buffer: &mut [u8]) {
        let mut start = 0;
        for plane in (0..self.repeats.iter().product()).flat_map(|_: usize| &self.planes) {
            for row in 0..plane.rows {
                let (pixels, rest) = dense.split_at(plane.width);
                let Some(target) = buffer.get_mut(start + row * plane.pitch..) else { return };
                target.iter_mut().zip(pixels).for_each(|(target, pixel)| *target = *pixel);
                dense = rest;
            }
            start += plane.size;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_are_those_that_the_vendor_compiler_stores() {
        let size = |chip, format| Padding::new(chip, format, [1, 3, 32, 40]).unwrap().padded_len();
        assert_eq!(size(Chip::Cv181x, "RGB_PLANAR"), 6144);
        assert_eq!(size(Chip::Cv183x, "RGB_PLANAR"), 12288);
        assert_eq!(size(Chip::Cv181x, "YUV_NV21"), 3072);
        assert_eq!(size(Chip::Cv183x, "YUV_NV21"), 8192);
    }

    #[test]
    fn rows_start_at_multiples_of_the_pitch() {
        let padding = Padding::new(Chip::Cv183x, "BGR_PACKED", [1, 2, 1, 3]).unwrap();
        let mut padded = vec![0; padding.padded_len()];
        padding.pad(&[1, 2, 3, 4, 5, 6], &mut padded);
        assert_eq!(
            (padded.len(), &padded[..4], &padded[32..36]),
            (64, &[1, 2, 3, 0][..], &[4, 5, 6, 0][..])
        );
    }

    #[test]
    fn a_packed_image_is_nhwc_however_the_tables_list_it() {
        for listed in [[1, 8, 20, 3], [1, 3, 8, 20]] {
            let padding = Padding::new(Chip::Cv181x, "RGB_PACKED", listed).unwrap();
            assert_eq!(padding.dense_shape(), [1, 8, 20, 3]);
            assert_eq!(padding.padded_shape(), [1, 8, 64]);
        }
    }
}
