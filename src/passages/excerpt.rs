//! The text around a use of a term.

use std::ops::Range;

use foldhash::HashMap;
use serde::Serialize;

use super::reread;
use crate::corpus::Batch;
use crate::diagnostic::Diagnostic;
use crate::tape::{Block, Tape};
use crate::text::{Tokenizing, spans_in};

/// About how many characters are quoted on each side of a use.
const REACH: usize = 90;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Excerpt {
    pub before: String,
    pub term: String,
    pub after: String,
    /// Whether it stands where any word would have a capital: opening a document, a line, a sentence or a quotation.
    #[serde(skip)]
    pub opens: bool,
}

/// An excerpt for each of `uses`, which are runs of tape positions within one block.
pub fn excerpts(tape: &Tape, uses: &[Range<u64>]) -> Result<Vec<Excerpt>, Diagnostic> {
    let mut order: Vec<(usize, usize)> =
        uses.iter().enumerate().map(|(index, at)| (tape.block_at(at.start), index)).collect();
    order.sort_by_key(|&(_, index)| uses[index].start);
    let mut blocks: Vec<usize> = order.iter().flat_map(|&(block, index)| around(tape, block, &uses[index])).collect();
    blocks.sort_unstable();
    blocks.dedup();
    let read = reread(tape, &blocks, |index, batch| {
        let here = &order
            [order.partition_point(|&(other, _)| other < index)..order.partition_point(|&(other, _)| other <= index)];
        let text =
            |piece: usize| &batch.text[batch.documents[piece].start as usize..batch.documents[piece].end as usize];
        let ends = [head(text(0)).to_owned(), tail(text(batch.documents.len() - 1)).to_owned()];
        let here: Vec<_> = here.iter().map(|&(_, number)| (number, uses[number].clone())).collect();
        (ends, cut_out(tape, index, batch, &here))
    })?;
    let ends = |block: usize| blocks.binary_search(&block).ok().map(|at| &read[at].0);
    let mut excerpts = vec![Excerpt::default(); uses.len()];
    for (&block, (_, found)) in blocks.iter().zip(&read) {
        for (number, [before, term, after]) in found {
            // A document that was cut between blocks is put together again, as far as it is quoted.
            let reach = around(tape, block, &uses[*number]);
            let earlier = (reach.start..block).filter_map(|other| Some(ends(other)?[1].as_str()));
            let later = (block + 1..reach.end).filter_map(|other| Some(ends(other)?[0].as_str()));
            let before: String = earlier.chain([before.as_str()]).collect();
            excerpts[*number] = quote(&before, term, &[after.as_str()].into_iter().chain(later).collect::<String>());
        }
    }
    Ok(excerpts)
}

/// The blocks that a use in `block` may be quoted from: those with its document's nearest tokens.
fn around(tape: &Tape, block: usize, at: &Range<u64>) -> Range<usize> {
    let own = &tape.blocks[block];
    let piece = own.ends.partition_point(|&end| own.first_token + u64::from(end) <= at.start);
    let (mut start, mut end) = (block, block + 1);
    let is_whole = |index: usize| index == block || tape.blocks[index].ends.len() == 1;
    while piece == 0
        && tape.blocks[start].continues
        && is_whole(start)
        && at.start - tape.blocks[start].first_token <= REACH as u64
    {
        start -= 1;
    }
    let leads_on = |next: &Block| next.continues && next.first_token - at.end <= REACH as u64;
    while piece + 1 == own.ends.len() && is_whole(end - 1) && tape.blocks.get(end).is_some_and(leads_on) {
        end += 1;
    }
    start..end
}

/// For each numbered use in a block, in order: the text before it, its own and that after it, within its piece.
fn cut_out(tape: &Tape, block: usize, batch: &Batch, uses: &[(usize, Range<u64>)]) -> Vec<(usize, [String; 3])> {
    let block = &tape.blocks[block];
    // A use's piece, and the nearest place before it whose number of tokens is known.
    let start_of = |(_, at): &(usize, Range<u64>)| {
        let number = (at.start - block.first_token) as u32;
        let piece = block.ends.partition_point(|&end| end <= number);
        let own = [piece.checked_sub(1).map_or(0, |before| block.ends[before]), batch.documents[piece].start];
        let passed = &block.landmarks[..block.landmarks.partition_point(|&[tokens, _]| tokens <= number)];
        (piece, passed.last().map_or(own, |&landmark| landmark.max(own)))
    };
    let mut found = Vec::new();
    for same in uses.chunk_by(|a, b| start_of(a) == start_of(b)) {
        let (piece, [tokens, place]) = start_of(&same[0]);
        let Range { start, end } = batch.documents[piece];
        let (text, skipped) = (&batch.text[start as usize..end as usize], (place - start) as usize);
        let number = |position: u64| (position - block.first_token) as usize - tokens as usize;
        let numbers: Vec<usize> = same.iter().flat_map(|(_, at)| [at.start, at.end - 1]).map(number).collect();
        let places = locate(text.get(skipped..).unwrap_or_default(), &tape.tokenizing, &numbers);
        found.extend(same.iter().zip(places.chunks(2)).map(|(&(number, _), ends)| {
            let at = text.floor_char_boundary(skipped + ends[0].start)
                ..text.floor_char_boundary(skipped + ends[1].end.max(ends[0].start));
            (number, [tail(&text[..at.start]), &text[at.clone()], head(&text[at.end..])].map(str::to_owned))
        }));
    }
    found
}

