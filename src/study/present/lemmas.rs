//! What the methods say of elision, parts of speech and lemmas.

use crate::section::prose::{self, code};
use crate::settings::{Lemmas, WordSettings};
use crate::text::{Tokenizer, Tokenizing};
use crate::wording::listed;

pub fn elision(tokenizing: &Tokenizing) -> Option<String> {
    let elision = tokenizing.elision.filter(|_| tokenizing.tokenizer == Tokenizer::Words)?;
    Some(format!("Elided {} words, such as {}, were parted from the next.", elision.language(), code("l'")))
}

pub fn tags(words: &WordSettings) -> Option<String> {
    let tags = listed(words.pos.iter().map(|tag| tag.name()));
    (!tags.is_empty()).then(|| format!("Only words with these universal part-of-speech tags were kept: {tags}."))
}

pub fn lemmas(words: &WordSettings) -> Option<String> {
    let source = match words.lemmas.as_ref()? {
        Lemmas::English => {
            format!("from a table based on Beale and Atkinson's 12dicts and AGID, and lost any final {}", code("'s"))
        }
        Lemmas::File(path) => format!("from {}", prose::file(path)),
        Lemmas::Annotated => "as annotated in CoNLL-U".into(),
    };
    Some(format!("Words were replaced by their lemmas, {source}."))
}
