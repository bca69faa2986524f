//! Scores each document, and ranks those of each group.

use rayon::prelude::*;

use super::markers::Markers;
use super::options::Typicality;
use super::passage::{self, Passage};
use crate::counts::{Counts, Finder, Grain, Stretch};
use crate::diagnostic::{Diagnostic, Diagnostics, Located};
use crate::math::ranked;
use crate::measures::measure::Job;
use crate::parts::DocumentNames;
use crate::tables::Counted;

pub struct TypicalDocuments {
    /// Across all groups, up to `max_rows`.
    pub rows: Vec<ScoredDocument>,
    /// How many there would be uncut.
    pub all_rows: usize,
    pub groups: Vec<GroupDocuments>,
}

#[derive(Clone)]
pub struct ScoredDocument {
    pub group: usize,
    pub name: String,
    /// Within its group.
    pub rank: usize,
    pub tokens: f64,
    /// Its uses of the group's terms.
    pub uses: f64,
    pub score: f64,
}

#[derive(Default)]
pub struct GroupDocuments {
    /// How many were scored.
    pub count: usize,
    pub leading: Vec<ScoredDocument>,
    pub passage: Option<Passage>,
}

/// What is scored as one document. In a count table that is a unit's rows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct DocumentKey {
    group: u32,
    corpus: usize,
    document_or_unit: usize,
}

/// The sums over a document, or over a stretch of one.
#[derive(Clone, Copy)]
struct Sums {
    key: DocumentKey,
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

pub fn documents(job: &Job, options: &Typicality) -> Result<TypicalDocuments, Diagnostics> {
    let (odds, counted) = (options.prior.odds(job)?, job.unsampled()?);
    let marking = |own: &Counts| {
        let z_scores = own.terms.iter().copied().zip(odds.z_scores(own));
        z_scores.filter(|&(_, z)| z > options.threshold).collect()
    };
    let terms = counted.table.pooled().terms;
    let markers = Markers {
        finder: Finder::new(&counted.table.terms, &terms),
        terms: &terms,
        z_scores: job.counted.parts().par_iter().map(marking).collect(),
    };
    let mut documents = sums(&counted, &markers)?;
    documents.retain(|sums| sums.tokens > 0.0 && sums.tokens >= options.min_tokens as f64);
    if documents.is_empty() {
        let problem = job.error(format!("no document has the {} terms that `min_tokens` asks for", options.min_tokens));
        return Err(problem.hint("lower `min_tokens`").into());
    }
    let names = document_names(job, &counted)?;
    let mut found = rank(job, &documents, &names);
    let mask = job.tables.mask(&counted)?;
    for (group, mut passage) in passage::most_typical(&counted, &markers, &names)? {
        if let Some(mask) = &mask {
            passage.runs.iter_mut().for_each(|run| mask.apply(&mut run.text));
        }
        found.groups[group].passage = Some(passage);
    }
    Ok(found)
}

fn rank(job: &Job, documents: &[Sums], names: &[DocumentNames]) -> TypicalDocuments {
    let mut groups: Vec<GroupDocuments> = job.parts.all().map(|_| GroupDocuments::default()).collect();
    let mut rows = Vec::new();
    for index in ranked(documents.iter().map(Sums::score), usize::MAX) {
        let sums = documents[index];
        let group = sums.key.group as usize;
        groups[group].count += 1;
        let rank = groups[group].count;
        let row = || ScoredDocument {
            group,
            name: names[sums.key.corpus].of(sums.document),
            rank,
            tokens: sums.tokens,
            uses: sums.uses,
            score: sums.score(),
        };
        if rank <= job.top() {
            groups[group].leading.push(row());
        }
        if rows.len() < job.max_rows {
            rows.push(row());
        }
    }
    TypicalDocuments { rows, all_rows: documents.len(), groups }
}

/// For each corpus. The documents of a count table are named by its units.
fn document_names<'a>(job: &Job, counted: &'a Counted) -> Result<Vec<DocumentNames<'a>>, Diagnostic> {
    let units = counted.divided.units_of_tables()?;
    let mut names = Vec::new();
    for (index, corpus) in counted.corpora().iter().enumerate() {
        let unit_field = match &units {
            Some(units) if corpus.is_count_table() => units.fields[index].clone().map(Located::from),
            Some(_) | None => None,
        };
        names.push(DocumentNames::new(corpus, job.parts.name_by.as_ref().or(unit_field.as_ref()))?);
    }
    Ok(names)
}

/// The sums of each document, by group and then in reading order.
fn sums(counted: &Counted, markers: &Markers) -> Result<Vec<Sums>, Diagnostic> {
    let units = counted.divided.units_of_tables()?;
    let visit = |(found, room): &mut (Vec<Sums>, _), stretch: &Stretch| {
        let Stretch { bin: group, corpus, document, position, .. } = *stretch;
        // Only a count table's own weights count. Those of `pool: units` would distort a document's length.
        let (document_or_unit, weight) = match (&counted.corpora()[corpus].weights, &units) {
            (Some(counts), Some(units)) => (units.of(corpus, document) as usize, counts[document]),
            _ => (document, 1.0),
        };
        let key = DocumentKey { group, corpus, document_or_unit };
        let mut sums = Sums { key, document, position, tokens: 0.0, uses: 0.0, z: 0.0 };
        for &[slot, _] in markers.finder.hits(stretch, room)? {
            let z = markers.z(group as usize, slot as usize);
            sums.tokens += weight;
            sums.z += weight * z;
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
            sums.tokens += next.tokens;
            sums.uses += next.uses;
            sums.z += next.z;
        }
        is_same
    });
    Ok(found)
}
