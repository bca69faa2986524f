//! Encodes text as token ids.
//!
//! Text is cut at white space into chunks. The memo maps each chunk that it has seen to its ids, so that only a new
//! chunk is tokenised and looked up in the vocabulary.

use std::ops::Range;

use super::Flawed;
use super::breaks::Breaks;
use super::chunks::{self, MOST_AT_ONCE};
use super::memo::{INLINE, Key, Memo, Memos, Slot};
use super::vocabulary::{Vocabulary, key_of};
use crate::strings::Strings;
use crate::text::{Tokenizer, Tokenizing};

/// Far beyond any word or link. What is longer is embedded data, which would swell every table that holds it.
pub const LONGEST_TOKEN_BYTES: usize = 64 << 10;

const MOST_PENDING: usize = 1 << 13;

pub struct Encoder<'a> {
    tokenizing: &'a Tokenizing,
    vocabulary: &'a Vocabulary,
    memos: Memos,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Splitting {
    Plain,
    /// Notes the punctuation between tokens too, which is slower.
    WithBreaks,
    /// For the terms of a count table.
    Never,
}

/// Where a batch's documents lie among its ids.
#[derive(Default)]
pub struct Written {
    pub ends: Vec<u32>,
    /// A document's number for each link or address dropped from it.
    pub links: Vec<u32>,
    pub flaws: Vec<Flawed>,
    /// At intervals within a long document, a number of ids and the offset in the text that they reach to.
    pub landmarks: Vec<[u32; 2]>,
    pub breaks: Breaks,
    /// The first token over [`LONGEST_TOKEN_BYTES`].
    pub too_long: Option<LongToken>,
}

pub struct LongToken {
    pub document: usize,
    /// Its first few characters.
    pub start: String,
}

impl<'a> Encoder<'a> {
    /// `input_bytes` only sets the size of the first memo.
    pub fn new(tokenizing: &'a Tokenizing, vocabulary: &'a Vocabulary, input_bytes: u64, memo_bytes: usize) -> Self {
        // Heaps' law, as it holds for English prose.
        let distinct_chunks = (4.0 * (input_bytes as f64).powf(0.65)) as usize;
        Self { tokenizing, vocabulary, memos: Memos::new(distinct_chunks, memo_bytes) }
    }

    /// Tokenises `documents`, which have only white space between them, onto the start of `ids`. That is never
    /// shortened, so it is zeroed only once.
    pub fn write(&self, text: &str, documents: &[Range<u32>], splitting: Splitting, ids: &mut Vec<u32>) -> Written {
        let memo = self.memos.current();
        let mut writer = BatchWriter {
            encoder: self,
            memo: &memo,
            ids,
            length: 0,
            written: Written { ends: Vec::with_capacity(documents.len()), ..Written::default() },
            pending: Pending::default(),
            flush_threshold: 0,
        };
        if splitting == Splitting::Never || matches!(self.tokenizing.tokenizer, Tokenizer::Pattern(_)) {
            writer.write_whole_documents(text, documents, splitting);
        } else {
            writer.write_by_chunks(text, documents, splitting == Splitting::WithBreaks);
        }
        writer.flush();
        writer.written
    }
}

/// A chunk's key, and the slot of the memo where it most likely is.
#[derive(Clone, Copy)]
struct Probe<'m> {
    key: Key,
    slot: &'m Slot,
}

/// Prefetches every chunk's slot before any is read, so that the waits for memory overlap.
#[inline(never)]
fn prefetch_slots<'m>(text: &[u8], spans: &[[u32; 2]], memo: &'m Memo, probes: &mut [Probe<'m>]) {
    let slot_of = memo.slot_finder();
    for (&[start, end], probe) in spans.iter().zip(probes) {
        let key = Key::of(text, start as usize, end as usize);
        *probe = Probe { key, slot: slot_of(key) };
    }
}

/// Writes the ids of the chunks that start before `limit`, for as long as each is in its first slot with its ids
/// inline. Returns how many chunks that was.
#[inline(always)]
fn copy_known(spans: &[[u32; 2]], probes: &[Probe], limit: u32, ids: &mut [u32], length: &mut usize) -> usize {
    let mut written = *length;
    let mut copied = 0;
    for (&[start, _], probe) in spans.iter().zip(probes) {
        let Some(answer) = probe.slot.holding(probe.key) else { break };
        if start >= limit || answer.len() > INLINE {
            break;
        }
        ids[written..written + 4].copy_from_slice(&answer.inline());
        written += answer.len();
        copied += 1;
    }
    *length = written;
    copied
}

/// Writes the ids of one batch of documents.
struct BatchWriter<'a> {
    encoder: &'a Encoder<'a>,
    memo: &'a Memo,
    ids: &'a mut Vec<u32>,
    /// How many of `ids` are in use.
    length: usize,
    written: Written,
    pending: Pending,
    /// How many tokens must be pending for `flush_if_enough` to look them up.
    flush_threshold: usize,
}

