//! The cycles of a transfer: a start, and then the slower of its two sides (V).

use super::{Clocks, WORD};
use crate::hw::machine::tdma::{Stream, Transfer, compression};
use crate::hw::machine::{Direction, Space, TransferForm, View};

/// Until the first bytes of a read come from DDR: fitted to the 418 plain loads of T.
const READ_START: f64 = 110.0;
/// Fitted to its 141 plain stores.
const WRITE_START: f64 = 65.0;
/// Fitted to its seven local copies.
const LOCAL_START: f64 = 20.0;
/// DDR is read and written in whole lines of this many bytes (V).
const LINE: usize = 64;
/// A read goes on over a gap of at most this many bytes (V).
const READ_GAP: usize = 16;

/// What a transfer takes.
#[derive(Clone, Copy, Debug)]
pub struct TransferCost {
    pub cycles: f64,
    /// The part of them before data flows.
    pub start_cycles: f64,
    /// The bytes of all the DDR lines that it reads and writes.
    pub ddr_bytes: u64,
    /// Those of them that it wants.
    pub wanted_bytes: u64,
    /// Whether local memory is the slower side, because its rows fill few of their words.
    pub local_is_slower: bool,
}

impl TransferCost {
    /// `known` is the memory that it reads, if that is constant.
    pub(super) fn of(transfer: &Transfer, clocks: Clocks, known: Option<&[u8]>) -> Self {
        let Transfer { direction, form, source, destination, stream, .. } = transfer;
        let is_stream = matches!(stream, Some(Stream::Source));
        let (mut words, mut ddr_bytes, mut wanted_bytes) = (0, 0, 0);
        for (view, gap, known) in [(source, READ_GAP, known), (destination, 0, None)] {
            let plain = view.count() * view.element.width();
            // Any other stream depends on the data. Counted as plain, those of T sum to within 3%.
            let stored = known.filter(|_| is_stream).and_then(|memory| {
                compression::stored_length(memory.get(view.place.start()..)?, view.count())
            });
            match view.space() {
                Some(Space::Local) => words += local_words(view),
                Some(Space::Global(_)) => {
                    ddr_bytes += stored.unwrap_or_else(|| line_bytes(view, *form, gap));
                    wanted_bytes += stored.unwrap_or(plain);
                }
                None => {}
            }
        }
        let start_cycles = match direction {
            // The header must come before the rest can be asked for. The 341 compressed loads of
            // weights in T take 110 cycles more than plain ones of their size, on average.
            Direction::Load if is_stream => 2.0 * READ_START,
            Direction::Load | Direction::Global => READ_START,
            Direction::Store => WRITE_START,
            Direction::Local => LOCAL_START,
        };
        let (ddr, local) = (ddr_bytes as f64 / clocks.ddr_bytes_a_cycle(), words as f64);
        Self {
            cycles: start_cycles + ddr.max(local),
            start_cycles,
            ddr_bytes: ddr_bytes as u64,
            wanted_bytes: wanted_bytes as u64,
            local_is_slower: ddr_bytes > 0 && local > ddr,
        }
    }
}

fn local_words(view: &View) -> usize {
    let ([n, c, h, w], size) = (view.shape, view.element.width());
    let joined = h == 1 || view.strides[2] == w * size;
    n * c * if joined { (h * w * size).div_ceil(WORD) } else { h * (w * size).div_ceil(WORD) }
}

/// The bytes of the DDR lines under a global tensor, if its region starts on a line.
fn line_bytes(view: &View, form: TransferForm, gap: usize) -> usize {
    // DDR is walked in its own order, whatever becomes of the elements.
    let [n, c, h, w] = std::array::from_fn(|axis| (view.shape[axis], view.strides[axis]));
    let (one, columns) = ((1, 0), view.count() / n.0);
    let (row, axes, gap) = match form {
        TransferForm::Tensor | TransferForm::Bytes | TransferForm::Fill => (w.0, [h, c, n], gap),
        TransferForm::SwapNc => (w.0, [h, n, c], gap),
        TransferForm::SwapCw => (c.0, [h, w, n], gap),
        TransferForm::Hwc => (w.0 * w.1, [h, n, one], gap),
        TransferForm::Matrix => (columns, [n, one, one], 0),
        TransferForm::MatrixTransposed => (n.0, [(columns, w.1), one, one], 0),
    };
    let mut run = row * view.element.width();
    let mut axes = axes.into_iter().filter(|&(count, _)| count > 1).peekable();
    while let Some((count, stride)) = axes.next_if(|(_, stride)| (run..=run + gap).contains(stride))
    {
        run += (count - 1) * stride;
    }

    // The other axes repeat that run. Count how many start at each byte of a line.
    let mut starts = [0; LINE];
    starts[view.place.start() % LINE] = 1;
    for (count, stride) in axes {
        let period = LINE >> stride.trailing_zeros().min(LINE.ilog2());
        let before = std::mem::replace(&mut starts, [0; LINE]);
        for (offset, runs) in before.into_iter().enumerate().filter(|&(_, runs)| runs > 0) {
            for index in 0..count.min(period) {
                starts[(offset + index * stride) % LINE] += runs * (count - index).div_ceil(period);
            }
        }
    }
    (0..LINE).map(|offset| starts[offset] * (offset + run).next_multiple_of(LINE)).sum()
}
