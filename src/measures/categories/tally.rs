//! One pass over a division, which counts the uses of categories by unit and bin.

use std::borrow::Cow;

use foldhash::HashMap;
use rayon::prelude::*;

use super::matcher::{Found, Matcher};
use crate::counts::{Counts, Division, Grain, Stretch, Units};
use crate::diagnostic::Diagnostic;

/// One unit's text in one bin.
pub struct Cell {
    pub unit: u32,
    pub bin: usize,
    pub tokens: f64,
    /// By category.
    pub uses: Counts,
}

/// What one bin has of one category.
#[derive(Clone, Default)]
pub struct Mentions {
    pub documents: f64,
    /// The uses of each word and phrase.
    pub found: HashMap<Found, f64>,
}

pub struct Tally {
    /// In the order of their units, and then of their bins.
    pub cells: Vec<Cell>,
    /// By bin and category.
    pub mentions: HashMap<(usize, usize), Mentions>,
}

/// One thread's share of the pass.
#[derive(Default)]
struct Share {
    cells: Vec<Cell>,
    /// The place in `cells` of each unit and bin.
    places: HashMap<(u32, usize), usize>,
    mentions: HashMap<(usize, usize), Mentions>,
    /// For each category, its uses in the document at hand.
    uses: Vec<f64>,
    taken_until: Vec<usize>,
}

impl Tally {
    /// Without `units`, each bin is one cell.
    pub fn new(division: &Division, units: Option<&Units>, matcher: &Matcher) -> Result<Self, Diagnostic> {
        let start = || Share { uses: vec![0.0; matcher.categories], ..Share::default() };
        let shares = division.fold(Grain::Documents, start, |share, stretch| {
            let unit = units.map_or(0, |units| units.of(stretch.corpus, stretch.document));
            if let Some(tokens) = whole_document(stretch)? {
                share.add(matcher, &tokens, unit, stretch);
            }
            Ok(())
        })?;
        // Whole numbers have the same sums in any order, and a fold gives fractions to one thread alone.
        let mut tally = Self { cells: Vec::new(), mentions: HashMap::default() };
        for share in shares {
            tally.cells.extend(share.cells);
            share.mentions.into_iter().for_each(|(key, own)| tally.mentions.entry(key).or_default().add(&own));
        }
        tally.cells.par_sort_by_key(|cell| (cell.unit, cell.bin));
        tally.cells.dedup_by(|later, cell| {
            let is_same = (later.unit, later.bin) == (cell.unit, cell.bin);
            if is_same {
                cell.add(later.tokens, &later.uses);
            }
            is_same
        });
        Ok(tally)
    }

    /// For each of so many `bins`, the uses of each category and then, as if it were one more, the number of words.
    pub fn by_bin(&self, bins: usize, categories: usize) -> Vec<Counts> {
        let mut sums = vec![Counts::default(); bins];
        for cell in &self.cells {
            let own = cell.uses.iter().chain([(categories as u32, cell.tokens)]).collect();
            sums[cell.bin] = Counts::sum(&[&sums[cell.bin], &own]);
        }
        sums
    }

    /// What some `bins` have of a category together.
    pub fn mentions_in(&self, bins: impl Iterator<Item = usize>, category: usize) -> Mentions {
        let mut all = Mentions::default();
        bins.filter_map(|bin| self.mentions.get(&(bin, category))).for_each(|own| all.add(own));
        all
    }
}

/// A document that lies across blocks is read at its first stretch, so that no phrase is cut and it counts once.
fn whole_document<'a>(stretch: &Stretch<'a>) -> Result<Option<Cow<'a, [u32]>>, Diagnostic> {
    let extent = stretch.extent();
    if stretch.position != extent.start {
        return Ok(None);
    }
    let is_whole = extent.end - extent.start == stretch.ids.len() as u64;
    Ok(Some(if is_whole { stretch.ids.into() } else { stretch.selection.tape.read(extent)?.into() }))
}

impl Share {
    fn add(&mut self, matcher: &Matcher, tokens: &[u32], unit: u32, stretch: &Stretch) {
        let Self { cells, places, mentions, uses, taken_until } = self;
        let (bin, weight) = (stretch.bin as usize, stretch.weight);
        let words = matcher.scan(tokens, taken_until, |category, found| {
            let own = mentions.entry((bin, category)).or_default();
            own.documents += f64::from(uses[category] == 0.0);
            *own.found.entry(found).or_default() += weight;
            uses[category] += weight;
        });
        let uses: Counts = (0..).zip(uses.iter_mut().map(std::mem::take)).collect();
        let place = *places.entry((unit, bin)).or_insert_with(|| {
            cells.push(Cell { unit, bin, tokens: 0.0, uses: Counts::default() });
            cells.len() - 1
        });
        cells[place].add(weight * words as f64, &uses);
    }
}

impl Cell {
    fn add(&mut self, tokens: f64, uses: &Counts) {
        self.tokens += tokens;
        if !uses.is_empty() {
            self.uses = Counts::sum(&[&self.uses, uses]);
        }
    }
}

impl Mentions {
    fn add(&mut self, other: &Mentions) {
        self.documents += other.documents;
        other.found.iter().for_each(|(&found, uses)| *self.found.entry(found).or_default() += uses);
    }
}
