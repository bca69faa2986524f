//! Term frequency times inverse document frequency, where each group with any text is one document.

use serde::Serialize;

use super::terms::document_frequencies;
use crate::counts::Counts;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum TermFrequency {
    Count,
    Share,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct TfIdf {
    pub tf: TermFrequency,
    pub base: f64,
}

impl Default for TfIdf {
    fn default() -> Self {
        Self { tf: TermFrequency::Count, base: 10.0 }
    }
}

/// The weights for one set of groups.
pub struct Rarity {
    tf: TermFrequency,
    /// By term, how many groups use it.
    pub df: Vec<u32>,
    /// By that number.
    idf: Vec<f64>,
}

impl TfIdf {
    pub fn over(self, groups: &[Counts]) -> Rarity {
        let filled = groups.iter().filter(|group| !group.is_empty()).count();
        let idf = (0..=filled).map(|df| (filled as f64 / df as f64).log(self.base)).collect();
        Rarity { tf: self.tf, df: document_frequencies(groups.iter()), idf }
    }
}

impl Rarity {
    /// The tf-idf of each of a group's terms, in their order.
    pub fn weights<'a>(&'a self, group: &'a Counts) -> impl Iterator<Item = f64> + 'a {
        let size = if self.tf == TermFrequency::Share { group.total() } else { 1.0 };
        group.iter().map(move |(term, count)| count / size * self.idf[self.df[term as usize] as usize])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_uses_of_a_word_in_6119_of_6248_documents_weigh_what_the_lecture_says() {
        let groups: Vec<_> = (0..6248).map(|index| Counts::from_iter([(u32::from(index >= 6119), 10.0)])).collect();
        let weights: Vec<f64> = TfIdf::default().over(&groups).weights(&groups[0]).collect();
        assert!((weights[0] - 0.090_605_68).abs() < 1e-8);
    }
}
