//! Telling what a file is, so that none is misread or replaced by another kind.

use std::fmt;
use std::io::{self, Read};
use std::path::Path;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileKind {
    Npz,
    Npy,
    Html,
    Vectors,
    Snapshot,
    Model,
    Picture,
    /// Any other text: source code, a dump, a trace, JSON.
    Text,
    /// Any other bytes, such as a memory image.
    Raw,
}

impl FileKind {
    const SIGNATURES: [(&[u8], Self); 9] = [
        (b"PK\x03\x04", Self::Npz),
        (b"PK\x05\x06", Self::Npz),
        (b"\x93NUMPY", Self::Npy),
        (b"CviModel", Self::Model),
        (b"\x89PNG", Self::Picture),
        (b"\xff\xd8\xff\xe0", Self::Picture),
        (b"\xff\xd8\xff\xe1", Self::Picture),
        (b"<!doctype html", Self::Html),
        (b"<html", Self::Html),
    ];
    const EXTENSIONS: [(&[&str], Self); 8] = [
        (&["npz"], Self::Npz),
        (&["npy"], Self::Npy),
        (&["html", "htm"], Self::Html),
        (&["yaml", "yml"], Self::Vectors),
        (&["snapshot"], Self::Snapshot),
        (&["cvimodel", "bmodel"], Self::Model),
        (&["jpg", "jpeg", "png", "bmp"], Self::Picture),
        (&["bin"], Self::Raw),
    ];

    /// The bytes that tell a file's kind.
    pub fn head(file: impl Read) -> io::Result<Vec<u8>> {
        let mut head = Vec::new();
        file.take(512).read_to_end(&mut head).map(|_| head)
    }

    /// The kind of a file that starts with `head`: by its signature, or else by its name.
    pub fn of(path: &Path, head: &[u8]) -> Self {
        let named =
            Self::EXTENSIONS.iter().find(|(ends, _)| super::files::has_extension(path, ends));
        let is_text =
            !head.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace());
        let other = if is_text { Self::Text } else { Self::Raw };
        Self::signed(head).or(named.map(|row| row.1)).unwrap_or(other)
    }

    /// The kind whose signature `head` starts with.
    pub fn signed(head: &[u8]) -> Option<Self> {
        let starts =
            |with: &[u8]| head.get(..with.len()).is_some_and(|it| it.eq_ignore_ascii_case(with));
        Self::SIGNATURES.iter().find(|(signature, _)| starts(signature)).map(|row| row.1)
    }
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Npz => "an npz file",
            Self::Npy => "an npy file",
            Self::Html => "an HTML page",
            Self::Vectors => "a YAML file",
            Self::Snapshot => "a snapshot file",
            Self::Model => "a model",
            Self::Picture => "a picture",
            Self::Text => "a text file",
            Self::Raw => "a file of raw bytes",
        })
    }
}
