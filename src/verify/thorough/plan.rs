//! Which cases the thorough suite has: their layouts and settings.

use super::space::{Extras, Space};
use crate::num::{Limits, Rng};
use crate::ops::{Params, Value};

/// Sizes around the multiples of each vector width. Every size up to 33 comes as well.
const LONGER: [usize; 18] =
    [40, 47, 48, 49, 56, 63, 64, 65, 67, 95, 96, 100, 127, 128, 129, 255, 256, 257];

/// What the channels of a case are like. A kernel may choose its path by what all of them share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Content {
    /// Anything that the semantics takes.
    Any,
    /// The same, with no bias.
    Unbiased,
    /// Parameters as a compiler gives them, and any input.
    Ordinary,
    /// Those parameters, and inputs as a layer gives them.
    Realistic,
    /// Neighbouring channels differ in one parameter at most.
    Twins,
    /// Inputs repeat.
    Repeats,
}

pub(super) struct Blueprint {
    pub name: String,
    pub space: usize,
    /// The parameters that are the same in all channels and not pinned.
    pub settings: Params,
    pub sizes: [usize; 3],
    /// The dimension that is there for the number of elements alone, and may be cut.
    spare: usize,
    /// That of every channel.
    pub shift: Option<i64>,
    pub content: Content,
    pub with_addend: bool,
}

impl Blueprint {
    pub fn elements(&self) -> usize {
        self.sizes.iter().product()
    }
}

struct Planner<'a> {
    spaces: &'a [Space],
    extras: Extras,
    cases: Vec<Blueprint>,
}

/// Small cases come early, so that a program which fails on anything fails on one of those.
pub(super) fn blueprints(spaces: &[Space], extras: Extras, rng: &mut Rng) -> Vec<Blueprint> {
    let mut planner = Planner { spaces, extras, cases: Vec::new() };
    planner.add("layer".into(), [1, 8, 32], 2, false).content = Content::Realistic;
    (0..spaces.len()).for_each(|space| planner.shifts(space));
    planner.tails();
    planner.contents(rng);
    planner.settings(rng);
    planner.sizes();
    planner.cases
}

/// Gives every case the pinned number of channels, and the suite at most `limit` elements. Returns
/// whether that cost it any.
pub(super) fn fit(cases: &mut Vec<Blueprint>, channels: Option<usize>, limit: usize) -> bool {
    if let Some(channels) = channels {
        for case in cases.iter_mut() {
            (case.sizes[1], case.spare) = (channels, if case.spare == 1 { 2 } else { case.spare });
        }
    }
    let total: usize = cases.iter().map(Blueprint::elements).sum();
    let mut room = limit;
    cases.retain_mut(|case| {
        let spare = &mut case.sizes[case.spare];
        *spare = (*spare * limit.min(total) / total).max(1);
        room.checked_sub(case.elements()).inspect(|&left| room = left).is_some()
    });
    total > limit
}

