//! A count table's terms, with opaque names for some of them, numbered in the order of what is written.

use std::borrow::Cow;
use std::sync::Arc;

use rayon::prelude::*;

use crate::counts::{Counts, OPAQUE_PREFIX, Terms};
use crate::strings::Strings;

pub struct WrittenTerms {
    spelt: Arc<Terms>,
    opaque: Strings,
    /// The number of the first opaque name. Spelt terms from there on are numbered after the last.
    first_opaque: u32,
}

impl WrittenTerms {
    /// Gives some of the `spelt` terms other `names`, and renumbers `bins` to match.
    pub fn new(spelt: Arc<Terms>, mut names: Vec<(u32, String)>, bins: &mut [Counts]) -> Self {
        let count = spelt.len() as u32;
        if names.is_empty() {
            return Self { spelt, opaque: Strings::default(), first_opaque: count };
        }
        names.par_sort_unstable_by(|a, b| a.1.cmp(&b.1));
        let first_opaque =
            count - (0..count).rev().take_while(|&term| *spelt.name(term) >= *OPAQUE_PREFIX).count() as u32;
        let later = first_opaque + names.len() as u32..;
        let mut numbers: Vec<u32> = (0..first_opaque).chain(later).take(spelt.len()).collect();
        names.iter().zip(first_opaque..).for_each(|(&(term, _), number)| numbers[term as usize] = number);
        bins.par_iter_mut().for_each(|counts| {
            let mut rows: Vec<(u32, f64)> =
                counts.iter().map(|(term, count)| (numbers[term as usize], count)).collect();
            // Nearly all rows are in order already, which this sort makes use of.
            rows.sort_by_key(|&(term, _)| term);
            *counts = rows.into_iter().collect();
        });
        Self { spelt, opaque: names.into_iter().map(|(_, name)| name).collect(), first_opaque }
    }

    pub fn len(&self) -> usize {
        self.spelt.len() + self.opaque.len()
    }

    pub fn name(&self, term: u32) -> Cow<'_, str> {
        let opaque = self.opaque.len() as u32;
        match term.checked_sub(self.first_opaque) {
            None => self.spelt.name(term),
            Some(index) if index < opaque => self.opaque.get(index).into(),
            Some(_) => self.spelt.name(term - opaque),
        }
    }
}
