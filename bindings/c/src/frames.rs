//! A camera's frames, in device memory, as inputs.

use std::ffi::c_int;

use qdmsim::FrameLayout;

use crate::boundary::{Result, fail, status};
use crate::device::Span;
use crate::foreign::{self, required};
use crate::handles::Handle;
use crate::model::Instance;
use crate::ports::Port;
use crate::tensor::{self, RawShape, RawTensor};

/// `CVI_VIDEO_FRAME_INFO`.
#[repr(C)]
struct RawFrame {
    pixel_format: c_int,
    shape: RawShape,
    fmt: c_int,
    stride: [u32; 3],
    planes: [u64; 3],
}

const _: () = assert!(size_of::<RawFrame>() == 80);

/// An input that is being given frames.
struct Feed<'a> {
    instance: &'a Instance,
    tensor: &'a mut RawTensor,
    port: &'a Port,
    layout: FrameLayout,
}

fn feed(
    function: &str,
    tensor: Option<&mut RawTensor>,
    body: impl FnOnce(Feed) -> Result<()>,
) -> c_int {
    status(function, || {
        let tensor = required(tensor, "tensor")?;
        let instance = tensor::owner(tensor)?;
        let session = instance.session()?;
        let Some(port) = tensor.among(&session.inputs.list) else {
            fail!(InvalidArg: "the tensor is no input of its model");
        };
        let layout = session.model.frame_layout(&port.spec)?;
        body(Feed { instance: &instance, tensor, port, layout })
    })
}

impl Feed<'_> {
    fn is_aligned(&self) -> bool {
        self.port.spec.aligned_shape().is_some()
    }

    /// Takes whole frames for the first items of the batch.
    fn frames(self, addresses: &[u64], pixel_format: c_int) -> Result<()> {
        let own = tensor::pixel_format(self.port);
        if self.is_aligned() && pixel_format != own {
            fail!(DataError: "the pixel format is {pixel_format}, but the input's is {own}");
        }
        if self.is_aligned() && self.layout.frames == 1 {
            return tensor::bind(self.tensor, self.port, addresses[0]);
        }
        let rows = self.layout.planes * self.layout.rows;
        self.copy(addresses, rows)
    }

    /// Takes the first planes of the only frame. An aligned input finds the others by itself.
    fn planes(self, addresses: &[u64], pixel_format: c_int, stride: u32) -> Result<()> {
        let FrameLayout { frames, rows, pitch, .. } = self.layout;
        if frames != 1 {
            fail!(InvalidArg: "the input takes {frames} frames; use CVI_NN_SetTensorWithAlignedFrames");
        }
        if self.is_aligned() {
            return self.frames(&addresses[..1], pixel_format);
        }
        if stride != 0 && stride as usize != pitch {
            self.instance.warnings.give(&format!(
                "a frame's stride is {stride}, but the vendor's runtime ignores that, and reads \
                 rows that are {pitch} bytes apart"
            ));
        }
        self.copy(addresses, rows)
    }

    /// Copies `rows` rows from each address into the input's own memory.
    fn copy(self, addresses: &[u64], rows: usize) -> Result<()> {
        let FrameLayout { row_bytes, pitch, .. } = self.layout;
        let mut pixels = Vec::new();
        for &address in addresses {
            let padded = Span::physical(address, (rows - 1) * pitch + row_bytes)?.to_vec();
            padded.chunks(pitch.max(1)).for_each(|row| pixels.extend(&row[..row_bytes]));
        }
        self.port.block.host.write(&pixels);
        tensor::bind(self.tensor, self.port, self.port.block.address)
    }
}

/// The caller's list of addresses, of which the input takes at most `most`.
///
/// # Safety
/// `list` is null, or has `count` elements.
unsafe fn addresses(list: *const u64, count: i32, most: usize, noun: &str) -> Result<Vec<u64>> {
    let Some(count) = usize::try_from(count).ok().filter(|count| (1..=most).contains(count)) else {
        fail!(InvalidArg: "the number of {noun} is {count}, but the input takes from 1 to {most}");
    };
    // SAFETY: as the caller promises.
    Ok(unsafe { foreign::slice(list, count, noun) }?.to_vec())
}

#[unsafe(no_mangle)]
unsafe extern "C" fn CVI_NN_SetTensorWithAlignedFrames(
    tensor: Option<&mut RawTensor>,
    frames: *const u64,
    count: i32,
    pixel_format: c_int,
) -> c_int {
    feed("CVI_NN_SetTensorWithAlignedFrames", tensor, |feed| {
        // SAFETY: the header asks for `count` addresses.
        let frames = unsafe { addresses(frames, count, feed.layout.frames, "frames") }?;
        feed.frames(&frames, pixel_format)
    })
}

#[unsafe(no_mangle)]
extern "C" fn CVI_NN_SetTensorWithVideoFrame(
    _model: Handle,
    tensor: Option<&mut RawTensor>,
    frame: Option<&RawFrame>,
) -> c_int {
    feed("CVI_NN_SetTensorWithVideoFrame", tensor, |feed| {
        let frame = required(frame, "frame")?;
        let (given, own) = (&frame.shape.dim[1..4], &RawShape::of(feed.port).dim[1..4]);
        if given != own {
            fail!(DataError: "the frame's last sizes are {given:?}, but the input's are {own:?}");
        }
        let Some(planes) = frame.planes.get(..feed.layout.planes) else {
            fail!(InvalidArg: "the input has {} planes; use CVI_NN_FeedTensorWithFrames", feed.layout.planes);
        };
        feed.planes(planes, frame.pixel_format, frame.stride[0])
    })
}

#[unsafe(no_mangle)]
unsafe extern "C" fn CVI_NN_FeedTensorWithFrames(
    _model: Handle,
    tensor: Option<&mut RawTensor>,
    pixel_format: c_int,
    _fmt: c_int,
    count: i32,
    planes: *const u64,
    height: i32,
    width: i32,
    stride: u32,
) -> c_int {
    feed("CVI_NN_FeedTensorWithFrames", tensor, |feed| {
        let [own_height, own_width] = feed.layout.size;
        if [height, width].map(usize::try_from) != [Ok(own_height), Ok(own_width)] {
            fail!(DataError: "the frame is {width} wide and {height} high, but the input is \
                {own_width} wide and {own_height} high");
        }
        let count = if feed.is_aligned() { count.min(1) } else { count };
        // SAFETY: the header asks for `count` addresses.
        let planes = unsafe { addresses(planes, count, feed.layout.planes, "planes") }?;
        feed.planes(&planes, pixel_format, stride)
    })
}
