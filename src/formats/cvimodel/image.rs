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
    /// The planes that repeat: one for RGB and grey, all of a frame's for YUV.
    planes: Vec<Plane>,
    repeats: usize,
}

impl Padding {
    /// `None` for an unknown pixel format.
    pub fn new(chip: Chip, format: &str, image_shape: [usize; 4]) -> Option<Self> {
        let (row_align, plane_align) = if chip.is_newer() { (64, 64) } else { (32, 4096) };
        let plane = |rows: usize, width: usize, row_align: usize, plane_align: usize| {
            let pitch = width.next_multiple_of(row_align);
            Plane { rows, width, pitch, size: (rows * pitch).next_multiple_of(plane_align) }
        };
        let [n, c, h, w] = image_shape;
        let full = plane(h, w, row_align, plane_align);
        let (planes, repeats) = match format {
            "GRAYSCALE" => (vec![plane(h, w, row_align, 1)], n * c),
            "RGB_PLANAR" | "BGR_PLANAR" | "RGBA_PLANAR" => (vec![full], n * c),
            // New compilers list a packed image as NHWC, old ones as NCHW.
            "RGB_PACKED" | "BGR_PACKED" if w == 3 => (vec![plane(c, h * w, row_align, 1)], n),
            "RGB_PACKED" | "BGR_PACKED" => (vec![plane(h, w * c, row_align, 1)], n),
            "YUV_NV12" | "YUV_NV21" => (vec![full, plane(h / 2, w, row_align, plane_align)], n),
            "YUV420_PLANAR" => {
                let chroma = plane(h / 2, w / 2, row_align, plane_align);
                (vec![plane(h, w, 2 * row_align, plane_align), chroma, chroma], n)
            }
            _ => return None,
        };
        Some(Self { image_shape, planes, repeats })
    }

    /// Elements with the padding.
    pub fn padded_len(&self) -> usize {
        self.repeats * self.planes.iter().map(|plane| plane.size).sum::<usize>()
    }

    /// Elements without it.
    pub fn dense_len(&self) -> usize {
        self.repeats * self.planes.iter().map(|plane| plane.rows * plane.width).sum::<usize>()
    }

    /// Spreads [`Self::dense_len`] bytes over [`Self::padded_len`], with zeros between.
    pub fn pad(&self, mut dense: &[u8]) -> Vec<u8> {
        let mut padded = Vec::with_capacity(self.padded_len());
        for plane in (0..self.repeats).flat_map(|_| &self.planes) {
            let start = padded.len();
            padded.resize(start + plane.size, 0);
            for row in 0..plane.rows {
                let (pixels, rest) = dense.split_at(plane.width);
                padded[start + row * plane.pitch..][..plane.width].copy_from_slice(pixels);
                dense = rest;
            }
        }
        padded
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
        let padded = padding.pad(&[1, 2, 3, 4, 5, 6]);
        assert_eq!(
            (padded.len(), &padded[..4], &padded[32..36]),
            (64, &[1, 2, 3, 0][..], &[4, 5, 6, 0][..])
        );
    }
}
