//! Warns of files whose text was encoded twice, or has no spaces for the `whitespace` tokenizer to cut at.
//!
//! Neither stops a build, since a corpus may quote such text on purpose. A warning's message is published, so only
//! its place names the file, and nothing quotes the text.

use crate::counts::Selected;
use crate::diagnostic::{Diagnostic, Diagnostics, Place, Warning, WarningKind};
use crate::inputs::Tapes;
use crate::settings::TextSettings;
use crate::study::analysis::Analysis;
use crate::tape::Block;
use crate::text::Flaw;
use crate::wording::counted;

/// The warnings for `corpora` under each tokenizer of `analysis`. They were selected under its own.
pub fn in_analysis(tapes: &Tapes, analysis: &Analysis, corpora: &[Selected]) -> Result<Vec<Warning>, Diagnostics> {
    let mut found: Vec<Warning> = corpora.iter().flat_map(in_corpus).collect();
    let mut seen = vec![&analysis.text.tokenizing];
    for text @ TextSettings { tokenizing, .. } in analysis.texts() {
        if seen.contains(&tokenizing) {
            continue;
        }
        seen.push(tokenizing);
        for selected in corpora {
            found.extend(in_corpus(&tapes.select(selected.corpus(), text)?));
        }
    }
    Ok(found)
}

pub fn in_corpus(selected: &Selected) -> Vec<Warning> {
    [Flaw::EncodedTwice, Flaw::Unspaced].into_iter().filter_map(|flaw| warning(selected, flaw)).collect()
}

fn warning(selected: &Selected, flaw: Flaw) -> Option<Warning> {
    let files = selected.tape().blocks.chunk_by(|one, next| one.file == next.file);
    let places: Vec<Place> = files.filter_map(|blocks| place_in_file(selected, blocks, flaw)).collect();
    let place = places.first()?;
    let files = format!("{} of `{}`", counted(places.len() as f64, "file"), selected.corpus().name);
    let (kind, message, hint) = match flaw {
        Flaw::EncodedTwice => (
            WarningKind::EncodedTwice,
            format!(
                "the text in {files} was encoded twice, which breaks words, as `donâ€™t` for `don’t` and `Ã©` for `é`"
            ),
            "if `encoding` is set for a file in UTF-8, remove it; otherwise export the text again as UTF-8, or repair it \
             with a tool such as ftfy or with `text: {replace: {â€™: ’}}`",
        ),
        Flaw::Unspaced => (
            WarningKind::UnspacedScript,
            format!(
                "the text in {files} has no spaces between its words, as in Chinese, Japanese and Thai, so the \
                 `whitespace` tokenizer counts whole phrases"
            ),
            "use `tokenizer: words`, which has dictionaries for them, or segment the text first",
        ),
    };
    Some(kind.of(Diagnostic::new(message).at(place).hint(hint)))
}

/// Where `flaw` first shows among the selected documents of one file's `blocks`, if it spoils enough of them.
fn place_in_file(selected: &Selected, blocks: &[Block], flaw: Flaw) -> Option<Place> {
    let tokens_for_each_word = match flaw {
        // English shows it only at its dashes and curly quotes.
        Flaw::EncodedTwice => 10_000,
        // Segmented text has some long names.
        Flaw::Unspaced => 10,
    };
    let is_selected = |block: &Block, piece: u32| selected.selection.documents[block.first_document + piece as usize];
    let (mut words, mut first_line) = (0, None);
    for block in blocks {
        for found in block.flaws.iter().filter(|found| found.flaw == flaw && is_selected(block, found.piece)) {
            words += u64::from(found.words);
            first_line.get_or_insert(block.lines.get(found.piece as usize).copied().unwrap_or(0));
        }
    }
    let line = first_line?;
    let mut tokens = 0;
    for block in blocks {
        let mut start = 0;
        for (piece, &end) in (0..).zip(&block.ends) {
            tokens += if is_selected(block, piece) { u64::from(end - start) } else { 0 };
            start = end;
        }
    }
    let file = &selected.tape().source.files[blocks[0].file].shown;
    (words * tokens_for_each_word >= tokens).then(|| Place::at(file, line.into(), 0))
}
