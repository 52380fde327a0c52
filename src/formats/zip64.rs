//! The faulty zip64 end record that the vendor's C++ tools write.
//!
//! It gives its own length as 0x44 where 44 is meant, and the locator after it points elsewhere.

use std::io::{self, Read, Seek, SeekFrom};

use super::npy::Source;

/// The record, its locator and the plain end record, which close the file in that order.
const RECORD: usize = 56;
const TAIL: usize = RECORD + 20 + 22;

/// `source`, with that record put right if it has it.
pub(super) fn mended(mut source: Box<dyn Source>) -> io::Result<Box<dyn Source>> {
    let Some(start) = source.seek(SeekFrom::End(0))?.checked_sub(TAIL as u64) else {
        return Ok(source);
    };
    let mut tail = [0; TAIL];
    source.seek(SeekFrom::Start(start))?;
    source.read_exact(&mut tail)?;
    if !tail.starts_with(b"PK\x06\x06\x44\0\0\0\0\0\0\0")
        || !tail[RECORD..].starts_with(b"PK\x06\x07")
    {
        return Ok(source);
    }
    tail[4] = 44;
    tail[RECORD + 8..][..8].copy_from_slice(&start.to_le_bytes());
    Ok(Box::new(Mended { source, tail, start, position: start + TAIL as u64 }))
}

/// A file that reads as `tail` from `start` on.
struct Mended {
    source: Box<dyn Source>,
    tail: [u8; TAIL],
    start: u64,
    position: u64,
}

impl Read for Mended {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.source.read(buffer)?;
        let end = self.position + count as u64;
        for at in self.position.max(self.start)..end.min(self.start + TAIL as u64) {
            buffer[(at - self.position) as usize] = self.tail[(at - self.start) as usize];
        }
        self.position = end;
        Ok(count)
    }
}

impl Seek for Mended {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.source.seek(to).inspect(|&position| self.position = position)
    }
}
