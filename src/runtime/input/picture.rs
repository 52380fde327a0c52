//! From a picture to a model's input, in the steps of the vendor's tools.

use std::fmt;
use std::path::{Path, PathBuf};

use fast_image_resize::images::{TypedImage, TypedImageRef};
use fast_image_resize::pixels::U8x4;
use fast_image_resize::{FilterType, ResizeAlg, ResizeOptions, Resizer};

use super::described;
use crate::error::bail;
use crate::formats::picture::{self, Pixels};
use crate::formats::preprocess::{Colors, PictureOptions, Resize};
use crate::{DType, Error, Model, Result, Tensor, TensorSpec};

/// The longest side that a picture is resized to.
const MAX_SIDE: usize = 1 << 13;

/// How JPEG and PNG files become the input of one model. It displays as one line.
///
/// Another decoder or filter gives other pixels, and so other bits. To hold qdmsim against a
/// board, give both the same array.
///
/// ```
/// use qdmsim::{Model, Preprocessing};
///
/// let model = Model::load("examples/digits/int8/digits.cvimodel")?;
/// let preprocessing = Preprocessing::new(&model, &Default::default())?;
/// let picture = preprocessing.read("examples/digits/photos/7/0.png")?;
/// let inference = model.run(&[("input", &picture.tensor)])?;
/// # Ok::<(), qdmsim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Preprocessing {
    frame: Frame,
    colors: Colors,
    /// Each channel's mean and scale, unless the model takes pixels.
    normalize: Option<[Vec<f32>; 2]>,
    resize: Option<Resize>,
    resize_dims: [usize; 2],
    pad_value: u8,
    /// The file that said some of this.
    pub(crate) source: Option<PathBuf>,
}

/// A picture as a model's input.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Picture {
    /// For [`Model::run`]. Every item of a batch holds the picture.
    pub tensor: Tensor,
    /// Where the picture's left, top, right and bottom edges lie, as fractions of the input's width
    /// and height. A detector's `x` is `(x - left) / (right - left)` of the picture's width.
    pub bounds: [f64; 4],
}

/// The image that an input holds.
#[derive(Clone, Copy, Debug)]
struct Frame {
    batch: usize,
    /// Height and width.
    size: [usize; 2],
    channels: usize,
    order: SampleOrder,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum SampleOrder {
    Planar,
    Packed,
    /// Y, and then for every four pixels U and V, or V and U, in pairs or in planes.
    Yuv {
        v_first: bool,
        planar: bool,
    },
}

impl Frame {
    fn of(spec: &TensorSpec) -> Result<Self> {
        let [batch, c, h, w] = spec.aligned_shape().unwrap_or(spec.shape);
        let format = spec.pixel_format().filter(|_| spec.has_pixels()).unwrap_or("");
        let is_depth = |size| matches!(size, 1 | 3 | 4);
        let (order, size, channels) = match format {
            // Old compilers list a packed image as NCHW.
            "RGB_PACKED" | "BGR_PACKED" if w != 3 => (SampleOrder::Packed, [h, w], c),
            "RGB_PACKED" | "BGR_PACKED" => (SampleOrder::Packed, [c, h], w),
            "YUV_NV12" | "YUV_NV21" | "YUV420_PLANAR" if spec.padding.is_some() => {
                let (v_first, planar) = (format == "YUV_NV21", format == "YUV420_PLANAR");
                (SampleOrder::Yuv { v_first, planar }, [h, w], 3)
            }
            _ if is_depth(c) => (SampleOrder::Planar, [h, w], c),
            _ if is_depth(w) => (SampleOrder::Packed, [c, h], w),
            _ => bail!("a picture has 1, 3 or 4 channels, and the model wants {}", spec.wanted()),
        };
        Ok(Self { batch, size, channels, order })
    }
}

impl Preprocessing {
    /// It fails unless the model, a file or `options` tells the channels, the mean and the scale.
    pub fn new(model: &Model, options: &PictureOptions) -> Result<Self> {
        let [spec] = model.inputs() else {
            bail!("a picture is one input; save {} in an npz", model.wanted());
        };
        let frame = Frame::of(spec)?;
        let file = described::preprocessing(model, options)?;
        let (colors, normalize) = match spec.pixel_format().filter(|_| spec.has_pixels()) {
            Some(format) => (own_colors(format, options)?, None),
            None => {
                let (colors, normalize) = normalization(spec, frame, options, &file)?;
                (colors, Some(normalize))
            }
        };
        if colors.channels() != frame.channels {
            let cause = format!("{} does not fit {spec}; set `pixel_format`", colors.name());
            return Err(file.preprocess.iter().fold(Error::new(cause), Error::in_file))
                .map_err(|error| error.naming("pixel_format"));
        }

        // A model that takes pixels does its own cropping.
        let listed = file.resize_dims.filter(|_| normalize.is_some());
        let resize_dims = options.resize_dims.or(listed).unwrap_or(frame.size);
        if !(0..2).all(|axis| (frame.size[axis]..=MAX_SIDE).contains(&resize_dims[axis])) {
            let cause = format!(
                "`resize_dims` is {resize_dims:?}, and must lie between the input's {:?} and \
                 {MAX_SIDE}",
                frame.size
            );
            return Err(Error::new(cause).naming("resize_dims"));
        }
        Ok(Self {
            frame,
            colors,
            normalize,
            resize: options.resize.or(file.resize),
            resize_dims,
            pad_value: options.pad_value.or(file.pad_value).unwrap_or(0),
            source: file.preprocess,
        })
    }

