//! The ids of analyses and measures, which name the site's folders and files.

use crate::diagnostic::{Diagnostic, Place};
use crate::yaml::Item;

/// The folder of the site's style sheet and fonts, which no analysis may take.
pub const ASSETS_FOLDER: &str = "assets";

fn fits_an_id(c: char) -> bool {
    c.is_alphanumeric() || c == '-' || c == '_'
}

/// Whether `id` would clash with a file of the site, or name a device on Windows.
fn is_reserved(id: &str, reserved: &[&str]) -> bool {
    let id = id.to_lowercase();
    let numbered =
        id.len() == 4 && (id.starts_with("com") || id.starts_with("lpt")) && id.ends_with(|c: char| c.is_ascii_digit());
    numbered || reserved.contains(&id.as_str()) || ["con", "prn", "aux", "nul"].contains(&id.as_str())
}

/// An id, which becomes the name of a file or folder.
pub fn identifier(item: Item, reserved: &[&str]) -> Option<String> {
    let id = item.string()?;
    if id.is_empty() || id.len() > 100 || !id.chars().all(fits_an_id) {
        return item.expected("up to 100 letters, digits, `-` and `_`");
    }
    if is_reserved(&id, reserved) {
        return item.fail(item.error(format!("`{id}` is a reserved file name")).hint("choose another id"));
    }
    Some(id)
}

/// `name` as an id, or as the name of any other file or folder of the site.
pub fn default_id(name: &str, reserved: &[&str]) -> String {
    let mut id: String = name.chars().map(|c| if fits_an_id(c) { c } else { '-' }).collect();
    id.truncate(id.floor_char_boundary(100));
    if id.is_empty() || is_reserved(&id, reserved) { id + "_" } else { id }
}

pub fn require_distinct_ids<'a>(item: Item, noun: &str, ids: impl Iterator<Item = (&'a str, &'a Place)>) {
    let mut lines = foldhash::HashMap::default();
    for (id, place) in ids {
        if let Some(line) = lines.insert(id.to_lowercase(), place.line) {
            let hint = format!("the {noun} on line {line} has it too, ignoring case; give one of them another `id`");
            item.report(Diagnostic::new(format!("the id `{id}` is repeated")).at(place).hint(hint));
        }
    }
}
