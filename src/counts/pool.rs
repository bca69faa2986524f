//! Gives documents weights, such as those of `pool: units`, under which each unit of a bin counts the same.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::HashMap;

use super::grams::Window;
use super::{Bins, Division, Grain, Member, Units, Weights, Words};
use crate::diagnostic::Diagnostic;

impl Division {
    /// This division with the terms of each unit rescaled to the mean number of a unit in its bin, in the corpora that
    /// `pool`.
    pub fn pooled(&self, pool: &[bool], units: &Units, words: &Words, n: usize) -> Result<Division, Diagnostic> {
        let found = self.fold(Grain::Documents, HashMap::<(u32, u32), f64>::default, |sizes, stretch| {
            let mut terms = 0.0;
            Window::before(stretch, words, n)?.slide(stretch.ids, words, n, |_, _| terms += 1.0);
            *sizes.entry((stretch.bin, units.of(stretch.corpus, stretch.document))).or_default() +=
                terms * stretch.weight;
            Ok(())
        })?;
        let mut sizes = BTreeMap::new();
        for (unit, size) in found.into_iter().flatten().filter(|&(_, size)| size > 0.0) {
            *sizes.entry(unit).or_insert(0.0) += size;
        }
        let mut totals = vec![(0.0, 0.0); self.bins];
        for (&(bin, _), size) in &sizes {
            let (terms, count) = &mut totals[bin as usize];
            (*terms, *count) = (*terms + size, *count + 1.0);
        }
        let weight = |member: &Member| {
            let (terms, count) = totals[member.bin as usize];
            let size = sizes.get(&(member.bin, units.of(member.corpus, member.document)));
            size.map_or(0.0, |size| member.weight * (terms / count) / size)
        };
        Ok(self.reweighted(pool, weight))
    }

    /// This division with a new `weight` for each document of the corpora that are `chosen`.
    pub fn reweighted(&self, chosen: &[bool], weight: impl Fn(&Member) -> f64) -> Division {
        let mut new = self.clone();
        for portion in new.portions.iter_mut().filter(|portion| chosen[portion.corpus]) {
            if let Bins::Only { document, bin, .. } = portion.bins {
                portion.clone().for_each(|member| portion.bins = Bins::Only { document, bin, weight: weight(&member) });
            } else {
                let mut weights = vec![0.0; portion.selection.tape.documents];
                portion.for_each(|member| weights[member.document] = weight(&member));
                portion.weights = Some(Arc::new(Weights::of_fractions(weights)));
            }
        }
        new
    }
}
