//! How each term is spread over units, in one pass and without a row of counts for each of many documents.
//!
//! A unit that lies in one bin is kept only as its part of that bin's sums. One that lies in several keeps its counts.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use foldhash::HashMap;
use rayon::prelude::*;

use super::unit_sums::{AHEAD, LoneUnits, SumsByBin, TermSums, UnitSizes};
use super::{Bins, Counts, Destination, Division, Finder, Grain, Member, NO_BIN, Room, Stretch, Terms, Units};
use crate::diagnostic::Diagnostic;

/// Terms are numbered by their *slots*, which put the commonest first.
pub struct UnitCounts {
    /// The term in each slot.
    pub terms: Vec<u32>,
    /// Each slot's share of all the text.
    pub shares: Vec<f64>,
    /// For each bin.
    pub lone: Vec<LoneUnits>,
    /// For each unit that lies in several bins, its text in each of them, in their order.
    pub spanning: Vec<Vec<UnitCell>>,
}

/// One unit's text in one bin.
pub struct UnitCell {
    pub bin: usize,
    pub tokens: f64,
    pub counts: Counts,
}

impl UnitCounts {
    /// Of those `terms` that are `pooled`, whose counts there are those of the whole `division`. No other term counts.
    pub fn new(division: &Division, units: &Units, terms: &Terms, pooled: &Counts) -> Result<Self, Diagnostic> {
        Self::count(division, units, terms, pooled, false)
    }

    /// The same, but a document that several corpora select, or that is cut into shares, is still one unit.
    pub(super) fn with_each_document_once(
        division: &Division,
        units: &Units,
        terms: &Terms,
        pooled: &Counts,
    ) -> Result<Self, Diagnostic> {
        let is_shared = units.total < units.counts.iter().sum();
        let is_cut = division.portions.iter().any(|portion| matches!(portion.bins, Bins::Only { .. }));
        Self::count(division, units, terms, pooled, is_shared || is_cut)
    }

    fn count(
        division: &Division,
        units: &Units,
        terms: &Terms,
        pooled: &Counts,
        joins_documents: bool,
    ) -> Result<Self, Diagnostic> {
        let (slots, shares) = commonest_first(pooled);
        let finder = Finder::new(terms, &slots);
        let mut sums = SumsByBin::new(division.bins, slots.len());
        let is_text = division.portions.iter().all(|portion| !portion.selection.tape.source.is_count_table());
        let mut spanning = Vec::new();
        if is_text && !joins_documents && units.fields.iter().all(Option::is_none) {
            sums = DocumentPass { finder: &finder, shares: &shares, sums: sums.into() }.run(division)?;
        } else {
            spanning = add_named_units(division, units, &finder, &shares, &mut sums)?;
        }
        Ok(Self { terms: slots, shares, lone: sums.finish(), spanning })
    }
}

/// The terms of `pooled` with their shares. The many rare ones stay in their own order.
fn commonest_first(pooled: &Counts) -> (Vec<u32>, Vec<f64>) {
    const RARE: f64 = 8.0;
    let (mut order, rare): (Vec<_>, Vec<_>) = pooled.iter().partition(|&(_, count)| count > RARE);
    order.par_sort_by(|a, b| b.1.total_cmp(&a.1));
    let total = pooled.total();
    order.into_iter().chain(rare).map(|(term, count)| (term, count / total)).unzip()
}

