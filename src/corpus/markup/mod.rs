//! The text that a reader of a marked-up file sees, with an empty line between paragraphs.

mod html;
mod hyphens;
mod markdown;
mod office;
mod pdf;
mod subtitles;
mod text;
mod xml;

use std::sync::Arc;

pub(super) use self::{
    html::cell,
    subtitles::turns,
    xml::{element_names, elements},
};
use super::blocks::Blocks;
use super::format::Format;
use super::input::{Input, Meter};
use crate::diagnostic::Diagnostic;

/// A part of a file that is a document of its own.
#[derive(Debug, PartialEq)]
pub(super) struct Excerpt {
    /// The line on which it starts, from 1.
    pub line: u64,
    /// It may be empty.
    pub text: String,
    /// Names, as the file writes them, and values.
    pub fields: Vec<(String, String)>,
}

/// The readable text of a file in a format that has markup. `None` for any other, which is streamed.
pub(super) fn readable(input: &Arc<Input>, meter: &Meter) -> Result<Option<String>, Diagnostic> {
    Ok(Some(match input.format {
        Format::Markdown => markdown::markdown(&Blocks::whole_text(input, meter)?),
        Format::Html => html::html(&Blocks::whole_text(input, meter)?),
        Format::Xml => xml::xml(input, meter)?,
        Format::Subtitles => subtitles::subtitles(input, meter)?,
        Format::Docx => binary(input, meter, office::docx)?,
        Format::Odt => binary(input, meter, office::odt)?,
        Format::Pdf => binary(input, meter, pdf::pdf)?,
        Format::Text | Format::Conllu | Format::Unknown => return Ok(None),
        Format::Delimited | Format::Workbook | Format::Json | Format::Parquet | Format::Zip => return Ok(None),
    }))
}

/// What `read` makes of the file's bytes. A file without any is blank, and not damaged.
fn binary(
    input: &Input,
    meter: &Meter,
    read: fn(&Input, Vec<u8>) -> Result<String, Diagnostic>,
) -> Result<String, Diagnostic> {
    let bytes = input.read_whole(meter)?;
    if bytes.is_empty() { Ok(String::new()) } else { read(input, bytes) }
}
