//! Gathers the sentences of a CoNLL-U file into documents, whose fields are their comments.

use std::ops::Range;

use super::sentence::Sentence;
use crate::corpus::options::{TEXT_COLUMN, field_key};

/// Where a document starts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Division {
    File,
    NewDoc,
    NewPar,
    Sentence,
}

pub(super) struct Document {
    /// The numbers of its sentences.
    pub sentences: Range<usize>,
    /// The value of each wanted field.
    pub values: Vec<String>,
}

/// The key of the field that a comment with this key gives, if any.
pub(super) fn field_of(comment: &str) -> Option<String> {
    let name = match comment.split_once(' ') {
        Some(("newdoc", "id")) => "doc_id",
        Some(("newpar", "id")) => "par_id",
        Some(("newdoc" | "newpar", name)) => name,
        Some(_) | None => comment.strip_prefix("meta::").unwrap_or(comment),
    };
    Some(field_key(name)).filter(|key| !matches!(key.as_str(), "" | TEXT_COLUMN | "global.columns"))
}

/// The documents of `file`, with the fields that have `keys`.
pub(super) fn documents(file: &str, sentences: &[Sentence], division: Division, keys: &[String]) -> Vec<Document> {
    let (mut documents, mut start) = (Vec::new(), 0);
    let outer = if division == Division::File { Division::File } else { Division::NewDoc };
    for whole in outer.divide(file, sentences) {
        let shared: Vec<&str> = keys.iter().map(|key| shared_value(file, whole, key)).collect();
        for own in division.divide(file, whole) {
            let value = |(key, &shared): (&String, _)| first_value(file, own, key).unwrap_or(shared).to_owned();
            let values = keys.iter().zip(&shared).map(value).collect();
            documents.push(Document { sentences: start..start + own.len(), values });
            start += own.len();
        }
    }
    documents
}

impl Division {
    fn divide<'a>(self, file: &str, sentences: &'a [Sentence]) -> impl Iterator<Item = &'a [Sentence]> {
        sentences.chunk_by(move |_, next| !self.starts_at(file, next))
    }

    fn starts_at(self, file: &str, sentence: &Sentence) -> bool {
        let has = |mark| sentence.comments(file).any(|(key, _)| key.split(' ').next() == Some(mark));
        match self {
            Self::File => false,
            Self::NewDoc => has("newdoc"),
            Self::NewPar => has("newpar"),
            Self::Sentence => true,
        }
    }
}

fn first_value<'a>(file: &'a str, sentences: &[Sentence], key: &str) -> Option<&'a str> {
    if key == TEXT_COLUMN {
        return None;
    }
    let mut comments = sentences.iter().flat_map(|sentence| sentence.comments(file));
    let gives_field = |(name, value): &(&str, &str)| !value.is_empty() && field_of(name).is_some_and(|own| own == key);
    comments.find(gives_field).map(|(_, value)| value)
}

/// What the first of `sentences` says of them all: a comment that no later one has, such as the author.
fn shared_value<'a>(file: &'a str, sentences: &[Sentence], key: &str) -> &'a str {
    let (first, rest) = sentences.split_at(sentences.len().min(1));
    first_value(file, first, key).filter(|_| first_value(file, rest, key).is_none()).unwrap_or_default()
}
