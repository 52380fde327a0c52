//! The sources of a finding, with the likeliest culprit first.
//!
//! The search starts at the finding's instruction and goes back through its layer's own work. Near
//! steps rank above far ones, and [odd](super::oddities) ones above both.

use std::cmp::Reverse;
use std::collections::{HashSet, VecDeque};

use super::finding::{Finding, FindingKind, FindingSource};
use super::lineage::Lineage;
use super::oddities::{NOTABLE, Oddities};
use crate::hw::machine::Role;
use crate::runtime::flow::{Origin, Supply};
use crate::runtime::memory::LOCAL;

/// The most steps that one search visits, and how far it looks for odd ones that are no source.
const REACH: usize = 128;
/// The most of those that are listed.
const BYSTANDERS: usize = 2;
/// Besides the last writer of each operand, sources are listed until the finding names this many
/// instructions; two more if they are odd.
const NAMED: usize = 5;

/// The ranks before any oddity.
const CHECKED_LAYER: i32 = 0;
const UNCHECKED_LAYER: i32 = 39;
const OWN: i32 = 40;
const EACH_STEP_BACK: i32 = -2;
const FAR: i32 = 8;
const LEFT_OVER: i32 = 50;
const OTHER_SIDE: i32 = 1000;

/// An instruction that the maker of a finding knows to have a part in it.
#[derive(Clone, Debug)]
pub(super) enum Lead {
    /// The other side of a race, or the reader of what was overwritten.
    Other { position: usize, remark: &'static str },
    /// The store of the wrong element.
    Store(usize),
    /// The step of another layer whose result stands where this layer's should.
    LeftOver(usize),
}

struct Candidate {
    position: Option<usize>,
    operand: &'static str,
    bytes: usize,
    rank: i32,
    remark: Option<String>,
    /// Whether it is listed whatever its rank.
    is_due: bool,
}

impl Candidate {
    fn left_over(self) -> Self {
        Self { rank: LEFT_OVER, remark: Some("left by another layer".into()), ..self }
    }
}

pub(super) struct Suspects<'a> {
    pub lineage: &'a Lineage<'a>,
    pub oddities: Oddities<'a>,
    /// The layers that were held against a reference, so that a fault in them would have shown.
    pub compared: HashSet<&'a str>,
    /// The steps that were found to overwrite a tile.
    pub intruders: Vec<usize>,
}

