//! How often the uses of some words are negated, in English.

use super::sources::{SlotUse, cheapest};
use crate::counts::{Finder, Grain, Room, Stretch, Use};
use crate::diagnostic::Diagnostic;
use crate::passages;
use crate::phrasing::{NEGATION_REACH, Negators};
use crate::strings::Strings;
use crate::tables::Counted;

/// A word is flagged from this share of its uses on one side.
const OFTEN: f64 = 0.15;
/// Fewer negated uses than this show nothing.
const FEWEST: u32 = 5;
/// A larger side is sampled.
const SAMPLED_TOKENS: u64 = 1 << 20;
/// A plain tape has no punctuation, so this many uses are read again to see whether the negator is in their clause.
const READ_AGAIN: usize = 24;

/// One term's uses on one side.
#[derive(Clone, Default)]
struct Tally {
    uses: u32,
    after_negator: u32,
    first: Vec<Use>,
}

impl Tally {
    fn share(&self) -> f64 {
        if self.after_negator < FEWEST { 0.0 } else { f64::from(self.after_negator) / f64::from(self.uses) }
    }
}

/// For each of `terms` that is often negated on a side of a pair, that side and the share of its uses there.
pub(super) fn often_negated(
    counted: &Counted,
    tokens: &Strings,
    terms: &[u32],
) -> Result<Vec<Option<(usize, f64)>>, Diagnostic> {
    let mut found = vec![None; terms.len()];
    let tallies = tallies(counted, tokens, terms)?;
    for (side, corpus) in counted.corpora().iter().enumerate().filter(|(_, corpus)| !corpus.is_count_table()) {
        let own = &tallies[side * terms.len()..][..terms.len()];
        let suspects = own.iter().enumerate().filter(|(_, tally)| tally.share() >= OFTEN);
        let uses = suspects.flat_map(|(slot, tally)| tally.first.iter().map(move |at| SlotUse { slot, at }));
        let uses = cheapest(corpus, uses.collect());
        let positions: Vec<_> = uses.iter().map(|own| own.at.tokens.clone()).collect();
        let mut read = vec![[0.0; 2]; terms.len()];
        for (own, excerpt) in uses.iter().zip(passages::excerpts(corpus.tape(), &positions)?) {
            read[own.slot][usize::from(Negators::ENGLISH.reach_end_of(&excerpt.before, counted.text.words.casing))] +=
                1.0;
        }
        for (slot, [others, negated]) in read.into_iter().enumerate() {
            let share = own[slot].share() * negated / (others + negated);
            if share >= found[slot].map_or(OFTEN, |(_, other)| other) {
                found[slot] = Some((side, share));
            }
        }
    }
    Ok(found)
}

/// For each side and term.
fn tallies(counted: &Counted, tokens: &Strings, terms: &[u32]) -> Result<Vec<Tally>, Diagnostic> {
    let (table, cells) = (&counted.table, 2 * terms.len());
    let finder = Finder::new(&table.terms, terms);
    let start = || (vec![Tally::default(); cells], vec![None; tokens.len()], Room::default());
    let visit = |(tallies, negators, room): &mut (Vec<Tally>, Vec<Option<bool>>, Room), stretch: &Stretch| {
        let mut is_negator = |&id: &u32| {
            *negators[id as usize].get_or_insert_with(|| Negators::ENGLISH.has(&tokens.get(id).to_ascii_lowercase()))
        };
        for &[slot, offset] in finder.rare_hits(stretch, room)? {
            let (tally, offset) = (&mut tallies[stretch.bin as usize * terms.len() + slot as usize], offset as usize);
            tally.uses += 1;
            if stretch.ids[offset.saturating_sub(NEGATION_REACH)..offset].iter().any(&mut is_negator) {
                tally.after_negator += 1;
                tally
                    .first
                    .extend((tally.first.len() < READ_AGAIN).then(|| Use::ending_at(stretch, &table.terms, offset)));
            }
        }
        Ok(())
    };
    let mut all = vec![Tally::default(); cells];
    for (tallies, ..) in table.division.thinned(SAMPLED_TOKENS).fold(Grain::Documents, start, visit)? {
        for (all, own) in all.iter_mut().zip(tallies) {
            (all.uses, all.after_negator) = (all.uses + own.uses, all.after_negator + own.after_negator);
            all.first.extend(own.first);
            all.first.sort_by_key(|at| at.tokens.start);
            all.first.truncate(READ_AGAIN);
        }
    }
    Ok(all)
}
