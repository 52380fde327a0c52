//! From the sums to the layers that matter, with their causes and remedies.

use std::collections::BTreeSet;

use super::form::Form;
use super::pairing::Pairing;
use super::report::{Cause, RankedLayer};
use super::sums::LayerSums;
use crate::runtime::input::three_digits;

/// What storing costs a float layer, in dB.
const FLOAT_DB: f64 = 55.0;
/// A result this far below what the rounding of a layer and its inputs explains has another cause.
const UNEXPLAINED_DB: f64 = 10.0;
/// Below this a layer is damaged, whatever its effect. Sound ones have 25 dB or more.
pub(crate) const DAMAGED_DB: f64 = 20.0;
/// No layer stands out unless the largest effect is this many times the median.
const OUTSTANDING: f64 = 5.0;
/// A layer matters if its effect is this many times the median, and this share of the largest.
const MATTERS: [f64; 2] = [2.0, 0.1];
/// The most lines of a qtable, unless more are asked for.
const QTABLE_LINES: usize = 10;

pub(super) struct Ranking {
    /// The most harmful first.
    pub layers: Vec<RankedLayer>,
    pub worst: Option<String>,
    pub qtable: Vec<String>,
}

/// One pair, judged.
struct Row<'a> {
    form: &'a Form,
    /// The layer that the compiler's tables know: this one, or what it is a cast of.
    origin: &'a Form,
    sums: LayerSums,
    /// The rows that it is computed from, and those that are computed from it.
    sources: Vec<usize>,
    readers: Vec<usize>,
    stored_db: f64,
    own_db: f64,
    cause: Cause,
    effect: f64,
}

impl Row<'_> {
    fn is_cast(&self) -> bool {
        self.form.name != self.origin.name
    }

    fn is_damaged(&self) -> bool {
        self.own_db < DAMAGED_DB
    }

    /// A float input or a widening cast loses nothing, unless something is wrong with it.
    fn is_listed(&self) -> bool {
        self.form.is_quantized() || !(self.is_cast() || self.form.is_input) || self.is_damaged()
    }
}

/// `sources` is by the candidate's layers, and `sums` by pairs. `lines` is the length of the qtable,
/// if the user chose it.
pub(super) fn rank(
    pairing: &Pairing,
    sums: &[LayerSums],
    sources: &[BTreeSet<usize>],
    lines: Option<usize>,
) -> Ranking {
    let rows = rows(pairing, sums, sources);
    let has_effects = pairing.baseline.build().is_some();
    let listed: Vec<_> = (0..rows.len()).filter(|&at| rows[at].is_listed()).collect();
    // Without effects, the size of each layer's own error stands in.
    let harm = |at: usize| match has_effects {
        true => rows[at].effect,
        false => 10f64.powf(-rows[at].own_db / 20.0),
    };
    let mut order = listed.clone();
    order.sort_by(|&a, &b| harm(b).total_cmp(&harm(a)));
    let [largest, median] =
        [0, order.len() / 2].map(|at| order.get(at).map_or(0.0, |&it| harm(it)));

    // A bad scale spoils the next layers about as much, so the earliest is named. In a short
    // network they make the median.
    let stands_out = has_effects && largest >= OUTSTANDING * median;
    let worst = listed.iter().copied().find(|&at| {
        harm(at) > 0.0 && harm(at) >= largest / 2.0 && (stands_out || rows[at].is_damaged())
    });
    let matters = |at: usize| match has_effects {
        true => {
            let is_large = harm(at) >= MATTERS[0] * median || rows[at].is_damaged();
            worst.is_some() && is_large && harm(at) >= MATTERS[1] * largest || worst == Some(at)
        }
        false => rows[at].is_damaged(),
    };
    let culprit = |at: usize| {
        let is_worse = |&it: &usize| rows[it].stored_db < rows[at].own_db - UNEXPLAINED_DB;
        let sources = rows[at].sources.iter().copied();
        sources.filter(is_worse).find(|&it| matters(it) && rows[it].is_damaged())
    };

    let advises = pairing.baseline.build().is_none_or(|it| it.is_float);
    let describe = |&at: &usize| {
        let Row { form, sums, own_db, cause, effect, .. } = rows[at];
        let inherits = culprit(at).filter(|_| matters(at) && worst != Some(at));
        let cause = (matters(at) && inherits.is_none()).then_some(cause);
        RankedLayer {
            name: form.name.clone(),
            position: listed.partition_point(|&it| it < at),
            dtype: form.dtype,
            scale: form.scale,
            own_db,
            total_db: sums.plain.db(),
            effect: has_effects.then_some(effect),
            range_used: form.threshold().map(|it| sums.stored.peak / f64::from(it)),
            cause,
            inherits: inherits.map(|it| rows[it].form.name.clone()),
            remedy: cause.filter(|_| advises).map(|_| remedy(&rows, at)),
        }
    };

    let (mut qtable, mut seen) = (Vec::new(), BTreeSet::new());
    let chosen =
        order.iter().copied().filter(|&at| matters(at) || lines.is_some() && harm(at) > 0.0);
    for at in chosen.filter(|&at| advises && rows[at].form.is_quantized()) {
        // A layer in BF16 is cast back with the same threshold, unless its readers are in BF16 too.
        let row = &rows[at];
        let needs_readers = row.stored_db < DAMAGED_DB || row.is_cast() || row.form.is_input;
        let with = if needs_readers { readers(&rows, at) } else { Vec::new() };
        let all = [at].into_iter().chain(with).map(|it| rows[it].origin);
        let new = all.filter(|it| !it.is_input && seen.insert(&it.name));
        qtable.extend(new.map(|it| it.name.clone()));
    }
    qtable.truncate(lines.unwrap_or(QTABLE_LINES));
    Ranking {
        layers: order.iter().map(describe).collect(),
        worst: worst.map(|at| rows[at].form.name.clone()),
        qtable,
    }
}

