//! The text of a Markdown file, without its front matter.

use pulldown_cmark::{Event, Options, Parser, TagEnd};

use super::html::html;

/// Goes by way of HTML, since Markdown may hold any.
pub(in crate::corpus) fn markdown(source: &str) -> String {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_HEADING_ATTRIBUTES
        | Options::ENABLE_GFM;
    let source = source.replace("\r\n", "\n").replace('\r', "\n");
    let events = Parser::new_ext(without_front_matter(&source), options).filter_map(|event| match event {
        Event::SoftBreak => Some(Event::HardBreak),
        Event::FootnoteReference(_)
        | Event::Start(pulldown_cmark::Tag::FootnoteDefinition(_))
        | Event::End(TagEnd::FootnoteDefinition) => None,
        event => Some(event),
    });
    let mut page = String::new();
    pulldown_cmark::html::push_html(&mut page, events);
    html(&page)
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