impl Suspects<'_> {
    pub fn add_sources(&self, finding: &mut Finding) {
        let Some(root) = finding.step.filter(|&it| it < self.lineage.flow.steps.len()) else {
            return;
        };
        let mut all = self.search(root, finding);
        for lead in &finding.leads {
            let (Lead::Other { position, .. } | Lead::Store(position) | Lead::LeftOver(position)) =
                *lead;
            let read = all.iter().position(|it| it.position == Some(position) && it.is_due);
            let own = read.map_or_else(|| self.result(position), |at| all.remove(at));
            let own = Candidate { is_due: true, ..own };
            all.push(match *lead {
                Lead::Other { remark, .. } => {
                    let operand = if read.is_some() { own.operand } else { "other" };
                    Candidate { operand, rank: OTHER_SIDE, remark: Some(remark.into()), ..own }
                }
                Lead::Store(_) => {
                    let remark = own.remark.or(Some("stored the first wrong element".into()));
                    Candidate { remark, rank: own.rank - 1, ..own }
                }
                Lead::LeftOver(_) => own.left_over(),
            });
        }
        if finding.kind != FindingKind::Race {
            self.add_bystanders(root, &mut all);
        }
        all.sort_by_key(|it| Reverse(it.rank));

        let due = all.iter().filter(|it| it.is_due).filter_map(|it| it.position);
        let mut named: HashSet<_> = due.chain([root]).collect();
        for Candidate { position: step, operand, bytes, rank, remark, is_due } in all {
            let has_room = named.len() < NAMED + if rank > LEFT_OVER { 2 } else { 0 };
            if is_due || has_room && step.is_some_and(|at| named.insert(at)) {
                let site = step.map(|at| self.lineage.replay.site(at)).unwrap_or_default();
                finding.sources.push(FindingSource { operand, site, bytes, remark, step });
            }
        }
    }

    /// Goes back from `root`, nearest steps first. A mismatch may also come from a layer that was
    /// not compared, and a race has no more to it than the operands.
    fn search(&self, root: usize, finding: &Finding) -> Vec<Candidate> {
        let (replay, mut all) = (self.lineage.replay, Vec::new());
        let (mut queue, mut seen) = (VecDeque::from([(root, 0)]), HashSet::from([root]));
        // What else a store takes along may have a part in the element too.
        let stores = finding
            .leads
            .iter()
            .filter_map(|it| if let &Lead::Store(at) = it { Some(at) } else { None });
        queue.extend(stores.filter(|&at| seen.insert(at)).map(|at| (at, FAR)));
        while let Some((reader, depth)) = queue.pop_front() {
            for operand in self.lineage.operands(reader) {
                // Of the others that left bytes in it, the one with the most stands for all.
                let (newest, older) = operand.split_last().expect("an operand has bytes");
                let stale = older
                    .iter()
                    .filter(|it| self.is_left_over(it, newest))
                    .max_by_key(|it| it.bytes);
                for &Supply { operand: role, bytes, origin, .. } in operand.iter().rev() {
                    let is_stale = stale.is_some_and(|it| it.origin == origin);
                    let is_due =
                        depth == 0 && (origin == newest.origin || origin == Origin::Unwritten);
                    let (position, operand) = (origin.step(), role.name());
                    let it = Candidate {
                        position,
                        operand,
                        bytes,
                        rank: CHECKED_LAYER,
                        remark: None,
                        is_due,
                    };
                    let Some(writer) =
                        position.filter(|&at| replay.steps[at].instruction().is_some())
                    else {
                        all.extend(
                            (origin == Origin::Unwritten)
                                .then_some(Candidate { rank: LEFT_OVER + 1, ..it }),
                        );
                        continue;
                    };
                    let is_own = self.lineage.works_for(writer, root);
                    let is_checked =
                        replay.layer(writer).is_some_and(|it| self.compared.contains(it));
                    if self.intruders.contains(&writer) {
                        let remark = Some("it wrote over the tile that was meant".into());
                        all.push(Candidate { rank: OTHER_SIDE, remark, ..it });
                    } else if is_stale && depth == 0 {
                        all.push(Candidate { is_due: true, ..it.left_over() });
                    } else if is_own || finding.kind == FindingKind::Mismatch && !is_checked {
                        let (oddity, remark) = self.oddities.of(writer);
                        let base = if is_own { OWN } else { UNCHECKED_LAYER };
                        all.push(Candidate {
                            rank: base + EACH_STEP_BACK * depth + oddity,
                            remark,
                            ..it
                        });
                        if finding.kind != FindingKind::Race
                            && seen.len() < REACH
                            && seen.insert(writer)
                        {
                            queue.push_back((writer, depth + 1));
                        }
                    } else if is_due {
                        all.push(it);
                    }
                }
            }
        }
        all
    }

    /// Whether another layer has written part of an operand since these bytes were.
    fn is_left_over(&self, older: &Supply, newest: &Supply) -> bool {
        let writers = older.origin.step().zip(newest.origin.step());
        older.memory == LOCAL
            && writers.is_some_and(|(old, new)| !self.lineage.same_layer(old, new))
    }

    /// The odd steps that are no source: those of the layer itself, and loads before `root`.
    fn add_bystanders(&self, root: usize, all: &mut Vec<Candidate>) {
        let known: HashSet<_> = all.iter().filter_map(|it| it.position).chain([root]).collect();
        let near = root.saturating_sub(REACH)..self.lineage.flow.steps.len().min(root + REACH);
        let is_part = |&at: &usize| {
            self.lineage.same_layer(at, root) || at < root && self.lineage.is_group_load(at)
        };
        let odd = near.filter(|at| !known.contains(at)).filter(is_part).map(|at| self.result(at));
        let mut odd: Vec<_> = odd.filter(|it| it.rank >= OWN + NOTABLE).collect();
        odd.sort_by_key(|it| (Reverse(it.rank), it.position.map(|at| at.abs_diff(root))));
        // They rank below a source that is as odd.
        all.extend(
            odd.into_iter().take(BYSTANDERS).map(|it| Candidate { rank: it.rank - 15, ..it }),
        );
    }

    /// A step as the writer of its own result.
    fn result(&self, position: usize) -> Candidate {
        let role =
            if self.lineage.is_transfer(position) { Role::Destination } else { Role::Result };
        let (oddity, remark) = self.oddities.of(position);
        Candidate {
            position: Some(position),
            operand: role.name(),
            bytes: self.lineage.flow.steps[position].written,
            rank: OWN + oddity,
            remark,
            is_due: false,
        }
    }
}
