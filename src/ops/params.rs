//! An op's parameters: what it takes, and what a case gave.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::num::Limits;
use crate::{DType, Error, Result, Warning, WarningKind};

/// A parameter that an op takes.
#[derive(Clone, Copy)]
pub(crate) struct Param {
    pub name: &'static str,
    pub kind: ParamType,
    /// A number's default. That of a flag is false, and that of a word the first.
    pub default: Option<f64>,
    pub help: &'static str,
}

impl Param {
    pub fn default_value(&self) -> Option<Value> {
        match self.kind {
            ParamType::Word(words) => Some(Value::Word(words[0][0])),
            ParamType::Flag => Some(Value::Flag(false)),
            _ => self.default.map(Value::Number),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum ParamType {
    /// One of these words. Each is listed with the spellings that mean it, its own first.
    Word(&'static [&'static [&'static str]]),
    Flag,
    Number(DType),
    /// A number, or a list along `axis`.
    PerChannel(DType),
    /// 32 bits for each channel, which are stored unsigned but may be written signed.
    Multiplier,
    /// One value of the output's type. If it is absent, it is this one of the type's range.
    Level(fn(Limits) -> i64),
    /// An `f32` for each channel, which keeps the precision of `f64` for deriving a multiplier.
    Scale,
    /// A list whose length the op checks.
    List(DType),
    /// Relative to the vector file.
    Path,
}

impl ParamType {
    /// The type that its numbers are stored in, if it has any.
    pub fn dtype(self) -> Option<DType> {
        match self {
            Self::Number(dtype) | Self::PerChannel(dtype) | Self::List(dtype) => Some(dtype),
            Self::Multiplier => Some(DType::U32),
            Self::Level(_) => Some(DType::I32),
            Self::Scale => Some(DType::F32),
            Self::Word(_) | Self::Flag | Self::Path => None,
        }
    }

    /// The type that its numbers have as text.
    pub fn text_dtype(self) -> Option<DType> {
        if matches!(self, Self::Scale) { Some(DType::F64) } else { self.dtype() }
    }

    /// Whether it may be a list.
    pub fn takes_list(self) -> bool {
        matches!(self, Self::PerChannel(_) | Self::Multiplier | Self::Scale | Self::List(_))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Word(&'static str),
    Flag(bool),
    Number(f64),
    List(Vec<f64>),
    Path(PathBuf),
}

pub(super) const AXIS: Param = Param {
    name: "axis",
    kind: ParamType::Number(DType::I8),
    default: Some(1.0),
    help: "The dimension that lists run along; negative counts from the end.",
};

pub(super) const QMIN: Param = Param {
    name: "qmin",
    kind: ParamType::Level(|range| range.min),
    default: None,
    help: "The lowest result, if not that of the output's type.",
};

pub(super) const QMAX: Param = Param {
    name: "qmax",
    kind: ParamType::Level(|range| range.max),
    default: None,
    help: "The highest result, if not that of the output's type.",
};

/// Limits bytes that a kernel has saturated to their type, `output`.
pub(super) fn narrow(output: DType, limits: Limits, bytes: &mut [u8]) {
    let Limits { min, max } = limits;
    match output {
        _ if output.limits() == Some(limits) => {}
        DType::U8 => bytes.iter_mut().for_each(|it| *it = (*it).clamp(min as u8, max as u8)),
        _ => bytes.iter_mut().for_each(|it| *it = (*it as i8).clamp(min as i8, max as i8) as u8),
    }
}

/// Values that have their parameters' types, with the lines they came from.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Params(Vec<(&'static str, Value, Option<usize>)>);

impl Params {
    pub fn set(&mut self, name: &'static str, value: Value, line: Option<usize>) {
        match self.0.iter_mut().find(|entry| entry.0 == name) {
            Some(entry) => *entry = (name, value, line),
            None => self.0.push((name, value, line)),
        }
    }

    pub fn with(mut self, name: &'static str, value: Value) -> Self {
        self.set(name, value, None);
        self
    }

    pub fn with_number(self, name: &'static str, value: impl Into<f64>) -> Self {
        self.with(name, Value::Number(value.into()))
    }

    pub fn with_list<T: Into<f64>>(
        self,
        name: &'static str,
        list: impl IntoIterator<Item = T>,
    ) -> Self {
        self.with(name, Value::List(list.into_iter().map(T::into).collect()))
    }

    pub fn without(mut self, name: &str) -> Self {
        self.0.retain(|entry| entry.0 != name);
        self
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &Value)> {
        self.0.iter().map(|(name, value, _)| (*name, value))
    }

    pub fn get(&self, name: &str) -> Option<&Value> {
        self.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
    }

    /// An error that names the parameter and its line.
    pub fn error(&self, name: &str, cause: impl fmt::Display) -> Error {
        let line = self.0.iter().find(|entry| entry.0 == name).and_then(|entry| entry.2);
        Error::new(cause).about(format_args!("parameter `{name}`")).at_line(line)
    }

    pub fn word(&self, name: &str) -> Option<&'static str> {
        if let Some(Value::Word(word)) = self.get(name) { Some(word) } else { None }
    }

    pub fn flag(&self, name: &str) -> bool {
        self.get(name) == Some(&Value::Flag(true))
    }

    pub fn path(&self, name: &str) -> Result<&Path> {
        match self.get(name) {
            Some(Value::Path(path)) => Ok(path),
            _ => Err(self.missing(name)),
        }
    }

    /// The one number or the whole list; nothing if the parameter is absent.
    pub fn numbers(&self, name: &str) -> &[f64] {
        match self.get(name) {
            Some(Value::Number(number)) => std::slice::from_ref(number),
            Some(Value::List(list)) => list,
            _ => &[],
        }
    }

    /// A parameter's value for one channel, once [`Params::channels`] has checked the lists.
    pub fn at(&self, name: &str, channel: usize) -> Option<f64> {
        let numbers = self.numbers(name);
        numbers.get(channel).or(numbers.first()).copied()
    }

    /// A parameter that has a default, or has been required.
    pub fn number(&self, name: &str) -> f64 {
        self.at(name, 0).unwrap_or_default()
    }

    pub fn require(&self, name: &str) -> Result<()> {
        self.get(name).map(drop).ok_or_else(|| self.missing(name))
    }

    fn missing(&self, name: &str) -> Error {
        self.error(name, "it is needed here, but missing")
    }

    /// Refuses the first number of a parameter that is not `valid`, saying what it must be.
    pub fn check(
        &self,
        name: &str,
        valid: impl Fn(f64) -> bool,
        rule: impl fmt::Display,
    ) -> Result<()> {
        let numbers = self.numbers(name);
        let Some(at) = numbers.iter().position(|&number| !valid(number)) else { return Ok(()) };
        let place = if numbers.len() > 1 { format!(" (channel {at})") } else { String::new() };
        Err(self.error(name, format_args!("{}{place} {rule}", shortest(numbers[at]))))
    }

    pub fn check_range(&self, name: &str, limits: Limits, whose: impl fmt::Display) -> Result<()> {
        let rule = format_args!("is outside {limits}, the range of {whose}");
        self.check(name, |number| limits.contains(number as i64), rule)
    }

    /// The type that `output` names; `i8` if it is absent.
    pub fn output(&self) -> DType {
        self.word("output").and_then(|word| word.parse().ok()).unwrap_or(DType::I8)
    }

    /// The range of that type.
    pub fn output_range(&self) -> Limits {
        self.output().limits().unwrap_or(Limits::I8)
    }

    /// What results saturate to: `qmin` and `qmax`, within the range of the output's type.
    pub fn limits(&self) -> Result<Limits> {
        let range = self.output_range();
        let end = |name, default| {
            self.check_range(name, range, self.output())?;
            Ok::<_, Error>(self.at(name, 0).map_or(default, |end| end as i64))
        };
        let (min, max) = (end("qmin", range.min)?, end("qmax", range.max)?);
        self.check("qmin", |_| min <= max, format_args!("is above qmax, {max}"))?;
        Ok(Limits { min, max })
    }

    /// A zero point of an integer type; 0 if absent.
    pub fn zero_point(&self, name: &str, dtype: DType) -> Result<i32> {
        self.check_range(name, dtype.limits().unwrap_or(Limits::I32), dtype)?;
        Ok(self.number(name) as i32)
    }

    /// A tensor's scale. It must be finite, and for the chip's arithmetic positive. The host
    /// kernels compute something from any other value too, which earns a warning.
    pub fn scale(&self, name: &str, for_chip: bool, warnings: &mut Vec<Warning>) -> Result<f32> {
        self.require(name)?;
        self.check(name, f64::is_finite, "is not finite, so it cannot be a scale")?;
        let scale = self.number(name) as f32;
        if for_chip {
            self.check(
                name,
                |scale| scale > 0.0,
                "is not positive, as qdm needs a tensor's scale to be",
            )?;
        } else if scale <= 0.0 {
            let text = format!("{name} is {scale}; a tensor's scale is normally positive");
            warnings.push(Warning::new(WarningKind::Parameter, text));
        }
        Ok(scale)
    }

    pub fn lists(&self) -> impl Iterator<Item = (&'static str, &[f64])> {
        self.iter().filter_map(|(name, value)| match value {
            Value::List(list) => Some((name, &list[..])),
            _ => None,
        })
    }

    /// For a job that takes its channels from the lists.
    pub fn refuse_empty_lists(&self) -> Result<()> {
        match self.lists().find(|(_, list)| list.is_empty()) {
            Some((name, _)) => {
                Err(self.error(name, "the list is empty; give each channel a value"))
            }
            None => Ok(()),
        }
    }

    /// The length of the lists, if there are any.
    pub fn list_length(&self) -> Option<usize> {
        self.lists().next().map(|(_, list)| list.len())
    }

    fn axis(&self) -> isize {
        self.at("axis", 0).or(AXIS.default).unwrap_or_default() as isize
    }

    /// The dimension of `shape` that `axis` names, if it has one.
    pub fn axis_in(&self, shape: &[usize]) -> Option<usize> {
        let (axis, rank) = (self.axis(), shape.len() as isize);
        (-rank..rank).contains(&axis).then(|| axis.rem_euclid(rank) as usize)
    }

    /// Checks the lists against `shape`. Returns how many channels have their own parameters,
    /// and how many elements in a row belong to one.
    pub fn channels(&self, shape: &[usize]) -> Result<(usize, usize)> {
        let Some((first, _)) = self.lists().next() else { return Ok((1, shape.iter().product())) };
        let Some(axis) = self.axis_in(shape) else {
            let axis = self.axis();
            let cause = format!(
                "the list runs along axis {axis}, which shape {shape:?} does not have; set `axis`"
            );
            return Err(self.error(first, cause));
        };
        if let Some((name, list)) = self.lists().find(|(_, list)| list.len() != shape[axis]) {
            let (given, needed) = (list.len(), shape[axis]);
            let cause = format!(
                "the list has {given} values, but axis {axis} of shape {shape:?} has {needed}"
            );
            return Err(self.error(name, cause));
        }
        Ok((shape[axis], shape[axis + 1..].iter().product()))
    }

    /// A shape that has `channels` along `axis`, and `each` elements for every one of them.
    pub fn shape_for(&self, channels: usize, each: usize) -> Vec<usize> {
        let axis = self.axis();
        let rank = 3.max(if axis < 0 { -axis } else { axis + 1 });
        let (axis, last) = (axis.rem_euclid(rank) as usize, rank as usize - 1);
        let mut shape = vec![1; last + 1];
        shape[if axis == last { last - 1 } else { last }] = each;
        shape[axis] = channels;
        shape
    }

    /// The same parameters with each list repeated or cut to `channels` values.
    pub fn with_channels(mut self, channels: usize) -> Self {
        for (_, value, _) in &mut self.0 {
            if let Value::List(list) = value {
                *list = list.iter().copied().cycle().take(channels).collect();
            }
        }
        self
    }

    /// These parameters, replaced by those of `other` where it has them.
    pub fn overridden_by(self, other: &Self) -> Self {
        other.iter().fold(self, |params, (name, value)| params.with(name, value.clone()))
    }

    /// The parameters of one channel alone.
    pub fn of_channel(&self, channel: usize) -> Self {
        let narrow = |&(name, ref value, line): &(_, Value, _)| match value {
            Value::List(list) => (name, Value::Number(list[channel % list.len()]), line),
            other => (name, other.clone(), line),
        };
        Self(self.0.iter().filter(|entry| entry.0 != "axis").map(narrow).collect())
    }
}

/// A parameter's number as it was typed: every one is an integer or an `f32`.
fn shortest(number: f64) -> String {
    let integer = number.fract() == 0.0 && number.abs() < 1e15;
    (if integer { DType::I32 } else { DType::F32 }).format(number)
}
