//! A model as the vendor's runtime shows it to an application.

use super::{Model, Runner, TensorSpec};
use crate::error::bail;
use crate::formats::cvimodel::Padding;
use crate::{Result, Tensor, Warning};

/// How the vendor's runtime takes a camera's frames for an input: it copies `row_bytes` from the
/// start of each row, and lays the rows of all planes end to end.
///
/// An aligned input keeps the padding, so its whole frame counts as one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameLayout {
    /// The batch size.
    pub frames: usize,
    /// The picture's height and width, in pixels.
    pub size: [usize; 2],
    /// In one frame. Each follows the last row of the one before.
    pub planes: usize,
    /// In one plane.
    pub rows: usize,
    /// Without the padding.
    pub row_bytes: usize,
    /// From the start of one row of the frame to the next.
    pub pitch: usize,
}

impl Model {
    /// The major and minor version of the file's format.
    pub fn format_version(&self) -> [u8; 2] {
        let mut numbers = self.header().format_version.split('.');
        [(); 2].map(|()| numbers.next().and_then(|it| it.parse().ok()).unwrap_or(0))
    }

    /// What is irregular about the file.
    pub fn warnings(&self) -> &[Warning] {
        &self.header().warnings
    }

    /// Every tensor that outlasts a run, inputs included, sorted by name. These are the outputs of
    /// the vendor's runtime when it is asked for all tensors.
    pub fn all_tensors(&self) -> Vec<&TensorSpec> {
        let mut specs: Vec<_> = self.tensors().iter().filter(|spec| !spec.overwritten).collect();
        specs.sort_by_key(|spec| spec.name());
        specs
    }

    /// How frames reach one of its inputs, which must have 8 bits.
    pub fn frame_layout(&self, input: &TensorSpec) -> Result<FrameLayout> {
        if input.dtype.size() != 1 {
            bail!("frames hold bytes, but the input is {input}; fill its buffer instead");
        }
        let [frames, c, h, w] = input.aligned_shape().unwrap_or(input.shape);
        let is_packed = input.pixel_format().map_or(w == 3, |it| it.ends_with("_PACKED"));
        // New compilers list a packed image as NHWC, old ones as NCHW.
        let (size, channels) = if is_packed && w == 3 { ([c, h], w) } else { ([h, w], c) };
        if let Some(padding) = &input.padding {
            let bytes = padding.padded_len().min(input.len()) / frames;
            return Ok(FrameLayout {
                frames,
                size,
                planes: 1,
                rows: 1,
                row_bytes: bytes,
                pitch: bytes,
            });
        }
        let (planes, depth) = if is_packed { (1, channels) } else { (channels, 1) };
        let (rows, row_bytes) = (size[0], size[1] * depth);
        let pitch = row_bytes.next_multiple_of(Padding::row_alignment(self.chip()));
        Ok(FrameLayout { frames, size, planes, rows, row_bytes, pitch })
    }
}

impl Runner {
    /// The values that the last inference left in [`Model::all_tensors`], in that order.
    pub fn all_tensors(&self) -> Result<Vec<Tensor>> {
        self.model().all_tensors().into_iter().map(|spec| self.read(spec)).collect()
    }
}
