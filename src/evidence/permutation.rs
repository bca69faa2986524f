//! Tests claims about one pair by reassigning its units to the two sides.

use super::claim::{Reassignment, SidesClaim, Test, TestMethod};
use crate::counts::{Counts, Destination, Finder, NO_BIN, thin};
use crate::diagnostic::Diagnostic;
use crate::once_map::OnceMap;
use crate::settings::Resampling;
use crate::uncertainty::{Blocks, Significance, TermSample, permutation_test};

#[derive(Clone, Copy)]
pub struct Reassigned {
    pub test: Test,
    /// Whether one side's units are clearly the longer.
    pub is_uneven: bool,
    /// The mean length of the longer side's over the other's.
    pub length_ratio: f64,
}

/// A test for each of `claims`, which are all about the same pair, unless its sides have mostly the same units.
pub fn reassign(claims: &[Option<&SidesClaim>], resampling: Resampling) -> Result<Vec<Option<Reassigned>>, Diagnostic> {
    let mut tests = vec![None; claims.len()];
    let mut waiting: Vec<(usize, &SidesClaim)> = Vec::new();
    for (index, claim) in claims.iter().enumerate() {
        waiting.extend(claim.map(|claim| (index, claim)));
    }
    let known_blocks = OnceMap::default();
    while let Some(&(first, lead)) = waiting.first() {
        let is_alike = |(index, claim): &mut (usize, &SidesClaim)| *index == first || shares_reassignments(lead, claim);
        let (indices, batch): (Vec<usize>, Vec<&SidesClaim>) = waiting.extract_if(.., is_alike).unzip();
        // Blocks depend only on the tokens, unless `pool: units` has weighed them for this one table.
        let text = &lead.counted.text;
        let key = (text.tokens(), lead.counted.table.is_pooled.then_some(text));
        let blocks = known_blocks.get(key, || blocks(lead, resampling.seed))?;
        let Some(blocks) = &*blocks else { continue };
        for (index, test) in indices.into_iter().zip(test_together(&batch, blocks, resampling)?) {
            tests[index] = test;
        }
    }
    Ok(tests)
}

/// Formulas that score every term of one table are tested on the same sample of its terms.
fn shares_reassignments(one: &SidesClaim, other: &SidesClaim) -> bool {
    let scores_every_term = |claim: &SidesClaim| claim.formula.formula().scores_every_term();
    one.counted.text == other.counted.text && scores_every_term(one) && scores_every_term(other)
}

/// The units of the claim's two sides, in the blocks that a test reassigns.
fn blocks(claim: &SidesClaim, seed: u64) -> Result<Option<Blocks>, Diagnostic> {
    let (division, units) = (&claim.counted.table.division, claim.counted.divided.units()?);
    let mut side_of = vec![NO_BIN; division.bins];
    for (side, number) in claim.pair.iter().zip(0..) {
        side.parts().for_each(|part| side_of[part] = number);
    }
    if side_of == [0, 1] {
        return Ok(Blocks::new(division, &units, seed));
    }
    let by_side = division.rebinned(2, |member| Destination::Bin(side_of[member.bin as usize]));
    Ok(Blocks::new(&by_side, &units, seed))
}

/// A test for each of `claims`, which share a table, on the same reassignments.
fn test_together(
    claims: &[&SidesClaim],
    blocks: &Blocks,
    resampling: Resampling,
) -> Result<Vec<Option<Reassigned>>, Diagnostic> {
    let SidesClaim { counted, pair, formula, .. } = claims[0];
    let table = &counted.table;
    let sides = pair.each_ref().map(|side| counted.sum(side.parts()));
    let sample = TermSample::new(&Counts::sum(&sides.each_ref()), formula.formula(), &table.terms, resampling.seed);
    let mut cells = Finder::new(&table.terms, &sample.terms).recount(&blocks.division)?;
    let mut mean_tokens = blocks.mean_tokens;
    if table.sample.is_some() {
        for (side, bins) in blocks.sides.iter().enumerate() {
            let sampled = |slot: u32| sides[side].get(sample.terms[slot as usize]);
            thin(&mut cells[bins.clone()], sampled, resampling.seed, side);
            mean_tokens[side] = sides[side].total() / blocks.items[side] as f64;
        }
    }
    let formulas: Vec<_> = claims.iter().map(|claim| claim.formula.formula()).collect();
    let found = permutation_test(&formulas, &sample, &cells, &blocks.sides, resampling);
    let length_ratio = mean_tokens[0].max(mean_tokens[1]) / mean_tokens[0].min(mean_tokens[1]);
    let test = |Significance { p_value, null_mean, studentized }| {
        let reassignment = Some(Reassignment { null_mean, studentized });
        let test = Test { reassignment, ..Test::new(TestMethod::Reassignment, p_value) };
        Reassigned { test, is_uneven: blocks.is_uneven, length_ratio }
    };
    Ok(found.into_iter().map(|significance| significance.map(test)).collect())
}
