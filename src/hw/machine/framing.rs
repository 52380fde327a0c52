//! Splits the two container forms of a command buffer into descriptors.

use super::{Engine, Fault, RunError};
use crate::hw::Chip;

const RECORD_HEADER: usize = 8;
const DMABUF_HEADER: usize = 128;
const DMABUF_MAGIC: [u8; 2] = [0xB5; 2];
const SEGMENT_RECORD: usize = 224;

/// The most descriptors in one buffer.
const MAX_INSTRUCTIONS: usize = 1 << 21;

/// One descriptor, as a cmdbuf would hold it.
#[derive(Clone, Debug)]
pub(super) struct Frame {
    pub engine: Engine,
    pub offset: usize,
    /// Both engines drain before this descriptor starts.
    pub after_barrier: bool,
    /// A TDMA descriptor uses only the first 64 bytes.
    pub bytes: [u8; 112],
}

impl Frame {
    pub fn new(engine: Engine, offset: usize, body: &[u8]) -> Self {
        let mut bytes = [0; 112];
        bytes[..body.len()].copy_from_slice(body);
        Self { engine, offset, after_barrier: false, bytes }
    }

    /// Appends it to a cmdbuf.
    pub fn write(&self, chip: Chip, buffer: &mut Vec<u8>) {
        let size = descriptor_size(self.engine);
        let engine = if self.engine == Engine::Tiu { 0 } else { 2 };
        buffer.extend([chip.magic(), size as u8, engine, 0, 0, 0, 0, 0]);
        buffer.extend(&self.bytes[..size]);
    }
}

fn descriptor_size(engine: Engine) -> usize {
    match engine {
        Engine::Tiu => 112,
        Engine::Tdma => 64,
    }
}

fn at(instruction: usize, offset: usize, fault: Fault) -> RunError {
    RunError { instruction, offset, layer: None, fault }
}

fn too_many() -> Fault {
    Fault::NotModelled(format!("a buffer of more than {MAX_INSTRUCTIONS} instructions"))
}

/// A cmdbuf is a run of records: magic, length, engine, five unused bytes, descriptor.
pub(super) fn cmdbuf(chip: Chip, buffer: &[u8]) -> Result<Vec<Frame>, RunError> {
    let mut records = Vec::new();
    let mut offset = 0;
    while offset < buffer.len() {
        if records.len() == MAX_INSTRUCTIONS {
            return Err(at(records.len(), offset, too_many()));
        }
        let (engine, body) =
            record(chip, &buffer[offset..]).map_err(|fault| at(records.len(), offset, fault))?;
        records.push(Frame::new(engine, offset, body));
        offset += RECORD_HEADER + body.len();
    }
    Ok(records)
}

fn record(chip: Chip, rest: &[u8]) -> Result<(Engine, &[u8]), Fault> {
    let cut_short = || Fault::Illegal("the buffer ends inside this record".into());
    let (&[magic, length, engine, ..], rest) =
        rest.split_first_chunk::<RECORD_HEADER>().ok_or_else(cut_short)?;
    super::require!(
        magic == chip.magic(),
        Illegal,
        "the record starts with {magic:#04x}{}, but {chip} records start with {:#04x}",
        Chip::of_magic(magic).map_or(String::new(), |other| format!(", as those of {other} do")),
        chip.magic()
    );
    let engine = match engine & 15 {
        0 => Engine::Tiu,
        2 => Engine::Tdma,
        1 => return Err(Fault::NotModelled("a record for engine 1, the CPU".into())),
        other => return Err(Fault::Illegal(format!("there is no engine {other}"))),
    };
    let size = descriptor_size(engine);
    super::require!(
        usize::from(length) == size,
        Illegal,
        "the record has length {length}, but a {engine} descriptor has {size} bytes"
    );
    Ok((engine, rest.get(..size).ok_or_else(cut_short)?))
}

/// A dmabuf is a header, a table of segments, and for each segment one queue per engine.
pub(super) fn dmabuf(buffer: &[u8]) -> Result<Vec<Frame>, RunError> {
    let illegal = |index, offset, text: &str| at(index, offset, Fault::Illegal(text.into()));
    let word = |bytes: &[u8], index: usize| u32::from_le_bytes(bytes.as_chunks().0[index]) as usize;
    if buffer.len() < DMABUF_HEADER || !buffer.starts_with(&DMABUF_MAGIC) {
        return Err(illegal(0, 0, "the dmabuf header is missing"));
    }
    let mut records: Vec<Frame> = Vec::new();
    // Queues may not share bytes, or a small file could stand for any number of instructions.
    let mut unclaimed = buffer.len();
    for segment in 0..word(buffer, 2) {
        let entry_offset = DMABUF_HEADER + segment * SEGMENT_RECORD;
        let first = records.len();
        let entry = buffer.get(entry_offset..entry_offset + SEGMENT_RECORD).ok_or_else(|| {
            illegal(first, entry_offset, "the dmabuf ends inside its segment table")
        })?;
        if word(entry, 0) != 2 {
            let fault = Fault::NotModelled(format!("a dmabuf segment of type {}", word(entry, 0)));
            return Err(at(first, entry_offset, fault));
        }
        for (engine, column) in [(Engine::Tiu, 1), (Engine::Tdma, 2)] {
            let size = descriptor_size(engine);
            let (length, start) = ((word(entry, column) & 0xFFFF) * size, word(entry, column + 2));
            if length == 0 {
                continue;
            }
            let queue =
                buffer.get(start..start + length).filter(|_| length <= unclaimed).ok_or_else(
                    || illegal(records.len(), entry_offset, "a queue does not fit in the dmabuf"),
                )?;
            unclaimed -= length;
            for (index, body) in queue.chunks(size).enumerate() {
                let mut record = Frame::new(engine, start + index * size, body);
                if engine == Engine::Tiu {
                    // The driver wants the first and last 16 bytes exchanged.
                    let (head, tail) = record.bytes.split_at_mut(96);
                    head[..16].swap_with_slice(tail);
                }
                record.after_barrier = segment > 0 && records.len() == first;
                records.push(record);
            }
        }
        if records.len() > MAX_INSTRUCTIONS {
            return Err(at(first, entry_offset, too_many()));
        }
    }
    Ok(records)
}
