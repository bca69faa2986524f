//! The frames of a text file whose documents are the file, its paragraphs or its lines.

use super::batch::{Batch, Column, Request};
use super::blocks::{Blocks, Limit};
use super::cleaning::{CleanText, words_lost};
use super::file::{CorpusFile, Prose};
use super::format::Format;
use super::frames::{Job, Jobs};
use super::input::Meter;
use super::opening::Start;
use super::prose::{self, Stretch};
use super::rows::constant_column;
use super::table::texts_within;
use super::{evident, markup};
use crate::diagnostic::Diagnostic;

/// `None` if a file that was opened by its name alone turns out to be an export, or in another format.
pub(super) fn text_jobs(
    file: &CorpusFile,
    prose: &Prose,
    request: &Request,
    meter: &Meter,
) -> Result<Option<Jobs>, Diagnostic> {
    let (stretch, cuts, bytes) = (prose.stretch, request.cuts, request.frame_bytes);
    let (mut blocks, mut words_left_out) = if file.options.clean.is_empty() && prose.within.is_none() {
        let Some(blocks) = plain_blocks(file, prose, bytes, meter)? else { return Ok(None) };
        (blocks, 0)
    } else {
        cleaned_blocks(file, prose, bytes, meter)?
    };
    let column = |key: &String| constant_column(file, key).unwrap_or_else(|| Column::constant(""));
    let fields: Vec<Column> = request.fields.iter().map(column).collect();
    Ok(Some(Box::new(std::iter::from_fn(move || {
        let block = blocks.next(Limit::DOCUMENT, |bytes| prose::cut(bytes, stretch, cuts)).transpose()?;
        let (fields, words_left_out) = (fields.clone(), std::mem::take(&mut words_left_out));
        let parse = move |block| Ok(Batch { fields, words_left_out, ..prose::parse(block, stretch)? });
        Some(block.map(|block| Box::new(move || parse(block)) as Job))
    }))))
}

fn plain_blocks(file: &CorpusFile, prose: &Prose, bytes: usize, meter: &Meter) -> Result<Option<Blocks>, Diagnostic> {
    let input = &file.input;
    let is_export = |start: Start| start.recognise(input, &file.options).is_some();
    if let Some(text) = markup::readable(input, meter)? {
        let is_other = !prose.is_inspected && is_export(Start::new(&[], Some(&text)));
        return Ok((!is_other).then(|| blocks_of_text(file, prose, text, bytes)));
    }
    let blocks = Blocks::open(input, meter, bytes)?;
    let is_other = !prose.is_inspected
        && (evident::format_of(input, blocks.head())? != input.format || is_export(Start::new(blocks.head(), None)));
    Ok((!is_other).then_some(blocks))
}

/// Also returns how many words were left out.
fn cleaned_blocks(file: &CorpusFile, prose: &Prose, bytes: usize, meter: &Meter) -> Result<(Blocks, u64), Diagnostic> {
    let CleanText { mut text, mut words_left_out, .. } = CleanText::read(&file.input, meter, &file.options)?;
    if let Some(pattern) = &prose.within {
        let texts = texts_within(&text, pattern, &file.input, &file.options)?;
        words_left_out += words_lost(&text, &texts);
        text = texts;
    }
    Ok((blocks_of_text(file, prose, text, bytes), words_left_out))
}

fn blocks_of_text(file: &CorpusFile, prose: &Prose, text: String, bytes: usize) -> Blocks {
    // The empty lines between paragraphs are ours, and should not be reported as the file's.
    let has_our_gaps = prose.within.is_some() || !matches!(file.input.format, Format::Text | Format::Unknown);
    let text = if has_our_gaps && prose.stretch == Stretch::Line { text.replace("\n\n", "\n") } else { text };
    Blocks::of_text(&file.input, text, bytes)
}
