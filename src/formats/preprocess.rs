//! What files say about turning a picture into an input: the compiler's `top.Input` line, and
//! MaixCAM's `.mud`.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use configparser::ini::Ini;

use super::files::{Files, has_extension};
use super::npy;
use super::write::folder_of;
use crate::error::{InFile, bail};
use crate::{Error, Result, names};

/// The channels that a network takes, in its order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Colors {
    /// Red, green, blue.
    Rgb,
    /// Blue, green, red, as OpenCV has them.
    Bgr,
    /// Red, green, blue, alpha.
    Rgba,
    /// BT.601 luma.
    Gray,
}

/// How a picture of another size is made to fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Resize {
    /// Each side is scaled on its own.
    Stretch,
    /// All of it is kept, in the middle, and the rest is padded.
    Letterbox,
    /// Likewise, but in the top left corner.
    LetterboxCorner,
    /// It fills the input, and what sticks out on either side is cut off.
    Cover,
}

impl Colors {
    const NAMES: [(&str, Self); 4] =
        [("rgb", Self::Rgb), ("bgr", Self::Bgr), ("rgba", Self::Rgba), ("gray", Self::Gray)];

    pub(crate) fn name(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    pub(crate) fn channels(self) -> usize {
        match self {
            Self::Gray => 1,
            Self::Rgb | Self::Bgr => 3,
            Self::Rgba => 4,
        }
    }
}

fn named<T: Copy>(what: &str, text: &str, all: [(&str, T); 4]) -> Result<T> {
    let found = all.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    found.map(|row| row.1).ok_or_else(|| names::unknown(what, text, &all.map(|row| row.0)))
}

/// `rgb`, `bgr`, `rgba` or `gray`.
impl FromStr for Colors {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        named("pixel format", text, Self::NAMES)
    }
}

/// `stretch`, `letterbox`, `letterbox-corner` or `cover`.
impl FromStr for Resize {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let all = [
            ("stretch", Self::Stretch),
            ("letterbox", Self::Letterbox),
            ("letterbox-corner", Self::LetterboxCorner),
            ("cover", Self::Cover),
        ];
        named("way to resize", text, all)
    }
}

/// How pictures become an input. Start from `PictureOptions::default()` and set fields.
///
/// What is `None` comes from the model's pixel format, and from `preprocess`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PictureOptions {
    /// An `.mlir` file of the compiler's, or a `.mud` file. By default, those beside the model that
    /// are about it.
    pub preprocess: Option<PathBuf>,
    /// The channels that the network takes.
    pub pixel_format: Option<Colors>,
    /// A pixel from 0 to 255 becomes `(x - mean) * scale`. One number, or one for each channel.
    pub mean: Option<Vec<f32>>,
    /// See `mean`.
    pub scale: Option<Vec<f32>>,
    /// Failing all else, it is stretched, as by the vendor's tools.
    pub resize: Option<Resize>,
    /// The height and width to resize to, of which the input is the middle.
    pub resize_dims: Option<[usize; 2]>,
    /// What a letterbox is padded with.
    pub pad_value: Option<u8>,
}

fn numbers<T: FromStr>(key: &str, text: &str) -> Result<Vec<T>> {
    let number = |word: &str| {
        let word = word.trim();
        word.parse().or_else(|_| bail!("`{key}` holds `{word}`, which is not a number that fits"))
    };
    text.trim().split_terminator(',').map(number).collect()
}

/// A `top.Input` line that describes a picture.
pub(crate) struct TopInput {
    /// The name that the model has in its header too.
    pub network: String,
    /// Whether the build subtracts the mean itself.
    pub is_fused: bool,
    pub options: PictureOptions,
}

impl TopInput {
    /// `None` if the file's first input is no picture.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        // Only a list of the layers' names can come before it.
        const HEAD: u64 = 4 << 20;
        let mut bytes = Vec::new();
        npy::open(path)?.take(HEAD).read_to_end(&mut bytes).in_file(path)?;
        let text = String::from_utf8_lossy(&bytes);
        let network = text.split_once("module @").and_then(|it| it.1.split(" attributes").next());
        let mut lines = (1..).zip(text.lines());
        let Some((number, line)) = lines.find(|it| it.1.contains("\"top.Input\"")) else {
            return Ok(None);
        };
        let options = attributes(line).map_err(|error| error.in_file(path).at_line(number))?;
        Ok(options.map(|options| Self {
            network: network.unwrap_or_default().trim_matches('"').to_owned(),
            is_fused: line.contains("customization_format = "),
            options,
        }))
    }
}