impl Planner<'_> {
    /// `relu` counts only if it is free, and then it is part of the name.
    fn add(&mut self, name: String, sizes: [usize; 3], spare: usize, relu: bool) -> &mut Blueprint {
        let relu = relu && self.spaces[0].relu_values().len() > 1;
        let settings = Params::default();
        self.cases.push(Blueprint {
            name: if relu { name + "-relu" } else { name },
            space: 0,
            settings: if relu { settings.with("relu", Value::Flag(true)) } else { settings },
            sizes,
            spare,
            shift: None,
            content: Content::Any,
            with_addend: self.extras.addend,
        });
        self.cases.last_mut().expect("one was just added")
    }

    fn relus(&self) -> &'static [bool] {
        &[false, true][..self.spaces[0].relu_values().len()]
    }

    /// The arithmetic of each shift, with many channels and with one.
    fn shifts(&mut self, space: usize) {
        let (prefix, channels) = if space == 0 { ("", 128) } else { ("shift-mode-", 16) };
        let free = self.spaces[space].is_free("rshift");
        let shifts = if free { self.spaces[space].shift_values() } else { vec![0] };
        // The fewer shifts there are, the more each gets.
        let outer = (8 / shifts.len()).max(1);
        for (at, &shift) in shifts.iter().enumerate() {
            let name = match shift {
                _ if !free => "pinned-shift".into(),
                ..0 => format!("left-shift-{}", -shift),
                _ => format!("{prefix}shift-{shift}"),
            };
            let first = self.cases.len();
            for &relu in self.relus() {
                self.add(name.clone(), [outer, channels, 43], 1, relu);
            }
            if space == 0 {
                let sizes = [1 + at % 2, 1, 200 + at];
                self.add(name + "-per-tensor", sizes, 2, at % 3 == 2).content = Content::Ordinary;
            }
            for case in &mut self.cases[first..] {
                (case.space, case.shift) = (space, free.then_some(shift));
            }
        }
    }

    /// Every tail of a row, and of the channels of a pixel.
    fn tails(&mut self) {
        for (at, size) in (2..=33).chain(LONGER).enumerate() {
            for &relu in self.relus() {
                let content = if (at + usize::from(relu)) % 4 == 3 {
                    Content::Ordinary
                } else {
                    Content::Any
                };
                let sizes = [2 + at % 2, (600 / size).clamp(3, 24) + at % 3, size];
                self.add(format!("row-{size}"), sizes, 1, relu).content = content;
                if self.spaces[0].channels.is_none() && (size <= 65 || relu == (at % 2 == 0)) {
                    let sizes = [(2000 / size).clamp(7, 40) + at % 4, size, 1];
                    self.add(format!("channel-last-{size}"), sizes, 0, relu).content = content;
                }
            }
        }
        for size in [1, 2, 3, 8, 17] {
            self.add(format!("one-pixel-{size}"), [1, size, 1], 0, size == 3);
            self.add(format!("one-column-{size}"), [size * 5, 1, 1], 0, size == 3);
        }
    }

    /// What a fast path or a cache may depend on, in both layouts and in shapes of no pattern.
    fn contents(&mut self, rng: &mut Rng) {
        let contents = [
            ("mixed", Content::Any),
            ("unbiased", Content::Unbiased),
            ("ordinary", Content::Ordinary),
            ("realistic", Content::Realistic),
            ("twins", Content::Twins),
            ("repeats", Content::Repeats),
        ];
        for (name, content) in contents {
            for &relu in self.relus() {
                let mut size = |min, max| rng.between(min, max) as usize;
                let layouts = [
                    ("rows", [size(2, 5), size(20, 70), size(17, 70)], 1),
                    ("whole-vectors", [size(1, 2), 32, 64], 1),
                    ("short-rows", [size(3, 9), size(65, 140), size(2, 7)], 1),
                    ("channel-last", [size(30, 50), size(257, 300), 1], 0),
                ];
                for (layout, sizes, spare) in layouts {
                    self.add(format!("{name}-{layout}"), sizes, spare, relu).content = content;
                }
            }
        }
    }

    /// Other outputs, zero points and clamps, as far as the semantics takes them.
    fn settings(&mut self, rng: &mut Rng) {
        let (space, extras) = (&self.spaces[0], self.extras);
        let types = [("i8", true), ("u8", extras.u8), ("i16", extras.i16), ("i32", extras.i32)];
        let limits = [Limits::I8, Limits::U8, Limits::of(16, true), Limits::I32];
        let zero_points = extras.zero_point && space.has_zero_point && space.is_free("zero_point");
        let clamps = extras.clamp && space.is_free("qmin") && space.is_free("qmax");
        let own = space.pinned.word("output").unwrap_or("i8");
        for ((output, wanted), limits) in types.into_iter().zip(limits) {
            let other = output != own && wanted && space.is_free("output");
            if !(other || output == own && (zero_points || clamps)) {
                continue;
            }
            for number in 0..12 {
                let mut settings = Params::default();
                let mut any = || rng.between(limits.min, limits.max);
                if other {
                    settings = settings.with("output", Value::Word(output));
                }
                if zero_points && (output == own || number < 8) {
                    let ends = [limits.min, limits.max, 1, limits.min.midpoint(limits.max) - 1];
                    let zero_point = ends.get(number).copied().unwrap_or_else(&mut any);
                    settings = settings.with_number("zero_point", zero_point as f64);
                }
                if clamps && (number % 3 != 0 || output == own && !zero_points) {
                    let (a, b) = (any(), any());
                    settings = settings.with_number("qmin", a.min(b) as f64);
                    settings = settings.with_number("qmax", a.max(b) as f64);
                }
                if space.bind(&settings, &space.plain(0)).is_err() {
                    continue;
                }
                // Unsigned results need a zero point or ReLU, and the chips insist on it.
                let relu = number % 2 == 1 || output == "u8" && !space.has_zero_point;
                let (sizes, spare) =
                    if number % 4 < 2 { ([2, 70, 21], 1) } else { ([40, 77, 1], 0) };
                let case = self.add(format!("{output}-settings-{number}"), sizes, spare, relu);
                case.settings = settings.overridden_by(&case.settings);
            }
        }
    }

    /// Sizes that pass a counter of 8, 10, 12 or 16 bits.
    fn sizes(&mut self) {
        let cases = [
            ("channels-300", [2, 300, 19], 2),
            ("channels-515", [3, 515, 9], 2),
            ("channel-last-512", [33, 512, 1], 0),
            ("channel-last-1031", [17, 1031, 1], 0),
            ("channels-1027", [2, 1027, 3], 0),
            ("channel-last-4099", [3, 4099, 1], 0),
            ("row-1024", [2, 3, 1024], 1),
            ("row-1031", [2, 5, 1031], 1),
            ("row-4099", [2, 3, 4099], 1),
            ("batch-259", [259, 3, 5], 2),
            ("batch-1027", [1027, 19, 1], 1),
            ("row-65599", [1, 2, 65_599], 2),
            ("batch-65541", [65_541, 2, 1], 0),
        ];
        for (at, (name, sizes, spare)) in cases.into_iter().enumerate() {
            // A lane that gives few different results would hide an element in the wrong place.
            let content = if sizes[1] < 20 { Content::Ordinary } else { Content::Any };
            self.add(name.into(), sizes, spare, at % 4 == 1).content = content;
        }
    }
}
