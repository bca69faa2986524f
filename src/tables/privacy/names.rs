//! The values of fields, such as the names of groups, as a site may show them.

use crate::settings::TextSettings;
use crate::text::Kept;
use crate::wording::{self, without_contacts};

pub fn keeps_emails(text: &TextSettings) -> bool {
    text.tokenizing.keep.contains(&Kept::Emails)
}

/// `value` with its e-mail addresses cut, unless `text` keeps those.
pub fn public_name(value: &str, text: &TextSettings) -> String {
    if keeps_emails(text) { value.to_owned() } else { without_contacts(value) }
}

/// The [`public_name`] of each of a field's `values`, with no two alike.
pub fn public_names(values: &[String], text: &TextSettings) -> Vec<String> {
    let names = values.iter().map(|value| public_name(value, text));
    wording::distinct(names, |name, copy| format!("{name} ({copy})"))
}
