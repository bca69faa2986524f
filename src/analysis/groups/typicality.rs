//! `typicality`: how densely each document uses the terms that mark its group (Schnoebelen 2019).

use rayon::prelude::*;

use super::bench::Job;
use super::documents::DocumentNames;
use super::passage;
use super::report::{GroupResult, GroupTypicality, Typical, Typicality};
use crate::analysis::counter::Counted;
use crate::counts::{Counts, Finder, Grain, Stretch};
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::measure::ranked;

/// Finds the uses of all terms, and weighs those that mark a group.
pub struct Marker<'a> {
    pub finder: Finder<'a>,
    /// The term in each of the finder's slots.
    terms: &'a [u32],
    /// For each group, the z-scores that pass the threshold.
    weights: Vec<Counts>,
}

impl Marker<'_> {
    /// 0 for a term that does not mark the group.
    #[inline]
    pub fn z(&self, group: usize, slot: usize) -> f64 {
        self.weights[group].get(self.terms[slot])
    }
}

/// The sums over a document, or over a stretch of one.
#[derive(Clone, Copy)]
struct Sums {
    /// Its group, its corpus, and its document or in a count table its unit.
    key: (u32, usize, usize),
    document: usize,
    position: u64,
    tokens: f64,
    uses: f64,
    z: f64,
}

impl Sums {
    fn score(&self) -> f64 {
        1e6 * self.z / self.tokens
    }
}

pub fn measure(job: &Job, threshold: f64, min_tokens: usize) -> Result<GroupResult, Diagnostics> {
    let (odds, counted) = (job.odds()?, job.unsampled()?);
    let marking =
        |own: &Counts| own.terms.iter().copied().zip(odds.z_scores(own)).filter(|&(_, z)| z > threshold).collect();
    let terms = counted.table.pooled().terms;
    let weights = job.table().bins.par_iter().map(marking).collect();
    let marker = Marker { finder: Finder::new(&counted.table.terms, &terms), terms: &terms, weights };
    let mut documents = sums(&counted, &marker)?;
    documents.retain(|sums| sums.tokens > 0.0 && sums.tokens >= min_tokens as f64);
    if documents.is_empty() {
        let problem = Diagnostic::new(format!("no document has the {min_tokens} terms that `min_tokens` asks for"));
        return Err(problem.at(&job.measure.place).hint("lower `min_tokens`").into());
    }

    let namers = namers(job, &counted)?;
    let mut groups: Vec<_> =
        marker.weights.iter().map(|own| GroupTypicality { terms: own.terms.len(), ..Default::default() }).collect();
    let mut rows = Vec::new();
    for index in ranked(documents.iter().map(Sums::score), usize::MAX) {
        let sums @ Sums { key: (group, corpus, _), tokens, uses, .. } = documents[index];
        let own = &mut groups[group as usize];
        own.documents += 1;
        let (rank, score) = (own.documents, sums.score());
        let row =
            || Typical { group: group as usize, document: namers[corpus].of(sums.document), rank, tokens, uses, score };
        own.leading.extend((rank <= job.top()).then(row));
        rows.extend((rows.len() < job.bench.max_rows()).then(row));
    }
    let mask = job.bench.counter.mask(&counted)?;
    for (group, mut found) in passage::most_typical(&counted, &marker, &namers)? {
        if let Some(mask) = &mask {
            found.runs.iter_mut().for_each(|(run, _)| mask.apply(run));
        }
        groups[group].passage = Some(found);
    }
    Ok(GroupResult::Typicality(Typicality { rows, all_rows: documents.len(), groups }))
}

/// For each corpus. The documents of a count table are its units.
fn namers<'a>(job: &Job, counted: &'a Counted) -> Result<Vec<DocumentNames<'a>>, Diagnostic> {
    let chosen = job.bench.analysis.design.name_by();
    let namer = |(index, corpus): (usize, &'a crate::counts::Selected)| {
        let unit = corpus.weights.as_ref().map(|_| counted.divided.units()).transpose()?;
        let unit = unit.and_then(|units| units.fields[index].clone()).map(Into::into);
        DocumentNames::new(corpus, chosen.or(unit.as_ref()))
    };
    counted.divided.corpora.iter().enumerate().map(namer).collect()
}

/// The sums of each document, by group and then in reading order.
fn sums(counted: &Counted, marker: &Marker) -> Result<Vec<Sums>, Diagnostic> {
    let is_counts: Vec<bool> = counted.divided.corpora.iter().map(|corpus| corpus.weights.is_some()).collect();
    let units = is_counts.contains(&true).then(|| counted.divided.units()).transpose()?;
    let visit = |(found, room): &mut (Vec<Sums>, _), stretch: &Stretch| {
        let Stretch { bin, corpus, document, position, .. } = *stretch;
        let unit = units.as_ref().filter(|_| is_counts[corpus]).map(|units| units.of(corpus, document) as usize);
        // The weights of `pool: units` would only distort a document's length.
        let weight = counted.divided.corpora[corpus].weights.as_ref().map_or(1.0, |counts| counts[document]);
        let mut sums =
            Sums { key: (bin, corpus, unit.unwrap_or(document)), document, position, tokens: 0.0, uses: 0.0, z: 0.0 };
        for &[slot, _] in marker.finder.hits(stretch, room)? {
            let z = marker.z(bin as usize, slot as usize);
            (sums.tokens, sums.z) = (sums.tokens + weight, sums.z + weight * z);
            sums.uses += if z > 0.0 { weight } else { 0.0 };
        }
        found.push(sums);
        Ok(())
    };
    let states = counted.table.division.fold(Grain::Documents, Default::default, visit)?;
    let mut found: Vec<Sums> = states.into_iter().flat_map(|(found, _)| found).collect();
    // Adding stretches in reading order keeps the sums the same for any number of threads.
    found.par_sort_unstable_by_key(|sums| (sums.key, sums.position));
    found.dedup_by(|next, sums| {
        let is_same = next.key == sums.key;
        if is_same {
            (sums.tokens, sums.uses, sums.z) = (sums.tokens + next.tokens, sums.uses + next.uses, sums.z + next.z);
        }
        is_same
    });
    Ok(found)
}