fn attributes(line: &str) -> Result<Option<PictureOptions>> {
    let get = |key: &str| {
        let rest =
            ["{", " "].iter().find_map(|lead| line.split_once(&format!("{lead}{key} = ")))?.1;
        let value = match rest.strip_prefix('[') {
            Some(list) => list.split(']').next(),
            None => rest.split([',', '}', ':']).next(),
        };
        value.map(|it| it.trim().trim_matches('"'))
    };
    let Some(colors) = get("pixel_format").filter(|_| get("channel_format") != Some("none")) else {
        return Ok(None);
    };
    let floats = |key| get(key).map(|text| numbers(key, text)).transpose();
    let resize = match (get("keep_aspect_ratio"), get("keep_ratio_mode"), get("pad_type")) {
        (Some("true"), Some("short_side_scale"), _) => Resize::Cover,
        (Some("true"), _, Some("normal")) => Resize::LetterboxCorner,
        (Some("true"), ..) => Resize::Letterbox,
        _ => Resize::Stretch,
    };
    Ok(Some(PictureOptions {
        preprocess: None,
        pixel_format: Some(colors.parse()?),
        mean: floats("mean")?,
        scale: floats("scale")?,
        resize: Some(resize),
        resize_dims: numbers("resize_dims", get("resize_dims").unwrap_or(""))?.try_into().ok(),
        pad_value: numbers("pad_value", get("pad_value").unwrap_or(""))?.pop(),
    }))
}

/// MaixCAM's description of a model.
pub(crate) struct Mud {
    pub model: PathBuf,
    pub options: PictureOptions,
    /// The classes with commas between, or the name of a file that has one a line.
    labels: Option<String>,
    folder: PathBuf,
}

pub(crate) fn is_mud(path: &Path) -> bool {
    has_extension(path, &["mud"])
}

/// The file itself, or the model that a `.mud` file names.
pub(crate) fn model_file(path: &Path) -> Result<PathBuf> {
    Ok(if is_mud(path) { Mud::read(path)?.model } else { path.to_owned() })
}

impl Mud {
    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(Files::default().read_text(path)?, folder_of(path))
            .map_err(|error| error.in_file(path))
    }

    fn parse(text: String, folder: &Path) -> Result<Self> {
        let mut ini = Ini::new();
        ini.read(text).map_err(Error::new)?;
        let Some(model) = ini.get("basic", "model") else {
            bail!("there is no `model` under [basic]; a .mud file names its .cvimodel there");
        };
        let get = |key| ini.get("extra", key).filter(|value| !value.is_empty());
        let floats = |key| get(key).map(|text| numbers(key, &text)).transpose();
        // What MaixCDK's classes do by default.
        let resize = get("model_type").and_then(|kind| match kind.to_ascii_lowercase() {
            kind if kind.starts_with("classifier") => Some(Resize::Cover),
            kind if kind.starts_with("yolo") => Some(Resize::Letterbox),
            _ => None,
        });
        let options = PictureOptions {
            pixel_format: get("input_type").map(|it| it.parse()).transpose()?,
            mean: floats("mean")?,
            scale: floats("scale")?,
            resize,
            ..PictureOptions::default()
        };
        Ok(Self {
            model: folder.join(model),
            options,
            labels: get("labels"),
            folder: folder.into(),
        })
    }

    pub fn classes(&self) -> Result<Option<Vec<String>>> {
        let list = |text: &String| match has_extension(text.as_ref(), &["txt"]) {
            true => read_classes(&self.folder.join(text)),
            false => Ok(text.split_terminator(',').map(|name| name.trim().to_owned()).collect()),
        };
        self.labels.as_ref().map(list).transpose()
    }
}

/// The names of classes, one a line.
pub(crate) fn read_classes(path: &Path) -> Result<Vec<String>> {
    let text = Files::default().read_text(path)?;
    Ok(text.trim_end().lines().map(|name| name.trim().to_owned()).collect())
}
