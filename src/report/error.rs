//! A job that could not be done, in the forms that programs read.

use serde::{Serialize, Serializer};

use super::{Render, junit};
use crate::{Error, Judged, Verdict};

impl Judged for Error {
    fn verdict(&self) -> Verdict {
        Verdict::Incomplete
    }

    fn errors(&self) -> Vec<Error> {
        vec![self.clone()]
    }
}

impl Serialize for Error {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let file = self.file().map(|path| path.display().to_string());
        let (message, kind, line) = (self.to_string(), self.kind(), self.line());
        serde_json::json!({"error": message, "kind": kind, "file": file, "line": line})
            .serialize(serializer)
    }
}

impl Render for Error {
    /// There is no result, and errors are shown apart from the text.
    fn styled(&self, _verbose: bool) -> String {
        String::new()
    }

    fn junit(&self) -> Option<String> {
        Some(junit::document("qdmsim", [junit::error_suite(self)]))
    }
}