/// Counts a batch of units at a time, which bounds the memory, and returns those that lie in several bins.
fn add_named_units(
    division: &Division,
    units: &Units,
    finder: &Finder,
    shares: &[f64],
    sums: &mut SumsByBin,
) -> Result<Vec<Vec<UnitCell>>, Diagnostic> {
    /// The slots put the commonest terms first, so a small array takes most of the uses.
    const MOST_BYTES: usize = 32 << 20;
    let key = |member: &Member| (units.of(member.corpus, member.document), member.bin);
    let mut tokens = HashMap::<(u32, u32), u64>::default();
    division.for_each(|member| *tokens.entry(key(&member)).or_default() += member.tokens());
    let mut cells: Vec<_> = tokens.into_iter().collect();
    cells.par_sort_unstable();

    let mut spanning = Vec::new();
    let mut left = &cells[..];
    while !left.is_empty() {
        let batch = left.split_off(..batch_length(left)).unwrap_or_default();
        let numbers: HashMap<(u32, u32), u32> = batch.iter().map(|&(key, _)| key).zip(0..).collect();
        let number = |member: &Member| Destination::Bin(numbers.get(&key(member)).copied().unwrap_or(NO_BIN));
        let mut counts = finder.recount_within(&division.rebinned(batch.len(), number), MOST_BYTES)?.into_iter();
        let mut lone = Vec::new();
        for of_unit in batch.chunk_by(|a, b| a.0.0 == b.0.0) {
            let cell =
                |(&((_, bin), _), counts): (_, Counts)| UnitCell { bin: bin as usize, tokens: counts.total(), counts };
            let own: Vec<UnitCell> = of_unit.iter().zip(&mut counts).map(cell).filter(|own| own.tokens > 0.0).collect();
            match <[UnitCell; 1]>::try_from(own) {
                Ok([only]) => lone.push((only.bin, only.counts)),
                Err(cells) => spanning.extend((!cells.is_empty()).then_some(cells)),
            }
        }
        sums.add_units(lone.into_iter(), shares);
    }
    Ok(spanning)
}

/// How many of `cells`, which are in the order of their units, make the next batch. It ends with a unit.
fn batch_length(cells: &[((u32, u32), u64)]) -> usize {
    const MOST_COUNTS: f64 = 12e6;
    /// What a cell costs by itself, in counts.
    const CELL: f64 = 16.0;
    let (mut length, mut counts) = (0, 0.0);
    for of_unit in cells.chunk_by(|a, b| a.0.0 == b.0.0) {
        // A text's vocabulary grows about as the square root of its length.
        let vocabulary = |&(_, tokens): &(_, u64)| CELL + (tokens as f64).min(30.0 * (tokens as f64).sqrt());
        length += of_unit.len();
        counts += of_unit.iter().map(vocabulary).sum::<f64>();
        if counts > MOST_COUNTS {
            break;
        }
    }
    length
}

/// The pass in which every document is a unit. One that two bins have is a unit of each, which can only make a
/// difference between them seem less sure.
struct DocumentPass<'a> {
    finder: &'a Finder<'a>,
    shares: &'a [f64],
    sums: Mutex<SumsByBin>,
}

/// One thread's share of the pass.
struct DocumentSums {
    room: Room,
    /// For each slot, its uses in the document at hand.
    uses: Vec<u32>,
    /// The different slots of the document at hand: the common ones from the front, and the others from the back.
    distinct: Vec<u32>,
    /// How many of the first slots have a place in `common` for each bin.
    width: usize,
    common: Vec<TermSums>,
    /// The uses of other slots, which wait to be added to the shared sums.
    rare: Vec<RareUse>,
    sizes: Vec<UnitSizes>,
    /// The documents that lie across blocks, by their bin, corpus and number.
    pieces: BTreeMap<(u32, usize, usize), Counts>,
}

struct RareUse {
    bin: u32,
    slot: u32,
    uses: f64,
    tokens: f64,
}

