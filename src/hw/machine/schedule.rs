//! Merges the two engines' queues by their waits.

use super::{Engine, Fault, Instruction, RunError};

/// The buffer positions of each engine's instructions, TIU first.
type Queues<'a> = [&'a [usize]; 2];

/// Numbers each instruction's segment, and returns the order of execution up to any deadlock.
///
/// `barriers` are the buffer positions before which both engines drain.
pub(super) fn plan(
    instructions: &mut [Instruction],
    barriers: &[usize],
) -> (Vec<usize>, Option<RunError>) {
    let mut segments: Vec<[Vec<usize>; 2]> = Vec::new();
    // The first segment that only one engine's ids reach, and that engine.
    let mut lone_restart = None;
    let mut start = 0;
    for &end in barriers.iter().chain([&instructions.len()]) {
        // Between barriers, the queues' ids can also drop, and the drops pair up as barriers.
        let mut latest = [(0, segments.len()); 2];
        for it in &mut instructions[start..end] {
            let queue = it.engine() as usize;
            let (id, segment) = latest[queue];
            it.segment = segment + usize::from(it.id() < id);
            latest[queue] = (it.id(), it.segment);
            if it.segment == segments.len() {
                segments.push(Default::default());
            }
            segments[it.segment][queue].push(it.index());
        }
        let [(_, tiu), (_, tdma)] = latest;
        if tiu != tdma {
            let engine = if tiu > tdma { Engine::Tiu } else { Engine::Tdma };
            lone_restart.get_or_insert((tiu.min(tdma) + 1, engine));
        }
        start = end;
    }

    let mut order = Vec::with_capacity(instructions.len());
    for (number, queues) in segments.iter().enumerate() {
        let queues = queues.each_ref().map(Vec::as_slice);
        let deadlock = match lone_restart {
            Some((lone, engine)) if lone == number + 1 => {
                let dropped = &instructions[segments[lone][engine as usize][0]];
                Some(merge_up_to_drop(instructions, queues, dropped, &mut order))
            }
            _ => unmet_wait(instructions, queues, merge(instructions, queues, &mut order)),
        };
        if deadlock.is_some() {
            return (order, deadlock);
        }
    }
    (order, None)
}

/// Runs one segment as far as it goes, and returns the instruction at which each engine is left
/// waiting. When both engines are ready, the TIU goes first.
fn merge<'i>(
    instructions: &'i [Instruction],
    mut queues: Queues<'_>,
    order: &mut Vec<usize>,
) -> [Option<&'i Instruction>; 2] {
    let mut done = [0; 2];
    loop {
        let heads = queues.map(|queue| queue.first().map(|&index| &instructions[index]));
        let ready = |it: &&Instruction| it.wait() <= done[it.engine().other() as usize];
        let Some(it) = heads.into_iter().flatten().find(ready) else {
            return heads;
        };
        let queue = it.engine() as usize;
        done[queue] = it.id();
        queues[queue] = &queues[queue][1..];
        order.push(it.index());
    }
}

/// The deadlock, if `merge` left an engine waiting.
fn unmet_wait(
    instructions: &[Instruction],
    queues: Queues<'_>,
    waiting: [Option<&Instruction>; 2],
) -> Option<RunError> {
    let last_id = |engine: Engine| {
        queues[engine as usize].last().map_or(0, |&index| instructions[index].id())
    };
    let mut heads = waiting.into_iter().flatten();
    let hopeless = heads.clone().find(|it| it.wait() > last_id(it.engine().other()));
    let it = hopeless.or_else(|| heads.next())?;
    let other = it.engine().other();
    let mut text = format!("{} {} waits for {other} {}", it.engine(), it.id(), it.wait());
    if hopeless.is_some() {
        text += &format!(", but the {other} ids end at {}", last_id(other));
    }
    Some(it.locate(Fault::Deadlock(text + &also(waiting[other as usize]))))
}

/// Runs the segment after which only one engine's ids drop, up to the id that is out of order.
fn merge_up_to_drop(
    instructions: &[Instruction],
    mut queues: Queues<'_>,
    dropped: &Instruction,
    order: &mut Vec<usize>,
) -> RunError {
    let (own, other) = (dropped.engine(), dropped.engine().other());
    let (&peak, earlier) = queues[own as usize].split_last().expect("ids drop from an instruction");
    let peak = &instructions[peak];
    // The id before the drop is the wrong one if the ids would rise without it.
    let too_high = earlier.last().map_or(0, |&index| instructions[index].id()) < dropped.id();
    let (culprit, detail) = if too_high {
        queues[own as usize] = earlier;
        (peak, format!("before {}, which", name(dropped)))
    } else {
        (dropped, format!("after {}, so it", name(peak)))
    };
    let waiting = merge(instructions, queues, order);
    // A wait that is unmet before the drop comes first.
    if waiting[own as usize].is_some()
        && let Some(deadlock) = unmet_wait(instructions, queues, waiting)
    {
        return deadlock;
    }
    culprit.locate(Fault::Deadlock(format!(
        "{own} id {} is out of order {detail} waits in vain for the {other} ids to restart too{}",
        culprit.id(),
        also(waiting[other as usize])
    )))
}

fn name(it: &Instruction) -> String {
    format!("instruction {} ({} {})", it.index(), it.engine(), it.id())
}

/// The clause about the other engine, if that waits too.
fn also(waiting: Option<&Instruction>) -> String {
    waiting.map_or(String::new(), |it| {
        format!(", while {} waits for {} {}", name(it), it.engine().other(), it.wait())
    })
}
