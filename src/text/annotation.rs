//! What a tagger has said of a word: its lemma and its part of speech.

use std::ops::Range;

/// A universal part-of-speech tag, as Universal Dependencies defines them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub struct Tag(&'static str);

impl Tag {
    const NAMES: [&str; 17] = [
        "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ",
        "SYM", "VERB", "X",
    ];

    pub fn names() -> impl Iterator<Item = &'static str> {
        Self::NAMES.into_iter()
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::names().find(|own| own.eq_ignore_ascii_case(name)).map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    pub fn is_content_word(self) -> bool {
        matches!(self.0, "ADJ" | "ADV" | "INTJ" | "NOUN" | "NUM" | "PROPN" | "VERB")
    }

    pub fn is_punctuation(self) -> bool {
        self.0 == "PUNCT"
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Annotation {
    pub lemma: Option<Box<str>>,
    pub tag: Option<Tag>,
}

/// A word of an annotated text. The words of a contraction such as French `du` share a span.
#[derive(Clone, Debug, PartialEq)]
pub struct AnnotatedWord {
    pub span: Range<usize>,
    pub annotation: Annotation,
    pub negates: bool,
}

impl AnnotatedWord {
    /// The same word in a text that has `bytes` more before it.
    pub fn moved(&self, bytes: usize) -> Self {
        Self { span: self.span.start + bytes..self.span.end + bytes, ..self.clone() }
    }
}