/// The start of `text`, a little beyond what is quoted.
fn head(text: &str) -> &str {
    &text[..text.char_indices().nth(REACH + 2).map_or(text.len(), |(end, _)| end)]
}

fn tail(text: &str) -> &str {
    &text[text.char_indices().nth_back(REACH + 1).map_or(0, |(start, _)| start)..]
}

/// Where in `text` each token with one of `numbers` is written.
pub fn locate(text: &str, tokenizing: &Tokenizing, numbers: &[usize]) -> Vec<Range<usize>> {
    let mut order: Vec<usize> = (0..numbers.len()).collect();
    order.sort_by_key(|&index| numbers[index]);
    let (mut wanted, mut places) = (order.into_iter().peekable(), vec![0..0; numbers.len()]);
    let (mut known, mut start, mut passed) = (HashMap::default(), 0, 0);
    for chunk in tokenizing.chunks(text) {
        let spans = known.entry(chunk).or_insert_with(|| spans_in(chunk, tokenizing));
        while let Some(index) = wanted.next_if(|&index| numbers[index] < passed + spans.len()) {
            let span = &spans[numbers[index] - passed];
            places[index] = start + span.start..start + span.end;
        }
        if wanted.peek().is_none() {
            break;
        }
        (start, passed) = (start + chunk.len() + 1, passed + spans.len());
    }
    places
}

fn quote(before: &str, term: &str, after: &str) -> Excerpt {
    let opening = match before.char_indices().nth_back(REACH) {
        Some((cut, _)) => {
            format!("…{}", before[cut..].split_once(char::is_whitespace).map_or(&before[cut..], |(_, rest)| rest))
        }
        None => before.trim_start().to_owned(),
    };
    let closing = match after.char_indices().nth(REACH) {
        Some((cut, _)) => {
            format!("{}…", after[..cut].rsplit_once(char::is_whitespace).map_or(&after[..cut], |(rest, _)| rest))
        }
        None => after.trim_end().to_owned(),
    };
    Excerpt { before: readable(&opening), term: readable(term), after: readable(&closing), opens: opens(before) }
}

/// `text` with its character references decoded, and one space for each run of white space.
pub fn readable(text: &str) -> String {
    let mut readable = String::new();
    for c in htmlize::unescape_attribute(text).chars() {
        if !(c.is_whitespace() && readable.ends_with(' ')) {
            readable.push(if c.is_whitespace() { ' ' } else { c });
        }
    }
    readable
}

fn opens(before: &str) -> bool {
    let before = before.trim_end_matches([' ', '\t', '_', '*']);
    let after_title = ["Mr.", "Mrs.", "Ms.", "Dr.", "St."].iter().any(|title| before.ends_with(title));
    // In a post, a sentence often starts straight after a mention, a hashtag or a link.
    let last = before.rsplit(char::is_whitespace).next().unwrap_or_default();
    last.contains(['@', '#', '/']) || !(after_title || before.ends_with(|c: char| c.is_alphanumeric() || c == ','))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tokens_are_found_where_they_are_written() {
        let text = "He said:\r\n“Peter  Coffin’s inn—Q&amp;A, https://x.org cafe\u{301}!”";
        let places = locate(text, &Tokenizing::default(), &[3, 2, 4, 7]);
        assert_eq!(
            places.iter().map(|at| &text[at.clone()]).collect::<Vec<_>>(),
            ["Coffin’s", "Peter", "inn", "cafe\u{301}"]
        );
        assert_eq!([0, 1].map(|index| opens(&text[..places[index].start])), [false, true]);
        assert_eq!(quote(&text[..places[0].start], "", "").before, "He said: “Peter ");
    }

    #[test]
    fn a_capital_after_a_mention_or_a_link_opens_a_sentence() {
        assert_eq!(
            ["@ann ", "see https://t.co/a ", "Done. ", "we ", "Mr. "].map(opens),
            [true, true, true, false, false]
        );
    }

    #[test]
    fn an_excerpt_is_cut_at_whole_words() {
        let text = "word ".repeat(100);
        let excerpt = quote(&text[..250], "word", &text[254..]);
        assert_eq!(
            (excerpt.before, excerpt.after),
            (format!("…{}", "word ".repeat(18)), format!("{}…", " word".repeat(17)))
        );
    }
}
