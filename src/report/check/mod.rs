//! The forms of a check's report.

mod junit;
mod text;

use std::fmt;

use anstream::adapter::strip_str;
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::Render;
use super::text::indent;
use crate::verify::{CaseReport, CaseStatus, CheckReport};
use crate::{Error, Judged};

impl CheckReport {
    /// Panics with the report's text unless every case passed.
    #[track_caller]
    pub fn assert_passed(&self) {
        Render::assert_passed(self);
        assert!(self.skipped() == 0, "\n{self}");
    }
}

impl Render for CheckReport {
    /// It has the warnings, since most belong to a case.
    fn styled(&self, verbose: bool) -> String {
        self.lines(verbose)
    }

    fn junit(&self) -> Option<String> {
        Some(junit::xml(self))
    }
}

impl Serialize for CheckReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let not_run = self.not_run().into_iter().map(|(isa, why)| (isa.name().into(), why.into()));
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("passed", &self.passed())?;
        map.serialize_entry("failed", &self.failed())?;
        map.serialize_entry("skipped", &self.skipped())?;
        map.serialize_entry("accepted", &self.count(&[CaseStatus::Accepted]))?;
        map.serialize_entry("isas", &self.isas())?;
        map.serialize_entry("isas_not_run", &not_run.collect::<serde_json::Map<_, _>>())?;
        map.serialize_entry("errors", &Vec::from_iter(self.errors().iter().map(Error::to_string)))?;
        map.serialize_entry("warnings", &self.warnings)?;
        map.serialize_entry("cases", &self.cases)?;
        map.end()
    }
}

impl fmt::Display for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text(false))
    }
}

impl fmt::Debug for CheckReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Display for CaseReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", strip_str(&(self.heading() + &indent(self.details(), 2))))
    }
}
