//! The text layer of a PDF, in reading order, without running headers and page numbers.
//!
//! A PDF only says where each glyph is drawn. `glyphs` collects them, `words` and `lines` put them together, `margins`
//! drops what every page repeats, `columns` orders the rest, and `paragraphs` writes it down.

mod checks;
mod columns;
mod corrections;
mod glyphs;
mod letters;
mod lines;
mod margins;
mod paragraphs;
mod words;

use hayro_interpret::InterpreterCache;
use hayro_interpret::hayro_syntax::page::Page as PdfPage;
use hayro_interpret::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};

use self::checks::Budget;
use self::words::Page;
use super::hyphens::rejoined;
use crate::corpus::input::Input;
use crate::diagnostic::Diagnostic;

const KIND: &str = "PDF";
const OCR_REMEDY: &str = "add a text layer with OCR, for example with `ocrmypdf --force-ocr`, or leave the file out";

/// Each thread loads the fonts again, which pays only for this many pages.
const FEWEST_PAGES_A_THREAD: usize = 16;
/// Other files are being read at the same time.
const MOST_THREADS: usize = 8;

pub(super) fn pdf(input: &Input, bytes: Vec<u8>) -> Result<String, Diagnostic> {
    input.guarded(KIND, || text_of(input, read_pages(input, bytes)?))
}

fn text_of(input: &Input, mut pages: Vec<Page>) -> Result<String, Diagnostic> {
    let unknown_glyphs: usize = pages.iter().map(|page| page.unknown_glyphs).sum();
    let known_glyphs: usize = pages.iter().map(|page| page.known_glyphs).sum();
    if unknown_glyphs > known_glyphs {
        return Err(input.error("the PDF's fonts do not say which letters they draw").hint(OCR_REMEDY));
    }
    margins::drop_running_text(&mut pages);
    let text = rejoined(&paragraphs::text_of(pages));
    if text.is_empty() {
        return Err(input.error("the PDF has no text layer, as a scan has none").hint(OCR_REMEDY));
    }
    Ok(text)
}

fn read_pages(input: &Input, bytes: Vec<u8>) -> Result<Vec<Page>, Diagnostic> {
    checks::check_bytes(input, &bytes)?;
    let budget = Budget::for_file(input);
    let pdf = Pdf::new(bytes).map_err(|error| match error {
        LoadPdfError::Decryption(DecryptionError::PasswordProtected) => {
            input.error("the PDF has a password").hint("save a copy without one, for example with `qpdf --decrypt`")
        }
        error => input.damaged(KIND, error),
    })?;
    checks::check_objects(input, &pdf)?;

    let threads = rayon::current_num_threads().min(MOST_THREADS);
    let pages_a_thread = pdf.pages().len().div_ceil(threads).max(FEWEST_PAGES_A_THREAD);
    let read = |pages| input.guarded(KIND, || Ok(read_run(pages, &budget)));
    // Not rayon's threads: the caller holds a lock, and one that waits here could take up work that needs another.
    let runs: Vec<_> = std::thread::scope(|scope| {
        let mut runs = pdf.pages().chunks(pages_a_thread);
        let first = runs.next();
        let others: Vec<_> = runs.map(|pages| scope.spawn(move || read(pages))).collect();
        let others = others.into_iter().map(|thread| thread.join().expect("`read` catches panics"));
        first.map(read).into_iter().chain(others).collect()
    });
    if budget.is_exceeded() {
        return Err(checks::too_large(input));
    }
    Ok(runs.into_iter().collect::<Result<Vec<_>, _>>()?.into_iter().flatten().collect())
}

fn read_run(pages: &[PdfPage], budget: &Budget) -> Vec<Page> {
    let cache = InterpreterCache::new();
    pages.iter().map(|page| Page::of(glyphs::drawn_on(page, &cache, budget))).collect()
}

/// The middle value, or the lower of the two.
fn median(values: impl Iterator<Item = f32>) -> Option<f32> {
    let mut values: Vec<f32> = values.collect();
    let middle = values.len().checked_sub(1)? / 2;
    Some(*values.select_nth_unstable_by(middle, f32::total_cmp).1)
}
