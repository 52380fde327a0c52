//! Accesses of the two engines to the same bytes that no wait puts in order.
//!
//! Only local memory can be raced for, since the TIU reaches nothing else. Each engine runs its
//! queue in order, so an instruction comes after exactly those of the other engine up to the
//! highest id that it, or one before it, waited for.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use super::memory::{LOCAL, Touch, describe};
use super::timeline::{Step, Timeline};
use crate::hw::machine::{Engine, Instruction};

/// With every wait missing the pairs would grow as the square, so the search ends here.
const MAX_RACES: usize = 1000;

/// What an instruction did in local memory.
pub(super) struct Activity {
    pub position: usize,
    pub touches: Vec<Touch>,
    /// The parts of its write that were not those bytes already.
    pub changed: Vec<Range<usize>>,
}

/// Two positions whose order no wait fixes.
#[derive(Clone)]
struct Pair {
    /// In the order that the buffer lists them, which is the order that the compiler meant.
    first: usize,
    second: usize,
    /// What each does to the bytes, such as `writes its result`.
    roles: [String; 2],
    address: usize,
}

/// Two steps that no wait orders, and what to do about it.
pub(crate) struct Race {
    /// The position of the step that the compiler meant to come first.
    pub first: usize,
    pub second: usize,
    pub message: String,
}

pub(crate) struct Races<'a> {
    timeline: &'a Timeline<'a>,
    /// The routine and segment that `waited` and `open` belong to.
    scope: (usize, usize),
    /// For each engine, the highest id that it has waited for.
    waited: [u16; 2],
    /// For each engine, its instructions that the other has not waited for.
    open: [VecDeque<(u16, Activity)>; 2],
    races: Vec<Pair>,
    harmless: Vec<Pair>,
}

impl<'a> Races<'a> {
    pub(super) fn new(timeline: &'a Timeline) -> Self {
        let (races, harmless) = (Vec::new(), Vec::new());
        Self { timeline, scope: (0, 0), waited: [0; 2], open: Default::default(), races, harmless }
    }

    pub(super) fn add(&mut self, activity: Activity) {
        let Step::Tpu { routine, instruction, .. } = self.timeline.steps[activity.position] else {
            return;
        };
        if self.scope != (routine, instruction.segment()) {
            (self.scope, self.waited) = ((routine, instruction.segment()), [0; 2]);
            self.open = Default::default();
        }
        let (own, other) = (instruction.engine() as usize, instruction.engine().other() as usize);
        self.waited[own] = self.waited[own].max(instruction.wait());
        while self.open[other].pop_front_if(|(id, _)| *id <= self.waited[own]).is_some() {}
        if activity.touches.is_empty() || self.is_full() {
            return;
        }
        for (_, earlier) in &self.open[other] {
            if let Some((pair, matters)) = self.conflict(earlier, &activity) {
                let list = if matters { &mut self.races } else { &mut self.harmless };
                list.extend((list.len() < MAX_RACES).then_some(pair));
            }
        }
        self.open[own].push_back((instruction.id(), activity));
    }

    fn is_full(&self) -> bool {
        self.races.len() >= MAX_RACES
    }

    /// The bytes that two activities share, and whether their order can change anything.
    fn conflict(&self, earlier: &Activity, later: &Activity) -> Option<(Pair, bool)> {
        let mut found = None;
        for (a, b) in earlier.touches.iter().flat_map(|a| later.touches.iter().map(move |b| (a, b)))
        {
            let Some(shared) = overlap(&a.ranges, &b.ranges).filter(|_| a.writes() || b.writes())
            else {
                continue;
            };
            // Two writes of the same values give the same bytes in either order.
            let by_earlier =
                || overlap(&earlier.changed, &b.ranges).filter(|_| a.writes() && !b.writes());
            let by_later = || overlap(&later.changed, &a.ranges).filter(|_| b.writes());
            // If the earlier one updates in place, what it read must not be there for the later.
            let in_place = || {
                overlap(&earlier.changed, &b.ranges)
                    .and(overlap(&a.ranges, &b.ranges))
                    .filter(|_| !a.writes() && b.writes())
            };
            let harm = by_earlier().or_else(by_later).or_else(in_place);
            if harm.is_some() || found.is_none() {
                found = Some((
                    self.pair([(earlier, a), (later, b)], harm.unwrap_or(shared)),
                    harm.is_some(),
                ));
            }
            if harm.is_some() {
                break;
            }
        }
        found
    }

