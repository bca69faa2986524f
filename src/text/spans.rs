//! Where in a chunk of text each of its tokens is written, though the tokenizer may have respelt it.

use std::borrow::Cow;
use std::ops::Range;

use icu_normalizer::DecomposingNormalizerBorrowed;
use icu_segmenter::GraphemeClusterSegmenter;

use super::{Tokenizer, Tokenizing, normalize};

/// A token that cannot be found, as one with a character reference, is given the whole chunk.
pub fn spans_in(chunk: &str, tokenizing: &Tokenizing) -> Vec<Range<usize>> {
    if tokenizing.tokenizer != Tokenizer::Words || normalize(chunk) == chunk {
        let found = search(chunk, chunk, tokenizing, |token| token.into());
        return found.into_iter().map(|span| span.unwrap_or(0..chunk.len())).collect();
    }
    // For each byte of the comparable text, the grapheme cluster of the chunk that it came from.
    let (mut text, mut origins) = (String::new(), Vec::new());
    let boundaries: Vec<usize> = GraphemeClusterSegmenter::new().segment_str(chunk).collect();
    for cluster in boundaries.windows(2).map(|ends| ends[0]..ends[1]) {
        text.push_str(&comparable(&chunk[cluster.clone()]));
        origins.resize(text.len(), cluster);
    }
    let written = |span: Range<usize>| origins[span.start].start..origins[span.end - 1].end;
    let found = search(&text, chunk, tokenizing, comparable);
    found.into_iter().map(|span| span.map_or(0..chunk.len(), written)).collect()
}

/// A spelling that is the same for a token and for the clusters that it was made from, taken one at a time.
fn comparable(text: &str) -> Cow<'_, str> {
    DecomposingNormalizerBorrowed::new_nfkd().normalize(&normalize(text)).into_owned().into()
}

/// The place in `text` of each token of `chunk` in turn, once it is `spelt`.
fn search(text: &str, chunk: &str, tokenizing: &Tokenizing, spelt: fn(&str) -> Cow<str>) -> Vec<Option<Range<usize>>> {
    let (mut spans, mut passed) = (Vec::new(), 0);
    tokenizing.split(chunk, &mut |token| {
        let token = spelt(token);
        let start = text[passed..].find(&*token).map(|offset| passed + offset);
        if let Some(start) = start {
            passed = start + token.len();
        }
        spans.push(start.map(|start| start..passed));
    });
    spans
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_respelt_token_is_found_as_it_was_written() {
        let chunk = "東京で２０２０年、３．５(ﬁrst)❤\u{fe0f}co\u{ad}op.The";
        let written: Vec<&str> = spans_in(chunk, &Tokenizing::default()).into_iter().map(|span| &chunk[span]).collect();
        assert_eq!(written, ["東京", "で", "２０２０", "年", "３．５", "ﬁrst", "❤\u{fe0f}", "co\u{ad}op", "The"]);
    }
}
