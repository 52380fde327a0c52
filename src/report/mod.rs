//! The text, JSON, JUnit and HTML forms of reports. Nothing here decides a verdict.

mod bench;
pub(crate) mod builds;
mod check;
mod diff;
mod error;
mod explain;
mod export;
mod generate;
mod identify;
mod inspect;
pub(crate) mod junit;
mod list;
mod page;
mod profile;
mod run;
mod test;
pub(crate) mod text;
mod validate;

use serde::Serialize;
use serde_json::Value;

use crate::{Judged, Verdict};

/// The forms of a job's report. Each carries the report's [`Verdict`].
pub trait Render: Judged + Serialize {
    /// The text with ANSI styles, for a terminal. With `verbose` it leaves nothing out.
    fn styled(&self, verbose: bool) -> String;

    /// The same text without styles.
    fn text(&self, verbose: bool) -> String {
        anstream::adapter::strip_str(&self.styled(verbose)).to_string()
    }

    /// What `--format json` prints.
    fn json(&self) -> Value {
        // Through text, so that an f32 keeps its shortest digits.
        let text = serde_json::to_string(self).expect("reports have only text as keys");
        let mut value: Value = serde_json::from_str(&text).expect("it was just written");
        if let Value::Object(keys) = &mut value {
            keys.shift_insert(0, "verdict".into(), self.verdict().name().into());
        }
        value
    }

    /// JUnit XML, if the job has that form.
    fn junit(&self) -> Option<String> {
        None
    }

    /// A page that needs no other file, if the job has that form.
    fn html(&self) -> Option<String> {
        None
    }

    /// Panics with the report's text unless everything agreed.
    #[track_caller]
    fn assert_passed(&self) {
        let errors: String = self.errors().iter().map(|error| format!("{error}\n")).collect();
        assert!(self.verdict() == Verdict::Agreed, "\n{}{errors}", self.text(false));
    }
}
