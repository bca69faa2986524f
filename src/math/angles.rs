//! The cosine of every text with every other, in single precision and a few rows at a time.
//!
//! Nearly all the work lies in the few terms that many texts use. Those are kept as full columns, which vector
//! instructions add a cache-sized tile at a time; each other term lists the texts that have it.

use std::ops::Range;

use super::terms::document_frequencies;
use crate::counts::Counts;

/// A term gets a full column when more than one text in this many uses it.
const COMMON: usize = 10;
const TILE: usize = 256;

pub struct Angles {
    texts: usize,
    /// For each text, its common terms' columns and its other terms, with their weights.
    common: Vec<Vec<(u32, f32)>>,
    rare: Vec<Vec<(u32, f32)>>,
    /// For each tile of texts, each column's part of it.
    tiles: Vec<Vec<[f32; TILE]>>,
    /// By rare term, the texts that have it.
    postings: Vec<Vec<(u32, f32)>>,
}

impl Angles {
    pub const ROWS_AT_ONCE: usize = 32;

    /// `unit` turns a weight of a text into that of a vector of length 1. No weight is negative.
    pub fn new(texts: &[&Counts], unit: impl Fn(usize, f64) -> f64) -> Self {
        let df = document_frequencies(texts.iter().copied());
        let mut columns = 0;
        let column_of = |&df: &u32| {
            let column = (df as usize * COMMON > texts.len()).then_some(columns);
            columns += u32::from(column.is_some());
            column
        };
        let column_of: Vec<Option<u32>> = df.iter().map(column_of).collect();
        let mut tiles = vec![vec![[0.0; TILE]; columns as usize]; texts.len().div_ceil(TILE)];
        let (mut common, mut rare) = (vec![Vec::new(); texts.len()], vec![Vec::new(); texts.len()]);
        let mut postings = vec![Vec::new(); df.len()];
        for (text, counts) in texts.iter().enumerate() {
            for (term, weight) in counts.iter().filter(|&(term, _)| df[term as usize] > 1) {
                let weight = unit(text, weight) as f32;
                if let Some(column) = column_of[term as usize] {
                    tiles[text / TILE][column as usize][text % TILE] = weight;
                    common[text].push((column, weight));
                } else {
                    postings[term as usize].push((text as u32, weight));
                    rare[text].push((term, weight));
                }
            }
        }
        Self { texts: texts.len(), common, rare, tiles, postings }
    }

    /// A factor that lifts each cosine of a row above its true value, however the rounding fell.
    pub fn slack(&self, text: usize) -> f64 {
        1.0 + (self.common[text].len() + self.rare[text].len() + 8) as f64 * f64::from(f32::EPSILON)
    }

    /// Replaces `cosines` with those of `rows`, one row after another. A text's cosine with itself means nothing.
    pub fn rows(&self, rows: Range<usize>, cosines: &mut Vec<f32>) {
        cosines.resize(rows.len() * self.texts, 0.0);
        for (tile, columns) in self.tiles.iter().enumerate() {
            for (text, row) in rows.clone().zip(cosines.chunks_mut(self.texts)) {
                let (sums, part) = (weighted_sum(columns, &self.common[text]), &mut row[tile * TILE..]);
                let length = part.len().min(TILE);
                part[..length].copy_from_slice(&sums[..length]);
            }
        }
        for (text, row) in rows.zip(cosines.chunks_mut(self.texts)) {
            for &(term, weight) in &self.rare[text] {
                self.postings[term as usize].iter().for_each(|&(other, theirs)| row[other as usize] += weight * theirs);
            }
        }
    }
}

fn weighted_sum(columns: &[[f32; TILE]], weights: &[(u32, f32)]) -> [f32; TILE] {
    let mut sums = [0.0; TILE];
    // Four columns at once load and store the sums a quarter as often.
    for four in weights.chunks(4) {
        let [(a, p), (b, q), (c, r), (d, s)] = std::array::from_fn(|index| {
            let (column, weight) = four.get(index).copied().unwrap_or((0, 0.0));
            (&columns[column as usize], weight)
        });
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum += (p * a[index] + q * b[index]) + (r * c[index] + s * d[index]);
        }
    }
    sums
}
