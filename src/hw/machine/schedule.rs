//! Merges the two engines' queues by their waits, as the vendor simulator does.

use super::{Engine, Fault, Instruction, RunError};

/// Numbers each instruction's segment, and returns the order of execution up to any deadlock.
///
/// `barriers` are the buffer positions before which both engines drain.
pub(super) fn plan(
    instructions: &mut [Instruction],
    barriers: &[usize],
) -> (Vec<usize>, Option<RunError>) {
    let mut segments: Vec<[Vec<usize>; 2]> = Vec::new();
    let mut lone_restart = None;
    let mut start = 0;
    for &end in barriers.iter().chain([&instructions.len()]) {
        // Between barriers, the queues' ids can also drop, and the drops pair up as barriers.
        let first = segments.len();
        let mut latest: [Option<(u16, usize)>; 2] = [None; 2];
        for it in &mut instructions[start..end] {
            let queue = it.engine() as usize;
            it.segment =
                latest[queue].map_or(first, |(id, segment)| segment + usize::from(it.id() < id));
            latest[queue] = Some((it.id(), it.segment));
            if it.segment == segments.len() {
                segments.push(Default::default());
            }
            segments[it.segment][queue].push(it.index());
        }
        if let [Some((_, tiu)), Some((_, tdma))] = latest
            && tiu != tdma
        {
            lone_restart.get_or_insert(tiu.min(tdma) + 1);
        }
        start = end;
    }

    let mut order = Vec::with_capacity(instructions.len());
    for (number, queues) in segments.iter().enumerate() {
        let queues = queues.each_ref().map(Vec::as_slice);
        if lone_restart == Some(number) {
            let it = &instructions[queues.concat()[0]];
            let (own, other) = (it.engine(), it.engine().other());
            let text = format!("the {own} ids restart here, but the {other} ids never do");
            return (order, Some(it.locate(Fault::Deadlock(text))));
        }
        if let Err(deadlock) = merge(instructions, queues, &mut order) {
            return (order, Some(deadlock));
        }
    }
    (order, None)
}

/// Runs one segment. When both engines are ready, the TIU goes first.
fn merge(
    instructions: &[Instruction],
    mut queues: [&[usize]; 2],
    order: &mut Vec<usize>,
) -> Result<(), RunError> {
    let last_id = queues.map(|queue| queue.last().map_or(0, |&index| instructions[index].id()));
    let mut done = [0; 2];
    loop {
        let heads = [Engine::Tiu, Engine::Tdma]
            .map(|engine| queues[engine as usize].first().map(|&index| &instructions[index]));
        let mut heads = heads.into_iter().flatten();
        if let Some(it) = heads.clone().find(|it| it.wait() <= done[it.engine().other() as usize]) {
            let queue = it.engine() as usize;
            done[queue] = it.id();
            queues[queue] = &queues[queue][1..];
            order.push(it.index());
            continue;
        }
        let hopeless = heads.clone().find(|it| it.wait() > last_id[it.engine().other() as usize]);
        let Some(it) = hopeless.or_else(|| heads.next()) else {
            return Ok(());
        };
        let (own, other) = (it.engine(), it.engine().other());
        let reason = match hopeless {
            Some(_) => format!("the {other} ids end at {}", last_id[other as usize]),
            None => format!("the {other} queue is waiting for the {own} in turn"),
        };
        let text = format!("{own} {} waits for {other} {}, but {reason}", it.id(), it.wait());
        return Err(it.locate(Fault::Deadlock(text)));
    }
}
