//! The vector commands, through the binary.

mod calls;
mod check;
mod designs;
mod export;
mod formats;
mod identify;
mod input;
mod layers;
mod safety;
mod snapshots;
mod tools;
mod verdicts;

use std::path::{Path, PathBuf};
use std::process::Command;

/// The example of the manual. Its expected values came from QuantHelper.h and gemmlowp.
const CASE: &str = "version: 1
cases:
  - name: conv1
    op: requantize
    params: {mode: qdm, multiplier: [1518500250, 0x40000000], rshift: [7, 3], axis: 1}
    inputs:
      x: {dtype: i32, shape: [1, 2, 2], data: [100, -100, 12, -12]}
    expected:
      y: {dtype: i8, shape: [1, 2, 2], data: [1, -1, 1, -1]}
";

/// A scratch folder in which commands run.
struct Folder(tempfile::TempDir);

struct Output {
    code: i32,
    stdout: String,
    stderr: String,
}

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// `text` with its one `old` replaced.
fn edit(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "{old}");
    text.replace(old, new)
}

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn with(name: &str, contents: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write(name, contents);
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn copy_in(&self, path: &str) {
        let from = in_repository(path);
        std::fs::copy(&from, self.0.path().join(from.file_name().unwrap())).unwrap();
    }

    fn names(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn run(&self, arguments: &str) -> Output {
        let mut command = Command::new(env!("CARGO_BIN_EXE_qdmsim"));
        let output = command
            .args(arguments.split(' '))
            .current_dir(&self.0)
            .env("NO_COLOR", "1")
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Output {
            code: output.status.code().unwrap(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// Standard output, given the exit status that is expected.
    #[track_caller]
    fn expect(&self, code: i32, arguments: &str) -> String {
        let output = self.run(arguments);
        assert_eq!(output.code, code, "{arguments}\n{}{}", output.stdout, output.stderr);
        output.stdout
    }

    #[track_caller]
    fn json(&self, code: i32, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.expect(code, &format!("{arguments} --format json"))).unwrap()
    }

    /// The message of a command that must be refused.
    #[track_caller]
    fn refusal(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert_eq!(output.code, 2, "{arguments}\n{}{}", output.stdout, output.stderr);
        output.stderr
    }
}

/// A report without the lines that depend on the CPU.
fn portable(report: &str) -> String {
    let kept =
        report.lines().filter(|line| !line.starts_with("SIMD levels") && !line.starts_with("Not "));
    kept.map(|line| format!("{line}\n")).collect()
}
