//! JPEG and PNG files, as pixels.

use std::io::{Cursor, Read};
use std::path::Path;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::files::has_extension;
use super::npy;
use crate::error::{InFile, bail};
use crate::{Error, Result};

/// Above a 108-megapixel camera's.
const MAX_PIXELS: usize = 1 << 27;
const MAX_BYTES: u64 = 1 << 29;

/// Rows of red, green, blue and alpha.
pub(crate) struct Pixels {
    /// Height and width, neither of them 0.
    pub size: [usize; 2],
    pub rgba: Vec<[u8; 4]>,
}

/// Whether the name is that of a picture that can be read.
pub(crate) fn is_picture(path: &Path) -> bool {
    has_extension(path, &["jpg", "jpeg", "png"])
}

/// Decodes a file by its contents, and turns it upright as its EXIF data says.
pub(crate) fn read(path: &Path) -> Result<Pixels> {
    let mut bytes = Vec::new();
    npy::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes).in_file(path)?;
    let decode = || match &bytes[..] {
        all if all.len() as u64 > MAX_BYTES => {
            bail!(Limit: "the picture is past the limit of {} MiB", MAX_BYTES >> 20)
        }
        [0xff, 0xd8, ..] => jpeg(&bytes),
        [0x89, b'P', b'N', b'G', ..] => png(&bytes),
        _ => bail!("this is neither a JPEG nor a PNG file; convert it to one"),
    };
    decode().map_err(|error| error.in_file(path))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    let cause = cause.to_string();
    Error::new(format_args!(
        "the picture is truncated or damaged ({}); save it again",
        cause.trim()
    ))
}

fn checked(size @ [height, width]: [usize; 2]) -> Result<[usize; 2]> {
    match height.saturating_mul(width) {
        0 => Err(damaged("it has no pixels")),
        1..=MAX_PIXELS => Ok(size),
        _ => bail!(
            Limit: "the picture is {width} by {height}, past the limit of {MAX_PIXELS} pixels; \
                    scale it down"
        ),
    }
}

fn jpeg(bytes: &[u8]) -> Result<Pixels> {
    // Unless it is strict, the decoder fills what is missing with grey.
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    let (width, height) = decoder.output_dimensions().unwrap_or_default();
    let size = checked([height, width])?;
    let pixels = Pixels::of_samples(size, &decoder.decode().map_err(damaged)?)?;
    Ok(pixels.upright(decoder.exif().map(Vec::as_slice)))
}

fn png(bytes: &[u8]) -> Result<Pixels> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let header = decoder.read_header_info().map_err(damaged)?;
    let size = checked([header.height as usize, header.width as usize])?;
    let mut reader = decoder.read_info().map_err(damaged)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or_default()];
    reader.next_frame(&mut samples).map_err(damaged)?;
    Ok(Pixels::of_samples(size, &samples)?.upright(reader.info().exif_metadata.as_deref()))
}

impl Pixels {
    fn of_samples(size: [usize; 2], samples: &[u8]) -> Result<Self> {
        let rgba: Vec<_> = match samples.len() / (size[0] * size[1]) {
            1 => samples.iter().map(|&y| [y, y, y, 255]).collect(),
            2 => samples.as_chunks().0.iter().map(|&[y, a]| [y, y, y, a]).collect(),
            3 => samples.as_chunks().0.iter().map(|&[r, g, b]| [r, g, b, 255]).collect(),
            _ => samples.as_chunks().0.to_vec(),
        };
        if rgba.len() != size[0] * size[1] {
            return Err(damaged("its pixels do not fill it"));
        }
        Ok(Self { size, rgba })
    }

    /// EXIF data that cannot be read says nothing, as in a viewer.
    fn upright(self, exif: Option<&[u8]>) -> Self {
        let orientation = exif.and_then(|bytes| {
            let exif = exif::Reader::new().read_raw(bytes.to_vec()).ok()?;
            exif.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)
        });
        let Some(orientation @ 2..=8) = orientation else { return self };
        let [height, width] = self.size;
        let transposed = orientation >= 5;
        let from_right = matches!(orientation, 2 | 3 | 7 | 8);
        let from_bottom = matches!(orientation, 3 | 4 | 6 | 7);
        let size = if transposed { [width, height] } else { self.size };
        let pixel = |index: usize| {
            let (y, x) = (index / size[1], index % size[1]);
            let (y, x) = if transposed { (x, y) } else { (y, x) };
            let y = if from_bottom { height - 1 - y } else { y };
            self.rgba[y * width + if from_right { width - 1 - x } else { x }]
        };
        Self { size, rgba: (0..height * width).map(pixel).collect() }
    }
}
