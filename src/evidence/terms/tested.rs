//! What a measure asks of the tests of single terms, and what it is told.

use std::sync::Arc;

use foldhash::HashMap;

use crate::math::Scoring;
use crate::parts::{Pair, Side};
use crate::settings::TextSettings;
use crate::uncertainty::LEVEL;

/// The terms of one table, between some pairs of its parts.
#[derive(Clone)]
pub struct TermRequest {
    /// A `sample` in it is ignored, since the test needs no equal sizes.
    pub text: TextSettings,
    /// If given, only the terms that it scores count.
    pub scoring: Option<Arc<Scoring>>,
    pub pairs: Vec<Pair>,
}

/// The tests of all the terms of one pair, which are one family.
pub struct TermTests {
    pub tested: usize,
    /// How many pass, of those that the first side uses more and of those that the second does.
    pub beyond_chance: [usize; 2],
    /// In the order of their terms. All the others have a q of 1.
    pub(super) found: Vec<Found>,
}

pub(super) struct Found {
    pub term: u32,
    pub favours_second: bool,
    pub q_value: f64,
}

impl TermTests {
    fn get(&self, term: u32) -> Option<&Found> {
        self.found.binary_search_by_key(&term, |found| found.term).ok().map(|index| &self.found[index])
    }

    pub fn q_value(&self, term: u32) -> f64 {
        self.get(term).map_or(1.0, |found| found.q_value)
    }

    /// Whether one side, which `is_second` or else the first, uses `term` more by more than chance.
    pub fn passes(&self, term: u32, is_second: bool) -> bool {
        self.get(term).is_some_and(|found| found.q_value <= LEVEL && found.favours_second == is_second)
    }

    pub fn passing(&self) -> usize {
        self.beyond_chance[0] + self.beyond_chance[1]
    }
}

/// The answer to a [`TermRequest`]. It lacks the pairs that have too few units.
#[derive(Clone, Default)]
pub struct TestedPairs(pub(super) Arc<HashMap<Pair, TermTests>>);

impl TestedPairs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn of(&self, pair: &Pair) -> Option<&TermTests> {
        self.0.get(&plainest(pair))
    }
}

/// `pair`, with a rest of one part as that part.
pub(super) fn plainest(pair: &Pair) -> Pair {
    pair.clone().map(|side| match side {
        Side::Rest { among, except } if among.len() == 2 => Side::One(2 * among.start + 1 - except),
        Side::Rest { .. } | Side::One(_) => side,
    })
}
