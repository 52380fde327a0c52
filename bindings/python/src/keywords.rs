//! The groups of keywords that several functions take as `**options`.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyMapping};
use qdmsim::jobs::OpenOptions;
use qdmsim::{Executor, FieldChange, ImageMap, ModelOptions, PictureOptions};

use crate::boundary::{Raised, Result};
use crate::options::{Whole, isa, several, text};

/// Those that are not taken yet. One that is `None` counts as not given.
pub struct Keywords<'py>(Vec<(String, Bound<'py, PyAny>)>);

impl<'py> Keywords<'py> {
    pub fn new(given: Option<&Bound<'py, PyDict>>) -> Self {
        let given = given.into_iter().flatten().filter(|(_, value)| !value.is_none());
        Self(given.map(|(name, value)| (name.to_string(), value)).collect())
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.iter().any(|(given, _)| given == name)
    }

    fn object(&mut self, name: &str) -> Option<Bound<'py, PyAny>> {
        self.0.iter().position(|(given, _)| given == name).map(|at| self.0.remove(at).1)
    }

    pub fn take<T: FromPyObjectOwned<'py>>(&mut self, name: &str) -> Result<Option<T>> {
        self.object(name).map(|value| convert(&value, name)).transpose()
    }

    pub fn flag(&mut self, name: &str) -> Result<bool> {
        Ok(self.take(name)?.unwrap_or(false))
    }

    pub fn whole<T: FromPyObjectOwned<'py>>(&mut self, name: &str) -> Result<Option<T>> {
        Ok(self.take::<Whole<T>>(name)?.map(|it| it.0))
    }

    /// One value, or a sequence of them.
    fn list<T: FromPyObjectOwned<'py>>(&mut self, name: &str) -> Result<Option<Vec<T>>> {
        let list = |value| several(&value)?.iter().map(|it| convert(it, name)).collect();
        self.object(name).map(list).transpose()
    }

    pub fn word<T: std::str::FromStr<Err = qdmsim::Error>>(
        &mut self,
        name: &str,
    ) -> Result<Option<T>> {
        Ok(self.take::<String>(name)?.map(|it| it.parse()).transpose()?)
    }

    /// How a model is loaded and run.
    pub fn loading(&mut self) -> Result<ModelOptions> {
        let mut options = ModelOptions::default();
        options.program = self.whole("program")?.unwrap_or(0);
        options.ignore_checksum = self.flag("ignore_checksum")?;
        options.quirks = self.word("quirks")?.unwrap_or(options.quirks);
        if let Some(name) = self.take::<String>("isa")? {
            options.executor = isa(&name)?.map_or(Executor::Plain, Executor::Fast);
        }
        Ok(options)
    }

    /// Where a raw command buffer finds its image.
    pub fn image_map(&mut self) -> Result<ImageMap> {
        let mut map = ImageMap::default();
        map.bases = self.whole("bases")?.unwrap_or_default();
        map.origin = self.whole("origin")?.unwrap_or(0);
        Ok(map)
    }

    /// What is added to a file that a job opens.
    pub fn opening(&mut self) -> Result<OpenOptions> {
        let mut options = OpenOptions::default();
        options.set = self.object("set").map(|it| changes(&it)).transpose()?.unwrap_or_default();
        (options.memory, options.map) = (self.take("memory")?, self.image_map()?);
        Ok(options)
    }

    /// How pictures become inputs.
    pub fn pictures(&mut self) -> Result<PictureOptions> {
        let mut options = PictureOptions::default();
        options.preprocess = self.take("preprocess")?;
        options.pixel_format = self.word("pixel_format")?;
        (options.mean, options.scale) = (self.list("mean")?, self.list("scale")?);
        (options.resize, options.resize_dims) = (self.word("resize")?, self.whole("resize_dims")?);
        options.pad_value = self.whole("pad_value")?;
        Ok(options)
    }

    /// Refuses any that is left, since `subject` does not take it.
    pub fn finish(self, subject: &str) -> Result<()> {
        self.0.first().map_or(Ok(()), |(name, _)| {
            Err(Raised::input(format_args!("`{name}` is no option of {subject}")))
        })
    }
}

fn convert<'py, T: FromPyObjectOwned<'py>>(value: &Bound<'py, PyAny>, name: &str) -> Result<T> {
    value.extract().map_err(|cause: T::Error| {
        Raised::input(format_args!("`{name}`: {}", Into::<PyErr>::into(cause).value(value.py())))
    })
}

/// `{"5.field": 9}`, or text as `--set` takes it, or several such texts.
pub fn changes(value: &Bound<PyAny>) -> Result<Vec<FieldChange>> {
    let texts: Vec<String> = match value.cast::<PyMapping>() {
        Ok(mapping) => {
            let items: Vec<(Bound<PyAny>, Bound<PyAny>)> = mapping.items()?.extract()?;
            items.iter().map(|(field, value)| format!("{field}={value}")).collect()
        }
        Err(_) => several(value)?.iter().map(|it| text(it, "a change")).collect::<Result<_>>()?,
    };
    let parse = |it: &String| it.parse().map_err(|e| Raised::like(&e, format_args!("{it}: {e}")));
    texts.iter().map(parse).collect()
}
