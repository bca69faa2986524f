//! The `groups` section: what divides the text, and what each group is set against.

use std::sync::Arc;

use super::analysis::{Analysis, Defaults, Design, Lines, analysis, divided};
use super::corpus::Corpus;
use super::measure::Within;
use crate::diagnostic::Located;
use crate::yaml::Item;

#[derive(Clone, Debug)]
pub struct Groups {
    pub members: Members,
    /// The field that names documents, instead of their files and lines.
    pub name_by: Option<Located<String>>,
    /// `None` leaves it to the number of pages.
    pub against: Option<Located<Rivals>>,
}

#[derive(Clone, Debug)]
pub enum Members {
    /// A field, or `document`, which is a field only where the corpus has one of that name.
    By(Arc<Corpus>, Located<String>),
    Corpora(Vec<Arc<Corpus>>),
}

/// What each group's page sets it against.
#[derive(Clone, Debug, PartialEq)]
pub enum Rivals {
    Rest,
    Each,
    One(Located<String>),
    None,
}

pub fn groups(item: Item, defaults: &Defaults) -> Option<Analysis> {
    item.keys("an analysis of groups", |keys| {
        let name_by = keys.get("name_by", Item::text);
        let against = keys.get("against", |item| rivals(item).map(|rivals| item.locate(rivals)));
        let design = divided(keys, defaults).and_then(|(corpus, lines)| {
            let (id, members) = match lines {
                Some(Lines::By(field)) => (format!("{}-by-{}", corpus.name, field.value), Members::By(corpus, field)),
                Some(Lines::Corpora(corpora)) => (format!("{}-and-others", corpus.name), Members::Corpora(corpora)),
                None => return keys.missing(&["by"], "by: author"),
            };
            Some((id, Design::Groups(Box::new(Groups { members, name_by, against }))))
        });
        analysis(keys, Within::Groups, design, defaults)
    })
}

fn rivals(item: Item) -> Option<Rivals> {
    if item.is_map() {
        return item.keys("`against`", |keys| keys.require("group", "group: NAME", Item::text)).map(Rivals::One);
    }
    let choices = [("rest", Rivals::Rest), ("each", Rivals::Each), ("none", Rivals::None)];
    let found = choices.into_iter().find(|(name, _)| item.is(name));
    found.map(|(_, rivals)| rivals).or_else(|| item.expected("`rest`, `each`, `none` or `{group: NAME}`"))
}
