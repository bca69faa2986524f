//! The text of a Markdown file, without its front matter.

use pulldown_cmark::{Event, Options, Parser, TagEnd};

use super::html::tags::{Tag, TagKind, tags};
use super::html::{has_optional_end, html, is_never_shown};

/// Replaces a tag's `<`, which makes its name an attribute of an element that has no content and no effect.
const DISABLED_TAG: &str = "<wbr data-disabled-";

/// Goes by way of HTML, since Markdown may hold any.
pub(super) fn markdown(source: &str) -> String {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_HEADING_ATTRIBUTES
        | Options::ENABLE_GFM;
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let source = disable_bare_tags(without_front_matter(&source));
    let events = Parser::new_ext(&source, options).filter_map(|event| match event {
        Event::SoftBreak => Some(Event::HardBreak),
        Event::FootnoteReference(_)
        | Event::Start(pulldown_cmark::Tag::FootnoteDefinition(_))
        | Event::End(TagEnd::FootnoteDefinition) => None,
        event => Some(event),
    });
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, events);
    // A tag in a code span was text all along.
    html(&page).replace(DISABLED_TAG, "<")
}

/// The parser's own option would also drop prose that lies between two rules further down.
fn without_front_matter(source: &str) -> &str {
    let mut lines = source.split_inclusive('\n');
    let opening = lines.next().unwrap_or_default();
    let fence = opening.trim_end();
    if !matches!(fence, "---" | "+++") || lines.clone().next().is_some_and(|line| line.trim().is_empty()) {
        return source;
    }
    let mut end = opening.len();
    for line in lines {
        end += line.len();
        if [fence, "..."].contains(&line.trim_end()) {
            return &source[end..];
        }
    }
    source
}

/// Disables tags that are only mentioned, as in `add a <title>`, and would hide all that follows them.
///
/// This comes before parsing, since to Markdown all that follows a `<script>` at the start of a line is HTML.
fn disable_bare_tags(source: &str) -> String {
    let bare_tags = tags(source).into_iter().filter(|tag| hides_what_follows(tag) && !is_closed(tag, source));
    let mut starts: Vec<usize> = bare_tags.map(|tag| tag.range.start).collect();
    let last_comment_end = source.rfind("-->").unwrap_or(0);
    starts.extend(source[last_comment_end..].match_indices("<!--").map(|(at, _)| last_comment_end + at));
    starts.sort_unstable();

    let mut disabled = String::with_capacity(source.len());
    let mut copied = 0;
    for start in starts {
        disabled.push_str(&source[copied..start]);
        disabled.push_str(DISABLED_TAG);
        copied = start + 1;
    }
    disabled + &source[copied..]
}

fn hides_what_follows(tag: &Tag) -> bool {
    let is_hidden = tag.style().hides() && !has_optional_end(&tag.name);
    // `<pre>` hides nothing, but would leave the rest of the Markdown unparsed.
    tag.kind == TagKind::Start && (is_never_shown(&tag.name) || is_hidden || tag.name == "pre")
}

/// An element that starts within a sentence has to end in the same paragraph.
fn is_closed(tag: &Tag, source: &str) -> bool {
    let Some(end_tag) = &tag.partner else { return false };
    if source[..end_tag.at].ends_with('`') {
        return false;
    }
    let before = source[..tag.range.start].trim_end_matches([' ', '\t']);
    let is_in_sentence = !before.is_empty() && !before.ends_with(['\n', '>']);
    !is_in_sentence || end_tag.is_in_same_paragraph
}
