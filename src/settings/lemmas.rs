//! The keys `lemmas` and `pos` of `text`.

use serde::Serialize;

use super::file_name::file_name;
use crate::diagnostic::Located;
use crate::text::Tag;
use crate::yaml::{Item, Keys};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Lemmas {
    English,
    File(#[serde(serialize_with = "file_name")] Located<String>),
    /// Those of CoNLL-U.
    Annotated,
}

pub(super) fn read(keys: &mut Keys, source: &mut Option<Lemmas>, pos: &mut Vec<Tag>) {
    keys.set("lemmas", source, |item| if item.is_off() { Some(None) } else { lemmas(item).map(Some) });
    keys.set("pos", pos, |item| if item.is_off() { Some(Vec::new()) } else { tags(item) });
}

fn lemmas(item: Item) -> Option<Lemmas> {
    let name = item.text()?;
    if item.is("true") {
        Some(Lemmas::Annotated)
    } else if item.is("english") || item.is("en") {
        Some(Lemmas::English)
    } else if name.contains(['.', '/', '\\']) {
        Some(Lemmas::File(name))
    } else {
        let hint = "write `english`, the path of a table of forms and lemmas, or `true` for those of CoNLL-U";
        item.fail(item.error(format!("there is no built-in table of lemmas for `{}`", name.value)).hint(hint))
    }
}

fn tags(item: Item) -> Option<Vec<Tag>> {
    let mut tags = item.each(|item| {
        let name = item.text()?;
        let problem = || item.error(format!("`{}` is not a universal part-of-speech tag", name.value));
        Tag::named(&name).or_else(|| item.fail(problem().suggest(&name.to_uppercase(), "tags", Tag::names())))
    })?;
    tags.sort();
    tags.dedup();
    Some(tags)
}