    /// Decodes, resizes and normalizes a JPEG or PNG file.
    pub fn read(&self, path: impl AsRef<Path>) -> Result<Picture> {
        let fitted = self.fitted(&picture::read(path.as_ref())?);
        let (rgba, bounds) = fitted.map_err(|error| error.in_file(path))?;
        let Frame { batch, size: [height, width], channels, order } = self.frame;
        let area = rgba.len();
        let place = |index: usize| match order {
            SampleOrder::Packed => (index / channels, index % channels),
            _ => (index % area, index / area),
        };
        let samples = (0..area * channels).map(place).map(|(at, c)| (self.sample(rgba[at], c), c));
        let shape = match order {
            SampleOrder::Packed => [batch, height, width, channels],
            _ => [batch, channels, height, width],
        };
        let tensor = match (order, &self.normalize) {
            (SampleOrder::Yuv { v_first, planar }, _) => {
                let bytes = yuv(&rgba, [height, width], v_first, planar);
                Tensor::from_bytes(DType::U8, &[batch, bytes.len()], &bytes.repeat(batch))
            }
            (_, Some([mean, scale])) => {
                let real = samples.map(|(x, c)| (f32::from(x) - mean[c]) * scale[c]);
                Tensor::new(&shape, &real.collect::<Vec<_>>().repeat(batch))
            }
            (_, None) => {
                Tensor::new(&shape, &samples.map(|it| it.0).collect::<Vec<_>>().repeat(batch))
            }
        };
        Ok(Picture { tensor: tensor?, bounds })
    }

    fn sample(&self, pixel: [u8; 4], channel: usize) -> u8 {
        let [r, g, b, _] = pixel.map(u32::from);
        match self.colors {
            Colors::Gray => ((299 * r + 587 * g + 114 * b + 500) / 1000) as u8,
            Colors::Bgr => pixel[2 - channel],
            Colors::Rgb | Colors::Rgba => pixel[channel],
        }
    }

