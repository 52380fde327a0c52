//! Writes a command buffer out of another's instructions and plain transfers.

use super::codes::TransferFormat;
use super::fields::{Field, tdma, tiu};
use super::framing::Frame;
use super::{Direction, Engine, Program, Role};
use crate::hw::Chip;

/// A buffer in which each instruction waits for all before it.
pub struct Excerpt {
    chip: Chip,
    bytes: Vec<u8>,
    /// The last id of each engine.
    ids: [usize; 2],
}

/// Bytes of local memory, as a tensor whose channels are dealt out over the lanes.
#[derive(Clone, Copy)]
pub struct LocalBlock {
    /// Of its first byte.
    pub address: usize,
    /// Items, channels, and bytes in each channel.
    pub shape: [usize; 3],
    /// Between items, and between rounds of the lanes.
    pub strides: [usize; 2],
}

impl Excerpt {
    /// The most instructions for which there are ids.
    pub const MAX_INSTRUCTIONS: usize = u16::MAX as usize;

    /// An empty buffer.
    pub fn new(chip: Chip) -> Self {
        Self { chip, bytes: Vec::new(), ids: [0; 2] }
    }

    /// The number of instructions so far.
    pub fn count(&self) -> usize {
        self.ids.iter().sum()
    }

    /// The cmdbuf.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Adds an instruction of `program`, with each global operand at the address given for it.
    pub fn copy(&mut self, program: &Program, index: usize, addresses: &[(Role, usize)]) {
        let mut frame = program.frames[index].clone();
        addresses.iter().for_each(|&(side, address)| self.place(&mut frame, side, address));
        self.push(frame);
    }

    /// Adds a load of `block` from packed bytes at `address`, or a store of it to there.
    pub fn transfer(
        &mut self,
        direction: Direction,
        block: LocalBlock,
        address: usize,
        layer: u16,
    ) {
        use tdma::*;
        const SOURCE: [&Field; 7] =
            [SRC_BASE_ADDR_LOW, SRC_FMT, SRC_C, SRC_H, SRC_W, SRC_N_STRIDE, SRC_C_STRIDE_LOW];
        const DESTINATION: [&Field; 7] =
            [DST_BASE_ADDR_LOW, DST_FMT, DST_C, DST_H, DST_W, DST_N_STRIDE, DST_C_STRIDE_LOW];
        let ([n, c, w], format) = (block.shape, TransferFormat::Int8 as usize);
        let local = [block.address, format, c, 1, w, block.strides[0], block.strides[1]];
        let global = [address, format, c, 1, w, c * w, w];
        let (side, values) = match direction {
            Direction::Load => (Role::Source, [global, local]),
            _ => (Role::Destination, [local, global]),
        };
        let common = [
            (VLD, 1),
            (BAR_EN, 1),
            (TRANS_DIR, direction as usize),
            (SRC_N, n),
            (SRC_H_STRIDE, w),
            (DST_H_STRIDE, w),
            (LAYER_ID, layer.into()),
        ];
        let mut frame = Frame::new(Engine::Tdma, 0, &[]);
        let sides = SOURCE.into_iter().chain(DESTINATION).zip(values.into_iter().flatten());
        self.set(&mut frame, sides.chain(common));
        self.place(&mut frame, side, address);
        self.push(frame);
    }

    fn set(&self, frame: &mut Frame, values: impl IntoIterator<Item = (&'static Field, usize)>) {
        values.into_iter().for_each(|(field, value)| field.set(self.chip, &mut frame.bytes, value));
    }

    fn place(&self, frame: &mut Frame, side: Role, address: usize) {
        use tdma::*;
        let fields = match side {
            Role::Source => [SRC_BASE_REG_SEL, SRC_BASE_ADDR_LOW, SRC_BASE_ADDR_HIGH],
            _ => [DST_BASE_REG_SEL, DST_BASE_ADDR_LOW, DST_BASE_ADDR_HIGH],
        };
        self.set(frame, fields.into_iter().zip([0, address, self.chip.global_start() >> 32]));
    }

    /// Gives it the next id, and takes it out of any overlap with a neighbour.
    fn push(&mut self, mut frame: Frame) {
        self.ids[frame.engine as usize] += 1;
        let [computed, moved] = self.ids;
        let values = match frame.engine {
            Engine::Tiu => {
                use tiu::*;
                [(CMD_ID_TPU, computed), (CMD_ID_GDMA, moved), (CMD_ID_EN, 1), (CMD_PRE_EXE, 0)]
            }
            Engine::Tdma => {
                use tdma::*;
                [(CMD_ID, moved), (WAIT_ID_TPU, computed), (EOD, 0), (INTRA_CMD_PARAL, 0)]
            }
        };
        self.set(&mut frame, values);
        frame.write(self.chip, &mut self.bytes);
    }
}
