//! Gives each token of annotated text an id that also stands for its lemma and tag.
//!
//! The text is tokenised as any other, so its tokens are where excerpts look for them. Each then takes the annotation
//! of the word that is written in its place.

use std::borrow::Cow;
use std::ops::Range;

use foldhash::HashMap;

use super::vocabulary::{Vocabulary, key_of};
use crate::corpus::Batch;
use crate::strings::Strings;
use crate::text::{AnnotatedWord, Annotation, Tag, Tokenizing, normalize, spans_in};

/// It opens an annotated token and parts its tag, lemma and form. No other token starts with it.
const SEPARATOR: char = '\n';

/// Replaces the `ids` of the tokens of `batch` by those of the same tokens with their annotations.
pub(super) fn annotate(batch: &Batch, tokenizing: &Tokenizing, vocabulary: &Vocabulary, ids: &mut [u32]) {
    let (forms, spans) = placed_tokens(batch, tokenizing);
    let annotated = |(number, form): (usize, &str)| {
        let Annotation { lemma, tag } = annotation_of(number, &spans, &batch.words, tokenizing);
        let (tag, lemma) = (tag.map_or("", Tag::name), lemma.unwrap_or_default());
        format!("{SEPARATOR}{tag}{SEPARATOR}{lemma}{SEPARATOR}{form}")
    };
    let tokens: Strings = forms.iter().enumerate().take(ids.len()).map(annotated).collect();
    let keys: Vec<_> = tokens.iter().map(key_of).collect();
    vocabulary.look_up(&tokens, &keys, |number, id| ids[number] = id);
}

/// Takes the annotations off `tokens` and returns them by id. Ids that differ only in their annotations then have the
/// same spelling.
pub fn take_annotations(tokens: &mut Strings) -> Vec<Option<Annotation>> {
    let (forms, annotations): (Vec<&str>, Vec<_>) = tokens.iter().map(taken_apart).unzip();
    *tokens = forms.into_iter().collect();
    annotations
}

fn taken_apart(token: &str) -> (&str, Option<Annotation>) {
    let parts = token.strip_prefix(SEPARATOR).and_then(|rest| {
        let (tag, rest) = rest.split_once(SEPARATOR)?;
        Some((tag, rest.split_once(SEPARATOR)?))
    });
    let Some((tag, (lemma, form))) = parts else { return (token, None) };
    (form, Some(Annotation { lemma: (!lemma.is_empty()).then(|| lemma.into()), tag: Tag::named(tag) }))
}

/// Every token of `batch`, and where it is in the batch's text.
fn placed_tokens(batch: &Batch, tokenizing: &Tokenizing) -> (Strings, Vec<Range<usize>>) {
    let (mut forms, mut spans, mut known) = (Strings::default(), Vec::new(), HashMap::default());
    for document in &batch.documents {
        let mut start = document.start as usize;
        for chunk in tokenizing.chunks(&batch.text[start..document.end as usize]) {
            let (tokens, places) =
                known.entry(chunk).or_insert_with(|| (tokenizing.tokens(chunk), spans_in(chunk, tokenizing)));
            tokens.iter().for_each(|token| _ = forms.push(token));
            spans.extend(places.iter().map(|place| start + place.start..start + place.end));
            start += chunk.len() + 1;
        }
    }
    (forms, spans)
}

/// The numbers of the `items` that overlap `span`. They are in the order of the text.
fn overlapping<T>(items: &[T], span: &Range<usize>, span_of: fn(&T) -> &Range<usize>) -> Range<usize> {
    let first = items.partition_point(|item| span_of(item).end <= span.start);
    first..first + items[first..].iter().take_while(|item| span_of(item).start < span.end).count()
}

/// A token that holds several words, as `Biden's` and `du` do, counts as its content word, or else as its first. It
/// has no lemma if that would lose a negation or another content word.
fn annotation_of(token: usize, spans: &[Range<usize>], words: &[AnnotatedWord], tokenizing: &Tokenizing) -> Annotation {
    let within = &words[overlapping(words, &spans[token], |word| &word.span)];
    let is = |word: &AnnotatedWord, class: fn(Tag) -> bool| word.annotation.tag.is_some_and(class);
    let rank = |word: &&AnnotatedWord| (is(word, Tag::is_punctuation), word.negates, !is(word, Tag::is_content_word));
    let Some(main) = within.iter().min_by_key(rank) else { return Annotation::default() };
    let mut others = within.iter().filter(|&word| !std::ptr::eq(word, main));
    let loses_meaning = others.any(|word| word.negates || is(word, Tag::is_content_word));
    let tokens_of_word = overlapping(spans, &main.span, |span| span);
    let lemma = main.annotation.lemma.as_deref().filter(|_| !loses_meaning);
    let lemma = lemma.and_then(|lemma| share_of(lemma, token, tokens_of_word, tokenizing));
    Annotation { lemma, tag: main.annotation.tag }
}

/// The part of a word's `lemma` that belongs to `token`, which is one of the word's `tokens`.
fn share_of(lemma: &str, token: usize, tokens: Range<usize>, tokenizing: &Tokenizing) -> Option<Box<str>> {
    let parts = tokenizing.tokens(lemma);
    if parts.len() == tokens.len() {
        return parts.into_iter().nth(token.checked_sub(tokens.start)?).map(Box::from);
    }
    (tokens.len() == 1 && !parts.is_empty()).then(|| normalize(lemma).into())
}

/// The `words` of a `document` of `text`, by their places in the document after `remove` and `replace`. What stands
/// for a match takes the tags of its words, and has no lemma.
pub(super) fn after_rewriting(
    text: &str,
    document: Range<usize>,
    words: impl Iterator<Item = AnnotatedWord>,
    tokenizing: &Tokenizing,
) -> Vec<AnnotatedWord> {
    let within = |position: usize| position.saturating_sub(document.start);
    let rebased = |word: AnnotatedWord| AnnotatedWord { span: within(word.span.start)..within(word.span.end), ..word };
    let mut words: Vec<AnnotatedWord> = words.map(rebased).collect();
    let mut text = Cow::Borrowed(&text[document]);
    for (pattern, template) in tokenizing.rewritings() {
        let mut edits = Vec::new();
        text = pattern.replace_noting(text, template, |old, new| edits.push(Edit { old, new }));
        words.iter_mut().for_each(|word| follow(word, &edits));
    }
    words
}

/// Where a match was, and where the text for it is.
struct Edit {
    old: Range<usize>,
    new: Range<usize>,
}

fn follow(word: &mut AnnotatedWord, edits: &[Edit]) {
    let touching = overlapping(edits, &word.span, |edit| &edit.old);
    let after = |edit: &Edit, position: usize| edit.new.end + position.saturating_sub(edit.old.end);
    let past = |count: usize, position| edits[..count].last().map_or(position, |edit| after(edit, position));
    let start = match edits[touching.clone()].first() {
        Some(edit) if edit.old.start <= word.span.start => edit.new.start,
        Some(_) | None => past(touching.start, word.span.start),
    };
    word.span = start..past(touching.end, word.span.end);
    if !touching.is_empty() {
        word.annotation.lemma = None;
    }
}
