//! The text of an OpenDocument file's body, with tracked changes accepted and without hidden text.

use quick_xml::events::BytesStart;

use super::styles::Styles;
use super::{Content, Package, Visitor, attribute};
use crate::corpus::input::Input;
use crate::corpus::markup::text::Readable;
use crate::diagnostic::Diagnostic;

pub(in crate::corpus::markup) fn odt(input: &Input, bytes: Vec<u8>) -> Result<String, Diagnostic> {
    let mut package = Package::open(input, "OpenDocument file", bytes)?;
    let mut document = Document::default();
    package.visit("META-INF/manifest.xml", &mut document)?;
    if document.is_encrypted {
        return Err(input.error("the document has a password").hint("save a copy without one"));
    }
    package.visit("styles.xml", &mut document)?;
    package.visit_body(&["content.xml"], &mut document)?;
    Ok(document.readable.text)
}

#[derive(Default)]
struct Document {
    readable: Readable,
    is_encrypted: bool,
    styles: Styles,
    /// Whether each open paragraph and span is hidden by its style.
    hidden: Vec<bool>,
    /// The open paragraphs. A frame has paragraphs within a paragraph.
    paragraphs: Vec<Paragraph>,
}

struct Paragraph {
    /// The length of the text before it.
    start: usize,
    /// Whether it holds, at any place, the field that hides a paragraph.
    has_hiding_field: bool,
}

impl Document {
    fn is_hidden(&self) -> bool {
        self.hidden.last() == Some(&true)
    }

    fn apply_style(&mut self, family: &str, tag: &BytesStart) {
        let by_style = style_name(family, tag, "style-name").and_then(|name| self.styles.is_hidden(&name));
        self.hidden.push(by_style.unwrap_or(self.is_hidden()));
    }

    fn start_style(&mut self, tag: &BytesStart) {
        let family = attribute(tag, "family").unwrap_or_default();
        self.styles.start_definition(style_name(&family, tag, "name"));
        self.styles.define(|style| style.parent = style_name(&family, tag, "parent-style-name"));
    }

    fn start_paragraph(&mut self, tag: &BytesStart) {
        self.readable.end_paragraph();
        self.paragraphs.push(Paragraph { start: self.readable.text.len(), has_hiding_field: false });
        self.apply_style("paragraph", tag);
    }

    fn end_paragraph(&mut self) {
        self.hidden.pop();
        if let Some(Paragraph { start, has_hiding_field: true }) = self.paragraphs.pop() {
            self.readable.text.truncate(start);
        }
        self.readable.end_paragraph();
    }
}

impl Visitor for Document {
    fn start(&mut self, name: &str, tag: &BytesStart) -> Content {
        let has = |key, value| attribute(tag, key).as_deref() == Some(value);
        match name {
            // Headers and footers, deleted text, notes, comments, and cells that a merged cell covers.
            "master-styles" | "tracked-changes" | "note" | "annotation" | "covered-table-cell" => return Content::Skip,
            // A drawing's description and data, macros, a list's numbers, and pronunciation guides.
            "desc" | "binary-data" | "object" | "script" | "number" | "ruby-text" => return Content::Skip,
            // `text:title` is a field that shows the document's title.
            "title" if tag.name().into_inner() == "svg:title" => return Content::Skip,
            "section" | "hidden-text" if has("display", "none") || has("is-hidden", "true") => return Content::Skip,
            "hidden-paragraph" if has("is-hidden", "true") => {
                if let Some(paragraph) = self.paragraphs.last_mut() {
                    paragraph.has_hiding_field = true;
                }
            }
            "encryption-data" => self.is_encrypted = true,
            "style" => self.start_style(tag),
            "text-properties" => {
                self.styles.define(|style| style.hidden = attribute(tag, "display").map(|value| value == "none"));
            }
            "p" | "h" => self.start_paragraph(tag),
            "span" => self.apply_style("text", tag),
            _ if self.is_hidden() => {}
            "s" | "tab" => self.readable.push(" "),
            "line-break" => self.readable.end_line(),
            _ => {}
        }
        Content::Read
    }

    fn end(&mut self, name: &str) {
        match name {
            "style" => self.styles.end_definition(),
            "p" | "h" => self.end_paragraph(),
            "span" => drop(self.hidden.pop()),
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        if !self.paragraphs.is_empty() && !self.is_hidden() {
            self.readable.push(text);
        }
    }
}

/// The style that `tag` names in the attribute `key`. Each family of styles has its own names.
fn style_name(family: &str, tag: &BytesStart, key: &str) -> Option<String> {
    attribute(tag, key).map(|name| format!("{family} {name}"))
}