/// Tokens that have a place among the ids, and wait to be looked up together.
#[derive(Default)]
struct Pending {
    tokens: Strings,
    keys: Vec<Key>,
    places: Vec<usize>,
    /// The chunks to add to the memo, with the places of their tokens.
    chunks: Vec<(Key, Range<usize>)>,
}

impl BatchWriter<'_> {
    /// Without the memo, for tokens that may hold white space.
    fn write_whole_documents(&mut self, text: &str, documents: &[Range<u32>], splitting: Splitting) {
        for document in documents {
            let text = &text[document.start as usize..document.end as usize];
            if splitting == Splitting::WithBreaks {
                self.written.breaks.note_text(text, self.length, self.encoder.tokenizing);
            }
            self.tokenise(text, splitting == Splitting::Never);
            self.written.ends.push(self.length as u32);
        }
    }

    fn write_by_chunks(&mut self, text: &str, documents: &[Range<u32>], notes_breaks: bool) {
        let (Some(first), Some(last)) = (documents.first(), documents.last()) else { return };
        let text = &text[first.start as usize..last.end as usize];
        let mut document_ends = documents.iter().map(|document| document.end - first.start);
        let mut document_end = document_ends.next().unwrap_or(0);
        let memo = self.memo;
        let blank = Probe { key: Key::default(), slot: memo.slot_finder()(Key::default()) };
        let mut probes = vec![blank; MOST_AT_ONCE.min(text.len())];
        let mut gap_start = 0;
        chunks::scan(text.as_bytes(), |spans| {
            let probes = &mut probes[..spans.len()];
            prefetch_slots(text.as_bytes(), spans, memo, probes);
            if let (Some(&[start, _]), Some(&[_, end])) = (spans.first(), spans.last())
                && end <= document_end
            {
                self.written.landmarks.push([self.length as u32, first.start + start]);
            }
            let mut next = 0;
            while next < spans.len() {
                if spans[next][0] >= document_end {
                    self.written.ends.push(self.length as u32);
                    document_end = document_ends.next().unwrap_or(u32::MAX);
                    continue;
                }
                grow(self.ids, self.length + 4 * (spans.len() - next));
                if notes_breaks {
                    next += self.write_with_breaks(text, &spans[next..], &probes[next..], document_end, &mut gap_start);
                    continue;
                }
                next += copy_known(&spans[next..], &probes[next..], document_end, self.ids, &mut self.length);
                if let Some(&[start, end]) = spans.get(next)
                    && start < document_end
                {
                    self.write_chunk(&text[start as usize..end as usize], probes[next].key);
                    next += 1;
                }
            }
            self.flush_if_enough();
        });
        if notes_breaks {
            self.written.breaks.note_gap(&text[gap_start..], self.length);
        }
        self.written.ends.resize(documents.len(), self.length as u32);
    }

    /// Writes the chunks that start before `limit` one by one, and returns how many they were. `gap_start` is where
    /// the last one ended.
    #[inline(never)]
    fn write_with_breaks(
        &mut self,
        text: &str,
        spans: &[[u32; 2]],
        probes: &[Probe],
        limit: u32,
        gap_start: &mut usize,
    ) -> usize {
        let count = spans.partition_point(|&[start, _]| start < limit);
        for (span, probe) in spans[..count].iter().zip(probes) {
            let (first, [start, end]) = (self.length, span.map(|offset| offset as usize));
            grow(self.ids, first + 4);
            if copy_known(&[*span], &[*probe], limit, self.ids, &mut self.length) == 0 {
                self.write_chunk(&text[start..end], probe.key);
            }
            self.written.breaks.note_gap(&text[*gap_start..start], first);
            self.written.breaks.note_chunk(&text[start..end], first..self.length, self.encoder.tokenizing);
            *gap_start = end;
        }
        count
    }

    #[inline(never)]
    fn write_chunk(&mut self, chunk: &str, key: Key) {
        /// Without spaces a chunk is a whole post, which comes again with every repost. A longer one seldom does.
        const LONGEST_REMEMBERED: usize = 1024;
        let start = self.length;
        if let Some(answer) = self.memo.get(key) {
            self.length += answer.len();
            grow(self.ids, self.length);
            self.memo.read(answer, &mut self.ids[start..self.length]);
            return;
        }
        let gave_only_tokens = self.tokenise(chunk, false);
        if gave_only_tokens && chunk.len() <= LONGEST_REMEMBERED {
            self.pending.chunks.push((key, start..self.length));
        }
    }

    /// Returns whether its tokens are all that `text` gave. The memo holds nothing else, such as a dropped link.
    fn tokenise(&mut self, text: &str, unsplit: bool) -> bool {
        let tokenizing = self.encoder.tokenizing;
        let document = self.written.ends.len();
        let emit = &mut |token: &str| self.push_token(token, document);
        let dropped = if unsplit { tokenizing.unsplit(text, emit) } else { tokenizing.split(text, emit) };
        self.written.links.extend(std::iter::repeat_n(document as u32, dropped));
        let Some((flaw, words)) = tokenizing.flaw_in(text, unsplit) else { return dropped == 0 };
        match self.written.flaws.last_mut() {
            Some(last) if last.piece == document as u32 && last.flaw == flaw => last.words += words,
            _ => self.written.flaws.push(Flawed { piece: document as u32, flaw, words }),
        }
        false
    }

    #[inline]
    fn push_token(&mut self, token: &str, document: usize) {
        if token.len() > LONGEST_TOKEN_BYTES {
            self.written
                .too_long
                .get_or_insert_with(|| LongToken { document, start: token.chars().take(30).collect() });
            return;
        }
        if self.pending.keys.len() == MOST_PENDING {
            self.flush();
        }
        self.pending.tokens.push(token);
        self.pending.keys.push(key_of(token));
        self.pending.places.push(self.length);
        self.length += 1;
    }

    /// A chunk that recurs while it is pending is tokenised again, so the threshold is high only for a large
    /// vocabulary.
    fn flush_if_enough(&mut self) {
        if self.pending.keys.len() >= self.flush_threshold {
            self.flush();
        }
    }

    /// Looks up the ids of the pending tokens, and adds their chunks to the memo.
    fn flush(&mut self) {
        let Pending { tokens, keys, places, chunks } = &mut self.pending;
        grow(self.ids, self.length);
        if !keys.is_empty() {
            self.encoder.vocabulary.look_up(tokens, keys, |number, id| self.ids[places[number]] = id);
        }
        self.memo.learn(chunks, self.ids);
        self.flush_threshold = self.encoder.vocabulary.len() / 64;
        tokens.clear();
        keys.clear();
        places.clear();
        chunks.clear();
    }
}