    /// The input's pixels, and the bounds of the picture among them.
    fn fitted(&self, picture: &Pixels) -> Result<(Vec<[u8; 4]>, [f64; 4])> {
        let (canvas, input) = (self.resize_dims, self.frame.size);
        let resize = self.resize.unwrap_or(Resize::Stretch);
        let ratios = [0, 1].map(|axis| canvas[axis] as f64 / picture.size[axis] as f64);
        let times = |axis: usize, ratio: f64| (picture.size[axis] as f64 * ratio) as usize;
        let size = [0, 1].map(|axis| match resize {
            Resize::Stretch => canvas[axis],
            Resize::Cover => times(axis, ratios[0].max(ratios[1])).max(canvas[axis]),
            _ => times(axis, ratios[0].min(ratios[1])).max(1),
        });
        if size[0].saturating_mul(size[1]) > MAX_SIDE * MAX_SIDE {
            bail!(Limit: "the picture is too long and thin to cover the input; crop it");
        }
        let scaled = resized(picture, size)?;

        // Where the picture starts, counted from the input's corner.
        let [top, left] = [0, 1].map(|axis| {
            let [canvas, input, size] = [canvas, input, size].map(|it| it[axis] as isize);
            let on_canvas = if resize == Resize::LetterboxCorner { 0 } else { (canvas - size) / 2 };
            on_canvas - (canvas / 2 - input / 2)
        });
        let pixel = |index: usize| {
            let y = (index / input[1]).checked_add_signed(-top).filter(|&y| y < size[0])?;
            let x = (index % input[1]).checked_add_signed(-left).filter(|&x| x < size[1])?;
            Some(scaled[y * size[1] + x])
        };
        let pixels = (0..input[0] * input[1]).map(|at| pixel(at).unwrap_or([self.pad_value; 4]));
        let edge = |start: isize, length: usize, axis: usize| {
            (start as f64 + length as f64) / input[axis] as f64
        };
        let bounds =
            [edge(left, 0, 1), edge(top, 0, 0), edge(left, size[1], 1), edge(top, size[0], 0)];
        Ok((pixels.collect(), bounds))
    }
}

/// The channels of a model that does its own preprocessing.
fn own_colors(format: &str, options: &PictureOptions) -> Result<Colors> {
    let colors = match format {
        "GRAYSCALE" => Colors::Gray,
        "RGBA_PLANAR" => Colors::Rgba,
        "BGR_PLANAR" | "BGR_PACKED" => Colors::Bgr,
        "RGB_PLANAR" | "RGB_PACKED" | "YUV_NV12" | "YUV_NV21" | "YUV420_PLANAR" => Colors::Rgb,
        _ => bail!(Unsupported: "a picture cannot be turned into {format}; give an array"),
    };
    let needless = [
        ("mean", options.mean.is_some()),
        ("scale", options.scale.is_some()),
        ("pixel_format", options.pixel_format.is_some_and(|it| it != colors)),
    ];
    needless.into_iter().find(|it| it.1).map_or(Ok(colors), |(option, _)| {
        let cause =
            format!("the model takes {format} pixels and prepares them itself; drop `{option}`");
        Err(Error::new(cause).naming(option))
    })
}

/// The channels of any other model, and each one's mean and scale.
fn normalization(
    spec: &TensorSpec,
    frame: Frame,
    options: &PictureOptions,
    file: &PictureOptions,
) -> Result<(Colors, [Vec<f32>; 2])> {
    let evident =
        [Colors::Gray, Colors::Rgba].into_iter().find(|it| it.channels() == frame.channels);
    let colors = options.pixel_format.or(evident).or(file.pixel_format);
    let mean = options.mean.as_ref().or(file.mean.as_ref());
    let scale = options.scale.as_ref().or(file.scale.as_ref());
    let (Some(colors), Some(mean), Some(scale)) = (colors, mean, scale) else {
        let given = [
            ("pixel_format", colors.is_some()),
            ("mean", mean.is_some()),
            ("scale", scale.is_some()),
        ];
        let missing = given.iter().filter(|it| !it.1).map(|it| format!("`{}`", it.0));
        let cause = format!(
            "nothing says how a picture becomes {spec}; give {}, or name the .mlir that \
             model_transform.py wrote, or a .mud file, with `preprocess`",
            missing.collect::<Vec<_>>().join(" and ")
        );
        let options = ["pixel_format", "mean", "scale", "preprocess"];
        return Err(options.into_iter().fold(Error::new(cause), Error::naming));
    };
    let each = |option: &'static str, values: &[f32], is_given: bool| match values {
        _ if !values.iter().all(|value| value.is_finite()) => {
            Err(Error::new(format!("`{option}` must be finite")).naming(option))
        }
        &[all] => Ok(vec![all; frame.channels]),
        // The compiler lists three for a grey picture too.
        _ if values.len() == frame.channels || !is_given && values.len() > frame.channels => {
            Ok(values[..frame.channels].to_vec())
        }
        _ => {
            let cause = format!("`{option}` needs one number, or one for each channel of {spec}");
            Err(Error::new(cause).naming(option))
        }
    };
    let mean = each("mean", mean, options.mean.is_some())?;
    Ok((colors, [mean, each("scale", scale, options.scale.is_some())?]))
}

