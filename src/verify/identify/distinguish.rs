//! Telling apart semantics that all give a recorded result.

use rayon::prelude::*;

use super::{Distinction, Recording};
use crate::Control;
use crate::num::Rng;
use crate::ops::{Bound, Point, Witness};
use crate::verify::domain::{Found, VariantPair, first_found};
use crate::verify::variant::Variant;

/// Holds each match against one of every group of equivalent matches before it.
pub(super) fn distinguish(
    recording: &Recording,
    matches: &[(&str, &Bound)],
    control: Control,
) -> Vec<Distinction> {
    let (mut distinctions, mut groups) = (Vec::new(), vec![matches[0]]);
    for &later in &matches[1..] {
        let against: Vec<_> = groups
            .par_iter()
            .map(|&earlier| tell_apart(recording, [earlier, later], control))
            .collect();
        if against.iter().all(|distinction| distinction.steps.is_some()) {
            groups.push(later);
            distinctions.extend(against);
        } else {
            distinctions
                .extend(against.into_iter().find(|distinction| distinction.steps.is_none()));
        }
    }
    distinctions
}

fn tell_apart(recording: &Recording, both: [(&str, &Bound); 2], control: Control) -> Distinction {
    let (op, [(_, a), (_, b)]) = (recording.op, both);
    let places = a.places_with(b);
    let search = |(channel, place)| {
        let pair = VariantPair { variants: [Variant::right(a), Variant::right(b)], channel, place };
        let edge = a
            .edges(channel, &mut Rng::new(0))
            .into_iter()
            .find(|&operands| pair.differs_at(operands));
        (pair, edge.map_or_else(|| pair.find_difference(op.inputs.len()), Found::At))
    };
    let spots =
        (0..a.channels).flat_map(|channel| places.iter().map(move |&place| (channel, place)));
    let found = first_found(spots.take_while(|_| control.check().is_ok()).map(search));
    Distinction {
        semantics: both.map(|(name, _)| name.into()),
        equivalent: matches!(found, Err(Found::Never)),
        channel: found.ok().map(|(pair, _)| pair.channel).filter(|_| a.channels > 1),
        steps: found.ok().map(|(pair, operands)| {
            both.map(|(name, bound)| {
                Witness::new(op, name, bound, &Point::new(operands, pair.channel, pair.place))
            })
        }),
    }
}
