//! Cuts English text into paragraphs and sentences. The pieces are slices that add up to the whole.

use crate::text::is_abbreviation;

/// Cuts `text` after each of its chunks for which `ends` holds. That gets the chunk, the white space after it and the rest.
fn cut(text: &str, ends: impl Fn(&str, &str, &str) -> bool) -> impl Iterator<Item = &str> {
    let mut left = text;
    std::iter::from_fn(move || {
        let mut rest = left.trim_start();
        while !rest.is_empty() {
            let (chunk, after) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
            rest = after.trim_start();
            if ends(chunk, &after[..after.len() - rest.len()], rest) {
                break;
            }
        }
        let piece = &left[..left.len() - rest.len()];
        left = rest;
        (!piece.is_empty()).then_some(piece)
    })
}

fn has_blank_line(gap: &str) -> bool {
    gap.len() > 1 && gap.matches('\n').count() > 1
}

pub fn paragraphs(text: &str) -> impl Iterator<Item = &str> {
    cut(text, |_, gap, _| has_blank_line(gap))
}

/// A sentence ends with its paragraph, or at `.`, `!` or `?` unless lower case follows or it closes an abbreviation.
pub fn sentences(text: &str) -> impl Iterator<Item = &str> {
    cut(text, |chunk, gap, rest| has_blank_line(gap) || closes(chunk) && !rest.starts_with(char::is_lowercase))
}

fn closes(chunk: &str) -> bool {
    let chunk = chunk.trim_end_matches(['"', '\'', '”', '’', ')', ']', '_', '*']);
    let Some(stem) = chunk.strip_suffix('.') else { return chunk.ends_with(['!', '?', '…', '。']) };
    !is_abbreviation(stem.trim_start_matches(|c: char| !c.is_alphanumeric()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn titles_initials_and_reported_speech_do_not_end_a_sentence() {
        let text = " Mr. J. Smith of the U.S. Navy came. “Why?” she asked.\r\n\r\nChapter 2\n\nSo did\nI. Good";
        let found: Vec<_> = sentences(text).map(str::trim).collect();
        assert_eq!(
            found,
            ["Mr. J. Smith of the U.S. Navy came.", "“Why?” she asked.", "Chapter 2", "So did\nI.", "Good"]
        );
        assert_eq!((paragraphs(text).count(), paragraphs(text).collect::<String>().as_str()), (3, text));
    }
}