#[inline]
fn grow(ids: &mut Vec<u32>, length: usize) {
    if ids.len() < length {
        ids.resize(length, 0);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn document() -> impl Strategy<Value = String> {
        let pieces = [
            " ",
            " ",
            " ",
            "\n",
            "\u{b}",
            "\u{a0}",
            "\0",
            "a",
            "Whale",
            "’s",
            ",",
            "-",
            ".",
            "#",
            "@",
            "_",
            "1",
            "&amp;",
            "&#32;",
            "\u{301}",
            "\u{200d}",
            "🎉",
            "🇺",
            "東京",
            "ภาษา",
            "достопримечательность",
            "https://t.co/x",
            "a@b.org",
            "ﬁ",
            "\u{fe0f}",
        ];
        prop::collection::vec(prop::sample::select(pieces.to_vec()), 0..60).prop_map(|pieces| pieces.concat())
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::with_cases(200) })]

        #[test]
        fn the_memo_gives_the_tokens_of_the_plain_path(
            texts in prop::collection::vec(document(), 1..40),
            tokenizer in prop::sample::select(vec![Tokenizer::Words, Tokenizer::Whitespace]),
            notes_breaks: bool,
            memo_bytes in prop::sample::select(vec![0, 1 << 20]),
        ) {
            let (tokenizing, vocabulary) = (Tokenizing { tokenizer, ..Tokenizing::default() }, Vocabulary::new(Strings::default()));
            let (mut text, mut documents) = (String::new(), Vec::new());
            for document in texts.iter().chain(&texts) {
                documents.push(text.len() as u32..(text.len() + document.len()) as u32);
                text.extend([document, "\n"]);
            }
            let splitting = if notes_breaks { Splitting::WithBreaks } else { Splitting::Plain };
            let (encoder, mut ids) = (Encoder::new(&tokenizing, &vocabulary, 0, memo_bytes), Vec::new());
            // The second time, the memo knows the chunks, and has been replaced if it was full.
            encoder.write(&text, &documents, splitting, &mut ids);
            let Written { ends, links, .. } = encoder.write(&text, &documents, splitting, &mut ids);
            let tokens = vocabulary.finish();
            for (number, document) in texts.iter().chain(&texts).enumerate() {
                let start = if number == 0 { 0 } else { ends[number - 1] };
                let found: Vec<&str> = ids[start as usize..ends[number] as usize].iter().map(|&id| tokens.get(id)).collect();
                prop_assert_eq!(found, tokenizing.tokens(document));
                let dropped = links.iter().filter(|&&piece| piece as usize == number).count();
                prop_assert_eq!(dropped, tokenizing.split(document, &mut |_| ()));
            }
        }
    }
}