impl DocumentPass<'_> {
    fn run(self, division: &Division) -> Result<SumsByBin, Diagnostic> {
        const MOST_COMMON: usize = 1 << 14;
        const MOST_FOR_ALL_BINS: usize = 1 << 20;
        let width = self.shares.len().min(MOST_COMMON).min(MOST_FOR_ALL_BINS / division.bins);
        let start = || DocumentSums {
            room: Room::default(),
            uses: vec![0; self.shares.len()],
            distinct: Vec::new(),
            width,
            common: vec![TermSums::default(); width * division.bins],
            rare: Vec::new(),
            sizes: vec![UnitSizes::default(); division.bins],
            pieces: BTreeMap::new(),
        };
        let mut threads = division.fold(Grain::Documents, start, |own, stretch| self.add(own, stretch))?;
        threads.iter_mut().for_each(|own| self.flush(&mut own.rare));

        let mut sums = self.sums.into_inner().unwrap_or_else(PoisonError::into_inner);
        let mut documents = BTreeMap::new();
        for own in threads {
            for (bin, sizes) in own.sizes.into_iter().enumerate() {
                sums.add_sums(bin, sizes, &own.common[bin * width..][..width]);
            }
            own.pieces.into_iter().for_each(|(key, counts)| add_piece(documents.entry(key).or_default(), &counts));
        }
        sums.add_units(documents.into_iter().map(|((bin, ..), counts)| (bin as usize, counts)), self.shares);
        Ok(sums)
    }

    #[inline]
    fn add(&self, own: &mut DocumentSums, stretch: &Stretch) -> Result<(), Diagnostic> {
        const MOST_WAITING: usize = 1 << 15;
        let DocumentSums { room, uses, distinct, width, common, rare, sizes, pieces } = own;
        let (hits, &Stretch { bin, weight, .. }) = (self.finder.hits(stretch, room)?, stretch);
        let tokens = weight * hits.len() as f64;
        if tokens == 0.0 {
            return Ok(());
        }
        let [of_common, of_rare] = count_distinct(hits, uses, distinct, *width as u32);
        let mut take = |slot: u32| weight * f64::from(std::mem::take(&mut uses[slot as usize]));

        let extent = stretch.extent();
        if extent.end - extent.start > stretch.ids.len() as u64 {
            let mut counts: Vec<(u32, f64)> = of_common.iter().chain(of_rare).map(|&slot| (slot, take(slot))).collect();
            counts.sort_unstable_by_key(|&(slot, _)| slot);
            let key = (bin, stretch.corpus, stretch.document);
            add_piece(pieces.entry(key).or_default(), &counts.into_iter().collect());
            return Ok(());
        }
        sizes[bin as usize].add(tokens);
        let common = &mut common[bin as usize * *width..][..*width];
        of_common.iter().for_each(|&slot| common[slot as usize].add(take(slot), tokens, self.shares[slot as usize]));
        rare.extend(of_rare.iter().map(|&slot| RareUse { bin, slot, uses: take(slot), tokens }));
        if rare.len() >= MOST_WAITING {
            self.flush(rare);
        }
        Ok(())
    }

    /// Whole numbers have the same sums in any order, and a fold gives fractions to one thread alone.
    fn flush(&self, rare: &mut Vec<RareUse>) {
        let mut sums = self.sums.lock().unwrap_or_else(PoisonError::into_inner);
        for (index, &RareUse { bin, slot, uses, tokens }) in rare.iter().enumerate() {
            if let Some(later) = rare.get(index + AHEAD) {
                sums.prefetch(later.bin as usize, later.slot);
                prefetch_index::prefetch_index(self.shares, later.slot as usize);
            }
            sums.at(bin as usize, slot).add(uses, tokens, self.shares[slot as usize]);
        }
        rare.clear();
    }
}

/// Adds `hits` to `uses`, and returns the different slots below `width` and those from there up. Which are new and which
/// are common is chance, so there is no branch on either.
#[inline]
fn count_distinct<'r>(hits: &[[u32; 2]], uses: &mut [u32], room: &'r mut Vec<u32>, width: u32) -> [&'r [u32]; 2] {
    room.resize(room.len().max(hits.len() + 1), 0);
    let (mut front, mut back) = (0, hits.len());
    for &[slot, _] in hits {
        let is_new = uses[slot as usize] == 0;
        uses[slot as usize] += 1;
        (room[front], room[back]) = (slot, slot);
        front += usize::from(is_new & (slot < width));
        back -= usize::from(is_new & (slot >= width));
    }
    [&room[..front], &room[back + 1..=hits.len()]]
}

fn add_piece(document: &mut Counts, piece: &Counts) {
    *document = Counts::sum(&[document, piece]);
}
