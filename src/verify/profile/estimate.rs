//! One model's timeline, and its time shared out among the layers.

use super::owners::Owners;
use super::report::{LayerProfile, ModelProfile, Span, UntimedRoutine};
use super::tally::Tally;
use crate::formats::cvimodel::WEIGHTS;
use crate::hw::machine::timing::{self, CALL_MS, Clocks, peak_macs};
use crate::hw::machine::{Engine, Space};
use crate::runtime::Routine;
use crate::runtime::layers::Layers;
use crate::verify::MemorySummary;
use crate::{Chip, Control, Model, Result};

/// Adds the model's layers to `layers`.
pub(super) fn estimate(
    model: &Model,
    position: usize,
    names: &Layers,
    (clocks, assumed): (Clocks, String),
    layers: &mut Vec<LayerProfile>,
    control: Control,
) -> Result<ModelProfile> {
    let (chip, first_layer) = (model.chip(), layers.len());
    let weights = (Space::Global(WEIGHTS as u8), model.weights().bytes());
    let (mut owners, mut tallies) = (Owners::new(model, names), Vec::<Tally>::new());
    let (mut spans, mut not_timed, mut cycles) = (Vec::new(), Vec::new(), 0.0);
    for routine in model.routines() {
        control.check()?;
        let section = match routine {
            &Routine::Tpu(section) => section,
            Routine::Cpu(routine) => {
                let (function, layer) = (routine.call.function.clone(), routine.layer().to_owned());
                not_timed.push(UntimedRoutine { function, layer, after_ms: clocks.ms(cycles) });
                continue;
            }
        };
        let program = model.sections()[section].program.as_ref().map_err(Clone::clone);
        let steps = program.and_then(|program| timing::time(program, clocks, weights));
        let steps = steps.map_err(|error| model.locate(section, &error))?;
        for (step, layer) in steps.iter().zip(owners.of(section, &steps)) {
            tallies.resize_with(tallies.len().max(layer + 1), Tally::default);
            tallies[layer].add(model, step);
            spans.push(Span {
                engine: step.instruction.engine(),
                start: cycles + step.start,
                end: cycles + step.end,
                layer: first_layer + layer,
                kind: step.instruction.kind(),
                instruction: step.instruction.index(),
            });
        }
        cycles += steps.iter().map(|step| step.end).fold(0.0, f64::max);
    }
    share_out(&spans, |layer, time| tallies[layer - first_layer].time += time);

    layers.extend(owners.names().into_iter().zip(&tallies).map(|((name, number), tally)| {
        LayerProfile {
            name: name.map_or_else(|| format!("layer {number}"), str::to_owned),
            model: position,
            operation: tally.operation(),
            ms: clocks.ms(tally.time),
            compute_ms: clocks.ms(tally.tiu),
            transfer_ms: clocks.ms(tally.tdma),
            macs: tally.macs,
            multiplier_use: tally.use_in(chip, tally.time),
            ddr_bytes: tally.ddr_bytes,
            bound: tally.bound(),
            reason: tally.reason(chip),
        }
    }));
    let total_ms =
        |part: fn(&Tally) -> f64| clocks.ms(tallies.iter().map(part).fold(0.0, |a, b| a + b));
    let (tpu_ms, macs) = (clocks.ms(cycles), tallies.iter().map(|it| it.macs).sum());
    Ok(ModelProfile {
        name: model.path().map_or(model.header().name.clone(), |path| path.display().to_string()),
        chip,
        mhz: clocks.mhz,
        assumed,
        ms: tpu_ms + CALL_MS,
        tpu_ms,
        cycles,
        compute_ms: total_ms(|it| it.tiu),
        transfer_ms: total_ms(|it| it.tdma),
        macs,
        multiplier_use: macs as f64 / peak_macs(chip) as f64 / cycles.max(1.0),
        ddr_bytes: tallies.iter().map(|it| it.ddr_bytes).sum(),
        memory: MemorySummary::of(model),
        not_timed,
        caveats: caveats(chip, tpu_ms, total_ms(|it| it.bf16)),
        spans,
    })
}

/// Charges each moment to the layer that the TIU computes, or else to the one that the TDMA works
/// for. One of the engines is always busy, so the charges add up to the whole.
fn share_out(spans: &[Span], mut charge: impl FnMut(usize, f64)) {
    let on = |engine| spans.iter().filter(move |span| span.engine == engine);
    on(Engine::Tiu).for_each(|span| charge(span.layer, span.end - span.start));
    let mut computing = on(Engine::Tiu).peekable();
    for transfer in on(Engine::Tdma) {
        let overlap =
            |it: &Span| (it.end.min(transfer.end) - it.start.max(transfer.start)).max(0.0);
        let mut hidden = 0.0;
        while let Some(done) = computing.next_if(|it| it.end <= transfer.end) {
            hidden += overlap(done);
        }
        hidden += computing.peek().map_or(0.0, |it| overlap(it));
        charge(transfer.layer, (transfer.end - transfer.start - hidden).max(0.0));
    }
}

fn caveats(chip: Chip, tpu_ms: f64, bf16_ms: f64) -> Vec<String> {
    let of_chip = match chip {
        Chip::Cv181x => None,
        Chip::Cv180x => Some("cv180x's rate of multiplying is fitted to few times".to_owned()),
        Chip::Cv182x | Chip::Cv183x => Some(format!("the DDR of a {chip} depends on the board")),
    };
    let bf16 = (bf16_ms > tpu_ms / 4.0).then(|| {
        format!(
            "bf16 takes {:.0}% of the time, and no board's time confirms its formulas",
            100.0 * bf16_ms / tpu_ms
        )
    });
    let short = (tpu_ms + CALL_MS < 1.0)
        .then(|| format!("below 1 ms, much depends on the {CALL_MS} ms assumed for the call"));
    [of_chip, bf16, short].into_iter().flatten().collect()
}
