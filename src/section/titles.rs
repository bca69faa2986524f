//! What an analysis's text and its pages are called.

use crate::parts::{Page, PageContent, Parts};

/// `, by author`, or nothing for a list of corpora.
pub fn by_field(parts: &Parts) -> String {
    parts.by_in_words().map(|field| format!(", by {field}")).unwrap_or_default()
}

/// `1970s against 1960s`, with the line or the period that the page lies within.
pub fn of_page(parts: &Parts, page: &Page) -> String {
    let (title, part) = match &page.content {
        PageContent::Pair(pair) => {
            let [first, second] = parts.side_names(pair);
            (format!("{second} against {first}"), pair[1].single())
        }
        PageContent::Among(among) => ("The groups against each other".to_owned(), among.first().copied()),
        PageContent::Alone(part) => (parts.names[*part].clone(), None),
    };
    match part {
        Some(part) if parts.is_across_lines(&page.content) => {
            format!("{}: {title}", parts.names[parts.position_of(part)])
        }
        Some(part) if !parts.lines.is_empty() => format!("{}: {title}", parts.lines[parts.line_of(part)]),
        Some(_) | None => title,
    }
}
