//! One sentence of CoNLL-U: its text as it was written, and where each annotated word is in that.

use std::ops::Range;

use crate::corpus::blocks::lines;
use crate::corpus::input::Input;
use crate::diagnostic::Diagnostic;
use crate::text::{AnnotatedWord, Annotation, Tag};

const COLUMNS: usize = 10;

/// The lines of a sentence, which have not been checked.
pub(super) struct Sentence {
    /// The number of the first.
    pub line: u64,
    pub bytes: Range<usize>,
}

/// What is written as one: a word, or the contraction that a range such as `3-4` gives.
struct Written<'a> {
    form: &'a str,
    has_space_after: bool,
    /// The number of its last word.
    last: u32,
    words: Vec<(Annotation, bool)>,
}

enum Id {
    Word(u32),
    /// With the number of its last word.
    Range(u32),
    /// A word that is understood and not written, such as `5.1`.
    EmptyNode,
}

/// Comments belong to the next words, even across an empty line.
pub(super) fn sentences(file: &str) -> Vec<Sentence> {
    let (mut sentences, mut has_words, mut is_open) = (Vec::<Sentence>::new(), false, false);
    for (bytes, line) in lines(file).zip(1..) {
        let text = file[bytes.clone()].trim_start();
        if has_words && (text.is_empty() || text.starts_with('#')) {
            (has_words, is_open) = (false, false);
        }
        if text.is_empty() {
            continue;
        }
        match sentences.last_mut() {
            Some(sentence) if is_open => sentence.bytes.end = bytes.end,
            _ => sentences.push(Sentence { line, bytes }),
        }
        (has_words, is_open) = (!text.starts_with('#'), true);
    }
    sentences
}

impl Sentence {
    fn lines<'a>(&self, file: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        let text = &file[self.bytes.clone()];
        lines(text).map(|bytes| text[bytes].trim_start())
    }

    /// The key and value of each comment. One without `=` has an empty value.
    pub fn comments<'a>(&self, file: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> + use<'a> {
        let comments = self.lines(file).filter(|line| !line.is_empty()).map_while(|line| line.strip_prefix('#'));
        comments.map(|comment| comment.split_once('=').unwrap_or((comment, ""))).map(|(k, v)| (k.trim(), v.trim()))
    }

    /// Its text, without outer white space, and its words.
    pub fn read(&self, file: &str, input: &Input) -> Result<(String, Vec<AnnotatedWord>), Diagnostic> {
        let written = self.written(file, input)?;
        let stated = self.comments(file).find(|&(key, _)| key == "text");
        let found = stated.and_then(|(_, text)| Some((text.to_owned(), spans_in(text, &written)?)));
        let (text, spans) = found.unwrap_or_else(|| joined(&written));
        let mut words = Vec::new();
        for (own, span) in written.into_iter().zip(spans) {
            let word = |(annotation, negates)| AnnotatedWord { span: span.clone(), annotation, negates };
            words.extend(own.words.into_iter().map(word));
        }
        Ok((text, words))
    }

    fn written<'a>(&self, file: &'a str, input: &Input) -> Result<Vec<Written<'a>>, Diagnostic> {
        let (mut written, mut is_in_range) = (Vec::<Written>::new(), false);
        let rows = self.lines(file).zip(self.line..).filter(|(row, _)| !row.is_empty() && !row.starts_with('#'));
        for (row, line) in rows {
            let at = |problem: Diagnostic| problem.at(&input.place(line, 0));
            let [id, form, lemma, tag, _, features, _, _, _, notes] = cells(row).map_err(at)?;
            let has_space_after = !has_feature(notes, "SpaceAfter=No");
            let new = |last| Written { form, has_space_after, last, words: Vec::new() };
            match Id::of(id).ok_or_else(|| at(bad_id(id)))? {
                Id::EmptyNode => {}
                Id::Range(last) => {
                    written.push(new(last));
                    is_in_range = true;
                }
                Id::Word(number) => {
                    is_in_range &= written.last().is_some_and(|range| number <= range.last);
                    if !is_in_range {
                        written.push(new(number));
                    }
                    if let Some(own) = written.last_mut() {
                        own.words.push(word(lemma, tag, features));
                        is_in_range &= number < own.last;
                    }
                }
            }
        }
        Ok(written)
    }
}

impl Id {
    fn of(id: &str) -> Option<Self> {
        let last_of = |mark| id.split_once(mark).and_then(|(first, last)| first.parse::<u32>().and(last.parse()).ok());
        let word = id.parse().ok().map(Self::Word);
        word.or_else(|| last_of('-').map(Self::Range)).or_else(|| last_of('.').map(|_| Self::EmptyNode))
    }
}

fn cells(row: &str) -> Result<[&str; COLUMNS], Diagnostic> {
    let cells: Vec<&str> = row.trim_end().split('\t').map(str::trim).collect();
    <[&str; COLUMNS]>::try_from(cells).map_err(|cells| {
        Diagnostic::new(format!("a word of CoNLL-U has {COLUMNS} columns, and this line has {}", cells.len()))
            .hint("part the columns with tabs, write `_` in an empty one, and start a comment with `#`")
    })
}

fn bad_id(id: &str) -> Diagnostic {
    let start: String = id.chars().take(20).collect();
    Diagnostic::new(format!("`{}` is not the number of a word", start.escape_debug()))
        .hint("the first column of CoNLL-U holds a number such as `3`, `3-4` or `3.1`")
}

fn has_feature(features: &str, feature: &str) -> bool {
    features.split('|').any(|own| own == feature)
}

/// A word's annotation, and whether it negates. Many English taggers give `n't` no features.
fn word(lemma: &str, tag: &str, features: &str) -> (Annotation, bool) {
    let negates = has_feature(features, "Polarity=Neg") || matches!(lemma, "not" | "n't");
    let lemma = (!matches!(lemma, "_" | "")).then(|| lemma.into());
    (Annotation { lemma, tag: Tag::named(tag) }, negates)
}

/// Where each form is in `text`, if that is these forms and white space alone.
fn spans_in(text: &str, written: &[Written]) -> Option<Vec<Range<usize>>> {
    let (mut spans, mut rest) = (Vec::new(), text);
    for Written { form, .. } in written {
        rest = rest.trim_start().strip_prefix(form)?;
        let end = text.len() - rest.len();
        spans.push(end - form.len()..end);
    }
    rest.is_empty().then_some(spans)
}

/// The text that the forms make, and where each is in it.
fn joined(written: &[Written]) -> (String, Vec<Range<usize>>) {
    let (mut text, mut spans, mut needs_space) = (String::new(), Vec::new(), false);
    for own in written {
        if !own.form.is_empty() {
            text.push_str(if needs_space { " " } else { "" });
            needs_space = own.has_space_after;
        }
        spans.push(text.len()..text.len() + own.form.len());
        text.push_str(own.form);
    }
    (text, spans)
}
