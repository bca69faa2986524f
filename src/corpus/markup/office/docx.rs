//! The text of a Word document's body, with tracked changes accepted and without hidden text.

use quick_xml::events::BytesStart;

use super::styles::Styles;
use super::{Content, Package, Visitor, attribute};
use crate::corpus::input::Input;
use crate::corpus::markup::text::Readable;
use crate::diagnostic::Diagnostic;

pub(in crate::corpus::markup) fn docx(input: &Input, bytes: Vec<u8>) -> Result<String, Diagnostic> {
    let mut package = Package::open(input, "Word document", bytes)?;
    let mut document = Document::default();
    // Word for the web numbers its parts.
    package.visit("word/styles.xml", &mut document)?;
    package.visit("word/styles2.xml", &mut document)?;
    package.visit_body(&["word/document.xml", "word/document2.xml"], &mut document)?;
    Ok(document.readable.text)
}

#[derive(Default)]
struct Document {
    readable: Readable,
    styles: Styles,
    /// Whether each open paragraph and run is hidden. A text box has paragraphs within a run.
    hidden: Vec<bool>,
    in_paragraph_properties: bool,
    in_text: bool,
}

impl Document {
    fn is_hidden(&self) -> bool {
        self.hidden.last() == Some(&true)
    }

    /// A run's style comes before its own properties, and both come after its paragraph's, so the last one wins.
    fn set_hidden(&mut self, hidden: Option<bool>) {
        if let (Some(innermost), Some(hidden)) = (self.hidden.last_mut(), hidden) {
            *innermost = hidden;
        }
    }
}

impl Visitor for Document {
    fn start(&mut self, name: &str, tag: &BytesStart) -> Content {
        match name {
            // Tab stops, moved or deleted text, pronunciation guides, and the second copy of a text box.
            "tabs" | "moveFrom" | "del" | "rt" | "Fallback" => return Content::Skip,
            // The formatting before a tracked change.
            "rPrChange" | "pPrChange" => return Content::Skip,
            // The formatting of the paragraph's mark, and not of its text.
            "rPr" if self.in_paragraph_properties => return Content::Skip,
            "pPr" => self.in_paragraph_properties = true,
            "style" => self.styles.start_definition(attribute(tag, "styleId")),
            "basedOn" => self.styles.define(|style| style.parent = attribute(tag, "val")),
            "pStyle" | "rStyle" => self.set_hidden(attribute(tag, "val").and_then(|name| self.styles.is_hidden(&name))),
            "vanish" => {
                let hidden = Some(!matches!(attribute(tag, "val").as_deref(), Some("0" | "false" | "off")));
                self.styles.define(|style| style.hidden = hidden);
                self.set_hidden(hidden);
            }
            "p" => {
                self.hidden.push(self.is_hidden());
                self.readable.end_paragraph();
            }
            "r" => self.hidden.push(self.is_hidden()),
            _ if self.is_hidden() => {}
            "t" => self.in_text = true,
            "tab" | "ptab" => self.readable.push(" "),
            "br" | "cr" => self.readable.end_line(),
            "noBreakHyphen" => self.readable.push("-"),
            _ => {}
        }
        Content::Read
    }

    fn end(&mut self, name: &str) {
        match name {
            "pPr" => self.in_paragraph_properties = false,
            "style" => self.styles.end_definition(),
            "p" => {
                self.hidden.pop();
                self.readable.end_paragraph();
            }
            "r" => drop(self.hidden.pop()),
            "t" => self.in_text = false,
            _ => {}
        }
    }

    fn text(&mut self, text: &str) {
        if self.in_text {
            self.readable.push(text);
        }
    }
}
