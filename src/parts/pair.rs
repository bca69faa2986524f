//! Two sides that are set against each other, each made of an analysis's parts.

use std::borrow::Cow;
use std::ops::Range;

use rayon::prelude::*;

use crate::counts::Counts;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Side {
    One(usize),
    Rest { among: Range<usize>, except: usize },
}

/// Differences are second minus first.
pub type Pair = [Side; 2];

impl Side {
    pub fn parts(&self) -> impl Iterator<Item = usize> + Clone + use<> {
        let (range, except) = match self {
            Side::One(part) => (*part..part + 1, None),
            Side::Rest { among, except } => (among.clone(), Some(*except)),
        };
        range.filter(move |&part| Some(part) != except)
    }

    /// Its part, if it has only one.
    pub fn single(&self) -> Option<usize> {
        match self {
            Side::One(part) => Some(*part),
            Side::Rest { .. } => None,
        }
    }

    /// The pair that sets `part` against all the others `among` which it is.
    pub fn rest_against(part: usize, among: Range<usize>) -> Pair {
        [Side::Rest { among, except: part }, Side::One(part)]
    }
}

/// The counts of any side of some pairs. The rest is the whole less one part, so the whole is summed only once.
pub struct SideCounts<'a> {
    /// Each part has `width` of them, one after another.
    cells: &'a [Counts],
    width: usize,
    wholes: Vec<(Range<usize>, Vec<Counts>)>,
}

impl<'a> SideCounts<'a> {
    pub fn new(cells: &'a [Counts], width: usize, pairs: &[Pair]) -> Self {
        let mut wholes: Vec<(Range<usize>, Vec<Counts>)> = Vec::new();
        for side in pairs.iter().flatten() {
            let Side::Rest { among, .. } = side else { continue };
            if wholes.iter().any(|(known, _)| known == among) {
                continue;
            }
            let sum = |cell: usize| {
                let of_parts: Vec<&Counts> = among.clone().map(|part| &cells[part * width + cell]).collect();
                Counts::sum(&of_parts)
            };
            wholes.push((among.clone(), (0..width).into_par_iter().map(sum).collect()));
        }
        Self { cells, width, wholes }
    }

    /// The `width` cells of a side of one of the pairs.
    pub fn cells(&self, side: &Side) -> Cow<'a, [Counts]> {
        let of_part = |part: usize| &self.cells[part * self.width..][..self.width];
        match side {
            Side::One(part) => of_part(*part).into(),
            Side::Rest { among, except } => {
                let whole = self.wholes.iter().filter(|(known, _)| known == among).flat_map(|(_, cells)| cells);
                whole.zip(of_part(*except)).map(|(whole, own)| whole.without(own)).collect()
            }
        }
    }

    /// What `read` makes of the two sides' counts, where each part has one cell.
    pub fn with<T>(&self, pair: &Pair, read: impl FnOnce([&Counts; 2]) -> T) -> T {
        let [first, second] = pair.each_ref().map(|side| self.cells(side));
        read([&first[0], &second[0]])
    }
}
