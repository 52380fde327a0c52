//! The flags that say how a picture becomes an input.

use std::path::PathBuf;

use crate::{Colors, PictureOptions, Resize};

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
pub(super) struct Pictures {
    /// The .mlir or .mud file that says how to prepare them [default: those beside the model]
    #[arg(long, value_name = "FILE")]
    preprocess: Option<PathBuf>,
    /// The channels that the network takes: rgb, bgr, rgba or gray
    #[arg(long, value_name = "NAME")]
    pixel_format: Option<Colors>,
    /// A pixel from 0 to 255 becomes (x - mean) * scale; one number, or one for each channel
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', allow_hyphen_values = true)]
    mean: Option<Vec<f32>>,
    /// See --mean
    #[arg(long, value_name = "A,B,C", value_delimiter = ',', allow_hyphen_values = true)]
    scale: Option<Vec<f32>>,
    /// How a picture is made to fit: stretch, letterbox, letterbox-corner or cover
    #[arg(long, value_name = "HOW")]
    resize: Option<Resize>,
    /// Resize to this height and width, and take the middle
    #[arg(long, value_name = "H,W", value_parser = height_and_width)]
    resize_dims: Option<[usize; 2]>,
    /// What a letterbox is padded with
    #[arg(long, value_name = "0..255")]
    pad_value: Option<u8>,
}

fn height_and_width(text: &str) -> Result<[usize; 2], &'static str> {
    let sizes = text.split(',').map(|size| size.trim().parse().ok()).collect::<Option<Vec<_>>>();
    sizes.and_then(|it| it.try_into().ok()).ok_or("give a height and a width, such as 256,256")
}

impl From<Pictures> for PictureOptions {
    fn from(flags: Pictures) -> Self {
        let Pictures { preprocess, pixel_format, mean, scale, resize, resize_dims, pad_value } =
            flags;
        Self { preprocess, pixel_format, mean, scale, resize, resize_dims, pad_value }
    }
}
