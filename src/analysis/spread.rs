//! The JSD among many bins, term by term, and between each two of them.

use std::ops::Range;

use rayon::prelude::*;

use super::pair::Shifter;
use super::phrases::{self, Bigrams, Candidate};
use super::{Matrix, Named, PAGE_ROWS, PublicTerms, SpreadReport, Unranked, privacy};
use crate::counts::{CountTable, Counts, Finder};
use crate::diagnostic::Diagnostic;
use crate::measure::{Jsd, Spread, SpreadRow};

/// The divergence of single terms among `bins`, with a table of up to `rows`.
pub fn of_terms(shifter: &Shifter, jsd: Jsd, bins: &[usize], rows: usize) -> SpreadReport {
    let texts: Vec<&Counts> = bins.iter().map(|&bin| &shifter.counted.table.bins[bin]).collect();
    let top = shifter.measure.figure.top.most();
    let (spread, withheld) = privacy::rows::spread_with_sum(jsd, &texts, rows.max(top), &shifter.terms);
    SpreadReport {
        all_rows: spread.terms - withheld.terms,
        withheld,
        ..named(spread, &texts, &shifter.terms, top, rows)
    }
}

/// The divergence of bigrams among all bins. Its total is not shown, so nothing has to add up to that.
fn of_bigrams(bigrams: &Bigrams, jsd: Jsd, top: usize, rows: usize) -> SpreadReport {
    let texts: Vec<&Counts> = bigrams.counted.table.bins.iter().collect();
    let spread = privacy::rows::spread(jsd, &texts, rows.max(top), &bigrams.terms);
    SpreadReport {
        all_rows: spread.terms - bigrams.terms.withheld.terms,
        ..named(spread, &texts, &bigrams.terms, top, rows)
    }
}

fn named(spread: Spread, texts: &[&Counts], terms: &PublicTerms, top: usize, rows: usize) -> SpreadReport {
    let name = |(index, row): (usize, SpreadRow)| Named {
        name: terms.name(row.term).into_owned(),
        n: 1,
        shown: index < top && row.contribution > 0.0,
        row,
    };
    let mut named: Vec<_> = spread.rows.into_iter().enumerate().map(name).collect();
    let bars = named.iter().filter(|row| row.shown).cloned().collect();
    named.truncate(rows);
    let sizes = texts.iter().map(|counts| counts.total()).collect();
    SpreadReport {
        total: spread.total,
        rows: named,
        all_rows: spread.terms,
        withheld: Unranked::default(),
        bars,
        shares: Vec::new(),
        sizes,
        phrases: None,
        steps: None,
        matrix: None,
    }
}

/// The divergence among all of an analysis's bins, with phrases if the measure asks for them.
pub fn of_all(shifter: &Shifter, jsd: Jsd, rows: usize) -> Result<SpreadReport, Diagnostic> {
    let singles = &shifter.counted.table;
    let bins: Vec<usize> = (0..singles.bins.len()).collect();
    let mut report = of_terms(shifter, jsd, &bins, rows);
    let mut tables = vec![(singles, report.sizes.clone())];
    if let Some(bigrams) = &shifter.bigrams {
        let table = &bigrams.counted.table;
        let pairs = of_bigrams(bigrams, jsd, shifter.measure.figure.top.most(), rows);
        let supports = bigrams
            .supports(&Finder::new(&table.terms, &pairs.bars.iter().map(|bar| bar.row.term).collect::<Vec<_>>()))?;
        let candidate = |(bar, slot): (&Named<SpreadRow>, u32)| Candidate {
            term: bar.row.term,
            count: bar.row.count,
            support: supports.iter().map(|windows| windows.get(slot)).sum(),
        };
        let counts = report.bars.iter().map(|bar| (bar.row.term, bar.row.count));
        let hidden = bigrams.hidden(counts, pairs.bars.iter().zip(0..).map(candidate), report.sizes.iter().sum());
        report.bars = phrases::interleave(report.bars, pairs.bars, &hidden, |row| row.contribution);
        report.bars.retain(|bar| bar.shown);
        report.rows = phrases::interleave(report.rows, pairs.rows, &hidden, |row| row.contribution);
        report.rows.truncate(rows);
        report.all_rows += pairs.all_rows;
        report.phrases =
            Some(bigrams.together(singles, &report.bars.iter().map(|bar| (bar.n, bar.row.term)).collect::<Vec<_>>())?);
        tables.push((table, pairs.sizes));
    }
    let shares = |named: &Named<SpreadRow>| {
        let (table, sizes) = &tables[named.n - 1];
        table
            .bins
            .iter()
            .zip(sizes)
            .map(|(counts, &size)| (size > 0.0).then(|| counts.get(named.row.term) / size))
            .collect()
    };
    report.shares = report.rows.par_iter().take(PAGE_ROWS).map(shares).collect();
    Ok(report)
}

/// Each of `bins` against each other, with neighbours merged where there would be too many cells to see.
pub fn matrix(table: &CountTable, jsd: Jsd, bins: Range<usize>) -> Matrix {
    const MOST_ROWS: usize = 125;
    let merged = bins.len().div_ceil(MOST_ROWS);
    let rows: Vec<Counts> =
        table.bins[bins].par_chunks(merged).map(|run| Counts::sum(&run.iter().collect::<Vec<_>>())).collect();
    Matrix { merged, values: jsd.pairwise(&rows.iter().collect::<Vec<_>>()) }
}
