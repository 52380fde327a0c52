//! The bytes that pass between `test` and a program. docs/test.md defines them.

use std::io::{self, Read};

use crate::verify::TestRequest;
use crate::verify::test::Abilities;
use crate::verify::thorough::Extras;
use crate::{DType, Tensor};

const GREETING: &[u8; 4] = b"QDM1";
const OUTPUTS: [DType; 4] = [DType::I8, DType::U8, DType::I16, DType::I32];
const MAX_COMPLAINT: usize = 4096;

/// What is wrong with the bytes that a program sent.
pub(super) enum Garbled {
    /// They ended after the first number, of the second that were due.
    Short(usize, usize),
    /// They start with these, which mean nothing here.
    Foreign(Vec<u8>),
    Complaint(String),
}

pub(super) fn request(request: &TestRequest) -> Vec<u8> {
    let flags =
        i32::from(request.relu) | i32::from(request.shift_mode) << 1 | i32::from(request.ramp) << 2;
    let output = OUTPUTS.iter().position(|&dtype| dtype == request.output).unwrap_or(0);
    let [outer, channels, run] = [request.outer, request.channels, request.run].map(|it| it as i32);
    let head = [
        outer,
        channels,
        run,
        flags,
        output as i32,
        request.qmin,
        request.qmax,
        request.placement as i32,
    ];
    let TestRequest { multiplier, rshift, bias, zero_point, addend, x, .. } = request;
    let words = [&head[..], multiplier, rshift, bias, zero_point, addend, x].concat();
    words.into_iter().flat_map(i32::to_le_bytes).collect()
}

/// As `read_exact`, but it tells how far it got. A pipe that breaks has ended.
fn fill(source: &mut impl Read, bytes: &mut [u8]) -> Result<(), Garbled> {
    let mut done = 0;
    while done < bytes.len() {
        match source.read(&mut bytes[done..]) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => return Err(Garbled::Short(done, bytes.len())),
            Ok(more) => done += more,
        }
    }
    Ok(())
}

fn word(source: &mut impl Read) -> Result<[u8; 4], Garbled> {
    let mut word = [0; 4];
    fill(source, &mut word).map(|()| word)
}

pub(super) fn greeting(source: &mut impl Read) -> Result<Abilities, Garbled> {
    let start = word(source)?;
    if start != *GREETING {
        return Err(Garbled::Foreign(start.into()));
    }
    let bits = u32::from_le_bytes(word(source)?);
    let [zero_point, addend, clamp, u8, i16, i32, shift_mode, ramps, placements] =
        std::array::from_fn(|bit| bits >> bit & 1 == 1);
    let extras = Extras { zero_point, addend, clamp, u8, i16, i32, shift_mode };
    Ok(Abilities { extras, ramps, placements })
}

pub(super) fn answer(source: &mut impl Read, mut y: Tensor) -> Result<Tensor, Garbled> {
    let start = word(source)?;
    match u32::from_le_bytes(start) as usize {
        0 => fill(source, y.bytes_mut()).map(|()| y),
        length @ ..=MAX_COMPLAINT => {
            let mut text = vec![0; length];
            fill(source, &mut text)?;
            Err(Garbled::Complaint(String::from_utf8_lossy(&text).into()))
        }
        _ => Err(Garbled::Foreign(start.into())),
    }
}

/// After the last answer, nothing may come.
pub(super) fn end(source: &mut impl Read) -> Result<(), Garbled> {
    let mut byte = [0];
    fill(source, &mut byte).map_or(Ok(()), |()| Err(Garbled::Foreign(byte.into())))
}