fn rows<'a>(pairing: &'a Pairing, sums: &[LayerSums], sources: &[BTreeSet<usize>]) -> Vec<Row<'a>> {
    let (pairs, forms) = (&pairing.layers, &pairing.candidate.forms);
    let mut rows: Vec<Row> = Vec::new();
    for (at, (pair, &sums)) in pairs.iter().zip(sums).enumerate() {
        let form = &forms[pair.candidate];
        let row_of = |layer: &usize| pairs.binary_search_by_key(layer, |it| it.candidate).ok();
        let sources: Vec<_> = sources[pair.candidate].iter().filter_map(row_of).collect();
        sources.iter().for_each(|&source| rows[source].readers.push(at));
        let stored_db = if form.dtype.is_float() { FLOAT_DB } else { sums.stored.db() };
        let limit = sources.iter().map(|&it| rows[it].stored_db).fold(stored_db, f64::min);
        let (own_db, cause) = match sums.fed.db() {
            fed if fed < limit - UNEXPLAINED_DB => (fed, Cause::Weights),
            _ if sums.saturated.share_of(sums.stored) > 0.5 => (stored_db, Cause::Clipped),
            _ => (stored_db, Cause::Coarse),
        };
        let (origin, effect) = (&forms[pair.source.unwrap_or(pair.candidate)], sums.effect.mean());
        let readers = Vec::new();
        rows.push(Row { form, origin, sums, sources, readers, stored_db, own_db, cause, effect });
    }
    rows
}

/// The layers that see the steps of one: its readers, and those of a cast or of a reader that
/// keeps its scale.
fn readers(rows: &[Row], of: usize) -> Vec<usize> {
    let (mut found, mut open) = (BTreeSet::new(), vec![of]);
    while let Some(at) = open.pop() {
        let new = rows[at].readers.iter().copied().filter(|&it| found.insert(it));
        open.extend(new.filter(|&it| rows[it].is_cast() || rows[it].form.is_like(rows[of].form)));
    }
    found.into_iter().filter(|&at| !rows[at].is_cast()).collect()
}

fn remedy(rows: &[Row], at: usize) -> String {
    let Row { form, origin, sums, cause, .. } = rows[at];
    let Some(threshold) = form.threshold().map(f64::from) else {
        return "it is a float layer already, so check it with `validate`".into();
    };
    let readers = readers(rows, at);
    let names = |all: &[usize]| {
        let names: Vec<_> =
            all.iter().take(3).map(|&it| format!("`{}`", rows[it].form.name)).collect();
        names.join(", ") + if all.len() > 3 { ", ..." } else { "" }
    };
    let in_bf16 = match (origin.is_input || !origin.is_quantized(), readers.is_empty()) {
        (true, false) => format!("put {} in BF16", names(&readers)),
        (false, false) => format!("put it and {} in BF16", names(&readers)),
        (_, true) => "put it in BF16".into(),
    };
    let subject = if rows[at].is_cast() {
        format!("the threshold of `{}`", origin.name)
    } else {
        "its threshold".into()
    };
    let (peak, is_idle) = (sums.stored.peak, sums.stored.peak < threshold / 2.0);
    let limits = format!("{subject} from {} to {}", three_digits(threshold), three_digits(peak));
    // A concatenation gives its inputs the scale that the largest of them needs.
    let is_wider =
        |&&it: &&usize| rows[it].form.is_like(form) && rows[it].sums.stored.peak > 2.0 * peak;
    match (cause, readers.iter().find(is_wider)) {
        (Cause::Weights, _) => {
            "put it in BF16, whether 8-bit weights or the compiler are at fault".into()
        }
        (Cause::Clipped, _) => format!("raise {limits}, or {in_bf16}"),
        (Cause::Coarse, Some(&wider)) if is_idle => format!(
            "it reaches {} and shares a threshold of {} with `{}`; keep them apart, or {in_bf16}",
            three_digits(peak),
            three_digits(threshold),
            rows[wider].form.name
        ),
        (Cause::Coarse, _) if is_idle && peak > 0.0 => format!("lower {limits}, or {in_bf16}"),
        (Cause::Coarse, _) if rows[at].is_cast() || rows[at].is_damaged() => in_bf16,
        (Cause::Coarse, _) => "put it in BF16".into(),
    }
}