    fn pair(&self, mut sides: [(&Activity, &Touch); 2], address: usize) -> Pair {
        sides.sort_by_key(|(activity, _)| self.intended_rank(activity.position));
        let role = |touch: &Touch| {
            format!("{} its {}", if touch.writes() { "writes" } else { "reads" }, touch.operand)
        };
        let [first, second] = sides.map(|(activity, _)| activity.position);
        Pair { first, second, roles: sides.map(|(_, touch)| role(touch)), address }
    }

    /// A dmabuf keeps the engines apart, so there the order is that of load, compute and store.
    fn intended_rank(&self, position: usize) -> (u16, usize) {
        let Step::Tpu { section, layer, instruction, .. } = self.timeline.steps[position] else {
            return (0, 0);
        };
        if !self.timeline.model.sections()[section].is_dmabuf {
            return (0, instruction.index());
        }
        let fills_local =
            instruction.destination().and_then(|to| self.timeline.model.memory_of(to))
                == Some(LOCAL);
        let phase = if instruction.engine() == Engine::Tiu {
            1
        } else if fills_local {
            0
        } else {
            2
        };
        (layer, phase)
    }

    /// The positions of all instructions that take part in a race.
    pub fn involved(&self) -> HashSet<usize> {
        self.races.iter().flat_map(|pair| [pair.first, pair.second]).collect()
    }

    /// Whether the step at `position` ran while two racing instructions were out of order.
    pub fn disturb(&self, position: usize) -> bool {
        self.races.iter().any(|pair| (pair.second..=pair.first).contains(&position))
    }

    /// One for each wait that is missing. A wait holds for all later instructions too.
    pub fn missing_waits(&self) -> Vec<Race> {
        let mut races: Vec<_> = self.races.iter().collect();
        races.sort_by_key(|pair| (pair.second, std::cmp::Reverse(pair.first)));
        let mut fixed_up_to = [None; 2];
        let is_needed = |pair: &&Pair| {
            let fixed = &mut fixed_up_to[self.instruction(pair.second).engine() as usize];
            let needed = *fixed < Some(pair.first);
            *fixed = Some(pair.first).max(*fixed);
            needed
        };
        let race = |pair: &Pair| {
            let (first, second) = (self.instruction(pair.first), self.instruction(pair.second));
            let field = if second.engine() == Engine::Tiu { "cmd_id_gdma" } else { "wait_id_tpu" };
            let may_be_off = second.engine() == Engine::Tiu && second.wait() == 0;
            let switch = if may_be_off { ", cmd_id_en = 1" } else { "" };
            let fix = format!(
                "make {} wait for {} ({field} = {}{switch})",
                name(second),
                name(first),
                first.id()
            );
            self.report(pair, &format!("and no wait orders them; {fix}"))
        };
        races.into_iter().filter(is_needed).map(race).collect()
    }

    /// The first pair whose order changes nothing.
    pub fn harmless_rewrite(&self) -> Option<Race> {
        let note = |pair| {
            let more = match self.harmless.len() - 1 {
                0 => String::new(),
                more => format!(" ({more} more pairs are like this)"),
            };
            let text = "in no fixed order, but the write leaves those bytes as they were";
            self.report(pair, &format!("{text}{more}"))
        };
        self.harmless.first().map(note)
    }

    /// Why the races that were found may not be all.
    pub fn shortfall(&self) -> Option<String> {
        self.is_full().then(|| format!("the search ended after {MAX_RACES} racing pairs"))
    }

    fn report(&self, pair: &Pair, verdict: &str) -> Race {
        let [first, second] =
            [pair.first, pair.second].map(|position| name(self.instruction(position)));
        let ([by_first, by_second], place) = (&pair.roles, describe(LOCAL, pair.address));
        let message = format!("{first} {by_first} and {second} {by_second} at {place}, {verdict}");
        Race { first: pair.first, second: pair.second, message }
    }

    fn instruction(&self, position: usize) -> &Instruction {
        self.timeline.steps[position].instruction().expect("only TPU steps are paired")
    }
}

fn name(instruction: &Instruction) -> String {
    format!("{} {}", instruction.engine(), instruction.id())
}

/// The first byte in both of two rising lists.
pub(super) fn overlap(mut a: &[Range<usize>], mut b: &[Range<usize>]) -> Option<usize> {
    while let ([x, rest_of_a @ ..], [y, rest_of_b @ ..]) = (a, b) {
        if x.end <= y.start {
            a = rest_of_a;
        } else if y.end <= x.start {
            b = rest_of_b;
        } else {
            return Some(x.start.max(y.start));
        }
    }
    None
}
