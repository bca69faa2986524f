//! Sections whose entries have names and may build on each other with `from`.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use crate::diagnostic::Located;
use crate::yaml::Item;

const MOST_ENTRIES: usize = 2000;
/// Each entry copies all that it inherits, so a chain costs the square of its length.
const MOST_ANCESTORS: usize = 50;

/// Entries by name. One with a flaw keeps its name, so that using it is not a second error.
pub struct Named<T> {
    entries: Vec<(String, Option<Arc<T>>)>,
    /// What one entry and several are called.
    nouns: [&'static str; 2],
}

impl<T> Named<T> {
    /// The entry that `item` names. A later entry hides an earlier one, so the manifest's hide the built-in.
    pub fn find(&self, item: Item) -> Option<Arc<T>> {
        let name = item.text()?;
        self.lookup(&name).unwrap_or_else(|| self.unknown(item, &name, []))
    }

    pub fn lookup(&self, name: &str) -> Option<Option<Arc<T>>> {
        self.entries.iter().rev().find(|(known, _)| known == name).map(|(_, entry)| entry.clone())
    }

    fn unknown<'a, U>(&'a self, item: Item, name: &str, more: impl IntoIterator<Item = &'a str>) -> Option<U> {
        let [noun, plural] = self.nouns;
        let known = self.entries.iter().map(|(known, _)| known.as_str()).chain(more);
        item.fail(item.error(format!("no {noun} is named `{name}`")).suggest(name, plural, known))
    }

    pub fn all(&self) -> impl Iterator<Item = Arc<T>> {
        self.entries.iter().filter_map(|(_, entry)| entry.clone())
    }
}

/// Reads each entry of `section` with `read`, which gets the entry that its `from` names, parents first.
pub fn resolve<T>(
    section: Option<Item>,
    nouns: [&'static str; 2],
    built_in: Vec<(String, T)>,
    read: impl Fn(&Located<String>, Item, Option<&T>) -> Option<T>,
) -> Named<T> {
    let entries = built_in.into_iter().map(|(name, entry)| (name, Some(Arc::new(entry)))).collect();
    let mut named = Named { entries, nouns };
    let written = section.and_then(Item::entries).unwrap_or_default();
    if section.is_some_and(|section| section.at_most(MOST_ENTRIES, written.len(), nouns[0]).is_none()) {
        named.entries.extend(written.into_iter().map(|(name, _)| (name.value, None)));
        return named;
    }
    let mut waiting: Vec<_> = written.iter().map(|(name, item)| (name, *item, parent_of(*item))).collect();
    let mut unread: HashSet<&str> = written.iter().map(|(name, _)| name.as_str()).collect();
    let mut ancestors: HashMap<&str, usize> = HashMap::default();
    while !waiting.is_empty() {
        let waits = |name: &str, parent: Option<Item>| {
            let parent = parent.and_then(Item::scalar);
            // An entry may extend the built-in one whose name it takes.
            parent.is_some_and(|parent| unread.contains(parent) && (parent != name || named.lookup(name).is_none()))
        };
        let ready = waiting.iter().position(|&(name, _, parent)| !waits(name, parent));
        let (name, item, from) = waiting.remove(ready.unwrap_or(0));
        let depth = from.and_then(Item::scalar).map_or(0, |parent| ancestors.get(parent).unwrap_or(&0) + 1);
        unread.remove(name.as_str());
        ancestors.insert(name, depth);
        let entry = item.flawless(|| {
            let parent = from.map(|from| {
                let parent = from.text()?;
                if ready.is_none() {
                    let problem = from.error(format!("`from` leads in a circle from `{}`", name.value));
                    return from.fail(problem.hint("give one of them a `path` instead"));
                }
                if depth == MOST_ANCESTORS + 1 {
                    let problem = from.error(format!("this chain of `from` is over the limit of {MOST_ANCESTORS}"));
                    return from.fail(problem.hint("build on one nearer to its start"));
                }
                let later = waiting.iter().map(|(name, ..)| name.as_str());
                named.lookup(&parent).unwrap_or_else(|| named.unknown(from, &parent, later))
            });
            let entry = read(name, item, parent.clone().flatten().as_deref());
            entry.filter(|_| !matches!(parent, Some(None)))
        });
        named.entries.push((name.value.clone(), entry.map(Arc::new)));
    }
    named
}

fn parent_of(item: Item) -> Option<Item> {
    let entries = item.is_map().then(|| item.entries()).flatten()?;
    entries.into_iter().find(|(key, _)| key.value == "from").map(|(_, from)| from)
}
