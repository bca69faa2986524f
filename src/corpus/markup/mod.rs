//! The text that a reader of a Markdown, HTML or Word file sees, with an empty line between paragraphs.

mod docx;
mod html;
mod markdown;

use std::sync::Arc;

use super::blocks::Blocks;
use super::format::Format;
use super::input::{Input, Meter};
use crate::diagnostic::Diagnostic;

/// The readable text of a file in a format that has markup. `None` for plain text, which is streamed.
pub(super) fn readable(input: &Arc<Input>, meter: &Meter) -> Result<Option<String>, Diagnostic> {
    Ok(Some(match input.format {
        Format::Markdown => markdown::markdown(&Blocks::whole_text(input, meter)?),
        Format::Html => html::html(&Blocks::whole_text(input, meter)?),
        Format::Docx => docx::docx(input, meter)?,
        _ => return Ok(None),
    }))
}

/// Text that gathers white space until more words come, so that nested blocks leave one break and not many.
#[derive(Default)]
struct Readable {
    text: String,
    line_ends: usize,
    space: bool,
}

impl Readable {
    fn push(&mut self, text: &str) {
        for (index, word) in text.split(|c: char| c.is_ascii_whitespace()).enumerate() {
            self.space |= index > 0;
            if word.is_empty() {
                continue;
            }
            if !self.text.is_empty() {
                self.text.push_str([if self.space { " " } else { "" }, "\n", "\n\n"][self.line_ends.min(2)]);
            }
            self.text.push_str(word);
            (self.line_ends, self.space) = (0, false);
        }
    }

    fn end_line(&mut self) {
        self.line_ends += 1;
    }

    fn end_paragraph(&mut self) {
        self.line_ends += 2;
    }
}
