//! Frequent sets of terms, by FP-growth (Han, Pei and Yin 2000), as Lu et al. (2017) use them to merge single
//! terms with bigrams.
//!
//! The `fp-growth` crate cannot stop at sets of four, and without that one repeated text of 40 terms has 2⁴⁰
//! frequent sets.

use foldhash::{HashMap, HashSet};

/// The most terms in a set.
pub const LARGEST_SET: usize = 4;

/// Documents are cut every so many tokens, so that a long one does not make all terms travel together.
pub const WINDOW_TOKENS: u64 = 50;

#[derive(Clone, Debug, PartialEq)]
pub struct FrequentSet {
    /// In ascending order.
    pub items: Vec<u16>,
    /// How many windows hold all of them.
    pub support: f64,
}

/// The sets of 2 to 4 items that at least `min_support` of the weighted `windows` hold, of which each lists its items
/// in ascending order. If there are more than can be listed, the support is raised until they can, and is returned.
pub fn frequent_sets(windows: &[(Vec<u16>, f64)], mut min_support: f64) -> (Vec<FrequentSet>, f64) {
    const MOST_SETS: usize = 100_000;
    let mut tree = Tree::default();
    windows.iter().for_each(|(items, weight)| tree.insert(items.iter().copied(), *weight));
    loop {
        let mut found = Vec::new();
        if tree.grow(&[], min_support, &mut found, MOST_SETS).is_some() {
            return (found, min_support);
        }
        min_support *= 2.0;
    }
}

/// Those of `sets` that no other one contains, largest first, then by support.
pub fn maximal(mut sets: Vec<FrequentSet>) -> Vec<FrequentSet> {
    let without = |items: &[u16], gone: usize| [&items[..gone], &items[gone + 1..]].concat();
    let contained: HashSet<Vec<u16>> =
        sets.iter().flat_map(|set| (0..set.items.len()).map(|gone| without(&set.items, gone))).collect();
    sets.retain(|set| !contained.contains(&set.items));
    sets.sort_by(|a, b| {
        b.items.len().cmp(&a.items.len()).then(b.support.total_cmp(&a.support)).then_with(|| a.items.cmp(&b.items))
    });
    sets
}

/// A prefix tree of windows. Node 0 would be the root, and is not stored.
#[derive(Default)]
struct Tree {
    nodes: Vec<Node>,
    children: HashMap<(u32, u16), u32>,
    /// For each item, the nodes that stand for it.
    nodes_of: Vec<Vec<u32>>,
}

struct Node {
    item: u16,
    parent: u32,
    weight: f64,
}

impl Tree {
    fn insert(&mut self, items: impl Iterator<Item = u16>, weight: f64) {
        let mut parent = 0;
        for item in items {
            parent = *self.children.entry((parent, item)).or_insert_with(|| {
                self.nodes.push(Node { item, parent, weight: 0.0 });
                self.nodes_of.resize(self.nodes_of.len().max(item as usize + 1), Vec::new());
                self.nodes_of[item as usize].push(self.nodes.len() as u32);
                self.nodes.len() as u32
            });
            self.nodes[parent as usize - 1].weight += weight;
        }
    }

    fn node(&self, number: u32) -> Option<&Node> {
        self.nodes.get((number as usize).checked_sub(1)?)
    }

    fn ancestors<'a>(&'a self, node: &Node) -> impl Iterator<Item = u16> + 'a {
        std::iter::successors(self.node(node.parent), |node| self.node(node.parent)).map(|node| node.item)
    }

    /// Adds each frequent set that ends in `suffix`, whose windows this tree holds. Gives up past `most` sets.
    fn grow(&self, suffix: &[u16], min_support: f64, found: &mut Vec<FrequentSet>, most: usize) -> Option<()> {
        for (item, numbers) in self.nodes_of.iter().enumerate() {
            let nodes = || numbers.iter().filter_map(|&number| self.node(number));
            if nodes().map(|node| node.weight).sum::<f64>() < min_support {
                continue;
            }
            let suffix = [&[item as u16], suffix].concat();
            let mut supports = vec![0.0; item];
            nodes().for_each(|node| self.ancestors(node).for_each(|earlier| supports[earlier as usize] += node.weight));
            let frequent = (0..).zip(&supports).filter(|&(_, &support)| support >= min_support);
            let before = found.len();
            found.extend(
                frequent.map(|(earlier, &support)| FrequentSet { items: [&[earlier], &suffix[..]].concat(), support }),
            );
            if found.len() > most {
                return None;
            }
            if suffix.len() + 2 <= LARGEST_SET && found.len() - before >= 2 {
                let (mut conditional, mut path) = (Tree::default(), Vec::new());
                for node in nodes() {
                    path.extend(self.ancestors(node).filter(|&earlier| supports[earlier as usize] >= min_support));
                    conditional.insert(path.drain(..).rev(), node.weight);
                }
                conditional.grow(&suffix, min_support, found, most)?;
            }
        }
        Some(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Random;

    #[test]
    fn the_sets_are_those_that_counting_every_subset_finds() {
        let mut random = Random::new(1, "test", 0);
        let masks: Vec<u32> = (0..200).map(|_| random.below(256) as u32).collect();
        let items = |mask: u32| (0..8).filter(|item| mask >> item & 1 == 1).collect::<Vec<u16>>();
        let (mut found, _) = frequent_sets(&masks.iter().map(|&mask| (items(mask), 1.0)).collect::<Vec<_>>(), 14.0);
        let counted = (0..256u32).filter(|set| (2..=4).contains(&set.count_ones())).map(|set| FrequentSet {
            items: items(set),
            support: masks.iter().filter(|&&mask| mask & set == set).count() as f64,
        });
        let mut expected: Vec<_> = counted.filter(|set| set.support >= 14.0).collect();
        [&mut found, &mut expected].into_iter().for_each(|sets| sets.sort_by(|a, b| a.items.cmp(&b.items)));
        assert!(expected.iter().any(|set| set.items.len() == 4));
        assert_eq!(found, expected);
    }

    #[test]
    fn a_long_repeated_text_raises_the_support_instead_of_running_on() {
        let (sets, support) = frequent_sets(&[((0..100).collect(), 30.0), (vec![1, 2, 3], 50.0)], 10.0);
        assert_eq!((maximal(sets), support), (vec![FrequentSet { items: vec![1, 2, 3], support: 80.0 }], 40.0));
    }
}
