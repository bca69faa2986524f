//! How varied a run of terms is, and Flesch's (1948) reading ease.

/// What the order of a text's terms shows.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variety {
    /// The mean type–token ratio of every window (Covington and McFall 2010), if the text fills one.
    pub mattr: Option<f64>,
    /// Numbers of tokens from the start, with the types among them.
    pub growth: Vec<[f64; 2]>,
}

impl Variety {
    /// `last` is scratch space with a 0 for each term, and is left so.
    pub fn new(terms: impl Iterator<Item = u32> + Clone, window: usize, last: &mut [usize]) -> Self {
        const POINTS: usize = 40;
        let length = terms.clone().count();
        // The curve bends most at its start, so that is where its points are closest.
        let mut stops = (1..=POINTS).map(|point| (length * point * point).div_ceil(POINTS * POINTS)).peekable();
        let (windows, mut growth) = ((length + 1).saturating_sub(window), vec![[0.0; 2]]);
        let (mut types, mut in_windows) = (0, 0);
        for (term, position) in terms.clone().zip(1..) {
            let before = std::mem::replace(&mut last[term as usize], position);
            // A use is its term's first in each window that holds it and starts after the use before.
            in_windows += position.min(windows).saturating_sub(before.max(position.saturating_sub(window)));
            types += usize::from(before == 0);
            if stops.peek() == Some(&position) {
                while stops.next_if_eq(&position).is_some() {}
                growth.push([position as f64, types as f64]);
            }
        }
        terms.for_each(|term| last[term as usize] = 0);
        Self { mattr: (windows > 0).then(|| in_windows as f64 / (windows * window) as f64), growth }
    }
}

/// Higher is easier.
pub fn reading_ease(words: f64, sentences: f64, syllables: f64) -> f64 {
    206.835 - 1.015 * words / sentences - 84.6 * syllables / words
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_moving_ratio_is_the_mean_over_every_window() {
        let (terms, last) = ([0, 0, 0, 1, 2, 1], &mut [0; 3]);
        // The windows of three have 1, 2, 3 and 2 types.
        let variety = Variety::new(terms.into_iter(), 3, last);
        assert_eq!(variety.mattr, Some(8.0 / 12.0));
        assert_eq!(
            variety.growth.iter().map(|[_, types]| *types).collect::<Vec<_>>(),
            [0.0, 1.0, 1.0, 1.0, 2.0, 3.0, 3.0]
        );
        assert_eq!([6, 7].map(|window| Variety::new(terms.into_iter(), window, last).mattr), [Some(0.5), None]);
    }
}