/// Bilinear between the four nearest pixels, as in the vendor's tools, which use OpenCV.
fn resized(picture: &Pixels, size @ [height, width]: [usize; 2]) -> Result<Vec<[u8; 4]>> {
    if picture.size == size {
        return Ok(picture.rgba.clone());
    }
    let [from_height, from_width] = picture.size.map(|side| side as u32);
    let from = TypedImageRef::from_buffer(from_width, from_height, picture.rgba.as_flattened());
    let mut to = TypedImage::<U8x4>::new(width as u32, height as u32);
    let filter = ResizeAlg::Interpolation(FilterType::Bilinear);
    let options = ResizeOptions::new().resize_alg(filter).use_alpha(false);
    Resizer::new()
        .resize_typed(&from.map_err(Error::new)?, &mut to, &options)
        .map_err(Error::new)?;
    Ok(to.pixels().iter().map(|pixel| pixel.0).collect())
}

/// BT.601 in the studio range, truncated. Four pixels have the colour of their top left one.
fn yuv(rgba: &[[u8; 4]], [height, width]: [usize; 2], v_first: bool, planar: bool) -> Vec<u8> {
    const Y: [f64; 4] = [0.2569, 0.5044, 0.0979, 16.0];
    const U: [f64; 4] = [-0.1483, -0.2911, 0.4394, 128.0];
    const V: [f64; 4] = [0.4394, -0.3679, -0.0715, 128.0];
    let mix = |pixel: [u8; 4], [red, green, blue, offset]: [f64; 4]| {
        let [r, g, b, _] = pixel.map(f64::from);
        (red * r + green * g + blue * b + offset) as u8
    };
    let corners =
        (0..height / 2).flat_map(|y| (0..width / 2).map(move |x| rgba[2 * (y * width + x)]));
    let chroma = if v_first { [V, U] } else { [U, V] };
    let mut bytes: Vec<_> = rgba.iter().map(|&pixel| mix(pixel, Y)).collect();
    match planar {
        true => {
            bytes.extend(chroma.iter().flat_map(|&it| corners.clone().map(move |at| mix(at, it))))
        }
        false => bytes.extend(corners.flat_map(|at| chroma.map(|it| mix(at, it)))),
    }
    bytes
}

impl Preprocessing {
    /// Whether both give a pixel the same values, but for the digits to which files round them.
    pub(crate) fn normalizes_like(&self, other: &Self) -> bool {
        let numbers = |it: &Self| it.normalize.as_ref().map(|it| it.concat()).unwrap_or_default();
        let is_near = |(a, b): (f32, f32)| (a - b).abs() <= 0.01 * a.abs();
        self.colors == other.colors && numbers(self).into_iter().zip(numbers(other)).all(is_near)
    }
}

impl fmt::Display for Preprocessing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([height, width], pad) = (self.resize_dims, self.pad_value);
        match self.resize {
            None => write!(f, "stretched (by default) to {width}x{height}"),
            Some(Resize::Stretch) => write!(f, "stretched to {width}x{height}"),
            Some(Resize::Cover) => write!(f, "scaled and cropped to cover {width}x{height}"),
            Some(Resize::Letterbox) => write!(f, "letterboxed with {pad} to {width}x{height}"),
            Some(Resize::LetterboxCorner) => {
                write!(f, "letterboxed with {pad} to the top left of {width}x{height}")
            }
        }?;
        if self.resize_dims != self.frame.size {
            write!(f, ", its middle {}x{}", self.frame.size[1], self.frame.size[0])?;
        }
        let list = |values: &[f32]| match values.iter().all(|&it| it == values[0]) {
            true => values[0].to_string(),
            false => format!("{values:?}"),
        };
        let colors = match self.frame.order {
            SampleOrder::Yuv { .. } => "yuv",
            _ => self.colors.name(),
        };
        match &self.normalize {
            Some([mean, scale]) => write!(f, ", {colors}, (x - {}) * {}", list(mean), list(scale)),
            None => write!(f, ", {colors} pixels in the model's own format"),
        }?;
        self.source.iter().try_for_each(|file| write!(f, " (from {})", file.display()))
    }
}
